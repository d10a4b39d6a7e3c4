#include "sample/shapes.h"

#include <SDL3/SDL.h>
#include <cglm/cglm.h>

enum { CURVE_POINTS = 12, MAX_CORNERS = 32 };

// Rows of points, each a closed loop whose last column repeats its first.
typedef struct grid {
    uint32_t rows, columns;
    vec3 *positions, *normals;
    vec2 *uvs;
    uint16_t *indices;
} grid;

static bool create_grid(glb *file, grid *points, uint32_t rows, uint32_t sides) {
    const size_t count = (size_t)rows * (sides + 1);
    SDL_assert(count < UINT16_MAX);
    *points = (grid){.rows = rows, .columns = sides + 1};
    points->positions = SDL_calloc(count, 2 * sizeof(vec3) + sizeof(vec2) + 6 * sizeof(uint16_t));
    if (!points->positions) {
        file->failed = true;
        return false;
    }
    points->normals = points->positions + count;
    points->uvs = (vec2 *)(points->normals + count);
    points->indices = (uint16_t *)(points->uvs + count);
    return true;
}

// Differences across a point favour its longer side, which keeps a flat face flat right up to its bevel.
static void find_normal(const grid *points, uint32_t row, uint32_t column) {
    const uint32_t columns = points->columns, sides = columns - 1;
    const uint32_t below = row ? row - 1 : 0, above = SDL_min(row + 1, points->rows - 1);
    vec3 *loop = points->positions + row * columns;
    float *normal = points->normals[row * columns + column];
    vec3 around, along;
    glm_vec3_sub(loop[(column + 1) % sides], loop[(column + sides - 1) % sides], around);
    glm_vec3_sub(points->positions[above * columns + column], points->positions[below * columns + column], along);
    if (glm_vec3_norm(around) < 1e-6f) { // a pole
        glm_vec3_copy((vec3){0, row ? 1.0f : -1.0f, 0}, normal);
        return;
    }
    glm_vec3_normalize(around);
    glm_vec3_normalize(along);
    glm_vec3_crossn(around, along, normal);
}

static shape finish_grid(glb *file, const grid *points, bool textured) {
    const uint32_t columns = points->columns, count = points->rows * columns;
    uint32_t index_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        find_normal(points, i / columns, i % columns);
        const uint32_t quad[6] = {i, i + 1, i + columns + 1, i, i + columns + 1, i + columns};
        for (int k = 0; k < 6 && i + columns < count && (i + 1) % columns; k++) {
            points->indices[index_count++] = (uint16_t)quad[k];
        }
    }
    const uint32_t positions = glb_add_floats(file, points->positions[0], count, 3);
    const uint32_t normals = glb_add_floats(file, points->normals[0], count, 3);
    const uint32_t indices = glb_add_indices(file, points->indices, index_count);
    char uvs[32] = "";
    if (textured) {
        SDL_snprintf(uvs, sizeof uvs, ",'TEXCOORD_0':%u", glb_add_floats(file, points->uvs[0], count, 2));
    }
    shape made;
    SDL_snprintf(made.json, sizeof made.json, "'attributes':{'POSITION':%u,'NORMAL':%u%s},'indices':%u", positions,
                 normals, uvs, indices);
    SDL_free(points->positions);
    return made;
}

static corner mix(corner a, corner b, float t) {
    return (corner){.x = glm_lerp(a.x, b.x, t),
                    .y = glm_lerp(a.y, b.y, t),
                    .ripple = glm_lerp(a.ripple, b.ripple, t),
                    .lift = glm_lerp(a.lift, b.lift, t)};
}

// Stops short of half way, so that two curves never share a point.
static corner step_towards(corner from, corner to) {
    return mix(from, to, SDL_min(from.rounding / hypotf(to.x - from.x, to.y - from.y), 0.48f));
}

