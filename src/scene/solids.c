// Boxes, planes, spheres, cylinders and cones, made at unit size and then stretched.
#include "gpu/module.h"

#include <SDL3/SDL.h>
#include <limn/model.h>
#include <math.h>

enum { DEFAULT_SEGMENTS = 48 };

typedef struct solid {
    limn_vec3 size;
    uint32_t segments;
    limn_vec3 *positions, *normals;
    limn_vec2 *uvs;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} solid;

// A point of the outline that is turned about +Y, with the normal there.
typedef struct ring {
    float radius, y, outward, upward, v;
} ring;

static void add_vertex(solid *s, limn_vec3 position, limn_vec3 normal, limn_vec2 uv) {
    const double x = (double)normal.x / s->size.x, y = (double)normal.y / s->size.y, z = (double)normal.z / s->size.z;
    const double length = sqrt(x * x + y * y + z * z);
    s->positions[s->vertex_count] = (limn_vec3){position.x * s->size.x, position.y * s->size.y, position.z * s->size.z};
    s->normals[s->vertex_count] = (limn_vec3){(float)(x / length), (float)(y / length), (float)(z / length)};
    s->uvs[s->vertex_count++] = uv;
}

static void add_triangle(solid *s, uint32_t a, uint32_t b, uint32_t c) {
    s->indices[s->index_count++] = a;
    s->indices[s->index_count++] = b;
    s->indices[s->index_count++] = c;
}

// A unit square, `depth` along its normal from the origin.
static void add_face(solid *s, limn_vec3 right, limn_vec3 up, float depth) {
    const limn_vec3 normal = {right.y * up.z - right.z * up.y, right.z * up.x - right.x * up.z,
                              right.x * up.y - right.y * up.x};
    const uint32_t first = s->vertex_count;
    static const limn_vec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    for (size_t i = 0; i < SDL_arraysize(corners); i++) {
        const float x = corners[i].x - 0.5f, y = 0.5f - corners[i].y;
        const limn_vec3 position = {x * right.x + y * up.x + depth * normal.x,
                                    x * right.y + y * up.y + depth * normal.y,
                                    x * right.z + y * up.z + depth * normal.z};
        add_vertex(s, position, normal, corners[i]);
    }
    add_triangle(s, first, first + 1, first + 2);
    add_triangle(s, first, first + 2, first + 3);
}

static void add_box(solid *s) {
    static const limn_vec3 sides[] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}};
    for (size_t i = 0; i < SDL_arraysize(sides); i++) {
        add_face(s, sides[i], (limn_vec3){0, 1, 0}, 0.5f);
    }
    add_face(s, sides[0], (limn_vec3){0, 0, -1}, 0.5f);
    add_face(s, sides[0], (limn_vec3){0, 0, 1}, 0.5f);
}

// The seam is at the back. A flat ring takes its UVs from the square around it.
static void add_ring(solid *s, ring r, bool flat) {
    for (uint32_t i = 0; i <= s->segments; i++) {
        const float angle = 2 * SDL_PI_F * (float)(i % s->segments) / (float)s->segments;
        const float x = -sinf(angle), z = -cosf(angle);
        const limn_vec2 uv = flat ? (limn_vec2){0.5f + r.radius * x, 0.5f + r.radius * z * r.upward}
                                  : (limn_vec2){(float)i / (float)s->segments, r.v};
        add_vertex(s, (limn_vec3){r.radius * x, r.y, r.radius * z}, (limn_vec3){r.outward * x, r.upward, r.outward * z},
                   uv);
    }
}

// Joins the last two rings.
static void join_rings(solid *s, ring upper, ring lower) {
    const uint32_t below = s->vertex_count - (s->segments + 1), above = below - (s->segments + 1);
    for (uint32_t i = 0; i < s->segments; i++) {
        if (lower.radius > 0) {
            add_triangle(s, above + i, below + i, below + i + 1);
        }
        if (upper.radius > 0) {
            add_triangle(s, above + i, below + i + 1, above + i + 1);
        }
    }
}

static void add_band(solid *s, ring upper, ring lower) {
    add_ring(s, upper, upper.outward == 0);
    add_ring(s, lower, upper.outward == 0);
    join_rings(s, upper, lower);
}

