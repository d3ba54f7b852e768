// Reads flags and SHADERCAST_* variables into the places that the option tables name, and prints the tables as help.
#include "server/cli/options.h"

#include "api/problem/problem.h"
#include "api/request/flat.h"
#include "api/request/help.h"
#include "api/request/json.h"
#include "renderer/base/arena.h"
#include "renderer/base/cpu.h"
#include "renderer/base/limits.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE_COUNT = 3, HELP_COLUMN = 30 };
static const char SIZE_SUFFIXES[] = "KMG";

CommonOptions common_options = {.timeout = 30};

static const Option COMMON_OPTIONS[] = {
    {"workers", OPTION_COUNT, &common_options.workers, "N",
     "threads that draw (default: as many as the CPU quota allows)"},
    {"cpu", OPTION_TEXT, &common_options.cpu, "NAME",
     "the instructions to use, such as x86-64-v3 (default: this CPU's best)"},
    {"timeout", OPTION_NUMBER, &common_options.timeout, "SECONDS", "the time allowed for each frame"},
    {},
};

static const Option LIMIT_OPTIONS[] = {
#define X(field, flag, value, meaning) {flag, OPTION_COUNT, &limits.field, "N", meaning},
    LIMITS(X)
#undef X
        {},
};

// What is parsed lasts as long as the process.
static Arena arena = {.limit = SIZE_MAX / 2};

static const Option *table_of(const Command *command, int index) {
    return index == 0 ? command->options : index == 1 ? COMMON_OPTIONS : LIMIT_OPTIONS;
}

#define EACH_OPTION(option, table) for (const Option *(option) = (table); (option) && (option)->name; (option)++)

static bool add_text(OptionTexts *texts, const char *text, Error *error) {
    const char **items = text ? ARENA_NEW(&arena, const char *, texts->count + 2) : NULL;
    if (!items) return error_out_of_memory(error);
    if (texts->count) memcpy(items, texts->items, texts->count * sizeof *items);
    items[texts->count++] = text;
    texts->items = items;
    return true;
}

static bool read_count(const char *text, uint64_t *count) {
    size_t digits = strspn(text, "0123456789");
    const char *suffix = text[digits] ? strchr(SIZE_SUFFIXES, toupper((unsigned char)text[digits])) : NULL;
    if (!digits || digits > 18 || (text[digits] && (!suffix || text[digits + 1]))) return false;
    return !__builtin_mul_overflow(strtoull(text, NULL, 10),
                                   UINT64_C(1) << (suffix ? 10 * (suffix - SIZE_SUFFIXES + 1) : 0), count);
}

// `spelling` is the flag or the variable, for messages.
static bool store(const Option *option, const char *spelling, const char *text, Error *error) {
    double *number = option->value;
    switch (option->type) {
    case OPTION_SWITCH:
        *(bool *)option->value = !strcmp(text, "true") || !strcmp(text, "1");
        return *(bool *)option->value || !strcmp(text, "false") || !strcmp(text, "0") ||
               error_set(error, ERROR_REQUEST, "%s must be true or false, not \"%s\"", spelling, text);
    case OPTION_COUNT:
        return read_count(text, option->value) ||
               error_set(error, ERROR_REQUEST, "%s must be a whole number, not \"%s\"", spelling, text);
    case OPTION_NUMBER:
        return (json_read_number(text, number) && *number >= 0) ||
               error_set(error, ERROR_REQUEST, "%s must be a number, 0 or more, not \"%s\"", spelling, text);
    case OPTION_TEXT: *(const char **)option->value = text; break;
    case OPTION_TEXTS:
        if (!add_text(option->value, text, error)) return false;
    }
    return *text || error_set(error, ERROR_REQUEST, "%s has an empty value", spelling);
}

