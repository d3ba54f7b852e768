// Each report is a head, a piece for each task and a tail.
#include "server/batch/report.h"

#include "api/problem/text.h"
#include "api/request/json.h"
#include "server/batch/check.h"
#include "server/batch/stamp.h"
#include "server/cli/guard.h"
#include "server/cli/output_file.h"
#include "server/cli/provenance.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { FLUSH_SIZE = 64 << 10 };

static const char *const OUTCOMES[] = {"not run", "rendered", "skipped", "failed"};
static const char *const VERDICTS[] = {NULL, "same", "different", "missing", "updated"};

static bool differs(const Task *task) { return task->verdict == VERDICT_DIFFERENT || task->verdict == VERDICT_MISSING; }

Tally report_tally(const Plan *plan) {
    Tally tally = {};
    for (size_t i = 0; i < plan->tasks.count; i++) {
        const Task *task = &plan->tasks.items[i];
        tally.rendered += task->outcome == OUTCOME_RENDERED;
        tally.skipped += task->outcome == OUTCOME_SKIPPED;
        tally.failed += task->outcome == OUTCOME_FAILED;
        tally.different += differs(task);
        tally.updated += task->verdict == VERDICT_UPDATED;
    }
    return tally;
}

void report_summarise(const Plan *plan, Buffer *text) {
    Tally tally = report_tally(plan);
    buffer_format(text, "%zu rendered, %zu skipped, %zu failed", tally.rendered, tally.skipped, tally.failed);
    if (tally.different) buffer_format(text, ", %zu different from the baseline", tally.different);
    if (tally.updated) buffer_format(text, ", %zu stored in the baseline", tally.updated);
}

void report_name_task(const Plan *plan, const Task *task, Buffer *text) {
    const BatchJob *job = task->job;
    text_append_printable(text, job->line ? plan->input : job->text);
    if (job->line) buffer_format(text, ":%zu", job->line);
}

