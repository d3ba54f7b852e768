// Carries out a plan's tasks, several at a time.
#pragma once

#include "server/batch/check.h"
#include "server/cli/runner.h"

// Gives each task its outcome, and prints each failure as it happens. `runner` is left closed, for runner_resignal.
bool batch_run(Plan *plan, const CheckOptions *check, Runner *runner, Error *error);
