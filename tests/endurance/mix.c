#include "mix.h"

#include "assets.h"
#include "test_shaders.h"

#define NOTE(result) (m->failed |= !(result))

static const limn_vec2 hull[] = {{12, 0}, {-8, 7}, {-4, 0}, {-8, -7}};

void mix_create_programs(limn_context *ctx, mix *m) {
    NOTE((m->paint = limn_create_program(ctx, &(limn_program_desc){.compute = &test_paint_comp})).id);
    NOTE((m->tinted = limn_create_program(ctx, &(limn_program_desc){&test_wide_vert, &test_tinted_frag})).id);
    const limn_program_desc quad = {limn_get_shader(LIMN_QUAD_VERT), limn_get_shader(LIMN_TEXTURE_FRAG)};
    NOTE((m->quad = limn_create_program(ctx, &quad)).id);
    const limn_pipeline_desc pipeline = {.program = m->quad, .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP};
    NOTE((m->pipeline = limn_create_pipeline(ctx, &pipeline)).id);
}

void mix_destroy_programs(limn_context *ctx, mix *m) {
    limn_destroy_pipeline(ctx, m->pipeline);
    limn_destroy_program(ctx, m->quad);
    limn_destroy_program(ctx, m->tinted);
    limn_destroy_program(ctx, m->paint);
}

static void create_gpu_objects(limn_context *ctx, mix *m) {
    static const uint32_t numbers[8] = {1, 2, 3};
    const test_assets *assets = test_get_assets();
    const limn_picture_desc picture = {.bytes = assets->png, .size = assets->png_size, .mipmaps = true};
    NOTE((m->picture = limn_load_texture(ctx, &picture)).id);
    NOTE((m->painted = limn_create_texture(ctx, &(limn_texture_desc){8, 1, .usage = LIMN_TEXTURE_WRITABLE})).id);
    limn_buffer_desc buffer = {.size = sizeof numbers, .usage = LIMN_STORAGE_BUFFER, .data = numbers};
    NOTE((m->numbers = limn_create_buffer(ctx, &buffer)).id);
    buffer.writable = true;
    NOTE((m->products = limn_create_buffer(ctx, &buffer)).id);
    NOTE((m->target = limn_create_target(ctx, &(limn_target_desc){8, 8})).id);
}

static void create_canvas_objects(limn_context *ctx, mix *m) {
    const limn_model2d_desc outline = {.kind = LIMN_MODEL_OUTLINE, .points = hull, .point_count = SDL_arraysize(hull)};
    NOTE((m->outline = limn_create_model2d(ctx, &outline)).id);
    NOTE((m->sparks = limn_create_particles(ctx, &(limn_particles_desc){.start_radius = 2, .end_radius = 1})).id);
    limn_begin_recording(ctx);
    limn_draw_texture(ctx, m->picture, 60, 0);
#ifdef LIMN_TEST_TEXT
    NOTE((m->font = limn_load_font(ctx, &(limn_font_desc){.features = "tnum"})).id);
    limn_draw_text(ctx, "kept", 30, 0, &(limn_text_style){.font = m->font, .size = 9});
#endif
    NOTE((m->recording = limn_end_recording(ctx)).id);
}

static void create_scene(limn_context *ctx, mix *m) {
    static const float sky[4 * 2 * 3] = {1, 1, 2, 1, 1, 2, 3, 3, 2, 1, 1, 2};
    const test_assets *assets = test_get_assets();
    NOTE((m->puppet = limn_load_model(ctx, &(limn_model_desc){.bytes = assets->glb, .size = assets->glb_size})).id);
    const limn_material_desc material = {.maps[LIMN_GLTF_BASE_COLOR_MAP].texture = m->picture};
    NOTE((m->material = limn_create_material(ctx, &material)).id);
    const limn_environment_desc environment = {.pixels = sky, .width = 4, .height = 2};
    m->environment = m->own_environment ? limn_load_environment(ctx, &environment) : (limn_environment){0};
    NOTE(m->environment.id || !m->own_environment);
    NOTE((m->scene = limn_create_scene(ctx, NULL)).id);
    const limn_node copy = limn_place_model(ctx, m->scene, &(limn_node_desc){.model = m->puppet, .name = "resident"});
    NOTE(limn_play_animation(ctx, copy, &(limn_play_desc){.time = 0.5f}));
    NOTE(limn_add_node(ctx, m->scene, &(limn_node_desc){.light = {LIMN_DIRECTIONAL_LIGHT, .intensity = 2}}).id);
    m->visitor = (limn_node){0};
}

void mix_create(limn_context *ctx, mix *m) {
    create_gpu_objects(ctx, m);
    create_canvas_objects(ctx, m);
    create_scene(ctx, m);
}

void mix_destroy(limn_context *ctx, mix *m) {
    limn_destroy_model(ctx, m->puppet);
    limn_destroy_material(ctx, m->material);
    limn_destroy_scene(ctx, m->scene);
    limn_destroy_environment(ctx, m->environment);
    limn_destroy_recording(ctx, m->recording);
    limn_destroy_font(ctx, m->font);
    limn_destroy_particles(ctx, m->sparks);
    limn_destroy_model2d(ctx, m->outline);
    limn_destroy_target(ctx, m->target);
    limn_destroy_buffer(ctx, m->products);
    limn_destroy_buffer(ctx, m->numbers);
    limn_destroy_texture(ctx, m->painted);
    limn_destroy_texture(ctx, m->picture);
}

