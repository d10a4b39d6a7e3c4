// Random calls of the canvas, its models and particles, and text.
#include "dice.h"

enum { MOST_POINTS = 8 };

static const limn_vec2 *points(void) {
    static limn_vec2 made[MOST_POINTS];
    for (size_t i = 0; i < MOST_POINTS; i++) {
        made[i] = i > 0 && one_in(8) ? made[i - 1] : vec2();
    }
    return OR_NULL(made);
}

static size_t point_count(void) {
    return odd() ? SIZE_MAX / (1 + below(9)) : below(MOST_POINTS + 1);
}

static limn_irect source(void) {
    return one_in(3) ? irect() : (limn_irect){0};
}

static limn_shape shape(void) {
    return (limn_shape){.kind = whole(LIMN_SHAPE_KIND_COUNT),
                        .x = place(),
                        .y = place(),
                        .rotation = signed_real(7),
                        .radius = real(9),
                        .inner_radius = real(4),
                        .sweep = signed_real(7),
                        .sides = whole(9),
                        .width = real(9),
                        .height = real(9),
                        .corners = {real(4), real(4)},
                        .points = {vec2(), vec2(), vec2()},
                        .color = color(),
                        .stroke = real(2),
                        .glow = real(2),
                        .gradient = {seldom(3), color(), vec2()}};
}

static limn_sprite sprite(void) {
    return (limn_sprite){ANY(limn_texture, TEXTURE),
                         place(),
                         place(),
                         real(9),
                         real(9),
                         {real(1), 0},
                         signed_real(7),
                         color(),
                         source(),
                         flip(),
                         flip()};
}

static limn_instance2d instance(void) {
    return (limn_instance2d){ANY(limn_model2d, MODEL2D),       place(), place(), real(7), real(2),
                             {signed_real(2), signed_real(2)}, color(), real(2), real(2)};
}

static limn_range range(float most) {
    return (limn_range){real(most), flip() ? 0 : most + real(most)};
}

static limn_emitter emitter(void) {
    return (limn_emitter){place(),  place(), real(3),  real(3), real(3),  SDL_min(real(90), 1000),
                          real(7),  real(7), range(9), vec2(),  range(1), range(1),
                          range(3), range(3)};
}

static void create_model(limn_context *ctx) {
    const limn_vertex2d vertices[6] = {{place(), place(), real(1)}, {place(), place()}, {place(), place()}};
    const uint32_t indices[6] = {whole(3), whole(3), whole(3)};
    const limn_model2d_desc desc = {whole(LIMN_MODEL_TRIANGLES + 1),
                                    points(),
                                    point_count(),
                                    OR_NULL(vertices),
                                    odd() ? below(7) : 6,
                                    flip() ? indices : NULL,
                                    odd() ? below(7) : 3,
                                    ANY_OR_NONE(limn_texture, TEXTURE)};
    keep(MODEL2D, limn_create_model2d(ctx, OR_NULL(&desc)).id);
}

static void create_particles(limn_context *ctx) {
    const limn_particles_desc desc = {.start_radius = real(3),
                                      .end_radius = real(3),
                                      .end_rotation = real(3),
                                      .gravity = vec2(),
                                      .drag = real(2),
                                      .softness = real(1),
                                      .streak = COSTLY(real(1)),
                                      .square = COSTLY(true),
                                      .texture = {COSTLY((uint32_t)recall(TEXTURE))},
                                      .source = source()};
    keep(PARTICLES, limn_create_particles(ctx, OR_NULL(&desc)).id);
}

// Enough to fill a stream's first chunk.
static void draw_a_crowd(limn_context *ctx) {
    const limn_instance2d model = {ANY(limn_model2d, MODEL2D), .x = -100};
    for (uint32_t i = 0, kind = below(3); i < 1500; i++) {
        if (kind == 0) {
            limn_draw_model2d(ctx, &model);
        } else {
            limn_translate(ctx, 0, kind == 1 ? 0 : 0.001f);
            limn_draw_circle(ctx, -100, 0, 1, LIMN_WHITE);
        }
    }
}

