// limn play: a fragment shader over the whole window, reloaded as it is saved.
#include "commands.h"
#include "shaders.h"

#include <SDL3/SDL.h>

#ifdef LIMN_SHADER_TOOLS

#include "base/platform.h"
#include "play_program.h"
#include "shader/names.h"

#include <limn/app.h>
#include <limn/canvas.h>
#include <limn/text.h>
#include <string.h>

enum { TEXTURE_KINDS = LIMN_TEXTURE_CUBE_ARRAY + 1, PATTERN_SIDE = 64, CUBE_FACES = 6, ZEROS_SIZE = 1 << 16 };

typedef struct player {
    const char *path;
    const char *picture;
    limn_shader_options options;
    float time;
    bool paused;

    play_program program;
    limn_pipeline pipeline;
    // What a shader that has textures or buffers gets, made when it first does.
    limn_texture sampled[TEXTURE_KINDS], stored[TEXTURE_KINDS];
    limn_buffer zeros;
} player;

static bool start(limn_context *ctx, void *user) {
    player *p = user;
    if (!open_play_program(ctx, &p->program, p->path, p->options)) {
        return false;
    }
    if (!limn_window(ctx)) {
        update_play_program(ctx, &p->program, true);
        if (!limn_program_shader(ctx, p->program.handle, LIMN_FRAGMENT)) {
            return SDL_SetError("%s cannot be drawn", p->path); // the cause has been logged
        }
    }
    // A window ignores alpha, so the picture keeps that of its opaque background.
    p->pipeline = limn_create_pipeline(ctx, &(limn_pipeline_desc){.program = p->program.handle,
                                                                  .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
                                                                  .state.masked_channels = SDL_GPU_COLORCOMPONENT_A});
    return p->pipeline.id != 0;
}

static void stop(limn_context *ctx, void *user) {
    (void)ctx;
    close_play_program(&((player *)user)->program);
}

// Whether a field is called `word`, in any case, alone or as in iTime, uTime and u_time.
static bool is_called(const char *name, const char *word) {
    const char *dot = strrchr(name, '.');
    name = dot ? dot + 1 : name;
    const size_t prefix = *name == 'i' || *name == 'u' ? 1 + (name[1] == '_') : 0;
    return SDL_strcasecmp(name, word) == 0 || SDL_strcasecmp(name + prefix, word) == 0;
}

static void set_uniforms(limn_context *ctx, const player *p, const limn_frame *frame, const limn_shader *shader) {
    const limn_pass_info pass = limn_current_pass(ctx);
    const float width = (float)pass.width, height = (float)pass.height;
    const limn_vec2 mouse = frame->input->mouse.position;
    const struct {
        const char *name;
        limn_vec4 value;
    } known[] = {
        {"time", {p->time, 0, 0, 0}},
        {"size", {width, height, 1, 0}},
        {"resolution", {width, height, 1, 0}},
        {"mouse",
         {mouse.x * frame->scale, mouse.y * frame->scale, (float)limn_mouse_down(frame->input, SDL_BUTTON_LEFT),
          (float)limn_mouse_down(frame->input, SDL_BUTTON_RIGHT)}},
    };
    for (uint32_t slot = 0; slot < shader->block_count; slot++) {
        const limn_shader_block *block = &shader->blocks[slot];
        uint8_t bytes[LIMN_MAX_UNIFORM_SIZE] = {0};
        for (uint32_t f = 0; f < block->field_count; f++) {
            const limn_shader_field *field = &block->fields[f];
            for (size_t k = 0; k < SDL_arraysize(known); k++) {
                if (is_called(field->name, known[k].name)) {
                    memcpy(bytes + field->offset, &known[k].value, SDL_min(field->size, sizeof known[k].value));
                }
            }
        }
        limn_set_uniforms(ctx, LIMN_FRAGMENT, slot, bytes, block->size);
    }
}

static limn_texture checkerboard(limn_context *ctx, limn_texture cache[TEXTURE_KINDS], limn_texture_kind kind,
                                 uint32_t usage) {
    if (!cache[kind].id) {
        static limn_color pixels[CUBE_FACES * PATTERN_SIDE * PATTERN_SIDE];
        for (size_t i = 0; i < SDL_arraysize(pixels); i++) {
            pixels[i] = (i / 8 + i / PATTERN_SIDE / 8) % 2 ? LIMN_RGB(64, 64, 64) : LIMN_RGB(192, 192, 192);
        }
        cache[kind] = limn_create_texture(ctx, &(limn_texture_desc){.width = PATTERN_SIDE,
                                                                    .height = PATTERN_SIDE,
                                                                    .kind = kind,
                                                                    .layers = kind == LIMN_TEXTURE_2D ? 1 : CUBE_FACES,
                                                                    .usage = usage,
                                                                    .pixels = pixels});
    }
    return cache[kind];
}

