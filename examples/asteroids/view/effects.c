// Sparks, smoke, debris and trails. They follow the simulation's events, and have random numbers of their own.
#include "view.h"

static const limn_particles_desc spray_descs[SPRAY_COUNT] = {
    [SPRAY_SMOKE] = {.seed = 1,
                     .start_radius = 12,
                     .end_radius = 34,
                     .start_color = LIMN_RGBA(255, 255, 255, 60),
                     .drag = 3,
                     .softness = 1},
    [SPRAY_EMBERS] = {.seed = 2, .start_radius = 2.2f, .end_radius = 0.6f, .drag = 1.6f, .softness = 0.4f},
    [SPRAY_SPARKS] = {.seed = 3,
                      .start_radius = 1.4f,
                      .end_radius = 0.6f,
                      .end_color = LIMN_RGBA(255, 255, 255, 90),
                      .streak = 0.06f,
                      .drag = 3},
};

// The sky changes colour after each boss.
static const limn_color skies[] = {LIMN_RGB(70, 80, 150), LIMN_RGB(30, 110, 120), LIMN_RGB(120, 55, 135),
                                   LIMN_RGB(35, 130, 95), LIMN_RGB(50, 70, 170)};

bool create_effects(view *v) {
    v->effects.sky = v->effects.last_sky = skies[0];
    for (size_t i = 0; i < SPRAY_COUNT; i++) {
        v->effects.sprays[i] = limn_create_particles(v->ctx, &spray_descs[i]);
        if (!v->effects.sprays[i].id) {
            return false;
        }
    }
    return true;
}

void age_effects(view *v) {
    effects *fx = &v->effects;
    fx->ticks++;
    fx->last_shake = fx->shake;
    fx->shake *= 0.9f;
    for (size_t i = 0; i < SPRAY_COUNT; i++) {
        limn_step_particles(v->ctx, fx->sprays[i], TICK);
    }
}

// A spray near an edge is also made beyond the opposite one, so particles drift in there as they drift out here.
void spray_particles(const view *v, spray kind, limn_emitter emitter, uint32_t count) {
    const limn_particles_desc *desc = &spray_descs[kind];
    const float farthest = SDL_min(1 / desc->drag, emitter.life.max) * (emitter.speed.max + length(emitter.velocity));
    const copies all = copies_of(wrapped((vec2){emitter.x, emitter.y}), farthest + emitter.radius + desc->end_radius);
    for (const vec2 *at = all.at; at < all.at + all.count; at++) {
        emitter.x = at->x;
        emitter.y = at->y;
        limn_burst_particles(v->ctx, v->effects.sprays[kind], &emitter, count);
    }
}

static void burst(const view *v, spray kind, const body *from, limn_color color, float speed, float count) {
    const float life = kind == SPRAY_EMBERS ? 2.0f : 0.9f;
    spray_particles(v, kind,
                    (limn_emitter){.x = from->position.x,
                                   .y = from->position.y,
                                   .radius = from->radius * 0.5f,
                                   .speed = {speed * 0.15f, speed},
                                   .life = {life * 0.3f, life},
                                   .size = {0.6f, 1.3f},
                                   .tint = color},
                    (uint32_t)count);
}

static void add_mark(effects *fx, mark added) {
    added.born = fx->ticks;
    fx->marks[fx->mark_count++ % MAX_MARKS] = added;
}

static void add_ripple(effects *fx, vec2 position, float reach, limn_color color) {
    fx->ripples[fx->ripple_count++ % MAX_RIPPLES] = (mark){
        .position = position, .size = reach, .color = color, .born = fx->ticks, .life = 30 + (int32_t)(reach / 9)};
}

static void shake(effects *fx, float amount) {
    fx->shake = SDL_max(fx->shake, amount);
}

static void shatter(effects *fx, const body *b, limn_color color, int32_t pieces) {
    for (int32_t i = 0; i < pieces; i++) {
        const float angle = LIMN_TAU * ((float)i + limn_random_between(&fx->random, 0, 0.8f)) / (float)pieces;
        const float distance = limn_random_between(&fx->random, 30, 70 + b->radius * 1.5f);
        add_mark(fx, (mark){.kind = MARK_SHARD,
                            .position = plus(b->position, polar(angle, b->radius * 0.8f)),
                            .motion = plus(polar(angle, distance), limited(times(b->velocity, 0.4f), 80)),
                            .size = clamp(b->radius * limn_random_between(&fx->random, 0.15f, 0.35f), 4, 16),
                            .angle = angle + LIMN_PI / 2,
                            .value = (int32_t)limn_random_below(&fx->random, 13) - 6,
                            .color = color,
                            .life = 35 + (int32_t)limn_random_below(&fx->random, 35)});
    }
}