// Replaces each rounded corner with a quadratic Bézier curve. Returns how many points that makes.
static uint32_t round_corners(const shape_desc *desc, corner outline[MAX_CORNERS * CURVE_POINTS]) {
    SDL_assert(desc->count <= MAX_CORNERS);
    uint32_t count = 0;
    for (uint32_t i = 0; i < desc->count; i++) {
        const corner at = desc->corners[i];
        if (at.rounding == 0 || i == 0 || i + 1 == desc->count) {
            outline[count++] = at;
            continue;
        }
        const corner from = step_towards(at, desc->corners[i - 1]), to = step_towards(at, desc->corners[i + 1]);
        const int points = at.rounding > 0.1f ? CURVE_POINTS : at.rounding > 0.015f ? 6 : 2;
        for (int k = 0; k < points; k++) {
            const float t = (float)k / (float)(points - 1);
            outline[count++] = mix(mix(from, at, t), mix(at, to, t), t);
        }
    }
    return count;
}

static float column_angle(const grid *points, uint32_t column) {
    const uint32_t sides = points->columns - 1;
    return 2 * GLM_PIf * (float)(column % sides) / (float)sides;
}

shape add_lathe(glb *file, const shape_desc *desc) {
    corner outline[MAX_CORNERS * CURVE_POINTS];
    grid points;
    if (!create_grid(file, &points, round_corners(desc, outline), desc->sides)) {
        return (shape){0};
    }
    float inner = INFINITY, outer = 0;
    for (uint32_t row = 0; row < points.rows; row++) {
        inner = SDL_min(inner, outline[row].x);
        outer = SDL_max(outer, outline[row].x);
    }
    for (uint32_t i = 0; i < points.rows * points.columns; i++) {
        const corner at = outline[i / points.columns];
        const float angle = column_angle(&points, i % points.columns);
        const float wave = glm_clamp(sinf(angle * (float)desc->ripples) * (1 + desc->squareness), -1, 1);
        const float radius = at.x + at.ripple * wave;
        glm_vec3_copy((vec3){radius * sinf(angle), at.y + at.lift * wave, radius * cosf(angle)}, points.positions[i]);
        points.uvs[i][0] = desc->repeats * (float)(i % points.columns) / (float)desc->sides;
        points.uvs[i][1] = (at.x - inner) / (outer - inner);
    }
    return finish_grid(file, &points, desc->repeats > 0);
}

shape add_rod(glb *file, const shape_desc *desc, float radius) {
    corner path[MAX_CORNERS * CURVE_POINTS];
    grid points;
    if (!create_grid(file, &points, round_corners(desc, path), desc->sides)) {
        return (shape){0};
    }
    for (uint32_t i = 0; i < points.rows * points.columns; i++) {
        const uint32_t row = i / points.columns;
        const corner before = path[row ? row - 1 : 0], after = path[SDL_min(row + 1, points.rows - 1)];
        vec2 side = {after.y - before.y, before.x - after.x};
        glm_vec2_scale_as(side, radius * sinf(column_angle(&points, i % points.columns)), side);
        const float z = radius * cosf(column_angle(&points, i % points.columns));
        glm_vec3_copy((vec3){path[row].x + side[0], path[row].y + side[1], z}, points.positions[i]);
    }
    return finish_grid(file, &points, false);
}

shape add_sphere(glb *file, uint32_t sides) {
    grid points;
    if (!create_grid(file, &points, sides / 2 + 1, sides)) {
        return (shape){0};
    }
    for (uint32_t i = 0; i < points.rows * points.columns; i++) {
        const uint32_t row = i / points.columns, column = i % points.columns;
        const float v = 1 - (float)row / (float)(points.rows - 1);
        const float radius = sinf(v * GLM_PIf), angle = column_angle(&points, column);
        glm_vec3_copy((vec3){radius * sinf(angle), cosf(v * GLM_PIf), radius * cosf(angle)}, points.positions[i]);
        glm_vec2_copy((vec2){(float)column / (float)sides, v}, points.uvs[i]);
    }
    return finish_grid(file, &points, true);
}
