// The canvas, 2D models and particles. An item is one call, or one of what the name counts.
#include "calls.h"

#include "canvas_test_shaders.h"

#include <math.h>

enum { CORNERS = 10, ARRAY_ITEMS = 256 };

static limn_sprite sprite_of(const call_item *it, limn_texture texture) {
    return (limn_sprite){.texture = texture,
                         .x = it->x,
                         .y = it->y,
                         .width = it->size,
                         .height = it->size,
                         .tint = it->color,
                         .source = {16, 32, 16, 16}};
}

static void sprite(limn_context *ctx, const call_item *it, limn_texture texture) {
    const limn_sprite made = sprite_of(it, texture);
    limn_draw_sprite(ctx, &made);
}

static void circle(limn_context *ctx, const call_item *it) {
    limn_draw_circle(ctx, it->x, it->y, it->size, it->color);
}

static void shapes(call_run *r) {
    limn_shape shape = {.kind = (limn_shape_kind)r->variant,
                        .inner_radius = 1,
                        .sweep = 2,
                        .sides = 5,
                        .width = 7,
                        .height = 4,
                        .points = {{0, 0}, {4, 1}, {1, 4}},
                        .gradient = {.kind = LIMN_LINEAR_GRADIENT, .color = LIMN_WHITE}};
    FOR_ITEMS(r, shape.x = it->x; shape.y = it->y; shape.rotation = it->angle; shape.radius = it->size;
              shape.color = it->color; limn_draw_shape(r->ctx, &shape))
}

// A ring of points, of which every other one is drawn in by `dent`.
static void fill_ring(limn_vec2 *points, uint32_t count, float radius, float dent) {
    for (uint32_t i = 0; i < count; i++) {
        const float angle = 2 * SDL_PI_F * (float)i / (float)count, reach = radius - (i % 2 ? dent : 0);
        points[i] = (limn_vec2){reach * cosf(angle), reach * sinf(angle)};
    }
}

static void small_polygons(call_run *r) {
    limn_vec2 ring[CORNERS], points[CORNERS];
    fill_ring(ring, CORNERS, 5, (float)r->variant);
    FOR_ITEMS(
        r,
        for (size_t k = 0; k < CORNERS; k++) {
            points[k] = (limn_vec2){it->x + ring[k].x, it->y + ring[k].y};
        } //
        limn_draw_polygon(r->ctx, points, CORNERS, it->color))
}

static void make_ring(call_run *r) {
    if (call_allocate(r, r->count + 2, sizeof(limn_vec2))) {
        fill_ring(r->memory, r->count + 2, 150, (float)r->variant);
    }
}

static void large_polygon(call_run *r) {
    limn_draw_polygon(r->ctx, r->memory, r->count + 2, LIMN_WHITE);
}

static void make_path(call_run *r) {
    limn_vec2 *points = call_allocate(r, r->count, sizeof *points);
    if (points) {
        FOR_ITEMS(r, points[i] = (limn_vec2){it->x, it->y})
    }
}

static void polyline(call_run *r) {
    limn_draw_polyline(r->ctx, r->memory, r->count, &(limn_line_style){.width = 2, .join = (limn_join)r->variant});
}

static void sprite_arrays(call_run *r) {
    limn_sprite sprites[ARRAY_ITEMS];
    for (uint32_t i = 0; i < SDL_min(r->count, ARRAY_ITEMS); i++) {
        sprites[i] = sprite_of(&r->items[i], r->textures[0]);
    }
    for (uint32_t done = 0; done < r->count; done += ARRAY_ITEMS) {
        limn_draw_sprites(r->ctx, sprites, SDL_min(r->count - done, ARRAY_ITEMS));
    }
}

static limn_model2d create_star(limn_context *ctx, limn_model2d_kind kind) {
    limn_vec2 ring[CORNERS];
    fill_ring(ring, CORNERS, 5, 2);
    return limn_create_model2d(ctx, &(limn_model2d_desc){.kind = kind, .points = ring, .point_count = CORNERS});
}

static void make_star(call_run *r) {
    r->model2d = create_star(r->ctx, (limn_model2d_kind)r->variant);
}

static void star(const call_run *r, const call_item *it) {
    limn_draw_model2d(r->ctx, &(limn_instance2d){r->model2d, it->x, it->y, it->angle, .color = it->color});
}

