// Writes the sheet's head, from sheet.html, and its tiles.
#include "server/batch/sheet.h"

#include "api/problem/text.h"
#include "api/request/json.h"
#include "server/batch/report.h"
#include "server/cli/provenance.h"

#include <stdio.h>
#include <string.h>

extern const FileList sheet_files;

static const char *const RANKS[SHEET_RANKS] = {"failed", "different", "warned", "fine", "empty"};

void markup_append(Buffer *out, const char *text) {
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

void sheet_begin(const Plan *plan, Buffer *out) {
    buffer_format(out, SHEET_HEAD "%s<h1>", sheet_files.items->bytes);
    report_summarise(plan, out);
    buffer_format(out, "</h1>\n<main>\n");
}

int sheet_rank(const Task *task) {
    if (task->outcome == OUTCOME_FAILED) return 0;
    if (json_get(task->notes, "difference")) return 1;
    return json_get(task->notes, "holds") ? 4 : json_get(task->notes, "warnings") ? 2 : 3;
}

static const char *kind_of(const BatchJob *job) {
    static const char *const KINDS[][2] = {
        {"mat", "material"}, {"shader", "shader"}, {"shadergraph", "graph"}, {"prefab", "prefab"}, {"unity", "scene"}};
    if (!job->text || job->line) return job->text ? "job" : "orphan";
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (text_has_extension(job->text, KINDS[i][0])) return KINDS[i][1];
    return "model";
}

static void append_picture(Buffer *out, const char *path, const char *label) {
    if (!path) return;
    buffer_format(out, "<a href=\"");
    text_append_url(out, path, "/.-_");
    buffer_format(out, "\"><img loading=lazy alt=\"\" src=\"");
    text_append_url(out, path, "/.-_");
    buffer_format(out, "\">%s</a>", label);
}

static void append_pictures(const Task *task, Buffer *out) {
    const cJSON *difference = json_get(task->notes, "difference");
    if (json_get(difference, "baseline")) {
        buffer_format(out, "<div class=compared>");
        append_picture(out, json_text(difference, "baseline", NULL), "baseline");
        append_picture(out, json_text(difference, "file", NULL), "new");
        append_picture(out, json_text(difference, "image", NULL), "difference");
        buffer_format(out, "</div>");
    } else if (json_get(task->notes, "holds")) {
        buffer_format(out, "<p>Nothing to draw</p>");
    } else if (task->outcome == OUTCOME_RENDERED || task->outcome == OUTCOME_SKIPPED) {
        append_picture(out, task_file(task, 0).text, "");
    }
}

static void append_remark(const Plan *plan, const Task *task, const char *text, Buffer *out) {
    if (!text) return;
    buffer_format(out, "<small>");
    markup_append(out, report_remark(plan, task, text).text);
    buffer_format(out, "</small>");
}

void sheet_add_tile(const Plan *plan, const Task *task, Buffer *out) {
    if (task->verdict == VERDICT_REMOVED) return;
    buffer_format(out, "<figure class=%s data-kind=%s>", RANKS[sheet_rank(task)], kind_of(task->job));
    append_pictures(task, out);
    buffer_format(out, "<figcaption><span>");
    markup_append(out, task->job->text && !task->job->line ? task->job->name : report_title(task).text);
    buffer_format(out, "</span>");
    const char *mat = json_text(task->notes, "material", NULL);
    Path credit;
    if (mat) snprintf(credit.text, sizeof credit.text, "with the values of %s", mat);
    append_remark(plan, task, mat ? credit.text : NULL, out);
    append_remark(plan, task, report_problem(task), out);
    JSON_EACH(warning, json_get(task->notes, "warnings")) append_remark(plan, task, warning->valuestring, out);
    buffer_format(out, "</figcaption></figure>\n");
}
