// `shadercast render`: one request to a file, to numbered files or to standard output.
#include "api/request/fields.h"
#include "server/cli/guard.h"
#include "server/cli/input.h"
#include "server/cli/output_file.h"
#include "server/cli/progress.h"
#include "server/cli/runner.h"
#include "server/stream/stream.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *output_option;

static const Option OPTIONS[] = {
    {"output", OPTION_TEXT, &output_option, "FILE",
     "where to write: a file, frame%04d.png for a file a frame, or - (default: the input's name)", 'o'},
    ROOT_OPTION,
    BUNDLE_OPTION,
    {},
};

typedef struct RenderCommand {
    Request *request;
    Path path;
    bool numbered;
    uint64_t frames_saved; // Numbered frames keep their hidden names until all are there.
    OutputFile file;
    Stream *stream;
    Progress progress;
    Error error;
} RenderCommand;

static bool check_names(RenderCommand *render) {
    if (!render->numbered) return guard_allows(render->path.text, NAMED_BY_USER, &render->error);
    for (uint64_t frame = 0; frame < render->request->output.encoding.frames; frame++)
        if (!guard_allows(output_frame_path(render->path.text, frame).text, NAMED_BY_US, &render->error)) return false;
    return true;
}

static bool open_output(RenderCommand *render) {
    Error *error = &render->error;
    guard_note_reads(render->request->files);
    if (!output_option) render->path = guard_free_name(render->path.text);
    if (strcmp(render->path.text, "-") != 0)
        output_clear_leftovers(path_folder(render->path.text).text, path_base_name(render->path.text));
    if (!check_names(render) || (!render->numbered && !output_file_open(&render->file, render->path.text, error)))
        return false;
    if (render->file.in_place && isatty(render->file.descriptor))
        return error_set(error, ERROR_REQUEST, "a picture would garble the terminal; redirect it, or give -o a file");
    return render->request->output.encoding.frames || render->file.in_place ||
           error_set(error, ERROR_REQUEST,
                     "mjpeg without a length never ends; give --frames or --duration, or use -o -");
}

// Only now is it known which files the run reads.
static void on_loaded(void *context, Stream *stream, const StreamScene *loaded) {
    for (size_t i = 0; i < loaded->warning_count; i++) input_warn(loaded->warnings[i]);
    if (!open_output(context)) stream_cancel(stream);
}

static bool save_frame(RenderCommand *render, const StreamPiece *piece) {
    Path path = output_frame_path(render->path.text, piece->frame);
    OutputFile file;
    if (!output_file_open(&file, path.text, &render->error)) return false;
    render->frames_saved++;
    bool written = output_file_write(&file, piece->bytes, piece->size, &render->error);
    return output_file_close(&file, &render->error) && written;
}

static void on_piece(void *context, Stream *stream, const StreamPiece *piece) {
    RenderCommand *render = context;
    if (render->numbered ? save_frame(render, piece)
                         : output_file_write(&render->file, piece->bytes, piece->size, &render->error))
        stream_release(stream);
    else
        stream_cancel(stream);
}

static void on_progress(void *context, Stream *stream) {
    RenderCommand *render = context;
    if (render->request->output.follows_clips) render->progress.total = stream_encoding(stream)->frames;
    progress_show(&render->progress, stream_times(stream)->frames);
}

static void on_ended(void *context, Stream *, const Error *error) {
    RenderCommand *render = context;
    render->stream = NULL;
    if (error && !render->error.kind) render->error = *error;
}

static void on_interrupt(void *context) {
    RenderCommand *render = context;
    if (render->stream) stream_cancel(render->stream);
}

static bool finish_output(RenderCommand *render) {
    progress_clear(&render->progress);
    for (uint64_t frame = 0; frame < render->frames_saved; frame++) {
        Path path = output_frame_path(render->path.text, frame);
        if (render->error.kind || !output_commit(path.text, &render->error)) output_discard(path.text);
    }
    return output_file_finish(&render->file, &render->error);
}

static ExitStatus draw(Request *request, Path path) {
    const Encoding *encoding = &request->output.encoding;
    RenderCommand render = {.request = request,
                            .path = path,
                            .numbered = request->as_stills,
                            .progress = progress_start("frames", encoding->frames)};
    Runner runner = {};
    if (runner_open(&runner, 1, on_interrupt, &render, &render.error)) {
        StreamSettings settings = {.request = request,
                                   .output = request->output,
                                   .timeout = common_options.timeout,
                                   .stills = render.numbered};
        StreamSink sink = {
            .loaded = on_loaded, .piece = on_piece, .progress = on_progress, .ended = on_ended, .context = &render};
        render.stream = stream_start(runner.drawer, &settings, sink, &render.error);
        runner_run(&runner);
    }
    bool done = finish_output(&render);
    runner_resignal(&runner);
    if (done && !output_option) fprintf(stderr, "wrote %s\n", render.path.text);
    // A live stream ends when its reader does.
    return done || (render.file.reader_left && !encoding->frames) ? EXIT_DONE : command_refuse(&render.error);
}

static Path default_output(const Arguments *arguments, Format format) {
    const char *name = arguments->inputs.count ? path_base_name(arguments->inputs.items[0]) : "-",
               *dot = strrchr(name, '.');
    if (!strcmp(name, "-")) name = "shadercast";
    Path path;
    snprintf(path.text, sizeof path.text, "%.*s.%s", dot ? (int)(dot - name) : NAME_MAX, name, FORMATS[format].name);
    return path;
}

// Without this, -o clip.mp4 would be a PNG under a false name.
static bool has_strange_extension(const Request *request, const char *path) {
    const char *dot = strrchr(path_base_name(path), '.');
    return dot && !request->fields->has.format;
}

static ExitStatus run_render(const Arguments *arguments) {
    if (!arguments->inputs.count && !arguments->field_count)
        return command_misused(
            "render needs an input: a .json request, a .shader, a .shadergraph, a .mat, a model or an effect's name");
    Error error = {};
    Request *request = input_request(arguments, &error);
    if (request) request->as_stills = output_option && output_is_numbered(output_option);
    bool implies = output_option && !input_field(arguments, "format");
    ExitStatus status;
    if (!request || (implies && !input_imply_format(request, output_option, false, &error)) ||
        !request_finish(request, &error)) {
        status = command_refuse(&error);
    } else if (output_option && has_strange_extension(request, output_option)) {
        status = command_misused(
            "cannot tell a format from %s; use .png, .jpg, .mjpeg, .apng, .webp, .gif or .rgba, or --format",
            output_option);
    } else {
        Path path = default_output(arguments, request->output.encoding.format);
        if (output_option) snprintf(path.text, sizeof path.text, "%s", output_option);
        status = draw(request, path);
    }
    request_release(request);
    return status;
}

const Command RENDER_COMMAND = {
    .name = "render",
    .synopsis = "REQUEST.json | FILE.shader | FILE.mat | MODEL | EFFECT  [-o FILE] [--FIELD VALUE] [--set _Name=VALUE]",
    .summary = "Renders one picture or animation, with no server.",
    .options = OPTIONS,
    .takes_fields = true,
    .most_inputs = 1,
    .run = run_render,
};
