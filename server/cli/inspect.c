// `shadercast inspect`: prints what POST /v1/inspect would answer.
#include "api/request/json.h"
#include "server/cli/input.h"
#include "server/cli/runner.h"

#include <stdio.h>

static const Option OPTIONS[] = {ROOT_OPTION, BUNDLE_OPTION, {}};

// Diagnostics also go to standard error, in the form that editors follow.
static ExitStatus print_report(const cJSON *report) {
    Error error = {};
    char *text = cJSON_Print(report);
    if (!text) error_out_of_memory(&error);
    if (text && (puts(text) < 0 || fflush(stdout)))
        error_set(&error, ERROR_INTERNAL, "cannot write to standard output: %m");
    cJSON_free(text);
    JSON_EACH(warning, json_get(report, "warnings")) input_warn(warning->valuestring);
    JSON_EACH(diagnostic, json_get(report, "diagnostics")) {
        error_set(&error, ERROR_CONTENT, "%s", json_text(diagnostic, "message", ""));
        error_locate(&error, json_text(diagnostic, "file", ""), (int)json_number(diagnostic, "line", 0),
                     (int)json_number(diagnostic, "column", 0), json_text(diagnostic, "source", ""));
    }
    return error.kind ? command_refuse(&error) : EXIT_DONE;
}

typedef struct Inspection {
    Stream *stream;
    cJSON *report;
    Error *error;
} Inspection;

static void take_report(void *context, Stream *stream, const StreamPiece *piece) {
    Inspection *inspection = context;
    if (!(inspection->report = cJSON_ParseWithLength(piece->bytes, piece->size)))
        error_out_of_memory(inspection->error);
    stream_release(stream);
}

static void note_ended(void *context, Stream *, const Error *error) {
    Inspection *inspection = context;
    inspection->stream = NULL;
    if (error) *inspection->error = *error;
}

static void interrupt(void *context) {
    const Inspection *inspection = context;
    if (inspection->stream) stream_cancel(inspection->stream);
}

static cJSON *ask(Request *request, Error *error) {
    Inspection inspection = {.error = error};
    Runner runner;
    if (!runner_open(&runner, 1, interrupt, &inspection, error)) return NULL;
    StreamSettings settings = {.task = TASK_INSPECT, .request = request, .timeout = common_options.timeout};
    StreamSink sink = {.piece = take_report, .ended = note_ended, .context = &inspection};
    inspection.stream = stream_start(runner.drawer, &settings, sink, error);
    runner_run(&runner);
    runner_resignal(&runner);
    return inspection.report;
}

static ExitStatus run_inspect(const Arguments *arguments) {
    if (!arguments->inputs.count && !arguments->field_count && !input_options.bundles.count)
        return command_misused("inspect needs an input: a .json request, a .shader, a .shadergraph, a .mat, a model, a "
                               "bundle or an effect's name");
    Error error = {};
    Request *request = input_request(arguments, &error);
    cJSON *report = request && request_finish(request, &error) ? ask(request, &error) : NULL;
    ExitStatus status = report ? print_report(report) : command_refuse(&error);
    cJSON_Delete(report);
    request_release(request);
    return status;
}

const Command INSPECT_COMMAND = {
    .name = "inspect",
    .synopsis = "REQUEST.json | FILE.shader | FILE.mat | MODEL | BUNDLE | EFFECT  [--FIELD VALUE]",
    .summary = "Prints a shader's properties and passes, a model's slots and the staged scene, as JSON.",
    .options = OPTIONS,
    .takes_fields = true,
    .most_inputs = 1,
    .run = run_inspect,
};
