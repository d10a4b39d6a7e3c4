// Particle systems. Each is a ring of births, oldest first, with a twin on the GPU that is sent only the new ones.
#include "canvas/canvas.h"

#include <limn/particles.h>

enum { TINY_RADIUS = 2 }; // pixels
enum { SMALLEST_RING = 256, LIFE_BITS = 20, LIFE_MASK = (1 << LIFE_BITS) - 1, TURN = 1 << (32 - LIFE_BITS) };

typedef struct particle_system {
    limn_particles_desc desc;
    limn_canvas_texture texture;
    Uint64 random;
    float largest_size;      // that any emitter has asked for
    double time, step_start; // seconds

    limn_particle *ring;
    uint32_t capacity;             // a power of two, or zero
    uint64_t oldest, next, unsent; // counted from the first birth
    limn_buffer buffer;            // zero until it is drawn, and after it has been resized
} particle_system;

static uint32_t microseconds(double seconds) {
    return (uint32_t)(int64_t)(seconds * 1e6 + 0.5);
}

static limn_particle *particle_at(const particle_system *system, uint64_t index) {
    return &system->ring[index & (system->capacity - 1)];
}

static bool has_died(const limn_particle *particle, uint32_t now) {
    return (int32_t)(now - particle->birth) >= (int32_t)(particle->life_rotation & LIFE_MASK) * 1000;
}

static particle_system *find_system(limn_context *ctx, const char *call, limn_particles handle) {
    const limn_canvas *canvas = limn_find_canvas(ctx);
    particle_system *system = canvas ? limn_pool_find(&canvas->particle_systems, handle.id) : NULL;
    if (!system) {
        limn_report(ctx, call, "the particle system is zero or has been destroyed");
    }
    return system;
}

static bool check_desc(limn_context *ctx, const char *call, const limn_particles_desc *desc) {
    if (!desc || (desc->start_radius == 0 && desc->end_radius == 0)) {
        return LIMN_REFUSE(ctx, call, "the desc is NULL, or start_radius and end_radius are both 0");
    }
    const float sum = desc->start_radius + desc->end_radius + desc->start_rotation + desc->end_rotation +
                      desc->gravity.x + desc->gravity.y + desc->drag + desc->softness + desc->streak;
    return limn_check_numbers(ctx, call, sum,
                              limn_minf(limn_minf(desc->start_radius, desc->end_radius),
                                        limn_minf(limn_minf(desc->drag, desc->streak), desc->softness)));
}

limn_particles limn_create_particles(limn_context *ctx, const limn_particles_desc *desc) {
    limn_particles handle = {0};
    limn_canvas *canvas = limn_get_canvas(ctx);
    if (!canvas || !check_desc(ctx, __func__, desc)) {
        return handle;
    }
    particle_system made = {.desc = *desc, .texture.texture = desc->texture, .random = desc->seed};
    if (desc->texture.id != 0 && (!limn_measure_texture(ctx, __func__, &made.texture) ||
                                  !limn_check_source(ctx, __func__, &desc->source, &made.texture))) {
        return handle;
    }
    particle_system *system = limn_pool_add(&canvas->particle_systems, sizeof *system, &handle.id);
    if (!system) {
        return (limn_particles){0};
    }
    *system = made;
    return handle;
}

static void drop_buffer(limn_context *ctx, particle_system *system) {
    if (system->buffer.id != 0) {
        limn_destroy_buffer(ctx, system->buffer);
    }
    system->buffer.id = 0;
    system->unsent = 0;
}

void limn_destroy_particles(limn_context *ctx, limn_particles particles) {
    particle_system *system = particles.id != 0 ? find_system(ctx, __func__, particles) : NULL;
    if (system) {
        drop_buffer(ctx, system);
        SDL_free(system->ring);
        limn_pool_remove(&limn_find_canvas(ctx)->particle_systems, particles.id);
    }
}

void limn_free_particles(limn_canvas *canvas) {
    for (size_t i = 0; i < canvas->particle_systems.slots.count; i++) {
        const particle_system *system = canvas->particle_systems.slots.items[i].object;
        SDL_free(system ? system->ring : NULL);
    }
    limn_pool_free(&canvas->particle_systems);
}

