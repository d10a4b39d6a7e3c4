// Command lines for Limn's programs: one table gives the parsing, the messages and --help.
#ifndef LIMN_CLI_H
#define LIMN_CLI_H

#include <SDL3/SDL_stdinc.h>
#include <limn/base.h>

typedef enum cli_status { CLI_DONE = 0, CLI_FAILED = 1, CLI_USAGE = 2 } cli_status;

// What `value` points to, for each kind of option.
typedef enum cli_kind {
    CLI_FLAG,    // bool
    CLI_TEXT,    // const char *
    CLI_INTEGER, // int64_t, from `min` to `max`
    CLI_NUMBERS, // float[count], separated by commas, finite, and from `min` to `max` if those differ
    CLI_SIZE,    // uint32_t[2], written WxH, each from `min` to `max`
    CLI_CHOICE,  // uint32_t: the position of the word among those of `argument`, which is "one|two|three"
} cli_kind;

typedef struct cli_option {
    const char *name; // "--size" or "-o"; NULL ends the table
    cli_kind kind;
    void *value;
    const char *argument; // as --help shows it
    const char *help;
    double min, max;
    uint32_t count; // of CLI_NUMBERS; zero means one
    bool *given;    // set if the option appears; may be NULL
} cli_option;

typedef struct cli_command {
    const char *name;     // "limn render"
    const char *operands; // "MODEL..."
    const char *summary;
    const cli_option *options;
    int min_operands, max_operands;
} cli_command;

// Reads argv[1] onwards, taking "--name value" and "--name=value", and "--" as the end of the options. The operands
// are moved to the front of argv and counted in *argc. Returns false when the program should exit with *status:
// after --help, or after saying what is wrong.
bool cli_parse(const cli_command *command, int *argc, char **argv, cli_status *status);

// Prints "name: message" and where to find help, on standard error. Returns CLI_USAGE.
cli_status cli_usage_error(const char *name, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);

// Prints "name: " and SDL_GetError() on standard error. Returns CLI_FAILED.
cli_status cli_failure(const char *name);

// The status to exit with: a program that is done has still failed if what it printed could not be written.
cli_status cli_finish(const char *name, cli_status status);

#endif