static void draw_raw(limn_context *ctx, mix *m, uint32_t frame) {
    NOTE(limn_dispatch(
        ctx, &(limn_dispatch_desc){
                 .program = m->paint,
                 .groups = {1},
                 .reads = {.textures = {{m->picture}}, .buffers = {m->numbers}, .uniforms = {{&frame, sizeof frame}}},
                 .writable_textures = {{m->painted}},
                 .writable_buffers = {m->products}}));
    NOTE(limn_begin_pass(ctx, &(limn_pass_desc){.target = m->target, .clear = LIMN_WHITE, .label = "small"}));
    const limn_quad quad = limn_make_quad((limn_rect){0, 0, 4, 8}, 8, 8, (limn_rect){0, 0, 8, 1}, 8, 1);
    NOTE(limn_bind_pipeline(ctx, m->pipeline) &&
         limn_bind_texture(ctx, LIMN_FRAGMENT, 0, m->painted, (limn_sampler){0}) &&
         limn_set_uniforms(ctx, LIMN_VERTEX, 0, &quad, sizeof quad) && limn_draw(ctx, &(limn_draw_desc){.count = 4}));
    limn_end_pass(ctx);
    NOTE(limn_write_buffer(ctx, m->numbers, 0, sizeof frame, &frame));
}

static void draw_immediate(limn_context *ctx, const mix *m, uint32_t frame) {
    limn_format format = {0};
    const limn_attr pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT);
    const limn_attr color = limn_add_attr(&format, "color", LIMN_U8, 4, LIMN_NORMALIZE);
    limn_imm *imm = limn_bind_program(ctx, m->tinted, &format);
    limn_uniform3f(imm, "tint", 1, 0.5f, 1);
    limn_uniform1f(imm, "gain", 1);
    limn_uniform1i(imm, "swap", (int32_t)(frame % 2));
    limn_line_width(imm, 2);
    limn_begin(imm, LIMN_LINE_STRIP, 2 + frame % 50);
    limn_attr_color(imm, color, LIMN_WHITE);
    for (uint32_t i = 0; i < 2 + frame % 50; i++) {
        limn_vertex2f(imm, pos, (float)i * 4, 58 + (float)(i % 2) * 4);
    }
    limn_end(imm);
    limn_push_matrix(imm);
    limn_translate3f(imm, 56, 56, 0);
    limn_imm_circle(imm, (limn_vec2){0}, 5, 8, LIMN_FILLED, LIMN_RGB(0, 200, 200));
    limn_pop_matrix(imm);
}

static void draw_canvas(limn_context *ctx, mix *m, uint32_t frame) {
    limn_draw_texture(ctx, limn_target_texture(ctx, m->target), 0, 0);
    limn_draw_recording(ctx, m->recording);
    limn_step_particles(ctx, m->sparks, 0.1f);
    NOTE(limn_burst_particles(ctx, m->sparks, &(limn_emitter){.x = 20, .y = 6, .speed = {5, 9}}, 1 + frame % 7));
    NOTE(limn_begin_layer(ctx));
    limn_save(ctx);
    limn_translate(ctx, 0, 14);
    limn_push_clip(ctx, (limn_rect){0, 0, 60, 20});
    limn_begin_sort(ctx, LIMN_SORT_BY_Y);
    limn_draw_model2d(ctx, &(limn_instance2d){.model = m->outline, .x = 10, .y = 8});
    limn_draw_polygon(ctx, hull, SDL_arraysize(hull), LIMN_RGB(200, 0, 0));
    limn_draw_polyline(ctx, hull, SDL_arraysize(hull), NULL);
    for (uint32_t i = 0; i <= frame % 30; i++) {
        limn_draw_circle(ctx, 30 + (float)i, (float)(i * 7 % 5), 2, LIMN_RGB(255, 128, 0));
    }
    limn_end_sort(ctx);
    limn_pop_clip(ctx);
    limn_restore(ctx);
    limn_end_layer(ctx, limn_fade(LIMN_WHITE, 0.8f));
    limn_draw_particles(ctx, m->sparks, 0.5f);
    limn_set_canvas_painter(ctx, LIMN_PAINT_TILES);
    limn_draw_particles(ctx, m->sparks, 1);
    limn_set_canvas_painter(ctx, LIMN_PAINT_FASTEST);
}

static void draw_text(limn_context *ctx, mix *m, uint32_t frame) {
#ifdef LIMN_TEST_TEXT
    const limn_text_style style = {.font = m->font, .size = 8 + (float)(frame % 5), .wrap_width = 40};
    limn_draw_textf(ctx, 0, 30, &style, "Frame %u", (unsigned)frame);
    limn_draw_text(ctx, "\xd7\x90 cafe\xcc\x81", 0, 46, &(limn_text_style){.size = 9, .underline = true});
    NOTE(limn_measure_text(ctx, "two\nlines", NULL).lines == 2);
#else
    (void)ctx, (void)m, (void)frame;
#endif
}

static void draw_scene(limn_context *ctx, mix *m, uint32_t frame) {
    if (m->visitor.id) {
        limn_remove_node(ctx, m->visitor);
    }
    const limn_node_desc visitor = {
        .model = m->puppet, .material = m->material, .transform.position = {0.5f, -1, (float)(frame % 3) / 4}};
    NOTE((m->visitor = limn_place_model(ctx, m->scene, &visitor)).id);
    NOTE(limn_set_pose(ctx, m->visitor, &(limn_pose_desc){.animation = 1, .time = 0.5f}));
    limn_advance_scene(ctx, m->scene, 0.02f);
    NOTE(limn_draw_scene(
        ctx, m->scene,
        &(limn_view_desc){.camera.eye = {0, 0, 5}, .environment = m->environment, .shadows = true, .shadow_size = 32}));
}

void mix_draw(limn_context *ctx, mix *m, uint32_t frame) {
    draw_raw(ctx, m, frame);
    draw_scene(ctx, m, frame);
    draw_canvas(ctx, m, frame);
    draw_immediate(ctx, m, frame);
    draw_text(ctx, m, frame);
}