// Makes the ring the smallest that holds `count`, or the largest there is.
static bool resize_ring(limn_context *ctx, particle_system *system, uint64_t count) {
    uint32_t capacity = SMALLEST_RING;
    while (capacity < count && capacity < LIMN_MAX_PARTICLES) {
        capacity *= 2;
    }
    if (capacity == system->capacity) {
        return true;
    }
    limn_particle *ring = SDL_malloc(capacity * sizeof *ring);
    if (!ring) {
        return false;
    }
    for (uint64_t i = system->oldest; i < system->next; i++) {
        ring[i & (capacity - 1)] = *particle_at(system, i);
    }
    SDL_free(system->ring);
    system->ring = ring;
    system->capacity = capacity;
    drop_buffer(ctx, system);
    return true;
}

void limn_trim_particles(limn_canvas *canvas) {
    for (size_t i = 0; i < canvas->particle_systems.slots.count; i++) {
        particle_system *system = canvas->particle_systems.slots.items[i].object;
        if (system && system->ring) {
            resize_ring(canvas->ctx, system, system->next - system->oldest); // without memory it stays as it is
        }
    }
}

void limn_step_particles(limn_context *ctx, limn_particles particles, float seconds) {
    particle_system *system = find_system(ctx, __func__, particles);
    if (!system || !limn_check_numbers(ctx, __func__, seconds, seconds)) {
        return;
    }
    // No particle outlives this step, and with it no age in the ring gets too great for 31 bits of microseconds.
    system->step_start = system->time;
    system->time += limn_minf(seconds, LIMN_MAX_PARTICLE_LIFE);
    // Those that die during the step stay, since a frame may show its start.
    const uint32_t start = microseconds(system->step_start);
    while (system->oldest < system->next && has_died(particle_at(system, system->oldest), start)) {
        system->oldest++;
    }
}

static limn_range fill_range(limn_range range, float fallback) {
    if (range.max == 0) {
        range.max = range.min = range.min != 0 ? range.min : fallback;
    }
    return range;
}

static bool prepare_emitter(limn_context *ctx, const char *call, const limn_emitter *given, limn_emitter *emitter) {
    if (!given) {
        return LIMN_REFUSE(ctx, call, "the emitter is NULL");
    }
    limn_emitter e = *given;
    e.speed = fill_range(e.speed, 0);
    e.life = fill_range(e.life, 1);
    e.size = fill_range(e.size, 1);
    e.rotation = fill_range(e.rotation, 0);
    e.spin = fill_range(e.spin, 0);
    e.spread = e.spread != 0 ? e.spread : 2 * SDL_PI_F;
    e.tint = limn_or_white(e.tint);
    *emitter = e;
    const float sizes[] = {e.radius, e.width, e.height, e.rate, e.life.min, e.life.max, e.size.min, e.size.max};
    float sum = e.x + e.y + e.direction + e.spread + e.speed.min + e.speed.max + e.velocity.x + e.velocity.y +
                e.rotation.min + e.rotation.max + e.spin.min + e.spin.max;
    float least = 0;
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        sum += sizes[i];
        least = limn_minf(least, sizes[i]);
    }
    return limn_check_numbers(ctx, call, sum, least) &&
           (limn_maxf(e.life.min, e.life.max) <= LIMN_MAX_PARTICLE_LIFE ||
            LIMN_REFUSE(ctx, call, "a particle lives at most %d seconds", LIMN_MAX_PARTICLE_LIFE));
}

static float draw_from(Uint64 *random, limn_range range) {
    return range.min == range.max ? range.min : range.min + (range.max - range.min) * SDL_randf_r(random);
}

static float draw_about(Uint64 *random, float middle, float width) {
    return draw_from(random, (limn_range){middle - width / 2, middle + width / 2});
}

static uint32_t upper_half(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits + 0x8000) >> 16;
}

