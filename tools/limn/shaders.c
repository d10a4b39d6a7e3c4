// limn shaders build, limn shaders check
#include "shaders.h"
#include "commands.h"

#include <SDL3/SDL.h>
#include <stdio.h>
#include <string.h>

#ifdef LIMN_SHADER_TOOLS

#include <limn/shader_build.h>

static bool parse_formats(const char *list, uint32_t *formats) {
    static const char *const words[LIMN_BYTECODE_FORMAT_COUNT][2] = {
        {"spirv", "spv"}, {"dxil", "dxil"}, {"msl", "metal"}};
    for (const char *word = list;; word++) {
        const size_t length = strcspn(word, ",");
        uint32_t found = 0;
        for (uint32_t i = 0; i < 2 * LIMN_BYTECODE_FORMAT_COUNT; i++) {
            const char *known = words[i / 2][i % 2];
            found |= strlen(known) == length && SDL_strncasecmp(word, known, length) == 0 ? 1u << i / 2 : 0;
        }
        *formats |= found;
        word += length;
        if (!found || !*word) {
            return found != 0;
        }
    }
}

// The messages start with "file:line", where editors look for it.
static cli_status fail(const char *summary) {
    fprintf(stderr, "%s\n%s\n", SDL_GetError(), summary);
    return CLI_FAILED;
}

static cli_status build(int argc, char **argv) {
    limn_shader_build_desc desc = {0};
    limn_shader_options *o = &desc.options;
    const char *formats = NULL;
    const cli_option options[] = {
        {.name = "--formats", CLI_TEXT, (void *)&formats, "LIST", "some of spirv,dxil,msl (default: all)"},
        {.name = "--header", CLI_TEXT, (void *)&desc.header, "FILE.h", "also write a C header that embeds the shaders"},
        {.name = "--source", CLI_TEXT, (void *)&desc.source, "FILE.c", "put the header's tables in this C file"},
        {.name = "--prefix",
         CLI_TEXT,
         (void *)&desc.prefix,
         "NAME",
         "what the tables' names start with (default: shader_)"},
        SHADER_OPTIONS(o),
        {.name = "--force", CLI_FLAG, &desc.force, NULL, "compile also what has not changed"},
        {0},
    };
    const cli_command command = {
        "limn shaders build",
        "DIR",
        "Compiles the HLSL (NAME.vert.hlsl, .frag.hlsl, .comp.hlsl) and GLSL (NAME.vert, .frag, .comp) in DIR\n"
        "into SPIR-V, DXIL, MSL and a manifest in DIR/compiled.",
        options,
        1,
        1};
    cli_status status;
    if (!cli_parse(&command, &argc, argv, &status)) {
        return status;
    }
    if (formats && !parse_formats(formats, &o->formats)) {
        return cli_usage_error(command.name, "--formats takes some of spirv,dxil,msl, not '%s'", formats);
    }
    if (!desc.header && (desc.source || desc.prefix)) {
        return cli_usage_error(command.name, "--source and --prefix need --header");
    }
    desc.folder = argv[0];
    limn_shader_build_stats stats;
    if (!limn_build_shaders(&desc, &stats)) {
        return fail("limn shaders build: failed; the output is as it was");
    }
    printf("%s: %u compiled, %u unchanged, %u removed\n", desc.folder, stats.compiled, stats.unchanged, stats.removed);
    return CLI_DONE;
}

static cli_status check(int argc, char **argv) {
    const cli_command command = {"limn shaders check",
                                 "DIR",
                                 "Checks that DIR/compiled is current and intact. Needs no compiler and no device.",
                                 (const cli_option[]){{0}},
                                 1,
                                 1};
    cli_status status;
    if (!cli_parse(&command, &argc, argv, &status)) {
        return status;
    }
    if (!limn_check_shaders(argv[0])) {
        return fail("limn shaders check: failed; 'limn shaders build' brings the output up to date");
    }
    printf("%s: up to date\n", argv[0]);
    return CLI_DONE;
}

cli_status command_shaders(int argc, char **argv) {
    const char *action = argc > 1 ? argv[1] : "";
    if (strcmp(action, "build") == 0) {
        return build(argc - 1, argv + 1);
    }
    if (strcmp(action, "check") == 0) {
        return check(argc - 1, argv + 1);
    }
    if (strcmp(action, "--help") == 0 || strcmp(action, "-h") == 0) {
        puts("Usage: limn shaders build DIR [options]\n       limn shaders check DIR\n\n"
             "Compiles a folder of shaders, or checks that its output is current. Each has its own --help.");
        return CLI_DONE;
    }
    return cli_usage_error("limn shaders", "expected 'build' or 'check'");
}

#else

cli_status command_shaders(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_SetError("this Limn was built with LIMN_SHADER_TOOLS off");
    return cli_failure("limn shaders");
}

#endif