static void explode(view *v, const body *b, float force) {
    effects *fx = &v->effects;
    const bool stone = b->kind == KIND_ROCK && b->phase == ROCK_PLAIN; // a deep blue piles up without going white
    const limn_color color = stone ? LIMN_RGB(85, 110, 255) : body_color(b);
    const float size = (b->radius + 14) * force;
    burst(v, SPRAY_SMOKE, b, color, size * 4, size / 5);
    burst(v, SPRAY_EMBERS, b, color, SDL_min(size * 4, 500), size * 0.9f);
    burst(v, SPRAY_SPARKS, b, limn_fade(color, 0.85f), SDL_min(300 + size * 7, 1200), size * 1.3f);
    shatter(fx, b, color, 4 + (int32_t)(size / 10));
    add_mark(fx, (mark){.kind = MARK_FLASH, .position = b->position, .size = size * 1.3f, .color = color, .life = 12});
    add_mark(fx, (mark){.kind = MARK_RING,
                        .position = b->position,
                        .size = SDL_min(size * 2, 430),
                        .color = color,
                        .life = 18 + (int32_t)(size / 6)});
    add_ripple(fx, b->position, SDL_min(70 + size * 2.6f, 430), color);
    shake(fx, size / 22 - 1);
}

static void show_event(view *v, const event *e) {
    effects *fx = &v->effects;
    const body *b = &e->subject;
    const limn_color color = body_color(b);
    switch (e->kind) {
    case EVENT_HIT:
    case EVENT_BLOCKED:
        burst(v, SPRAY_SPARKS, b, e->kind == EVENT_HIT ? color : INK, 200 + b->radius * 14, b->radius);
        break;
    case EVENT_BUMPED:
        burst(v, SPRAY_EMBERS, b, INK, 90, 5);
        break;
    case EVENT_DESTROYED:
        explode(v, b, b->kind == KIND_BOSS ? 5 : b->kind == KIND_ROCK ? 0.85f : 1.35f);
        if (e->value > 0 && traits[b->kind].score >= 200) {
            add_mark(fx, (mark){.kind = MARK_POINTS,
                                .position = b->position,
                                .motion = {0, -40},
                                .value = e->value,
                                .color = color,
                                .life = SECOND});
        }
        break;
    case EVENT_SHIP_LOST:
        explode(v, b, 9);
        break;
    case EVENT_NOVA:
        burst(v, SPRAY_SPARKS, b, limn_fade(color, 0.7f), (float)b->variant * 3, (float)b->variant / 4);
        add_ripple(fx, b->position, SDL_min((float)b->variant * 1.5f, 430), color);
        shake(fx, (float)b->variant / 45);
        break;
    case EVENT_PICKED_UP:
        burst(v, SPRAY_EMBERS, b, color, 200, 30);
        add_mark(fx, (mark){.kind = MARK_PICKUP,
                            .position = b->position,
                            .motion = {0, -60},
                            .value = b->variant,
                            .color = color,
                            .life = 80});
        add_ripple(fx, b->position, 160, color);
        break;
    case EVENT_ARRIVED:
    case EVENT_CHARGED:
    case EVENT_SHIELD_LOST:
        add_mark(
            fx,
            (mark){
                .kind = MARK_RING, .position = b->position, .size = b->radius * 1.5f + 30, .color = color, .life = 22});
        break;
    default:
        break;
    }
}

static void leave_trail(effects *fx, const body *b, float width, int32_t life) {
    add_mark(fx, (mark){.kind = MARK_TRAIL,
                        .position = b->last_position,
                        .motion = way(b->last_position, b->position),
                        .size = width,
                        .color = body_color(b),
                        .life = life});
}

static void trail_ship(view *v, const body *ship, const player *pilot) {
    leave_trail(&v->effects, ship, 5, 40);
    const vec2 nozzle = minus(ship->last_position, polar(ship->angle, 18));
    spray_particles(v, SPRAY_EMBERS,
                    (limn_emitter){.x = nozzle.x,
                                   .y = nozzle.y,
                                   .radius = 4,
                                   .direction = ship->angle + LIMN_PI,
                                   .spread = 0.6f,
                                   .speed = {60, 260},
                                   .life = {0.2f, 0.7f},
                                   .tint = body_color(ship)},
                    (uint32_t)(pilot->thrust * 3.5f));
}

