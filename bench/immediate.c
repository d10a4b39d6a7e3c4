// The immediate-mode workloads. The baseline makes one call to SDL_Renderer for each of Limn's blocks.
#include "immediate_input.h"
#include "workloads.h"

#include <limn/imm.h>

// Both sides rasterise the same triangles, so only a pixel whose centre is on an edge may differ.
static const bench_tolerance same_triangles = {.levels = 2, .share = 0.01};

static void render_in_color(SDL_Renderer *renderer, const limn_vec2 *corners, uint32_t count, limn_color color) {
    const SDL_FColor fill = bench_float_color(color);
    SDL_RenderGeometryRaw(renderer, NULL, &corners->x, sizeof *corners, &fill, 0, NULL, 0, (int)count, NULL, 0, 0);
}

static void render_triangles(SDL_Renderer *renderer, void *user, uint32_t frame) {
    (void)frame;
    const bench_immediate input = *(const bench_immediate *)user;
    SDL_Vertex vertices[BENCH_TRIANGLES_IN_BLOCK * 3];
    for (uint32_t first = 0; first < input.count; first += BENCH_TRIANGLES_IN_BLOCK) {
        const uint32_t count = SDL_min(input.count - first, BENCH_TRIANGLES_IN_BLOCK);
        SDL_Vertex *out = vertices;
        for (const bench_triangle *t = input.triangles + first, *end = t + count; t < end; t++) {
            *out++ = (SDL_Vertex){{t->x, t->y}, .color = bench_float_color(t->colors[0])};
            *out++ = (SDL_Vertex){{t->x + BENCH_TRIANGLE_SIZE, t->y}, .color = bench_float_color(t->colors[1])};
            *out++ = (SDL_Vertex){{t->x, t->y + BENCH_TRIANGLE_SIZE}, .color = bench_float_color(t->colors[2])};
        }
        SDL_RenderGeometry(renderer, NULL, vertices, (int)count * 3, NULL, 0);
    }
}

static void render_quads(SDL_Renderer *renderer, void *user, uint32_t frame) {
    (void)frame;
    const bench_immediate *input = user;
    for (const bench_quad *q = input->quads; q < input->quads + input->count; q++) {
        const float right = q->x + BENCH_QUAD_SIZE, bottom = q->y + BENCH_QUAD_SIZE;
        const limn_vec2 corners[] = {{q->x, q->y}, {right, q->y},   {right, bottom},
                                     {q->x, q->y}, {right, bottom}, {q->x, bottom}};
        render_in_color(renderer, corners, SDL_arraysize(corners), q->color);
    }
}

static void render_strips(SDL_Renderer *renderer, void *user, uint32_t frame) {
    (void)frame;
    const bench_immediate *input = user;
    for (const bench_strip *strip = input->strips; strip < input->strips + input->count; strip++) {
        limn_vec2 corners[BENCH_MAX_STRIP_CORNERS];
        render_in_color(renderer, corners, bench_triangulate_strip(strip, corners), strip->color);
    }
}

typedef struct pen {
    limn_imm *imm;
    limn_attr pos, color;
} pen;

// Like the baseline, it does not blend.
static pen bind(limn_context *ctx, limn_builtin program) {
    limn_format format = {0};
    pen p = {.pos = limn_add_attr(&format, "pos", LIMN_F32, 2, LIMN_KEEP_FLOAT)};
    if (program != LIMN_2D_UNIFORM_COLOR) {
        p.color = limn_add_attr(&format, "color", LIMN_U8, 4, LIMN_NORMALIZE);
    }
    p.imm = limn_bind_program(ctx, limn_builtin_program(ctx, program), &format);
    limn_set_blend(p.imm, LIMN_BLEND_REPLACE);
    return p;
}

