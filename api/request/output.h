// Works out what a request delivers: its size, format and frames.
#pragma once

#include "api/request/request.h"

bool output_read(const RequestFields *fields, bool as_stills, Output *output, Error *error);
