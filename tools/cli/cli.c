#include "cli/cli.h"

#include <SDL3/SDL_error.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cli_status cli_usage_error(const char *name, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\nSee '%s --help'.\n", name, message, name);
    return CLI_USAGE;
}

cli_status cli_failure(const char *name) {
    fprintf(stderr, "%s: %s\n", name, SDL_GetError());
    return CLI_FAILED;
}

static void print_help(const cli_command *command) {
    printf("Usage: %s [options] %s\n\n%s\n\nOptions:\n", command->name, command->operands, command->summary);
    for (const cli_option *option = command->options; option && option->name; option++) {
        char spelling[128];
        SDL_snprintf(spelling, sizeof spelling, "%s %s", option->name, option->argument ? option->argument : "");
        printf("  %-36s %s\n", spelling, option->help);
    }
    printf("  %-36s %s\n", "--help", "show this help");
}

static bool in_range(const cli_option *option, double number) {
    return option->min == option->max || (number >= option->min && number <= option->max);
}

// The readers below take one value that ends at `separator`, and step past that.
static bool read_integer(const cli_option *option, const char **text, char separator, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(*text, &end, 10);
    const bool read = end != *text && SDL_tolower(*end) == separator && !errno && in_range(option, (double)*value);
    *text = end + 1;
    return read;
}

static bool read_number(const cli_option *option, const char **text, char separator, float *value) {
    char *end;
    *value = strtof(*text, &end);
    const bool read = end != *text && *end == separator && isfinite(*value) && in_range(option, *value);
    *text = end + 1;
    return read;
}

static bool read_choice(const char *words, const char *text, uint32_t *position) {
    for (*position = 0;; ++*position) {
        const size_t length = strcspn(words, "|");
        if (length == strlen(text) && SDL_strncasecmp(words, text, length) == 0) {
            return true;
        }
        if (!words[length]) {
            return false;
        }
        words += length + 1;
    }
}

static bool read_value(const cli_option *option, const char *text) {
    switch (option->kind) {
    case CLI_FLAG:
        *(bool *)option->value = true;
        return true;
    case CLI_TEXT:
        *(const char **)option->value = text;
        return *text != '\0';
    case CLI_INTEGER:
        return read_integer(option, &text, '\0', option->value);
    case CLI_NUMBERS: {
        float *numbers = option->value;
        bool read = true;
        for (uint32_t left = SDL_max(option->count, 1); read && left > 0; left--) {
            read = read_number(option, &text, left > 1 ? ',' : '\0', numbers++);
        }
        return read;
    }
    case CLI_SIZE: {
        int64_t width, height;
        if (!read_integer(option, &text, 'x', &width) || !read_integer(option, &text, '\0', &height)) {
            return false;
        }
        ((uint32_t *)option->value)[0] = (uint32_t)width;
        ((uint32_t *)option->value)[1] = (uint32_t)height;
        return true;
    }
    case CLI_CHOICE:
        return read_choice(option->argument, text, option->value);
    }
    return false;
}

// Reads the option at argv[*index], and steps past its value if that is a separate word.
static cli_status read_option(const cli_command *command, int argc, char **argv, int *index) {
    const char *word = argv[*index];
    const size_t length = strcspn(word, "=");
    const cli_option *option = command->options;
    while (option && option->name && (strlen(option->name) != length || strncmp(option->name, word, length) != 0)) {
        option++;
    }
    if (!option || !option->name) {
        return cli_usage_error(command->name, "unknown option %s", word);
    }
    const char *text = word[length] ? word + length + 1 : NULL;
    if (option->kind == CLI_FLAG && text) {
        return cli_usage_error(command->name, "%s takes no value", option->name);
    }
    if (option->kind != CLI_FLAG && !text) {
        if (*index + 1 == argc) {
            return cli_usage_error(command->name, "%s needs %s", option->name, option->argument);
        }
        text = argv[++*index];
    }
    if (!read_value(option, text)) {
        char range[64] = "";
        if (option->min != option->max) {
            const int digits = option->kind == CLI_INTEGER ? 19 : 10;
            (void)snprintf(range, sizeof range, " from %.*g to %.*g", digits, option->min, digits, option->max);
        }
        return cli_usage_error(command->name, "%s takes %s%s, not '%s'", option->name, option->argument, range, text);
    }
    if (option->given) {
        *option->given = true;
    }
    return CLI_DONE;
}

bool cli_parse(const cli_command *command, int *argc, char **argv, cli_status *status) {
    int operands = 0;
    bool options_ended = false;
    *status = CLI_DONE;
    for (int i = 1; i < *argc && *status == CLI_DONE; i++) {
        if (options_ended || argv[i][0] != '-' || !argv[i][1]) {
            argv[operands++] = argv[i];
        } else if (strcmp(argv[i], "--") == 0) {
            options_ended = true;
        } else if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(command);
            return false;
        } else {
            *status = read_option(command, *argc, argv, &i);
        }
    }
    if (*status == CLI_DONE && operands < command->min_operands) {
        *status = cli_usage_error(command->name, "missing %s", command->operands);
    } else if (*status == CLI_DONE && operands > command->max_operands) {
        *status = cli_usage_error(command->name, "unexpected argument '%s'", argv[command->max_operands]);
    }
    *argc = operands;
    return *status == CLI_DONE;
}

cli_status cli_finish(const char *name, cli_status status) {
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == CLI_DONE) {
        SDL_SetError("cannot write to standard output");
        return cli_failure(name);
    }
    return status;
}
