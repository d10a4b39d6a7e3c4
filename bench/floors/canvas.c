#include "floors.h"

#include "canvas_input.h"
#include "floor_shaders.h"

#include <string.h>

// The floors smooth their edges in the simplest way, or not at all.
static const bench_tolerance alike = {.levels = 32, .share = 0.05, .cell = 4};

typedef struct edge {
    limn_vec2 from, to;
    uint32_t outline;
} edge;

typedef struct scatter {
    uint32_t count;
    bench_thing *things;
    uint32_t textures;
    uint32_t edge_count, quads;
    edge edges[BENCH_OUTLINES * BENCH_MAX_OUTLINE_POINTS];
} scatter;

static bool make_scatter(bench *b, scatter *input, uint32_t full) {
    *input = (scatter){.count = bench_size(b, full)};
    input->things = bench_alloc(b, input->count, sizeof *input->things);
    if (input->things) {
        bench_make_things(input->things, input->count);
    }
    return input->things != NULL;
}

static uint32_t fill_sprites(void *records, void *user, uint32_t frame) {
    const scatter *input = user;
    const uint32_t count = input->count, layer_mask = input->textures - 1;
    bench_thing *out = records;
    for (uint32_t i = 0; i < count; i++) {
        const bench_thing t = input->things[i];
        out[i] = (bench_thing){t.x, t.y, bench_angle(&t, frame), (t.color & 0xffffff) | (i & layer_mask) << 24};
    }
    return count;
}

static bool time_sprites(bench *b, uint32_t full, uint32_t textures) {
    limn_color texels[BENCH_MIXED_TEXTURES][BENCH_TEXTURE_SIZE * BENCH_TEXTURE_SIZE];
    scatter input;
    if (!make_scatter(b, &input, full)) {
        return false;
    }
    input.textures = textures;
    for (uint32_t i = 0; i < BENCH_MIXED_TEXTURES; i++) {
        bench_make_texture(texels[i], i);
    }
    return bench_time_floor(b,
                            &(bench_floor){&bench_shader_sprites_vert, &bench_shader_sprite_frag, fill_sprites, &input,
                                           .size = input.count * sizeof(bench_thing), .max_quads = input.count,
                                           .blend = true, .texels = texels[0], .texture_size = BENCH_TEXTURE_SIZE,
                                           .layers = BENCH_MIXED_TEXTURES, .tolerance = alike});
}

bool bench_floor_sprites(bench *b) {
    return time_sprites(b, BENCH_SPRITES, 1);
}

bool bench_floor_mixedtex(bench *b) {
    return time_sprites(b, BENCH_MIXED_SPRITES, BENCH_MIXED_TEXTURES);
}

static bool time_capsules(bench *b, const limn_shader *vertex, bench_fill fill, void *user, size_t size,
                          uint32_t quads) {
    return bench_time_floor(b, &(bench_floor){vertex, &bench_shader_capsule_frag, fill, user, size, quads,
                                              .blend = true, .tolerance = alike});
}

static uint32_t fill_circles(void *records, void *user, uint32_t frame) {
    (void)frame;
    const scatter *input = user;
    bench_dot *out = records;
    for (const bench_thing *t = input->things, *end = t + input->count; t < end; t++) {
        *out++ = (bench_dot){t->x, t->y, t->color};
    }
    return input->count;
}

bool bench_floor_circles(bench *b) {
    scatter input;
    return make_scatter(b, &input, BENCH_CIRCLES) && time_capsules(b, &bench_shader_circles_vert, fill_circles, &input,
                                                                   input.count * sizeof(bench_dot), input.count);
}

typedef struct polylines {
    uint32_t count;
    bench_polyline *items;
} polylines;

static uint32_t fill_lines(void *records, void *user, uint32_t frame) {
    (void)frame;
    const polylines *input = user;
    memcpy(records, input->items, input->count * sizeof *input->items);
    return input->count * BENCH_POLYLINE_SEGMENTS;
}

bool bench_floor_lines(bench *b) {
    polylines input = {.count = bench_size(b, BENCH_POLYLINES)};
    input.items = bench_alloc(b, input.count, sizeof *input.items);
    if (!input.items) {
        return false;
    }
    bench_make_polylines(input.items, input.count);
    return time_capsules(b, &bench_shader_lines_vert, fill_lines, &input, input.count * sizeof *input.items,
                         input.count * BENCH_POLYLINE_SEGMENTS);
}

static uint32_t fill_models(void *records, void *user, uint32_t frame) {
    const scatter *input = user;
    uint32_t *edge_count = records;
    *edge_count = input->edge_count;
    edge *edges = memcpy(edge_count + 1, input->edges, input->edge_count * sizeof(edge));
    bench_thing *out = (bench_thing *)(edges + input->edge_count);
    for (const bench_thing *t = input->things, *end = t + input->count; t < end; t++) {
        *out++ = (bench_thing){t->x, t->y, bench_angle(t, frame), t->color};
    }
    return input->quads;
}

bool bench_floor_models(bench *b) {
    bench_outline outlines[BENCH_OUTLINES];
    scatter input;
    if (!make_scatter(b, &input, BENCH_MODELS)) {
        return false;
    }
    bench_make_outlines(outlines);
    for (uint32_t i = 0; i < BENCH_OUTLINES; i++) {
        const bench_outline *o = &outlines[i];
        for (uint32_t j = 0; j < o->count; j++) {
            input.edges[input.edge_count++] = (edge){o->points[j], o->points[(j + 1) % o->count], i};
        }
        input.quads += o->count * ((input.count + BENCH_OUTLINES - 1 - i) / BENCH_OUTLINES);
    }
    size_t size = sizeof input.edge_count + input.edge_count * sizeof(edge) + input.count * sizeof(bench_thing);
    return time_capsules(b, &bench_shader_models_vert, fill_models, &input, size, input.quads);
}

typedef struct square {
    float x, y, radius;
    limn_color color;
} square;

static uint32_t fill_particles(void *records, void *user, uint32_t frame) {
    (void)frame;
    bench_fountains *fountains = user;
    const uint32_t count = fountains->fountain_count * BENCH_FOUNTAIN_PARTICLES;
    square *out = records;
    bench_step_fountains(fountains);
    for (uint32_t i = fountains->oldest, end = i + count; i < end; i++) {
        const bench_particle *p = &fountains->particles[i < count ? i : i - count];
        const uint32_t alpha = (uint32_t)(255 * bench_particle_opacity(p));
        *out++ = (square){p->x, p->y, bench_particle_radius(p), (p->color & 0xffffff) | alpha << 24};
    }
    return count;
}

bool bench_floor_particles(bench *b) {
    scatter input;
    if (!make_scatter(b, &input, BENCH_FOUNTAINS)) {
        return false;
    }
    const uint32_t count = input.count * BENCH_FOUNTAIN_PARTICLES;
    bench_fountains fountains = {input.things, input.count, .particles = bench_alloc(b, count, sizeof(bench_particle))};
    if (!fountains.particles) {
        return false;
    }
    bench_start_fountains(&fountains);
    // Limn's particles have other random numbers, so only wide squares agree.
    return bench_time_floor(b, &(bench_floor){&bench_shader_particles_vert, &bench_shader_color_frag, fill_particles,
                                              &fountains, count * sizeof(square), count, .blend = true,
                                              .tolerance = {.levels = 12, .share = 0.05, .cell = 60}});
}
