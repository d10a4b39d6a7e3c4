#include "canvas_baseline.h"

#include <math.h>

enum { QUADS_PER_CALL = 1000 };

static SDL_Vertex vertex_at(float x, float y, SDL_FColor color) {
    return (SDL_Vertex){.position = {x, y}, .color = color};
}

static void index_quads(int *indices, int count) {
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 6 * count; i++) {
        indices[i] = i / 6 * 4 + corners[i % 6];
    }
}

void bench_render_sprites(SDL_Renderer *renderer, void *user, uint32_t frame) {
    const bench_canvas *work = user;
    const float size = BENCH_SPRITE_SIZE;
    for (uint32_t i = 0; i < work->count; i++) {
        const bench_thing *thing = &work->things[i];
        SDL_Texture *texture = work->sdl_textures[i & work->texture_mask];
        SDL_SetTextureColorMod(texture, (Uint8)thing->color, (Uint8)(thing->color >> 8), (Uint8)(thing->color >> 16));
        SDL_RenderTextureRotated(renderer, texture, NULL,
                                 &(SDL_FRect){thing->x - size / 2, thing->y - size / 2, size, size},
                                 bench_angle(thing, frame) * (180 / SDL_PI_D), NULL, SDL_FLIP_NONE);
    }
}

void bench_render_circles(SDL_Renderer *renderer, void *user, uint32_t frame) {
    (void)frame;
    enum { RIM = BENCH_CIRCLE_SEGMENTS };
    const bench_canvas *work = user;
    SDL_FPoint rim[RIM];
    int indices[RIM][3];
    for (int i = 0; i < RIM; i++) {
        const float angle = 2 * SDL_PI_F * (float)i / RIM;
        rim[i] = (SDL_FPoint){BENCH_CIRCLE_RADIUS * cosf(angle), BENCH_CIRCLE_RADIUS * sinf(angle)};
        indices[i][0] = RIM;
        indices[i][1] = i;
        indices[i][2] = (i + 1) % RIM;
    }
    for (uint32_t i = 0; i < work->count; i++) {
        const bench_thing *thing = &work->things[i];
        const SDL_FColor color = bench_float_color(thing->color);
        SDL_Vertex vertices[RIM + 1];
        for (int j = 0; j < RIM; j++) {
            vertices[j] = vertex_at(thing->x + rim[j].x, thing->y + rim[j].y, color);
        }
        vertices[RIM] = vertex_at(thing->x, thing->y, color);
        SDL_RenderGeometry(renderer, NULL, vertices, RIM + 1, indices[0], 3 * RIM);
    }
}

// One quad with hard edges for each segment, and no joins.
void bench_render_lines(SDL_Renderer *renderer, void *user, uint32_t frame) {
    (void)frame;
    const bench_canvas *work = user;
    int indices[6 * BENCH_POLYLINE_SEGMENTS];
    index_quads(indices, BENCH_POLYLINE_SEGMENTS);
    for (uint32_t i = 0; i < work->count; i++) {
        const bench_polyline *line = &work->polylines[i];
        const SDL_FColor color = bench_float_color(line->color);
        SDL_Vertex vertices[BENCH_POLYLINE_SEGMENTS][4];
        for (int j = 0; j < BENCH_POLYLINE_SEGMENTS; j++) {
            const limn_vec2 from = line->points[j], to = line->points[j + 1], way = {to.x - from.x, to.y - from.y};
            const float scale = 0.5f * BENCH_LINE_WIDTH / sqrtf(way.x * way.x + way.y * way.y);
            const limn_vec2 side = {-way.y * scale, way.x * scale};
            vertices[j][0] = vertex_at(from.x - side.x, from.y - side.y, color);
            vertices[j][1] = vertex_at(from.x + side.x, from.y + side.y, color);
            vertices[j][2] = vertex_at(to.x - side.x, to.y - side.y, color);
            vertices[j][3] = vertex_at(to.x + side.x, to.y + side.y, color);
        }
        SDL_RenderGeometry(renderer, NULL, vertices[0], 4 * BENCH_POLYLINE_SEGMENTS, indices, SDL_arraysize(indices));
    }
}

void bench_render_models(SDL_Renderer *renderer, void *user, uint32_t frame) {
    const bench_canvas *work = user;
    for (uint32_t i = 0; i < work->count; i++) {
        const bench_thing *thing = &work->things[i];
        const bench_outline *outline = &work->outlines[i % BENCH_OUTLINES];
        const float cosine = cosf(bench_angle(thing, frame)), sine = sinf(bench_angle(thing, frame));
        SDL_FPoint points[BENCH_MAX_OUTLINE_POINTS + 1] = {{0, 0}};
        for (uint32_t j = 0; j < outline->count; j++) { // SDL's lines run between the centres of pixels
            const limn_vec2 p = outline->points[j];
            points[j] =
                (SDL_FPoint){thing->x - 0.5f + cosine * p.x - sine * p.y, thing->y - 0.5f + sine * p.x + cosine * p.y};
        }
        points[outline->count] = points[0];
        SDL_SetRenderDrawColor(renderer, (Uint8)thing->color, (Uint8)(thing->color >> 8), (Uint8)(thing->color >> 16),
                               255);
        SDL_RenderLines(renderer, points, (int)outline->count + 1);
    }
}

void bench_render_particles(SDL_Renderer *renderer, void *user, uint32_t frame) {
    (void)frame;
    _Static_assert(BENCH_FOUNTAIN_PARTICLES % QUADS_PER_CALL == 0, "each call is full");
    bench_canvas *work = user;
    bench_step_fountains(&work->fountains);
    int indices[6 * QUADS_PER_CALL];
    index_quads(indices, QUADS_PER_CALL);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    const uint32_t count = work->count * BENCH_FOUNTAIN_PARTICLES;
    uint32_t next = work->fountains.oldest;
    for (uint32_t first = 0; first < count; first += QUADS_PER_CALL) {
        SDL_Vertex vertices[QUADS_PER_CALL][4];
        for (uint32_t i = 0; i < QUADS_PER_CALL; i++) {
            const bench_particle *particle = &work->fountains.particles[next];
            next = next + 1 < count ? next + 1 : 0;
            SDL_FColor color = bench_float_color(particle->color);
            color.a = bench_particle_opacity(particle);
            const float radius = bench_particle_radius(particle);
            vertices[i][0] = vertex_at(particle->x - radius, particle->y - radius, color);
            vertices[i][1] = vertex_at(particle->x + radius, particle->y - radius, color);
            vertices[i][2] = vertex_at(particle->x - radius, particle->y + radius, color);
            vertices[i][3] = vertex_at(particle->x + radius, particle->y + radius, color);
        }
        SDL_RenderGeometry(renderer, NULL, vertices[0], 4 * QUADS_PER_CALL, indices, SDL_arraysize(indices));
    }
}
