#include "play_program.h"

#ifdef LIMN_SHADER_TOOLS

#include "base/file.h"
#include "base/platform.h"
#include "shader/names.h"
#include "shader/set.h"

#include <SDL3/SDL.h>

enum { TEXT_SIZE = 8192 };

bool open_play_program(limn_context *ctx, play_program *program, const char *path, limn_shader_options options) {
    const char *file = limn_file_name(path), *extension = SDL_strrchr(file, '.');
    options.formats = 1u << limn_device_format(ctx);
    char *folder = SDL_strndup(path, (size_t)(file - path));
    *program = (play_program){
        .handle = limn_create_program(ctx, &(limn_program_desc){.label = file}),
        .watcher = folder ? limn_create_watcher(folder, &options, 0) : NULL,
        .hlsl = extension && SDL_strcasecmp(extension, ".hlsl") == 0,
    };
    SDL_free(folder);
    options.preamble = options.version = NULL;
    program->feeder_watcher = program->watcher ? limn_create_watcher("", &options, 0) : NULL;
    program->fragment = program->feeder_watcher
                            ? limn_watch_shader(program->watcher, file, LIMN_FRAGMENT_UNLESS_NAMED, LIMN_FRAGMENT)
                            : NULL;
    return program->handle.id && program->fragment;
}

void close_play_program(play_program *program) {
    limn_destroy_watcher(program->watcher);
    limn_destroy_watcher(program->feeder_watcher);
    if (program->feeder_path) {
        SDL_RemovePath(program->feeder_path);
    }
    if (program->feeder_folder) {
        SDL_RemovePath(program->feeder_folder);
    }
    SDL_free(program->feeder_path);
    SDL_free(program->feeder_folder);
}

static void append(char text[TEXT_SIZE], SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);
static void append(char text[TEXT_SIZE], const char *format, ...) {
    const size_t length = SDL_strlen(text);
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text + length, TEXT_SIZE - length, format, arguments);
    va_end(arguments);
}

// Pairs and triples of floats are taken for texture coordinates, other floats for colours, and integers for indices.
static const char *value_of(const limn_shader_variable *input) {
    if (input->scalar != LIMN_SHADER_FLOAT) {
        return "0, 0, 0, 0";
    }
    const bool coordinates = (input->components == 2 || input->components == 3) && !SDL_strcasestr(input->name, "col");
    return coordinates ? "uv, 0, 0" : "1, 1, 1, 1";
}

// In the fragment shader's language, so that no other compiler is needed. <limn/shader_types.h> evens out the rest.
static void write_feeder(const limn_shader *fragment, bool hlsl, char text[TEXT_SIZE]) {
    static const char *const scalars[] = {"float", "int", "uint"}, *const vectors[] = {"vec", "ivec", "uvec"};
    append(text, "#include <limn/shader_types.h>\n%s",
           hlsl ? "void main(uint corner : SV_VertexID, out vec4 gl_Position : SV_Position\n"
                : "#define corner uint(gl_VertexIndex)\n");
    char body[TEXT_SIZE] =
        "vec2 uv = vec2(corner >> 1, corner & 1u);\ngl_Position = vec4(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1);\n";
    for (uint32_t i = 0; i < fragment->input_count; i++) {
        const limn_shader_variable *input = &fragment->inputs[i];
        const uint32_t at = input->location;
        char type[16];
        if (input->components > 1) {
            SDL_snprintf(type, sizeof type, "%s%u", vectors[input->scalar], input->components);
        } else {
            SDL_strlcpy(type, scalars[input->scalar], sizeof type);
        }
        if (hlsl) {
            append(text, ", [[vk::location(%u)]] out %s fed%u : FED%u\n", at, type, at, at);
        } else {
            append(text, "layout(location = %u) out %s fed%u;\n", at, type, at);
        }
        append(body, "fed%u = %s4(%s).%.*s;\n", at, vectors[input->scalar], value_of(input), (int)input->components,
               "xyzw");
    }
    append(text, "%s {\n%s}\n", hlsl ? ")" : "void main()", body);
}

static bool request_feeder(play_program *program) {
    if (!program->feeder_folder) {
        program->feeder_folder = limn_create_temporary_folder();
    }
    if (program->feeder_folder && !program->feeder_path) {
        SDL_asprintf(&program->feeder_path, "%s/play.vert%s", program->feeder_folder, program->hlsl ? ".hlsl" : "");
    }
    char text[TEXT_SIZE] = "";
    write_feeder(program->fragment->shader, program->hlsl, text);
    if (!program->feeder_path || !limn_write_file(program->feeder_path, text, SDL_strlen(text))) {
        return false;
    }
    program->feeder =
        limn_watch_shader(program->feeder_watcher, program->feeder_path, LIMN_STAGE_IS_NAMED, LIMN_VERTEX);
    return program->feeder != NULL;
}

static const limn_shader *fitting_vertex_shader(const play_program *program) {
    const limn_shader *candidates[] = {program->feeder ? program->feeder->shader : NULL,
                                       limn_get_shader(LIMN_QUAD_VERT)};
    for (size_t i = 0; i < SDL_arraysize(candidates); i++) {
        if (candidates[i] && limn_check_varyings(candidates[i], program->fragment->shader)) {
            return candidates[i];
        }
    }
    return NULL;
}

static void relink(limn_context *ctx, play_program *program) {
    program->error = program->fragment->shader ? NULL : program->fragment->message;
    if (!program->fragment->shader) {
        return;
    }
    const limn_program_desc desc = {.vertex = fitting_vertex_shader(program), .fragment = program->fragment->shader};
    if (!(desc.vertex ? limn_replace_program(ctx, program->handle, &desc) : request_feeder(program))) {
        SDL_utf8strlcpy(program->link_error, SDL_GetError(), sizeof program->link_error);
        program->error = program->link_error;
        SDL_LogError(SDL_LOG_CATEGORY_APPLICATION, "%s", program->error);
    } else if (!desc.vertex && program->feeder->version && !program->feeder->shader) {
        program->error = program->feeder->message;
    }
}

void update_play_program(limn_context *ctx, play_program *program, bool wait) {
    if (limn_collect_shaders(program->watcher, wait)) {
        relink(ctx, program);
    }
    if (limn_collect_shaders(program->feeder_watcher, wait)) {
        relink(ctx, program);
    }
}

#endif
