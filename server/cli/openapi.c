// `shadercast openapi`: prints what GET /openapi.json would answer.
#include "api/openapi/openapi.h"
#include "server/cli/options.h"

#include <cjson/cJSON.h>
#include <stdio.h>

static ExitStatus run_openapi(const Arguments *) {
    Error error = {};
    char *text = openapi_text();
    if (!text) error_out_of_memory(&error);
    if (text && (puts(text) < 0 || fflush(stdout)))
        error_set(&error, ERROR_INTERNAL, "cannot write to standard output: %m");
    cJSON_free(text);
    return error.kind ? command_refuse(&error) : EXIT_DONE;
}

const Command OPENAPI_COMMAND = {
    .name = "openapi",
    .synopsis = "> openapi.json",
    .summary = "Prints the service's OpenAPI document, from which to generate a client.",
    .run = run_openapi,
};