// clang-format off
EACH_ITEM(circles, circle(ctx, it))
EACH_ITEM(rects, limn_draw_rect(ctx, call_rect(it), it->color))
EACH_ITEM(rounded_rects, limn_draw_rounded_rect(ctx, call_rect(it), 1, it->color))
EACH_ITEM(lines, limn_draw_line(ctx, it->x, it->y, it->x + it->size, it->y + it->angle, 2, it->color))
EACH_ITEM(sprites, sprite(ctx, it, r->textures[i & r->variant]))
EACH_ITEM(textures, limn_draw_texture(ctx, r->textures[0], it->x - CALL_WIDTH, it->y))
EACH_ITEM(nine_slices,
          const limn_sprite panel = sprite_of(it, r->textures[0]);
          limn_draw_nine_slice(ctx, &panel, &(limn_borders){4, 4, 4, 4, 0.2F}))
EACH_ITEM(transforms,
          limn_save(ctx);
          limn_translate(ctx, it->x, it->y);
          limn_rotate(ctx, it->angle);
          limn_draw_rect(ctx, (limn_rect){0, 0, 4, 3}, it->color);
          limn_restore(ctx))
EACH_ITEM(clips, limn_push_clip(ctx, call_rect(it)); circle(ctx, it); limn_pop_clip(ctx))
EACH_ITEM(blend_modes, limn_set_blend_mode(ctx, i % 2 ? (limn_blend_mode)r->variant : LIMN_MODE_OVER); circle(ctx, it))
EACH_ITEM(layers, limn_begin_layer(ctx); circle(ctx, it); limn_end_layer(ctx, it->color))
EACH_ITEM(stars, star(r, it))
EACH_ITEM(create_stars, limn_destroy_model2d(ctx, create_star(ctx, LIMN_MODEL_FILLED)))
EACH_ITEM(sprites_and_circles, sprite(ctx, it, r->textures[0]); circle(ctx, it))
EACH_ITEM(sprites_and_lines,
          sprite(ctx, it, r->textures[0]);
          limn_draw_line(ctx, it->x, it->y, it->x + it->size, it->y, 2, it->color))
EACH_ITEM(sprites_and_stars, sprite(ctx, it, r->textures[0]); star(r, it))
EACH_ITEM(programs, limn_set_canvas_program(ctx, i & r->variant ? (limn_program){0} : r->program); circle(ctx, it))
// clang-format on

static void make_program(call_run *r) {
    r->program = limn_create_program(
        r->ctx, &(limn_program_desc){.vertex = limn_canvas_vertex_shader(), .fragment = &test_shader_uv_frag});
}

static void sorted(call_run *r) {
    limn_begin_sort(r->ctx, (limn_sort_order)r->variant);
    FOR_ITEMS(r, limn_set_sort_layer(r->ctx, (int32_t)(it->color % 4)); sprite(r->ctx, it, r->textures[i % 4]))
    limn_end_sort(r->ctx);
}

static void record(call_run *r) {
    limn_destroy_recording(r->ctx, r->recording);
    limn_begin_recording(r->ctx);
    FOR_ITEMS(r, sprite(r->ctx, it, r->textures[0]))
    r->recording = limn_end_recording(r->ctx);
}

static void replay(call_run *r) {
    limn_draw_recording(r->ctx, r->recording);
}

static void record_one(call_run *r) {
    limn_begin_recording(r->ctx);
    circle(r->ctx, r->items);
    r->recording = limn_end_recording(r->ctx);
}

EACH_ITEM(replays, replay(r))

static void make_particles(call_run *r) {
    r->particles = limn_create_particles(r->ctx, &(limn_particles_desc){.start_radius = 1, .drag = 1});
}

static limn_emitter emitter_of(const call_item *it) {
    return (limn_emitter){.x = it->x, .y = it->y, .radius = 90, .rate = 60, .speed = {10, 90}, .life = {0.03F, 0}};
}

static void show_particles(const call_run *r) {
    limn_draw_particles(r->ctx, r->particles, 1);
    limn_step_particles(r->ctx, r->particles, 1.0F / 60);
}

static void burst(call_run *r) {
    const limn_emitter emitter = emitter_of(r->items);
    limn_burst_particles(r->ctx, r->particles, &emitter, r->count);
    show_particles(r);
}