static bool read_variable(const Option *option, Error *error) {
    char name[64];
    snprintf(name, sizeof name, "SHADERCAST_%s", option->name);
    for (char *at = name; *at; at++) *at = *at == '-' ? '_' : (char)toupper((unsigned char)*at);
    const char *text = getenv(name);
    // Kubernetes gives every pod SHADERCAST_PORT=tcp://... for a Service named shadercast.
    if (!text || !*text || !strncmp(text, "tcp://", 6)) return true;
    if (option->type != OPTION_TEXTS) return store(option, name, text, error);
    char *rest = arena_format(&arena, "%s", text);
    for (char *item; (item = strsep(&rest, ","));)
        if (!store(option, name, item + strspn(item, " "), error)) return false;
    return true;
}

static const Option *find_option(const Command *command, const char *flag) {
    for (int table = 0; table < TABLE_COUNT; table++) {
        EACH_OPTION(option, table_of(command, table)) {
            if (flag[1] == '-' ? !strcmp(flag + 2, option->name) : flag[1] == option->letter && !flag[2]) return option;
        }
    }
    return NULL;
}

static bool refuse_flag(const Command *command, const char *flag, Error *error) {
    Suggestion suggestion = {.typed = flag + strspn(flag, "-")};
    for (int table = 0; table < TABLE_COUNT; table++) {
        EACH_OPTION(option, table_of(command, table)) suggestion_consider(&suggestion, option->name);
    }
    if (command->takes_fields) flat_suggest(&suggestion);
    return error_set(error, ERROR_REQUEST, "unknown option %s%s", flag, suggestion.hint);
}

// --color-space and --camera.look-at may have dashes like any other flag. Names that are the user's own are left alone.
static const char *field_of(const char *flag) {
    char *name = flag[1] == '-' ? arena_format(&arena, "%s", flag + 2) : NULL;
    for (char *at = name; at && *at && (*at != '.' || !strncmp(name, "camera.", 7)); at++)
        if (*at == '-') *at = '_';
    return name && (flat_is_field(name) || !strcmp(name, "request")) ? name : NULL;
}

static bool add_setting(Arguments *arguments, const char *setting, Error *error) {
    const char *equals = strchr(setting, '=');
    if (!equals || equals == setting)
        return error_set(error, ERROR_REQUEST, "--set takes NAME=VALUE, not \"%s\"", setting);
    const char *name = arena_copy(&arena, setting, (size_t)(equals - setting));
    if (name && !flat_is_field(name)) name = arena_format(&arena, "properties.%s", name);
    arguments->fields[arguments->field_count++] = (FieldFlag){name, equals + 1};
    return name || error_out_of_memory(error);
}

// Reads the flag at `*at`, and moves past any value that it takes from the next word.
static bool read_flag(const Command *command, char **words, int count, int *at, Arguments *arguments, Error *error) {
    const char *word = words[*at], *value = strchr(word, '='), *next = *at + 1 < count ? words[*at + 1] : NULL;
    const char *flag = value ? arena_copy(&arena, word, (size_t)(value++ - word)) : word;
    if (!flag) return error_out_of_memory(error);
    const Option *option = find_option(command, flag);
    bool is_set = command->takes_fields && !strcmp(flag, "--set");
    const char *field = !option && command->takes_fields ? field_of(flag) : NULL;
    if (!option && !is_set && !field) return refuse_flag(command, flag, error);
    if (!value && (option ? option->type == OPTION_SWITCH : field && flat_is_switch(field, next))) value = "true";
    if (!value && !next) return error_set(error, ERROR_REQUEST, "%s needs a value", flag);
    if (!value) value = words[++*at];
    if (field) arguments->fields[arguments->field_count++] = (FieldFlag){field, value};
    return field || (option ? store(option, flag, value, error) : add_setting(arguments, value, error));
}

