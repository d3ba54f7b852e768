// Chooses the command, reads its options and runs it.
#include "api/problem/text.h"
#include "renderer/base/arena.h"
#include "renderer/base/cpu.h"
#include "server/cli/options.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const Command *const COMMANDS[] = {&SERVE_COMMAND, &RENDER_COMMAND, &INSPECT_COMMAND, &BATCH_COMMAND,
                                          &OPENAPI_COMMAND};

static void print_overview(FILE *out) {
    fprintf(out,
            "Renders Unity shaders with no Unity and no GPU.\n\nUsage: shadercast COMMAND [OPTIONS]\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) fprintf(out, "  %-9s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fprintf(out,
            "\nExamples:\n"
            "  shadercast render water -o water.png\n"
            "  shadercast render Mine.shader --mesh cube --set _Color=1,0,0 -o mine.png\n"
            "  shadercast serve\n\n"
            "`shadercast COMMAND --help` lists a command's options, and `shadercast --version` gives the release.\n");
}

static bool asks_for_help(const char *word) { return !strcmp(word, "--help") || !strcmp(word, "-h"); }

static ExitStatus run_command(const char *name, int count, char **words) {
    Suggestion suggestion = {.typed = name};
    const Command *command = NULL;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!strcmp(COMMANDS[i]->name, name)) command = COMMANDS[i];
        suggestion_consider(&suggestion, COMMANDS[i]->name);
    }
    if (!command) return command_misused("unknown command \"%s\"%s", name, suggestion.hint);
    for (int i = 0; i < count; i++) {
        if (!asks_for_help(words[i])) continue;
        options_print_help(command);
        return EXIT_DONE;
    }
    Error error = {};
    Arguments arguments;
    if (!options_parse(command, count, words, &arguments, &error) ||
        (common_options.cpu && !cpu_select(common_options.cpu, &error)))
        return command_misused("%s", error.message);
    return command->run(&arguments);
}

int main(int count, char **words) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // So that a file-size limit is a failed write.
    if (count < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (!strcmp(words[1], "--version"))
        puts("shadercast " SHADERCAST_VERSION);
    else if (!strcmp(words[1], "help") && count > 2)
        return run_command(words[2], 1, (char *[]){"--help"});
    else if (!strcmp(words[1], "help") || asks_for_help(words[1]))
        print_overview(stdout);
    else
        return run_command(words[1], count - 2, words + 2);
    return EXIT_DONE;
}
