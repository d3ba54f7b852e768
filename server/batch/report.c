// Each report is a head, a piece for each task and a tail.
#include "server/batch/report.h"

#include "api/problem/text.h"
#include "api/request/json.h"
#include "server/batch/check.h"
#include "server/batch/sheet.h"
#include "server/batch/stamp.h"
#include "server/cli/guard.h"
#include "server/cli/output_file.h"
#include "server/cli/provenance.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

enum { FLUSH_SIZE = 64 << 10 };

static const char *const OUTCOMES[] = {"not run", "rendered", "skipped", "failed", "absent"};
static const char *const VERDICTS[] = {NULL, "same", "different", "missing", "updated", "orphan", "removed", "kept"};

Tally report_tally(const Plan *plan) {
    Tally tally = {};
    for (size_t i = 0; i < plan->tasks.count; i++) {
        const Task *task = &plan->tasks.items[i];
        tally.rendered += task->outcome == OUTCOME_RENDERED;
        tally.skipped += task->outcome == OUTCOME_SKIPPED;
        tally.failed += task->outcome == OUTCOME_FAILED;
        tally.warned += json_get(task->notes, "warnings") != NULL;
        tally.faults += task->is_fault;
        tally.same += task->verdict == VERDICT_SAME;
        tally.different +=
            task->verdict == VERDICT_DIFFERENT || task->verdict == VERDICT_MISSING || task->verdict == VERDICT_ORPHAN;
        tally.updated += task->verdict == VERDICT_UPDATED;
        tally.removed += task->verdict == VERDICT_REMOVED;
    }
    return tally;
}

void report_summarise(const Plan *plan, Buffer *text) {
    Tally tally = report_tally(plan);
    buffer_format(text, "%zu rendered, %zu skipped, %zu failed, %zu with warnings", tally.rendered, tally.skipped,
                  tally.failed, tally.warned);
    if (plan->is_checked)
        buffer_format(text, "; %zu %s the baseline", tally.same, tally.same == 1 ? "matches" : "match");
    if (tally.different) buffer_format(text, ", %zu different from the baseline", tally.different);
    if (tally.updated) buffer_format(text, ", %zu stored in the baseline", tally.updated);
    if (tally.removed) buffer_format(text, ", %zu removed from it", tally.removed);
}

Path report_title(const Task *task) {
    Path title;
    snprintf(title.text, sizeof title.text, "line %zu", task->job->line);
    return task->job->output ? task_file(task, 0) : title;
}

const char *report_problem(const Task *task) {
    return json_text(json_get(task->notes, "error"), "detail",
                     json_text(json_get(task->notes, "difference"), "message", NULL));
}

static const char *past_prefix(const Plan *plan, const char *path) {
    for (size_t i = 0; i < COUNT_OF(plan->prefixes); i++) {
        const char *within = *plan->prefixes[i].text ? path_within(path, plan->prefixes[i].text) : NULL;
        if (within) return within;
    }
    return path;
}

static Path make_relative(const Plan *plan, const char *message) {
    Path remark;
    size_t length = 0;
    for (bool begins_word = true; length < sizeof remark.text - 1; message++) {
        if (begins_word) message = past_prefix(plan, message);
        if (!*message) break;
        begins_word = strchr(" \"'(", remark.text[length++] = *message);
    }
    remark.text[length] = '\0';
    return remark;
}

// What follows the task's name and a colon at the start of a remark, or NULL.
static const char *past_name(const Task *task, const char *remark) {
    size_t length = strlen(task->job->name);
    return !strncmp(remark, task->job->name, length) && remark[length] == ':' ? remark + length + 1 : NULL;
}

Path report_remark(const Plan *plan, const Task *task, const char *message) {
    Path whole = make_relative(plan, message), remark;
    const char *rest = past_name(task, whole.text);
    if (!rest) return whole;
    snprintf(remark.text, sizeof remark.text, "%s%s", isdigit((unsigned char)*rest) ? "line " : "",
             rest + (*rest == ' '));
    return remark;
}