static void emitters(call_run *r) {
    FOR_ITEMS(r, const limn_emitter emitter = emitter_of(it); limn_emit_particles(r->ctx, r->particles, &emitter))
    show_particles(r);
}

// clang-format off
EACH_ITEM(systems,
          const limn_emitter emitter = emitter_of(it);
          make_particles(r);
          limn_burst_particles(ctx, r->particles, &emitter, 10);
          show_particles(r);
          limn_destroy_particles(ctx, r->particles);
          r->particles.id = 0)
// clang-format on

const call_case calls_canvas[] = {
    {"circle", circles, NULL, 0, 0},
    {"rect", rects, NULL, 0, 0},
    {"rounded rect", rounded_rects, NULL, 0, 0},
    {"line", lines, NULL, 0, 0},
    {"shape: circle", shapes, NULL, LIMN_SHAPE_CIRCLE, 0},
    {"shape: ring", shapes, NULL, LIMN_SHAPE_RING, 0},
    {"shape: arc", shapes, NULL, LIMN_SHAPE_ARC, 0},
    {"shape: pie", shapes, NULL, LIMN_SHAPE_PIE, 0},
    {"shape: ellipse", shapes, NULL, LIMN_SHAPE_ELLIPSE, 0},
    {"shape: box", shapes, NULL, LIMN_SHAPE_BOX, 0},
    {"shape: capsule", shapes, NULL, LIMN_SHAPE_CAPSULE, 0},
    {"shape: triangle", shapes, NULL, LIMN_SHAPE_TRIANGLE, 0},
    {"shape: polygon", shapes, NULL, LIMN_SHAPE_POLYGON, 0},
    {"shape: star", shapes, NULL, LIMN_SHAPE_STAR, 0},
    {"shape: curve", shapes, NULL, LIMN_SHAPE_CURVE, 0},
    {"polyline points, round", polyline, make_path, LIMN_JOIN_ROUND, 0},
    {"polyline points, mitred", polyline, make_path, LIMN_JOIN_MITER, 0},
    {"convex polygon of 10", small_polygons, NULL, 0, 20000},
    {"concave polygon of 10", small_polygons, NULL, 2, 20000},
    {"convex polygon's points", large_polygon, make_ring, 0, LIMN_MAX_POLYGON_POINTS - 2},
    {"concave polygon's points", large_polygon, make_ring, 9, LIMN_MAX_POLYGON_POINTS - 2},
    {"texture, out of sight", textures, NULL, 0, 0},
    {"sprite", sprites, NULL, 0, 0},
    {"sprite, 32 textures", sprites, NULL, CALL_TEXTURES - 1, 100000},
    {"sprites in arrays", sprite_arrays, NULL, 0, 0},
    {"nine-slice", nine_slices, NULL, 0, 100000},
    {"transform, rect", transforms, NULL, 0, 0},
    {"clip, circle", clips, NULL, 0, 0},
    {"add or over, circle", blend_modes, NULL, LIMN_MODE_ADD, 0},
    {"multiply or over, circle", blend_modes, NULL, LIMN_MODE_MULTIPLY, 10000},
    {"own program, circle", programs, make_program, 0, 0},
    {"other program, circle", programs, make_program, 1, 10000},
    {"layer, circle", layers, NULL, 0, 100},
    {"sprite sorted by layer", sorted, NULL, LIMN_SORT_BY_LAYER, 0},
    {"sprite sorted by y", sorted, NULL, LIMN_SORT_BY_Y, 0},
    {"sprite recorded", record, NULL, 0, 0},
    {"sprite replayed", replay, record, 0, 0},
    {"draw_recording", replays, record_one, 0, 10000},
    {"filled model", stars, make_star, LIMN_MODEL_FILLED, 100000},
    {"outlined model", stars, make_star, LIMN_MODEL_OUTLINE, 100000},
    {"create_model2d", create_stars, NULL, 0, 10000},
    {"sprite, circle", sprites_and_circles, NULL, 0, 0},
    {"sprite, line", sprites_and_lines, NULL, 0, 0},
    {"sprite, model", sprites_and_stars, make_star, LIMN_MODEL_OUTLINE, 100000},
    {"particle born", burst, make_particles, 0, 0},
    {"emitter", emitters, make_particles, 0, 100000},
    {"particle system of 10", systems, NULL, 0, 2000},
    {0},
};