static void call_shapes(limn_context *ctx) {
    MAYBE(12, limn_draw_circle(ctx, place(), place(), real(9), color()));
    MAYBE(5, limn_draw_rect(ctx, rect(), color()), limn_draw_rounded_rect(ctx, rect(), real(9), color()));
    MAYBE(8, limn_draw_shape(ctx, OR_NULL((limn_shape[]){shape()})));
    MAYBE(3, limn_draw_shapes(ctx, OR_NULL((limn_shape[]){shape(), shape()}), below(3)));
    MAYBE(3, limn_draw_line(ctx, place(), place(), place(), place(), real(3), color()));
    MAYBE(6, limn_draw_polyline(ctx, points(), point_count(),
                                OR_NULL(&(limn_line_style){real(3), color(), whole(3), whole(3), flip()})));
    MAYBE(6, limn_draw_polygon(ctx, points(), point_count(), color()));
    MAYBE(10, limn_draw_texture(ctx, ANY(limn_texture, TEXTURE), place(), place()));
    MAYBE(5, limn_draw_sprite(ctx, OR_NULL((limn_sprite[]){sprite()})));
    MAYBE(3, limn_draw_sprites(ctx, OR_NULL((limn_sprite[]){sprite(), sprite()}), below(3)));
    const limn_borders borders = {(int32_t)whole(3), (int32_t)whole(3), (int32_t)whole(3), (int32_t)whole(3), real(2)};
    MAYBE(3, limn_draw_nine_slice(ctx, OR_NULL((limn_sprite[]){sprite()}), OR_NULL(&borders)));
    MAYBE(1, one_in(3) ? draw_a_crowd(ctx) : (void)0);
}

static void call_objects(limn_context *ctx) {
    MAYBE(6, create_model(ctx));
    MAYBE(1, limn_destroy_model2d(ctx, ANY(limn_model2d, MODEL2D)));
    MAYBE(8, limn_draw_model2d(ctx, OR_NULL((limn_instance2d[]){instance()})));
    MAYBE(4, limn_draw_models2d(ctx, OR_NULL((limn_instance2d[]){instance(), instance()}), below(3)));
    const limn_particles particles = ANY(limn_particles, PARTICLES);
    MAYBE(4, create_particles(ctx));
    MAYBE(1, limn_destroy_particles(ctx, particles));
    MAYBE(6, limn_step_particles(ctx, particles, odd() ? -real(1) : 0.1f));
    MAYBE(6, limn_burst_particles(ctx, particles, OR_NULL((limn_emitter[]){emitter()}), below(one_in(9) ? 600 : 9)));
    MAYBE(4, limn_emit_particles(ctx, particles, OR_NULL((limn_emitter[]){emitter()})));
    MAYBE(1, limn_count_particles(ctx, particles), limn_clear_particles(ctx, particles));
    MAYBE(8, limn_draw_particles(ctx, particles, real(1)));
    MAYBE(3, limn_begin_recording(ctx));
    MAYBE(12, keep(RECORDING, limn_end_recording(ctx).id));
    MAYBE(1, limn_destroy_recording(ctx, ANY(limn_recording, RECORDING)));
    MAYBE(8, limn_draw_recording(ctx, ANY(limn_recording, RECORDING)));
}

