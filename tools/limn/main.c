#include "commands.h"

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    cli_status (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"view", command_view, "open a glTF model in a window"},

    {"render", command_render, "draw glTF models into PNG files, with no display"},

    {"info", command_info, "check a glTF model and say what it holds"},

    {"shaders", command_shaders, "compile a folder of shaders, or check that its output is current"},

    {"play", command_play, "run a fragment shader, reloading it as it is saved"},
};

static void print_help(FILE *stream) {
    fputs("Usage: limn COMMAND [options]\n\nCommands:\n", stream);
    for (size_t i = 0; i < SDL_arraysize(commands); i++) {
        fprintf(stream, "  %-10s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\n'limn COMMAND --help' lists a command's options; 'limn --version' prints the version.\n", stream);
}

static cli_status run(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return CLI_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
        return CLI_DONE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("limn " LIMN_VERSION);
        return CLI_DONE;
    }
    for (size_t i = 0; i < SDL_arraysize(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    return cli_usage_error("limn", "unknown command '%s'", argv[1]);
}

int main(int argc, char **argv) {
    const cli_status status = cli_finish("limn", run(argc, argv));
    SDL_Quit();
    return (int)status;
}