// Each random number is drawn in a statement of its own, so that their order is the same with every compiler.
static void give_birth(particle_system *system, const limn_emitter *emitter, double birth) {
    Uint64 *random = &system->random;
    const float early = (float)(system->time - birth);
    limn_vec2 position;
    position.x = draw_about(random, emitter->x - emitter->velocity.x * early, emitter->width);
    position.y = draw_about(random, emitter->y - emitter->velocity.y * early, emitter->height);
    if (emitter->radius > 0) {
        const float distance = emitter->radius * sqrtf(SDL_randf_r(random));
        const float bearing = 2 * SDL_PI_F * SDL_randf_r(random);
        position.x += distance * cosf(bearing);
        position.y += distance * sinf(bearing);
    }
    const float direction = draw_about(random, emitter->direction, emitter->spread);
    const float speed = draw_from(random, emitter->speed);
    const float life = draw_from(random, emitter->life);
    const float size = draw_from(random, emitter->size);
    const float spin = draw_from(random, emitter->spin);
    const float turns = draw_from(random, emitter->rotation) / (2 * SDL_PI_F);
    *particle_at(system, system->next++) = (limn_particle){
        .position = position,
        .velocity = {emitter->velocity.x + speed * cosf(direction), emitter->velocity.y + speed * sinf(direction)},
        .birth = microseconds(birth),
        .life_rotation = (uint32_t)lrintf(life * 1000) | (uint32_t)lrintf((turns - floorf(turns)) * TURN) << LIFE_BITS,
        .size_spin = upper_half(size) | upper_half(spin) << 16,
        .tint = emitter->tint,
    };
}

// The last is born at `last_birth`, and each of the others `interval` before the next.
static bool give_births(limn_context *ctx, particle_system *system, const limn_emitter *emitter, double wanted,
                        double last_birth, double interval) {
    const uint32_t count = (uint32_t)SDL_min(wanted, (double)LIMN_MAX_PARTICLES);
    const uint64_t total = system->next - system->oldest + count;
    if (total > system->capacity && !resize_ring(ctx, system, total)) {
        return false;
    }
    system->largest_size = limn_maxf(system->largest_size, limn_maxf(emitter->size.min, emitter->size.max));
    for (uint32_t left = count; left-- > 0;) {
        give_birth(system, emitter, last_birth - left * interval);
    }
    if (total > system->capacity) {
        system->oldest = system->next - system->capacity;
    }
    return true;
}

bool limn_burst_particles(limn_context *ctx, limn_particles particles, const limn_emitter *emitter, uint32_t count) {
    particle_system *system = find_system(ctx, __func__, particles);
    limn_emitter filled = {0};
    return system && prepare_emitter(ctx, __func__, emitter, &filled) &&
           give_births(ctx, system, &filled, count, system->time, 0);
}

bool limn_emit_particles(limn_context *ctx, limn_particles particles, const limn_emitter *emitter) {
    particle_system *system = find_system(ctx, __func__, particles);
    limn_emitter filled = {0};
    if (!system || !prepare_emitter(ctx, __func__, emitter, &filled)) {
        return false;
    }
    // Births fall on the multiples of 1 / rate, so an emitter has no remainder to keep.
    const double last = floor(system->time * filled.rate), count = last - floor(system->step_start * filled.rate);
    return count == 0 || give_births(ctx, system, &filled, count, last / filled.rate, 1.0 / filled.rate);
}

void limn_clear_particles(limn_context *ctx, limn_particles particles) {
    particle_system *system = find_system(ctx, __func__, particles);
    if (system) {
        system->oldest = system->next;
    }
}

uint32_t limn_count_particles(limn_context *ctx, limn_particles particles) {
    const particle_system *system = find_system(ctx, __func__, particles);
    if (!system) {
        return 0;
    }
    const uint32_t now = microseconds(system->time);
    uint32_t count = 0;
    for (uint64_t i = system->oldest; i < system->next; i++) {
        count += !has_died(particle_at(system, i), now);
    }
    return count;
}

static bool send_births(limn_context *ctx, particle_system *system) {
    if (system->buffer.id == 0) {
        const limn_buffer_desc desc = {
            .size = system->capacity * sizeof(limn_particle), .usage = LIMN_STORAGE_BUFFER, .label = "particles"};
        system->buffer = limn_create_buffer(ctx, &desc);
        if (system->buffer.id == 0) {
            return false;
        }
    }
    system->unsent = SDL_max(system->unsent, system->oldest);
    while (system->unsent < system->next) {
        const size_t first = (size_t)(system->unsent & (system->capacity - 1));
        const size_t count = SDL_min((size_t)(system->next - system->unsent), system->capacity - first);
        if (!limn_write_buffer(ctx, system->buffer, first * sizeof(limn_particle), count * sizeof(limn_particle),
                               &system->ring[first])) {
            return false;
        }
        system->unsent += count;
    }
    return true;
}

