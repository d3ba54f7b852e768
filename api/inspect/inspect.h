// What a request consists of, and the catalogue of built-in effects, as JSON that the caller deletes.
// docs/requests.md lists the members. All of these block, so call them on a loader thread.
#pragma once

#include "api/request/request.h"

#include <stdatomic.h>

// POST /v1/inspect. A shader that does not compile is no failure here: its errors are under `diagnostics`.
cJSON *inspect_request(Request *request, Error *error);
// The same, with `cancel` as for load_scene.
cJSON *inspect_request_until(Request *request, const atomic_int *cancel, Error *error);

// GET /v1/effects: {"effects": [...]}, each as inspect_effect gives it but without `source`.
cJSON *inspect_effects(Error *error);
// GET /v1/effects/{name}. An unknown name is an ERROR_REQUEST that suggests the nearest one.
cJSON *inspect_effect(const char *name, Error *error);
