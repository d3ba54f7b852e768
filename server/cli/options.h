// The command line as tables: each command lists its options, from which come parsing, SHADERCAST_* variables and
// --help. Options for every command (--workers, --cpu, --timeout, --max-*) are in `common_options`.
#pragma once

#include "renderer/base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef enum ExitStatus {
    EXIT_DONE,
    EXIT_REFUSED,
    EXIT_USAGE,
    EXIT_DIFFERENT,
    EXIT_FAULT, // The machine failed, not the input, so a retry may succeed.
} ExitStatus;

// `items` ends with NULL, or is NULL while the list is empty.
typedef struct OptionTexts {
    const char **items;
    size_t count;
} OptionTexts;

typedef enum OptionType {
    OPTION_SWITCH, // bool
    OPTION_COUNT,  // uint64_t; it may end in K, M or G, which are powers of 1024
    OPTION_NUMBER, // double, not negative
    OPTION_TEXT,   // const char *
    OPTION_TEXTS,  // OptionTexts; repeatable, and comma-separated in a variable
} OptionType;

// A table of these ends with a zeroed row. What `value` holds at the start is the default, which --help shows.
typedef struct Option {
    const char *name; // "allow-origin" is --allow-origin, and SHADERCAST_ALLOW_ORIGIN.
    OptionType type;
    void *value;
    const char *placeholder; // "ORIGIN"
    const char *help;
    char letter; // 'o' for -o, or 0.
} Option;

typedef struct FieldFlag {
    const char *name, *value;
} FieldFlag;

// What is left of the command line once the options are stored.
typedef struct Arguments {
    OptionTexts inputs;
    FieldFlag *fields; // --FIELD VALUE and --set NAME=VALUE, in order.
    size_t field_count;
} Arguments;

typedef struct Command {
    const char *name, *synopsis, *summary;
    const Option *options;
    bool from_environment; // Its own options are read from SHADERCAST_* variables too; the common ones always are.
    bool takes_fields;     // Any other flag is a field of the request.
    size_t least_inputs, most_inputs;
    // Runs with `limits` set and the CPU selected, and with SIGPIPE and SIGXFSZ ignored.
    ExitStatus (*run)(const Arguments *arguments);
} Command;

typedef struct CommonOptions {
    uint64_t workers; // 0 for as many as the CPU quota allows.
    const char *cpu;
    double timeout; // Seconds for each frame.
} CommonOptions;

extern CommonOptions common_options;
#define SERVE_SUMMARY "Serve pictures, streams and the preview page over HTTP."
extern const Command RENDER_COMMAND, INSPECT_COMMAND, BATCH_COMMAND, OPENAPI_COMMAND;

// Stores the options in `words`, the command line after the command's name. A failure is wrong usage.
bool options_parse(const Command *command, int count, char **words, Arguments *arguments, Error *error);
bool options_asks_for_help(const char *word);

// Reads those options and runs the command, or prints its help.
ExitStatus command_run(const Command *command, int count, char **words);
// EXIT_REFUSED or EXIT_FAULT.
ExitStatus command_status(const Error *error);
// Prints an error on standard error, and gives its status.
ExitStatus command_refuse(const Error *error);
// Prints what is wrong with the command line, and gives EXIT_USAGE.
[[gnu::format(printf, 1, 2)]] ExitStatus command_misused(const char *format, ...);