static void bind_resources(limn_context *ctx, player *p, const limn_shader *shader) {
    const limn_shader_resources *sampled = &shader->resources[LIMN_SAMPLED_TEXTURES];
    for (uint32_t slot = 0; slot < sampled->count; slot++) {
        limn_bind_texture(ctx, LIMN_FRAGMENT, slot, checkerboard(ctx, p->sampled, sampled->slots[slot].kind, 0),
                          limn_get_sampler(ctx, &(limn_sampler_desc){.wrap_u = LIMN_REPEAT, .wrap_v = LIMN_REPEAT}));
    }
    const limn_shader_resources *stored = &shader->resources[LIMN_STORAGE_TEXTURES];
    for (uint32_t slot = 0; slot < stored->count; slot++) {
        limn_bind_storage_texture(ctx, LIMN_FRAGMENT, slot,
                                  checkerboard(ctx, p->stored, stored->slots[slot].kind, LIMN_TEXTURE_STORAGE));
    }
    for (uint32_t slot = 0; slot < shader->resources[LIMN_STORAGE_BUFFERS].count; slot++) {
        if (!p->zeros.id) {
            static uint8_t zeros[ZEROS_SIZE];
            p->zeros = limn_create_buffer(
                ctx, &(limn_buffer_desc){.size = sizeof zeros, .usage = LIMN_STORAGE_BUFFER, .data = zeros});
        }
        limn_bind_storage_buffer(ctx, LIMN_FRAGMENT, slot, p->zeros);
    }
}

static void draw_shader(limn_context *ctx, player *p, const limn_frame *frame, const limn_shader *shader) {
    const limn_quad everything = {.target = {-1, 1, 1, -1}, .source = {0, 0, 1, 1}};
    limn_bind_pipeline(ctx, p->pipeline);
    limn_set_uniforms(ctx, LIMN_VERTEX, 0, &everything, sizeof everything);
    set_uniforms(ctx, p, frame, shader);
    bind_resources(ctx, p, shader);
    limn_draw(ctx, &(limn_draw_desc){.count = 4});
}

static void draw_message(limn_context *ctx, const limn_frame *frame, const char *message) {
    const float margin = 12;
    const limn_text_style style = {.size = 16, .wrap_width = SDL_max(frame->width - 2 * margin, 1)};
    const float height = limn_measure_text(ctx, message, &style).bounds.height;
    limn_draw_rect(ctx, (limn_rect){0, 0, frame->width, height + 2 * margin}, LIMN_RGBA(96, 0, 0, 230));
    limn_draw_text(ctx, message, margin, margin, &style);
}

static void handle_keys(limn_context *ctx, player *p, const limn_input *input) {
    p->paused = p->paused != limn_key_pressed(input, SDL_SCANCODE_SPACE);
    if (limn_key_pressed(input, SDL_SCANCODE_R)) {
        p->time = 0;
    }
    if (limn_key_pressed(input, SDL_SCANCODE_F11)) {
        limn_toggle_fullscreen(ctx);
    }
    if (limn_key_pressed(input, SDL_SCANCODE_ESCAPE)) {
        limn_quit(ctx, CLI_DONE);
    }
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    player *p = frame->user;
    handle_keys(ctx, p, frame->input);
    p->time += p->paused || frame->index == 0 ? 0 : frame->dt;
    update_play_program(ctx, &p->program, false);

    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_BLACK});
    const limn_shader *shader = limn_program_shader(ctx, p->program.handle, LIMN_FRAGMENT);
    if (shader) {
        draw_shader(ctx, p, frame, shader);
    }
    if (p->program.error) {
        draw_message(ctx, frame, p->program.error);
    }
    limn_end_pass(ctx);
}

static bool is_same_file(const char *a, const char *b) {
    char *left = limn_real_path(a), *right = limn_real_path(b);
    const bool same = left && right && strcmp(left, right) == 0;
    SDL_free(left);
    SDL_free(right);
    return same;
}

cli_status command_play(int argc, char **argv) {
    player p = {0};
    uint32_t size[2] = {1280, 720};
    const cli_option options[] = {
        {.name = "-o", CLI_TEXT, (void *)&p.picture, "OUT.png", "draw one frame, with no display, and exit"},
        {.name = "--size", CLI_SIZE, size, "WxH", "default: 1280x720", 1, LIMN_MAX_TEXTURE_SIZE},
        {.name = "--time", CLI_NUMBERS, &p.time, "SECONDS", "the time of the first frame (default: 0)"},
        SHADER_OPTIONS(&p.options),
        {0},
    };
    const cli_command command = {
        "limn play",
        "SHADER",
        "Runs a fragment shader (HLSL if it is NAME.hlsl, else GLSL) over the window, and reloads it as it is saved.\n"
        "Its inputs get a UV, or white. It may have the uniforms time (seconds), size (pixels) and mouse (pixels\n"
        "from the top left, then the left and right buttons). Space pauses, R restarts and Escape quits.",
        options,
        1,
        1};
    cli_status status;
    if (!cli_parse(&command, &argc, argv, &status)) {
        return status;
    }
    p.path = argv[0];
    if (!SDL_GetPathInfo(p.path, NULL)) {
        SDL_SetError("cannot read %s: there is no such file", p.path);
        return cli_failure(command.name);
    }
    if (p.picture && is_same_file(p.picture, p.path)) {
        return cli_usage_error(command.name, "-o names the picture to write, not the shader");
    }
    return (cli_status)limn_run(&(limn_app_desc){.user = &p,
                                                 .init = start,
                                                 .draw = draw,
                                                 .quit = stop,
                                                 .title = limn_file_name(p.path),
                                                 .width = size[0],
                                                 .height = size[1],
                                                 .picture = p.picture});
}

#else

cli_status command_play(int argc, char **argv) {
    (void)argc, (void)argv;
    SDL_SetError("this Limn was built with LIMN_SHADER_TOOLS off");
    return cli_failure("limn play");
}

#endif