void add_effects(view *v, const world *w) {
    effects *fx = &v->effects;
    for (uint32_t i = 0; i < w->event_count; i++) {
        show_event(v, &w->events[i]);
    }
    for (const body *b = w->bodies; b < w->bodies + w->body_count; b++) {
        if (traits[b->kind].side == SIDE_SHIP) {
            trail_ship(v, b, &w->now.players[b->owner]);
        } else if (b->kind == KIND_BALL || (b->kind == KIND_LANCER && b->phase == LANCER_DASHING)) {
            leave_trail(fx, b, b->radius * 1.2f, 16);
        } else if (b->kind == KIND_SEEKER && !b->arriving) {
            leave_trail(fx, b, 5, 20);
        }
    }
    const size_t sector = (size_t)SDL_max(w->now.wave - 1, 0) / BOSS_EVERY % SDL_arraysize(skies);
    fx->last_sky = fx->sky;
    fx->sky = limn_lerp_color(
        fx->sky, w->now.wave && w->now.wave % BOSS_EVERY == 0 ? LIMN_RGB(140, 45, 85) : skies[sector], 0.04f);
}

void draw_sprays(const view *v, float alpha) {
    limn_set_blend_mode(v->ctx, LIMN_MODE_ADD);
    for (size_t i = 0; i < SPRAY_COUNT; i++) {
        limn_draw_particles(v->ctx, v->effects.sprays[i], alpha);
    }
    limn_set_blend_mode(v->ctx, LIMN_MODE_OVER);
}

float mark_progress(const effects *fx, const mark *m, float alpha) {
    return m->life ? ((float)(fx->ticks - m->born) + alpha) / (float)m->life : 1;
}

// `t` goes from 0 to 1 through its life.
static void draw_mark(limn_context *ctx, const mark *m, vec2 at, float t) {
    static const char *const names[PICKUP_COUNT] = {"POWER UP", "SHIELD", "OVERDRIVE", "NOVA", "EXTRA LIFE"};
    const float left = 1 - t, eased = 1 - left * left * left;
    const limn_text_style label = {.size = 20,
                                   .color = limn_fade(m->color, SDL_min(left * 3, 1)),
                                   .align = LIMN_ALIGN_CENTER,
                                   .letter_spacing = 1.5f};
    const vec2 moved = plus(at, times(m->motion, eased));
    switch (m->kind) {
    case MARK_RING:
        limn_draw_shape(ctx, &(limn_shape){.x = at.x,
                                           .y = at.y,
                                           .radius = 1 + m->size * eased,
                                           .stroke = 0.5f + 3 * left,
                                           .color = limn_fade(m->color, left)});
        break;
    case MARK_FLASH:
        limn_draw_shape(
            ctx, &(limn_shape){.x = at.x,
                               .y = at.y,
                               .radius = m->size * 0.2f * left,
                               .glow = m->size * 0.8f,
                               .color = limn_fade(limn_lerp_color(m->color, LIMN_WHITE, left * 0.4f), 0.6f * left)});
        break;
    case MARK_SHARD: {
        const vec2 half = polar(m->angle + (float)m->value * eased, m->size * (1 - t / 2));
        limn_draw_line(ctx, moved.x - half.x, moved.y - half.y, moved.x + half.x, moved.y + half.y, 2,
                       limn_fade(m->color, left));
        break;
    }
    case MARK_TRAIL: { // the newest piece grows with the body that leaves it
        const vec2 ends[] = {at, plus(at, times(m->motion, SDL_min(t * (float)m->life, 1)))};
        limn_draw_polyline(ctx, ends, 2,
                           &(limn_line_style){.width = 0.3f + m->size * left,
                                              .color = limn_fade(m->color, 0.45f * left),
                                              .cap = LIMN_CAP_BUTT});
        break;
    }
    case MARK_POINTS:
        limn_draw_textf(ctx, moved.x, moved.y, &label, "%d", (int)m->value);
        break;
    case MARK_PICKUP:
        limn_draw_text(ctx, names[m->value], moved.x, moved.y, &label);
        break;
    }
}

void draw_marks(const view *v, float alpha) {
    const effects *fx = &v->effects;
    limn_set_blend_mode(v->ctx, LIMN_MODE_ADD);
    for (const mark *m = fx->marks; m < fx->marks + MAX_MARKS; m++) {
        const float t = mark_progress(fx, m, alpha);
        const float text_reach = m->kind >= MARK_POINTS ? 70 : 0;
        const copies all =
            t < 1 ? copies_of(wrapped(m->position), m->size + length(m->motion) + text_reach) : (copies){0};
        for (const vec2 *at = all.at; at < all.at + all.count; at++) {
            draw_mark(v->ctx, m, *at, t);
        }
    }
    limn_set_blend_mode(v->ctx, LIMN_MODE_OVER);
}