bool options_parse(const Command *command, int count, char **words, Arguments *arguments, Error *error) {
    *arguments = (Arguments){.fields = ARENA_NEW(&arena, FieldFlag, (size_t)count + 1)};
    if (!arguments->fields) return error_out_of_memory(error);
    for (int table = !command->from_environment; table < TABLE_COUNT; table++) {
        EACH_OPTION(option, table_of(command, table)) {
            if (!read_variable(option, error)) return false;
        }
    }
    bool only_inputs = false;
    for (int at = 0; at < count; at++) {
        bool is_flag = !only_inputs && words[at][0] == '-' && words[at][1];
        if (is_flag && !strcmp(words[at], "--"))
            only_inputs = true;
        else if (!(is_flag ? read_flag(command, words, count, &at, arguments, error)
                           : add_text(&arguments->inputs, words[at], error)))
            return false;
    }
    if (arguments->inputs.count > command->most_inputs)
        return error_set(error, ERROR_REQUEST, "unexpected argument \"%s\"",
                         arguments->inputs.items[command->most_inputs]);
    return arguments->inputs.count >= command->least_inputs ||
           error_set(error, ERROR_REQUEST, "%s needs an input: shadercast %s %s", command->name, command->name,
                     command->synopsis);
}

static void print_default(const Option *option) {
    if (option->type == OPTION_COUNT && *(uint64_t *)option->value) {
        uint64_t count = *(uint64_t *)option->value;
        bool in_mebi = count % MEBI == 0;
        printf(" (default %" PRIu64 "%s)", in_mebi ? count / MEBI : count, in_mebi ? "M" : "");
    }
    if (option->type == OPTION_NUMBER) printf(" (default %g)", *(double *)option->value);
    if (option->type == OPTION_TEXT && *(const char **)option->value)
        printf(" (default %s)", *(const char **)option->value);
}

static void print_table(const Option *table) {
    EACH_OPTION(option, table) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
        width += printf("--%s %s", option->name, option->placeholder ? option->placeholder : "");
        printf("%*s%s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", option->help);
        print_default(option);
        putchar('\n');
    }
}

static void print_field(const char *usage, const char *help, const char *otherwise) {
    printf("  --%-*s %s", HELP_COLUMN - 5, usage, help);
    if (otherwise) printf(" (default %s)", otherwise);
    putchar('\n');
}

bool options_asks_for_help(const char *word) { return !strcmp(word, "--help") || !strcmp(word, "-h"); }

static void print_help(const Command *command) {
    printf("Usage: shadercast %s %s\n\n%s\n\nOptions:\n", command->name, command->synopsis, command->summary);
    print_table(command->options);
    print_table(COMMON_OPTIONS);
    if (command->takes_fields) {
        printf("\nThe request (dots reach any field inside another):\n");
        print_field("set _Name=VALUE", "a property of the material: a number, 1,0,0, ff8800 or a file", NULL);
        help_each_field(print_field);
    }
    printf("\nLimits (N may end in K, M or G):\n");
    print_table(LIMIT_OPTIONS);
    printf("\n%s also read from variables: --max-body is SHADERCAST_MAX_BODY.\n",
           command->from_environment ? "Every option is" : "--workers, --cpu, --timeout and the limits are");
    printf("Exit status: 0 done, 1 the input was refused, 2 wrong usage, 3 --check found differences,\n"
           "4 the machine failed, so a retry may succeed.\n");
}

ExitStatus command_run(const Command *command, int count, char **words) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // So that a file-size limit is a failed write.
    for (int i = 0; i < count; i++) {
        if (!options_asks_for_help(words[i])) continue;
        print_help(command);
        return EXIT_DONE;
    }
    Error error = {};
    Arguments arguments;
    if (!options_parse(command, count, words, &arguments, &error) ||
        (common_options.cpu && !cpu_select(common_options.cpu, &error)))
        return command_misused("%s", error.message);
    return command->run(&arguments);
}

ExitStatus command_status(const Error *error) {
    return error->kind == ERROR_BUSY || error->kind == ERROR_INTERNAL ? EXIT_FAULT : EXIT_REFUSED;
}

ExitStatus command_refuse(const Error *error) {
    Buffer text = {};
    problem_to_text(error, &text);
    fputs(text.failed ? error->message : text.bytes, stderr);
    buffer_destroy(&text);
    return command_status(error);
}

ExitStatus command_misused(const char *format, ...) {
    Error error = {ERROR_REQUEST};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    command_refuse(&error);
    fputs("`shadercast --help` lists the commands, and `shadercast COMMAND --help` their options.\n", stderr);
    return EXIT_USAGE;
}
