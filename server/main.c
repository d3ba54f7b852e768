// Chooses the command and runs it.
#include "api/problem/text.h"
#include "renderer/base/arena.h"
#include "renderer/base/sandbox/sandbox.h"
#include "server/cli/options.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// It is a program of its own, since the TLS libraries that libmicrohttpd loads would add a fifth to a small render.
static const Command SERVE_COMMAND = {.name = "serve", .summary = SERVE_SUMMARY};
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

static ExitStatus become_service(char **words) {
    char path[PATH_MAX];
    Error error = {};
    if (sandbox_find("serve", path, &error) && execv(path, words))
        error_set(&error, ERROR_INTERNAL, "cannot start %s: %m", path);
    return command_refuse(&error);
}

// `words` is a whole command line.
static ExitStatus run_command(int count, char **words) {
    const char *name = words[1];
    Suggestion suggestion = {.typed = name};
    const Command *command = NULL;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!strcmp(COMMANDS[i]->name, name)) command = COMMANDS[i];
        suggestion_consider(&suggestion, COMMANDS[i]->name);
    }
    if (!command) return command_misused("unknown command \"%s\"%s", name, suggestion.hint);
    return command == &SERVE_COMMAND ? become_service(words) : command_run(command, count - 2, words + 2);
}

int main(int count, char **words) {
    if (count < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (!strcmp(words[1], "--version"))
        puts("shadercast " SHADERCAST_VERSION);
    else if (!strcmp(words[1], "help") && count > 2)
        return run_command(3, (char *[]){words[0], words[2], "--help", NULL});
    else if (!strcmp(words[1], "help") || options_asks_for_help(words[1]))
        print_overview(stdout);
    else
        return run_command(count, words);
    return EXIT_DONE;
}