static limn_vec4 unpack_color(limn_color color) {
    return (limn_vec4){(float)(color & 255) / 255, (float)(color >> 8 & 255) / 255, (float)(color >> 16 & 255) / 255,
                       (float)(color >> 24) / 255};
}

static limn_particle_uniforms make_uniforms(const particle_system *system, uint32_t kind, float alpha) {
    const limn_particles_desc *desc = &system->desc;
    const limn_color start_color = limn_or_white(desc->start_color);
    return (limn_particle_uniforms){
        .start_radius = desc->start_radius,
        .end_radius = desc->end_radius,
        .start_rotation = desc->start_rotation,
        .end_rotation = desc->end_rotation,
        .gravity = desc->gravity,
        .drag = desc->drag,
        .softness = desc->square ? 0 : limn_minf(desc->softness, 1),
        .start_color = unpack_color(start_color),
        .end_color = unpack_color(desc->end_color != 0 ? desc->end_color : limn_fade(start_color, 0)),
        .now = microseconds(system->step_start + (system->time - system->step_start) * SDL_clamp(alpha, 0, 1)),
        .index_mask = system->capacity - 1,
        .head = kind,
        .streak = desc->streak,
        .source = limn_pack_source(&desc->source),
    };
}

// Tiny particles cost by the triangle, not by the pixel. Only a distance field can be drawn on a larger one.
static bool is_tiny(const limn_canvas *canvas, const particle_system *system) {
    const limn_particles_desc *desc = &system->desc;
    const float radius = (desc->start_radius + desc->end_radius) / 2 * system->largest_size;
    return desc->texture.id == 0 && desc->streak == 0 && radius * limn_pixel_scale(canvas) <= TINY_RADIUS;
}

static void draw_system(limn_context *ctx, uint32_t id, float alpha) {
    static const char call[] = "limn_draw_particles";
    limn_canvas *canvas = limn_find_canvas(ctx);
    particle_system *system = find_system(ctx, call, (limn_particles){id});
    if (!system || system->oldest == system->next) {
        return;
    }
    limn_finish_batch(canvas, call);
    if (!send_births(ctx, system)) {
        limn_fail_frame(ctx);
        return;
    }
    const limn_canvas_state *state = &canvas->scope.state;
    limn_canvas_draw draw = {
        .material = {.blend = state->blend, .program = state->program, .source = LIMN_FROM_PARTICLES},
        .features = system->desc.streak > 0     ? LIMN_HAS_BOXES
                    : system->desc.square       ? LIMN_TIER_SQUARES
                    : system->desc.softness > 0 ? LIMN_TIER_DISCS
                                                : LIMN_TIER_DOTS,
        .first = (uint32_t)(system->oldest & (system->capacity - 1)),
        .count = (uint32_t)(system->next - system->oldest),
        .triangles = is_tiny(canvas, system),
        .items = system->buffer,
    };
    uint32_t kind = system->desc.square ? LIMN_KIND_BOX : LIMN_KIND_DISC;
    if (system->desc.texture.id != 0) {
        kind = LIMN_KIND_SPRITE;
        draw.features = LIMN_HAS_SPRITES | LIMN_HAS_SHEETS;
        draw.textures[0] = system->texture;
        draw.textures[0].filter = state->filter;
        draw.texture_count = 1;
    }
    const limn_particle_uniforms uniforms = make_uniforms(system, kind, alpha);
    limn_submit_draw(canvas, call, &draw, true, &uniforms);
}

void limn_draw_particles(limn_context *ctx, limn_particles particles, float alpha) {
    if (find_system(ctx, __func__, particles) && limn_check_numbers(ctx, __func__, alpha, 0)) {
        limn_draw_whole(ctx, __func__, draw_system, particles.id, alpha);
    }
}