static void write_line(const Plan *plan, const Task *task, Buffer *out) {
    const BatchJob *job = task->job;
    cJSON *line = cJSON_CreateObject();
    if (job->output) json_add_text(line, "output", job->output);
    json_add_text(line, "input", job->line ? plan->input : job->text);
    if (job->line) cJSON_AddNumberToObject(line, "line", (double)job->line);
    if (job->frames) cJSON_AddNumberToObject(line, "first_frame", task->first_frame);
    if (job->frames) cJSON_AddNumberToObject(line, "frames", task->file_count);
    cJSON_AddStringToObject(line, "status", OUTCOMES[task->outcome]);
    if (task->verdict) cJSON_AddStringToObject(line, "check", VERDICTS[task->verdict]);
    cJSON_AddNumberToObject(line, "seconds", (double)(int64_t)(task->seconds * 1000) / 1000);
    JSON_EACH(note, task->notes) json_set(line, note->string, cJSON_Duplicate(note, true));
    char *text = cJSON_PrintUnformatted(line);
    out->failed |= !text;
    if (text) buffer_format(out, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(line);
}

// For HTML and XML alike.
static void append_escaped(Buffer *out, const char *text) {
    Buffer printable = {};
    text_append_printable(&printable, text);
    for (size_t i = 0; i < printable.size; i++) {
        if (strchr("<>&\"'", printable.bytes[i]))
            buffer_format(out, "&#%d;", printable.bytes[i]);
        else
            buffer_append(out, &printable.bytes[i], 1);
    }
    buffer_destroy(&printable);
}

static void append_url(Buffer *out, const char *path) {
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        buffer_format(out, isalnum(*at) || strchr("/.-_", *at) ? "%c" : "%%%02X", *at);
}

static void append_title(const Task *task, Buffer *out) {
    if (task->job->output) append_escaped(out, task_file(task, 0).text);
    if (!task->job->output) buffer_format(out, "line %zu", task->job->line);
}

static const char *problem_of(const Task *task) {
    return json_text(json_get(task->notes, "error"), "detail",
                     json_text(json_get(task->notes, "difference"), "message", NULL));
}

static void begin_sheet(const Plan *plan, Buffer *out) {
    buffer_format(out, SHEET_HEAD
                  "<style>\n"
                  ":root { color-scheme: light dark; font: 14px system-ui, sans-serif }\n"
                  "main { display: grid; grid-template-columns: repeat(auto-fill, minmax(180px, 1fr)); gap: 16px }\n"
                  "figure { margin: 0; overflow-wrap: anywhere }\n"
                  "img { width: 100%%; aspect-ratio: 1; object-fit: contain;\n"
                  "      background: repeating-conic-gradient(#8883 0 25%%, #8881 0 50%%) 0 0 / 16px 16px }\n"
                  ".problem { order: -1; outline: 2px solid #d33; outline-offset: 4px }\n"
                  "small { display: block; margin-top: 4px; opacity: 0.75 }\n</style>\n<h1>");
    report_summarise(plan, out);
    buffer_format(out, "</h1>\n<main>\n");
}

static void append_picture(Buffer *out, const char *path) {
    buffer_format(out, "<a href=\"");
    append_url(out, path);
    buffer_format(out, "\"><img loading=lazy alt=\"\" src=\"");
    append_url(out, path);
    buffer_format(out, "\"></a>");
}

static void append_remark(Buffer *out, const char *text) {
    buffer_format(out, "<small>");
    append_escaped(out, text);
    buffer_format(out, "</small>");
}

static void write_tile(const Plan *, const Task *task, Buffer *out) {
    const char *problem = problem_of(task), *image = json_text(json_get(task->notes, "difference"), "image", NULL);
    buffer_format(out, problem ? "<figure class=problem>" : "<figure>");
    if (task->outcome == OUTCOME_RENDERED || task->outcome == OUTCOME_SKIPPED)
        append_picture(out, task_file(task, 0).text);
    if (image) append_picture(out, image);
    buffer_format(out, "<figcaption>");
    append_title(task, out);
    if (problem) append_remark(out, problem);
    JSON_EACH(warning, json_get(task->notes, "warnings")) {
        if (cJSON_IsString(warning)) append_remark(out, warning->valuestring);
    }
    buffer_format(out, "</figcaption></figure>\n");
}

static void begin_junit(const Plan *plan, Buffer *out) {
    Tally tally = report_tally(plan);
    buffer_format(out, JUNIT_HEAD "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", plan->tasks.count,
                  tally.different, tally.failed);
}

static void write_case(const Plan *, const Task *task, Buffer *out) {
    buffer_format(out, "<testcase classname=\"shadercast\" name=\"");
    append_title(task, out);
    buffer_format(out, "\" time=\"%.3f\">", task->seconds);
    if (problem_of(task)) {
        buffer_format(out, "<%s message=\"", task->outcome == OUTCOME_FAILED ? "error" : "failure");
        append_escaped(out, problem_of(task));
        buffer_format(out, "\"/>");
    }
    buffer_format(out, "</testcase>\n");
}

typedef struct Report {
    const char *stem, *extension;
    void (*begin)(const Plan *plan, Buffer *out);
    void (*task)(const Plan *plan, const Task *task, Buffer *out);
    const char *tail;
    bool only_checked;
} Report;

static const Report REPORTS[] = {
    {"report", "jsonl", NULL, write_line, ""},
    {"index", "html", begin_sheet, write_tile, "</main>\n"},
    {"junit", "xml", begin_junit, write_case, "</testsuite>\n</testsuites>\n", true},
};

static void flush(OutputFile *file, Buffer *out, Error *error) {
    if (out->failed) error_out_of_memory(error);
    if (!error->kind) output_file_write(file, out->bytes, out->size, error);
    out->size = 0;
}

static bool write_report(const Plan *plan, const Report *report, Error *error) {
    char shard[32] = "";
    if (plan->shards > 1) snprintf(shard, sizeof shard, "-%u-of-%u", plan->shard, plan->shards);
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s%s.%s", plan->folder, report->stem, shard, report->extension);
    path = guard_free_name(path.text);
    OutputFile file;
    if (!output_file_open(&file, path.text, error)) return false;
    Buffer out = {};
    if (report->begin) report->begin(plan, &out);
    for (size_t i = 0; i < plan->tasks.count; i++) {
        report->task(plan, &plan->tasks.items[i], &out);
        if (out.size > FLUSH_SIZE) flush(&file, &out, error);
    }
    buffer_format(&out, "%s", report->tail);
    flush(&file, &out, error);
    buffer_destroy(&out);
    return output_file_finish(&file, error);
}

bool report_write(const Plan *plan, bool checked, Error *error) {
    for (size_t i = 0; i < COUNT_OF(REPORTS); i++)
        if ((checked || !REPORTS[i].only_checked) && !write_report(plan, &REPORTS[i], error)) return false;
    return true;
}

bool report_owns(const char *path) {
    for (size_t i = 0; i < COUNT_OF(REPORTS); i++) {
        char pattern[32];
        snprintf(pattern, sizeof pattern, "%s*.%s", REPORTS[i].stem, REPORTS[i].extension);
        if (!fnmatch(pattern, path, FNM_PATHNAME)) return true;
    }
    return !fnmatch(STAMP_FOLDER, path, FNM_LEADING_DIR) || !fnmatch("*.*" DIFFERENCE_SUFFIX, path, 0);
}