static void add_sphere(solid *s) {
    const uint32_t rows = (s->segments + 1) / 2;
    ring upper = {0};
    for (uint32_t row = 0; row <= rows; row++) {
        const float v = (float)row / (float)rows;
        const float outward = row < rows ? sinf(SDL_PI_F * v) : 0, upward = cosf(SDL_PI_F * v);
        const ring lower = {outward / 2, upward / 2, outward, upward, v};
        add_ring(s, lower, false);
        if (row > 0) {
            join_rings(s, upper, lower);
        }
        upper = lower;
    }
}

// A cylinder, or with no top radius a cone.
static void add_column(solid *s, float top_radius) {
    const float slope = 0.5f - top_radius;
    if (top_radius > 0) {
        add_band(s, (ring){0, 0.5f, 0, 1, 0}, (ring){top_radius, 0.5f, 0, 1, 0});
    }
    add_band(s, (ring){top_radius, 0.5f, 1, slope, 0}, (ring){0.5f, -0.5f, 1, slope, 1});
    add_band(s, (ring){0.5f, -0.5f, 0, -1, 0}, (ring){0, -0.5f, 0, -1, 0});
}

static bool check_desc(limn_context *ctx, const char *call, const limn_solid_desc *desc) {
    const limn_vec3 size = desc->size;
    if ((uint32_t)desc->kind > LIMN_SOLID_CONE) {
        return limn_report(ctx, call, "limn_solid_desc.kind is not a kind of solid");
    }
    if (size.x < 0 || size.y < 0 || size.z < 0 || !isfinite(size.x + size.y + size.z)) {
        return limn_report(ctx, call, "limn_solid_desc.size is negative or not finite");
    }
    return desc->segments == 0 || (desc->segments >= 3 && desc->segments <= LIMN_MAX_SOLID_SEGMENTS) ||
           limn_report(ctx, call, "limn_solid_desc.segments is %u, and must be from 3 to %d", desc->segments,
                       LIMN_MAX_SOLID_SEGMENTS);
}

static limn_model build(limn_context *ctx, solid *s, const limn_solid_desc *desc) {
    switch (desc->kind) {
    case LIMN_SOLID_BOX:
        add_box(s);
        break;
    case LIMN_SOLID_PLANE:
        add_face(s, (limn_vec3){1, 0, 0}, (limn_vec3){0, 0, -1}, 0);
        break;
    case LIMN_SOLID_SPHERE:
        add_sphere(s);
        break;
    case LIMN_SOLID_CYLINDER:
    case LIMN_SOLID_CONE:
        add_column(s, desc->kind == LIMN_SOLID_CONE ? 0 : 0.5f);
        break;
    }
    return limn_create_mesh(ctx, &(limn_mesh_desc){.positions = s->positions,
                                                   .normals = s->normals,
                                                   .uvs = s->uvs,
                                                   .indices = s->indices,
                                                   .vertex_count = s->vertex_count,
                                                   .index_count = s->index_count,
                                                   .material = desc->material});
}

limn_model limn_create_solid(limn_context *ctx, const limn_solid_desc *desc) {
    static const limn_solid_desc cube = {0};
    desc = desc ? desc : &cube;
    if (!check_desc(ctx, __func__, desc)) {
        return (limn_model){0};
    }
    const limn_vec3 size = desc->size;
    solid s = {.size = {size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1, size.z > 0 ? size.z : 1},
               .segments = desc->segments ? desc->segments : DEFAULT_SEGMENTS};
    // Six rings of four or more also hold a box. No vertex begins more than two triangles.
    const size_t rings = desc->kind == LIMN_SOLID_SPHERE ? s.segments / 2 + 2 : 6, room = rings * (s.segments + 1);
    s.positions = SDL_malloc(room * sizeof *s.positions);
    s.normals = SDL_malloc(room * sizeof *s.normals);
    s.uvs = SDL_malloc(room * sizeof *s.uvs);
    s.indices = SDL_malloc(room * 6 * sizeof *s.indices);
    const limn_model model = s.positions && s.normals && s.uvs && s.indices ? build(ctx, &s, desc) : (limn_model){0};
    SDL_free(s.positions);
    SDL_free(s.normals);
    SDL_free(s.uvs);
    SDL_free(s.indices);
    return model;
}
