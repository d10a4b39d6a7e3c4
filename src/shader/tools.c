#include "shader/tools.h"

#include "base/error.h"
#include "base/file.h"
#include "base/platform.h"

#include <SDL3/SDL.h>
#include <string.h>

static const struct {
    const char *programs[2];
    const char *advice;
} known_tools[LIMN_LANGUAGE_COUNT] = {
    [LIMN_LANGUAGE_HLSL] =
        {{"dxc"},
         "DXC compiles HLSL and makes all DXIL. Get it with the Vulkan SDK (https://vulkan.lunarg.com) "
         "or from https://github.com/microsoft/DirectXShaderCompiler/releases, and put it on PATH or "
         "name it with --dxc. GLSL needs no DXC with --formats spirv,msl"},
    [LIMN_LANGUAGE_GLSL] = {{"glslangValidator", "glslang"},
                            "glslang compiles GLSL. Get it from your system's packages (glslang-tools or glslang) or "
                            "with the Vulkan SDK (https://vulkan.lunarg.com), and put it on PATH or name it with "
                            "--glslang"},
};

bool limn_open_scratch(limn_scratch *scratch, limn_arena *arena) {
    *scratch = (limn_scratch){arena, limn_create_temporary_folder()};
    return scratch->folder != NULL;
}

static SDL_EnumerationResult remove_file(void *user, const char *folder, const char *file) {
    (void)user;
    char path[4096];
    SDL_snprintf(path, sizeof path, "%s%s", folder, file);
    SDL_RemovePath(path);
    return SDL_ENUM_CONTINUE;
}

void limn_close_scratch(limn_scratch *scratch) {
    if (scratch->folder) {
        SDL_EnumerateDirectory(scratch->folder, remove_file, NULL);
        SDL_RemovePath(scratch->folder);
        SDL_free(scratch->folder);
    }
}

const char *limn_scratch_file(const limn_scratch *scratch, const char *name, const char *text) {
    const char *path = limn_join_path(scratch->arena, scratch->folder, name);
    return path && (!text || limn_save_file(path, text, strlen(text))) ? path : NULL;
}

static SDL_Process *start_process(const char *const *arguments, SDL_IOStream *output) {
    const SDL_PropertiesID properties = SDL_CreateProperties();
    const bool described =
        properties &&
        SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)(uintptr_t)arguments) &&
        SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_REDIRECT) &&
        SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_POINTER, output) &&
        SDL_SetBooleanProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    SDL_Process *process = described ? SDL_CreateProcessWithProperties(properties) : NULL;
    SDL_DestroyProperties(properties);
    return process;
}

const char *limn_run_tool(const limn_scratch *scratch, const char *const *arguments, int *exit_code) {
    // A file, since SDL reads a pipe by polling it.
    const char *log = limn_scratch_file(scratch, "log", NULL);
    SDL_IOStream *output = log ? SDL_IOFromFile(log, "wb") : NULL;
    if (!output) {
        return NULL;
    }
    SDL_Process *process = start_process(arguments, output);
    const bool ended = process && SDL_WaitProcess(process, true, exit_code);
    if (process) {
        SDL_DestroyProcess(process);
    }
    SDL_CloseIO(output);
    if (!ended) {
        limn_prefix_error("cannot run %s", arguments[0]);
        return NULL;
    }
    return limn_read_text(scratch->arena, log);
}

static bool try_tool(const limn_scratch *scratch, const char *path, limn_tool *tool) {
    int exit_code;
    const char *output = path ? limn_run_tool(scratch, (const char *[]){path, "--version", NULL}, &exit_code) : NULL;
    if (!output || exit_code != 0) {
        return false;
    }
    const int length = (int)strcspn(output, "\n");
    const char *label_end = memchr(output, ':', (size_t)length);
    const int skipped = label_end && label_end[1] == ' ' ? (int)(label_end + 2 - output) : 0;
    tool->version = limn_arena_printf(scratch->arena, "%.*s", length - skipped, output + skipped);
    tool->path = tool->version ? path : NULL;
    return tool->path != NULL;
}

static bool search(const limn_scratch *scratch, limn_language language, limn_tool *tool) {
    const char *const *programs = known_tools[language].programs;
    if (tool->chosen) {
        return try_tool(scratch, tool->chosen, tool) ||
               SDL_SetError("cannot run %s. %s", tool->chosen, known_tools[language].advice);
    }
    const char *sdk = SDL_getenv("VULKAN_SDK");
    const char *folders[] = {"", sdk ? limn_join_path(scratch->arena, sdk, "bin") : NULL};
    for (size_t f = 0; f < SDL_arraysize(folders) && folders[f]; f++) {
        for (size_t p = 0; p < SDL_arraysize(known_tools[0].programs) && programs[p]; p++) {
            if (try_tool(scratch, limn_join_path(scratch->arena, folders[f], programs[p]), tool)) {
                return true;
            }
        }
    }
    return SDL_SetError("cannot find %s. %s", programs[0], known_tools[language].advice);
}

const limn_tool *limn_find_tool(limn_toolchain *toolchain, limn_language language) {
    limn_tool *tool = &toolchain->tools[language];
    SDL_LockMutex(toolchain->lock);
    limn_scratch scratch = {0};
    const bool found =
        tool->path || (limn_open_scratch(&scratch, &toolchain->arena) && search(&scratch, language, tool));
    limn_close_scratch(&scratch);
    SDL_UnlockMutex(toolchain->lock);
    return found ? tool : NULL;
}

bool limn_init_toolchain(limn_toolchain *toolchain, const limn_shader_options *options) {
    *toolchain = (limn_toolchain){.lock = SDL_CreateMutex()};
    const char *chosen[] = {[LIMN_LANGUAGE_HLSL] = options->dxc, [LIMN_LANGUAGE_GLSL] = options->glslang};
    for (size_t i = 0; i < SDL_arraysize(chosen); i++) {
        toolchain->tools[i].chosen = chosen[i] ? limn_arena_string(&toolchain->arena, chosen[i]) : NULL;
        if (chosen[i] && !toolchain->tools[i].chosen) {
            return false;
        }
    }
    return toolchain->lock != NULL;
}

void limn_free_toolchain(limn_toolchain *toolchain) {
    SDL_DestroyMutex(toolchain->lock);
    limn_arena_free(&toolchain->arena);
}