static void call_state(limn_context *ctx) {
    const limn_transform2d transform = {{signed_real(2), real(1)}, {real(1), signed_real(2)}, vec2()};
    const limn_camera2d camera = {vec2(), real(2), real(7)};
    const limn_resolution resolution = {real(30), real(30), flip(), flip()};
    MAYBE(5, limn_save(ctx));
    MAYBE(5, limn_restore(ctx));
    MAYBE(3, limn_translate(ctx, place(), place()), limn_rotate(ctx, real(7)));
    MAYBE(2, limn_scale(ctx, signed_real(2), signed_real(2)));
    MAYBE(1, limn_apply_transform(ctx, OR_NULL(&transform)), limn_get_transform(ctx));
    MAYBE(3, limn_set_transform(ctx, flip() ? &transform : NULL));
    MAYBE(3, limn_push_clip(ctx, rect()));
    MAYBE(3, limn_pop_clip(ctx));
    MAYBE(1, limn_visible_rect(ctx), limn_canvas_size(ctx), limn_screen_to_canvas(ctx, OR_NULL(&resolution), vec2()));
    MAYBE(1, limn_canvas_to_world(OR_NULL(&camera), vec2(), limn_world_to_canvas(OR_NULL(&camera), vec2(), vec2())));
    MAYBE(3, limn_set_blend_mode(ctx, odd() ? LIMN_MODE_COUNT : COSTLY(whole(LIMN_MODE_COUNT))));
    MAYBE(3, limn_set_canvas_painter(ctx, odd() ? LIMN_PAINT_TILES + 1 : COSTLY(LIMN_PAINT_TILES)));
    MAYBE(2, limn_set_filter(ctx, odd() ? whole(1) : COSTLY(LIMN_NEAREST)));
    MAYBE(4, limn_set_canvas_program(ctx, ANY_OR_NONE(limn_program, PROGRAM)));
    MAYBE(1, limn_apply_camera2d(ctx, OR_NULL(&camera)));
    MAYBE(2, limn_set_resolution(ctx, flip() ? &resolution : NULL));
    MAYBE(4, limn_begin_layer(ctx));
    MAYBE(8, limn_end_layer(ctx, color()));
    MAYBE(3, limn_begin_sort(ctx, whole(2)));
    MAYBE(2, limn_set_sort_layer(ctx, (int32_t)whole(3)));
    MAYBE(14, limn_end_sort(ctx));
}

void call_canvas(limn_context *ctx) {
    call_shapes(ctx);
    call_objects(ctx);
    call_state(ctx);
}

void call_text(limn_context *ctx) {
    const limn_text_style made = {ANY_OR_NONE(limn_font, FONT),
                                  one_in(30) ? real(400) : real(20),
                                  color(),
                                  whole(4),
                                  whole(4),
                                  whole(3),
                                  flip() ? real(30) : 0,
                                  real(2),
                                  flip() ? signed_real(2) : 0,
                                  flip(),
                                  flip()};
    const limn_text_style *style = OR_NULL(&made);
    const char *string = text();
    const size_t size = flip() || !string ? LIMN_UNTIL_NUL : below((uint32_t)SDL_strlen(string) + 1);
    const limn_font fallbacks[LIMN_MAX_FALLBACKS + 1] = {ANY(limn_font, FONT), ANY_OR_NONE(limn_font, FONT)};
    limn_rect selection[2];
    MAYBE(4, keep(FONT, limn_load_font(ctx, OR_NULL(&(limn_font_desc){.bytes = odd() ? noise : NULL,
                                                                      .size = seldom(99) % 99,
                                                                      .index = seldom(2),
                                                                      .features = flip() ? "-liga" : text(),
                                                                      .variations = odd() ? text() : NULL}))
                            .id));
    MAYBE(2, limn_destroy_font(ctx, ANY(limn_font, FONT)));
    MAYBE(3, limn_set_font_fallbacks(ctx, made.font, OR_NULL(fallbacks), below(odd() ? LIMN_MAX_FALLBACKS + 2 : 3)));
    MAYBE(30, limn_draw_text_n(ctx, string, size, place(), place(), style));
    MAYBE(8, limn_draw_textf(ctx, place(), place(), style, "%u %s", (unsigned)below(99), string));
    MAYBE(5, limn_draw_labels(ctx, OR_NULL((limn_label[]){{string, place(), 0, style}, {text()}}), below(3)));
    MAYBE(5, limn_measure_text_n(ctx, string, size, style));
    MAYBE(4, limn_text_caret(ctx, string, size, style, whole(30)));
    MAYBE(4, limn_text_offset_at(ctx, string, size, style, place(), place()));
    MAYBE(4, limn_step_caret(ctx, string, size, style, whole(30), (int32_t)(flip() ? whole(4) : 0 - whole(4))));
    MAYBE(4, limn_text_selection(ctx, string, size, style, whole(30), whole(30), OR_NULL(selection), below(3)));
    MAYBE(2, limn_set_atlas_limit(ctx, 256 + whole(2) * 256), limn_get_text_stats(ctx));
}