static void print_remark(const Plan *plan, const Task *task, const char *label, const char *message) {
    Path remark = make_relative(plan, message);
    Buffer text = {};
    if (!past_name(task, remark.text)) {
        text_append_printable(&text, task->job->name);
        buffer_format(&text, ": ");
    }
    text_append_printable(&text, remark.text);
    if (!text.failed) fprintf(stderr, "%s: %s\n", label, text.bytes);
    buffer_destroy(&text);
}

void report_print(const Plan *plan, const Task *task) {
    JSON_EACH(warning, json_get(task->notes, "warnings")) print_remark(plan, task, "warning", warning->valuestring);
    const char *problem = report_problem(task);
    if (problem) print_remark(plan, task, task->outcome == OUTCOME_FAILED ? "error" : "different", problem);
}

static void write_line(const Plan *plan, const Task *task, Buffer *out) {
    const BatchJob *job = task->job;
    cJSON *line = cJSON_CreateObject();
    if (job->output) json_add_text(line, "output", job->output);
    json_add_text(line, "input", job->line || !job->text ? plan->input : job->text);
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

static void begin_junit(const Plan *plan, Buffer *out) {
    Tally tally = report_tally(plan);
    buffer_format(out, JUNIT_HEAD "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", plan->tasks.count,
                  tally.different, tally.failed);
}

static void write_case(const Plan *plan, const Task *task, Buffer *out) {
    buffer_format(out, "<testcase classname=\"shadercast\" name=\"");
    markup_append(out, report_title(task).text);
    buffer_format(out, "\" time=\"%.3f\">", task->seconds);
    if (report_problem(task)) {
        buffer_format(out, "<%s message=\"", task->outcome == OUTCOME_FAILED ? "error" : "failure");
        markup_append(out, make_relative(plan, report_problem(task)).text);
        buffer_format(out, "\"/>");
    }
    const cJSON *warnings = json_get(task->notes, "warnings");
    JSON_EACH(warning, warnings) {
        buffer_format(out, "%swarning: ", warning == warnings->child ? "<system-err>" : "");
        markup_append(out, make_relative(plan, warning->valuestring).text);
        buffer_format(out, "\n%s", warning->next ? "" : "</system-err>");
    }
    buffer_format(out, "</testcase>\n");
}

typedef struct Report {
    const char *stem, *extension;
    void (*begin)(const Plan *plan, Buffer *out);
    void (*task)(const Plan *plan, const Task *task, Buffer *out);
    const char *tail;
    bool only_checked;
    int (*rank)(const Task *task); // When the tasks are not in their own order.
} Report;

static const Report REPORTS[] = {
    {"report", "jsonl", NULL, write_line, ""},
    {"index", "html", sheet_begin, sheet_add_tile, SHEET_TAIL, false, sheet_rank},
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
    for (int rank = 0; rank < (report->rank ? SHEET_RANKS : 1); rank++) {
        EACH_ITEM(task, plan->tasks) {
            if (!report->rank || report->rank(task) == rank) report->task(plan, task, &out);
            if (out.size > FLUSH_SIZE) flush(&file, &out, error);
        }
    }
    buffer_format(&out, "%s", report->tail);
    flush(&file, &out, error);
    buffer_destroy(&out);
    return output_file_finish(&file, error);
}

bool report_write(const Plan *plan, Error *error) {
    for (size_t i = 0; i < COUNT_OF(REPORTS); i++)
        if ((plan->is_checked || !REPORTS[i].only_checked) && !write_report(plan, &REPORTS[i], error)) return false;
    return true;
}

bool report_owns(const char *path) {
    for (size_t i = 0; i < COUNT_OF(REPORTS); i++) {
        char pattern[32];
        snprintf(pattern, sizeof pattern, "%s*.%s", REPORTS[i].stem, REPORTS[i].extension);
        if (!fnmatch(pattern, path, FNM_PATHNAME)) return true;
    }
    return !fnmatch(STAMP_FOLDER, path, FNM_LEADING_DIR) || !fnmatch("*.*" DIFFERENCE_SUFFIX, path, 0) ||
           !fnmatch(BASELINE_RECORD, path, 0);
}