static void draw_triangles(limn_context *ctx, void *user, uint32_t frame) {
    (void)frame;
    const bench_immediate input = *(const bench_immediate *)user;
    const pen p = bind(ctx, LIMN_2D_SMOOTH_COLOR);
    for (uint32_t first = 0; first < input.count; first += BENCH_TRIANGLES_IN_BLOCK) {
        const uint32_t count = SDL_min(input.count - first, BENCH_TRIANGLES_IN_BLOCK);
        limn_begin(p.imm, LIMN_TRIANGLES, count * 3);
        for (const bench_triangle *t = input.triangles + first, *end = t + count; t < end; t++) {
            limn_attr_color(p.imm, p.color, t->colors[0]);
            limn_vertex2f(p.imm, p.pos, t->x, t->y);
            limn_attr_color(p.imm, p.color, t->colors[1]);
            limn_vertex2f(p.imm, p.pos, t->x + BENCH_TRIANGLE_SIZE, t->y);
            limn_attr_color(p.imm, p.color, t->colors[2]);
            limn_vertex2f(p.imm, p.pos, t->x, t->y + BENCH_TRIANGLE_SIZE);
        }
        limn_end(p.imm);
    }
}

LIMN_INLINE void give_corners(pen p, bench_quad q) {
    const float right = q.x + BENCH_QUAD_SIZE, bottom = q.y + BENCH_QUAD_SIZE;
    limn_vertex2f(p.imm, p.pos, q.x, q.y);
    limn_vertex2f(p.imm, p.pos, right, q.y);
    limn_vertex2f(p.imm, p.pos, right, bottom);
    limn_vertex2f(p.imm, p.pos, q.x, q.y);
    limn_vertex2f(p.imm, p.pos, right, bottom);
    limn_vertex2f(p.imm, p.pos, q.x, bottom);
}

static void draw_blocks(limn_context *ctx, void *user, uint32_t frame) {
    (void)frame;
    const bench_immediate *input = user;
    const pen p = bind(ctx, LIMN_2D_SMOOTH_COLOR);
    for (const bench_quad *q = input->quads, *end = q + input->count; q < end; q++) {
        limn_begin(p.imm, LIMN_TRIANGLES, 6);
        limn_attr_color(p.imm, p.color, q->color);
        give_corners(p, *q);
        limn_end(p.imm);
    }
}

static void draw_with_uniforms(limn_context *ctx, void *user, uint32_t frame) {
    (void)frame;
    const bench_immediate *input = user;
    const pen p = bind(ctx, LIMN_2D_UNIFORM_COLOR);
    for (const bench_quad *q = input->quads, *end = q + input->count; q < end; q++) {
        limn_uniform_color(p.imm, q->color);
        limn_begin(p.imm, LIMN_TRIANGLES, 6);
        give_corners(p, *q);
        limn_end(p.imm);
    }
}

static void draw_strips(limn_context *ctx, void *user, uint32_t frame) {
    (void)frame;
    static const limn_primitive primitives[BENCH_STRIP_KINDS] = {LIMN_LINE_STRIP, LIMN_LINE_LOOP, LIMN_TRIANGLE_STRIP,
                                                                 LIMN_TRIANGLE_FAN};
    const bench_immediate *input = user;
    const pen p = bind(ctx, LIMN_2D_SMOOTH_COLOR);
    for (const bench_strip *strip = input->strips, *end = strip + input->count; strip < end; strip++) {
        limn_begin(p.imm, primitives[strip->kind], BENCH_STRIP_VERTICES);
        limn_attr_color(p.imm, p.color, strip->color);
        for (size_t i = 0; i < BENCH_STRIP_VERTICES; i++) {
            limn_vertex2f(p.imm, p.pos, strip->points[i].x, strip->points[i].y);
        }
        limn_end(p.imm);
    }
}

bool bench_tris(bench *b) {
    bench_immediate input;
    return bench_make_triangles(b, &input) &&
           bench_draw(b, &(bench_drawing){&input, draw_triangles, render_triangles, .tolerance = same_triangles});
}

bool bench_blocks(bench *b) {
    bench_immediate input;
    return bench_make_quads(b, &input) &&
           bench_draw(b, &(bench_drawing){&input, draw_blocks, render_quads, .tolerance = same_triangles});
}

bool bench_uniforms(bench *b) {
    bench_immediate input;
    return bench_make_quads(b, &input) &&
           bench_draw(b, &(bench_drawing){&input, draw_with_uniforms, render_quads, .tolerance = same_triangles});
}

bool bench_strips(bench *b) {
    bench_immediate input;
    return bench_make_strips(b, &input) &&
           bench_draw(b, &(bench_drawing){&input, draw_strips, render_strips, .tolerance = same_triangles});
}
