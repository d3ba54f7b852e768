// `shadercast batch`: its options, and its steps in order.
#include "server/batch/report.h"
#include "server/batch/run.h"
#include "server/cli/input.h"
#include "server/cli/output_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *folder_option, *shard_option;
static CheckOptions check_options;
static Selection selection;

static const Option OPTIONS[] = {
    {"output", OPTION_TEXT, &folder_option, "FOLDER", "where the pictures, the report and the contact sheet go", 'o'},
    {"include", OPTION_TEXTS, &selection.includes, "GLOB", "do only the files or outputs that match; repeatable"},
    {"exclude", OPTION_TEXTS, &selection.excludes, "GLOB", "leave out those that match; repeatable"},
    {"shard", OPTION_TEXT, &shard_option, "I/N",
     "do share I of N, counting from 0; with only N, I is JOB_COMPLETION_INDEX"},
    {"check", OPTION_TEXT, &check_options.baseline.folder, "BASELINE",
     "compare each picture with the one of its name in this folder"},
    {"tolerance", OPTION_NUMBER, &check_options.tolerance, "LEVELS",
     "how far a channel, from 0 to 255, may differ in a check"},
    {"update", OPTION_SWITCH, &check_options.update, NULL,
     "store what differs or is missing in the baseline, and remove its orphans"},
    ROOT_OPTION,
    {},
};

// Digits up to `end`.
static bool read_index(const char *text, char end, unsigned *index) {
    size_t digits = text ? strspn(text, "0123456789") : 0;
    if (digits && digits < 9 && text[digits] == end) *index = (unsigned)strtoul(text, NULL, 10);
    return digits && digits < 9 && text[digits] == end;
}

static bool read_shard(const char *text, Plan *plan) {
    const char *slash = strchr(text, '/');
    bool has_index = slash && slash > text;
    return read_index(slash ? slash + 1 : text, '\0', &plan->shards) &&
           read_index(has_index ? text : getenv("JOB_COMPLETION_INDEX"), has_index ? '/' : '\0', &plan->shard) &&
           plan->shard < plan->shards;
}

static bool is_same_folder(const char *a, const char *b) {
    Path real_a, real_b;
    return !strcmp(a, b) || (realpath(a, real_a.text) && realpath(b, real_b.text) && !strcmp(real_a.text, real_b.text));
}

static ExitStatus conclude(const Plan *plan) {
    Buffer summary = {};
    report_summarise(plan, &summary);
    if (!summary.failed) fprintf(stderr, "%s\n", summary.bytes);
    buffer_destroy(&summary);
    Tally tally = report_tally(plan);
    return tally.faults ? EXIT_FAULT : tally.failed ? EXIT_REFUSED : tally.different ? EXIT_DIFFERENT : EXIT_DONE;
}

static bool finish_check(Plan *plan, Error *error) {
    return baseline_settle_orphans(&check_options.baseline, plan, check_options.update, error) &&
           (!check_options.update || baseline_write(check_options.baseline.folder, plan, error));
}

static ExitStatus run_batch(const Arguments *arguments) {
    Plan plan = {.arguments = arguments,
                 .input = arguments->inputs.items[0],
                 .folder = folder_option,
                 .shards = 1,
                 .selection = &selection,
                 .is_checked = check_options.baseline.folder};
    if (!folder_option) return command_misused("batch needs -o FOLDER");
    if (shard_option && !read_shard(shard_option, &plan))
        return command_misused(
            "--shard takes I/N with I below N, or N alone when JOB_COMPLETION_INDEX is set; not \"%s\"", shard_option);
    if (check_options.update && !check_options.baseline.folder)
        return command_misused("--update needs --check BASELINE");
    if (check_options.baseline.folder && is_same_folder(check_options.baseline.folder, folder_option))
        return command_misused("the baseline must not be the output folder");
    output_files_tag("batch");
    Error error = {};
    Runner runner = {};
    bool done = plan_make(&plan, &error) && (!plan.is_checked || baseline_read(&check_options.baseline, &error)) &&
                batch_run(&plan, &check_options, &runner, &error);
    runner_resignal(&runner);
    ExitStatus status = done && (!plan.is_checked || finish_check(&plan, &error)) && report_write(&plan, &error)
                            ? conclude(&plan)
                            : command_refuse(&error);
    baseline_destroy(&check_options.baseline);
    plan_destroy(&plan);
    return status;
}

const Command BATCH_COMMAND = {
    .name = "batch",
    .synopsis = "JOBS.jsonl | FOLDER  -o FOLDER  [--shard I/N] [--check BASELINE] [--FIELD VALUE]",
    .summary = "Renders many jobs, or every asset in a folder, skipping what has not changed.",
    .options = OPTIONS,
    .takes_fields = true,
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run_batch,
};
