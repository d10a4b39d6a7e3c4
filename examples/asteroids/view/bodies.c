// Draws each body between its last two states, on every side of an edge that it crosses.
#include "view.h"

// A body as it is in this frame.
typedef struct pose {
    const view *v;
    const world *w;
    const body *b;
    vec2 at;
    float angle, radius;
    float age; // in ticks
    float alpha;
    limn_color color;
} pose;

vec2 position_between(const body *b, float alpha) {
    return (vec2){limn_lerp_wrapped(b->last_position.x, b->position.x, alpha, ARENA_WIDTH),
                  limn_lerp_wrapped(b->last_position.y, b->position.y, alpha, ARENA_HEIGHT)};
}

// From 0 to 1 as it warps in.
static float presence(const body *b, float alpha) {
    return b->arriving ? clamp(1 - ((float)b->arriving + 1 - alpha) / ARRIVAL_TICKS, 0.01f, 1) : 1;
}

static limn_color shown_color(const body *b, float alpha) {
    const limn_color color = b->flash
                                 ? limn_lerp_color(body_color(b), LIMN_WHITE,
                                                   ((float)b->flash - alpha) / (b->kind == KIND_BOSS ? 20.0f : 8.0f))
                                 : body_color(b);
    return b->arriving ? limn_fade(color, 0.7f * presence(b, alpha)) : color;
}

static void draw_glow(limn_context *ctx, vec2 at, float radius, float glow, limn_color color) {
    limn_draw_shape(ctx, &(limn_shape){.x = at.x, .y = at.y, .radius = radius, .glow = glow, .color = color});
}

static void draw_hoop(limn_context *ctx, vec2 at, float radius, float width, limn_color color) {
    limn_draw_shape(ctx, &(limn_shape){.x = at.x, .y = at.y, .radius = radius, .stroke = width, .color = color});
}

static void draw_arc(const pose *p, float radius, float width, float from, float sweep, limn_color color) {
    limn_draw_shape(p->v->ctx, &(limn_shape){.kind = LIMN_SHAPE_ARC,
                                             .x = p->at.x,
                                             .y = p->at.y,
                                             .rotation = from,
                                             .sweep = sweep,
                                             .radius = radius + width / 2,
                                             .inner_radius = SDL_max(radius - width / 2, 0),
                                             .color = color});
}

static void draw_beam(limn_context *ctx, vec2 from, vec2 offset, float width, limn_color color) {
    limn_draw_line(ctx, from.x, from.y, from.x + offset.x, from.y + offset.y, width, color);
}

void draw_rocks(const view *v, const body *bodies, uint32_t count, float alpha) {
    for (const body *b = bodies; b < bodies + count; b++) {
        if (b->kind != KIND_ROCK) {
            continue;
        }
        const figure *shape = &v->figures.rocks[b->variant];
        const copies all = copies_of(position_between(b, alpha), b->radius * 1.2f + 2);
        for (const vec2 *at = all.at; at < all.at + all.count; at++) {
            const limn_instance2d edge = {.model = shape->edge,
                                          .x = at->x,
                                          .y = at->y,
                                          .rotation = limn_lerp_angle(b->last_angle, b->angle, alpha),
                                          .scale = b->radius * (0.5f + 0.5f * presence(b, alpha)),
                                          .color = shown_color(b, alpha),
                                          .line_width = clamp(b->radius * 0.12f, 1, 2.4f)};
            if (b->radius > 8) { // facets would not show on anything smaller
                limn_instance2d inside[] = {edge, edge};
                inside[0].model = shape->fill;
                inside[1].model = shape->detail;
                inside[1].line_width = b->phase == ROCK_VOLATILE ? 3 : 1;
                inside[1].color = b->phase == ROCK_VOLATILE ? LIMN_RGB(255, 230, 150) : limn_fade(edge.color, 0.35f);
                limn_draw_models2d(v->ctx, inside, 2);
            }
            limn_draw_model2d(v->ctx, &edge);
        }
    }
}

static void draw_hull(const pose *p) {
    draw_figure(p->v->ctx, &p->v->figures.kinds[p->b->kind], p->at, p->angle, p->radius, p->color);
}

static void draw_ship(const pose *p) {
    limn_context *ctx = p->v->ctx;
    const player *pilot = &p->w->now.players[p->b->owner];
    draw_glow(ctx, p->at, 6, 46, limn_fade(p->color, 0.22f));
    if (pilot->thrust > 0) {
        const float flame = pilot->thrust * (26 + 7 * limn_sin(p->age * 2.1f));
        const vec2 nozzle = minus(p->at, polar(p->angle, p->radius));
        draw_beam(ctx, nozzle, polar(p->angle, -flame), 8, limn_fade(p->color, 0.55f));
        draw_beam(ctx, nozzle, polar(p->angle, -flame * 0.6f), 4, LIMN_WHITE);
    }
    draw_hull(p);
    if (pilot->safe > 0) {
        const float left = clamp(((float)pilot->safe - p->alpha) / SECOND, 0, 1);
        for (int32_t i = 0; i < 3; i++) {
            draw_arc(p, 36, 2.5f, p->age * 0.12f + LIMN_TAU * (float)i / 3, 0.02f + 1.7f * left, INK);
        }
    }
    if (pilot->shielded) {
        const limn_color color = pickup_color(PICKUP_SHIELD);
        draw_glow(ctx, p->at, 30, 0, limn_fade(color, 0.12f));
        draw_hoop(ctx, p->at, 30, 1.8f, limn_fade(color, 0.75f + 0.2f * limn_sin(p->age * 0.15f)));
    }
    if (pilot->overdrive > 0) {
        draw_arc(p, 42, 2, -LIMN_PI / 2, LIMN_TAU * (float)pilot->overdrive / OVERDRIVE_TICKS,
                 pickup_color(PICKUP_OVERDRIVE));
    }
}

// A chain of beads, each wrapped by itself.
static void draw_tether(const pose *p) {
    const body *ship = find_body(p->w, p->b->link);
    const vec2 home = ship ? way(p->at, position_between(ship, p->alpha)) : (vec2){0, 0};
    for (int32_t i = 1; i < 12; i++) {
        const copies all = copies_of(wrapped(plus(p->at, times(home, (float)i / 12))), 3);
        for (const vec2 *at = all.at; at < all.at + all.count; at++) {
            limn_draw_circle(p->v->ctx, at->x, at->y, 1.8f, limn_fade(p->color, 0.8f));
        }
    }
}

static void draw_ball(const pose *p) {
    const bool charged = p->b->phase == BALL_HURLED_HARD || p->w->now.players[FLAIL].charge >= CHARGE_TICKS;
    draw_hull(p);
    draw_glow(p->v->ctx, p->at, p->radius * (charged ? 0.4f : 0.15f), charged ? 12 : 5, LIMN_RGB(255, 245, 210));
}

static void draw_shot(const pose *p) {
    const vec2 tail =
        resized(p->b->velocity, -clamp(p->age * 14, 0, 26) * clamp(((float)p->b->timer - p->alpha) / 5, 0, 1));
    draw_beam(p->v->ctx, p->at, tail, 5, p->color);
    draw_beam(p->v->ctx, p->at, times(tail, 0.6f), 2.4f, LIMN_WHITE);
}

// A dark rim keeps it clear against an explosion.
static void draw_bullet(const pose *p) {
    const float size = clamp(((float)p->b->timer + 3 - p->alpha) / 10, 0.1f, 1);
    draw_glow(p->v->ctx, p->at, 10 * size, 0, LIMN_RGBA(20, 0, 8, 170));
    draw_glow(p->v->ctx, p->at, 7 * size, 4, p->color);
    draw_glow(p->v->ctx, p->at, 3.6f * size, 0, LIMN_WHITE);
}

static void draw_nova(const pose *p) {
    const float left = clamp(((float)p->b->timer - p->alpha) / NOVA_TICKS, 0, 1);
    limn_draw_shape(p->v->ctx, &(limn_shape){.x = p->at.x,
                                             .y = p->at.y,
                                             .radius = p->radius,
                                             .color = limn_fade(p->color, 0),
                                             .gradient = {.kind = LIMN_RADIAL_GRADIENT,
                                                          .color = limn_fade(p->color, 0.3f * left)}});
    draw_hoop(p->v->ctx, p->at, p->radius, 1 + 8 * left,
              limn_fade(limn_lerp_color(p->color, LIMN_WHITE, left), SDL_min(left * 3, 1)));
}

static void draw_lancer_line(const pose *p) {
    const float aimed = 1 - ((float)p->b->timer - p->alpha) / LANCER_AIM_TICKS;
    const vec2 half = polar(p->angle, LANCER_REACH / 2);
    const copies all = copies_of(wrapped(plus(p->at, half)), LANCER_REACH / 2 + 20);
    for (const vec2 *middle = all.at; middle < all.at + all.count; middle++) {
        draw_beam(p->v->ctx, minus(*middle, half), times(half, 2), 2 * p->radius, limn_fade(p->color, 0.14f * aimed));
        draw_beam(p->v->ctx, minus(*middle, half), times(half, 2 * clamp(aimed, 0, 1)), 1.5f,
                  limn_fade(p->color, 0.8f));
    }
}

static void draw_mine(const pose *p) {
    const bool tripped = p->b->phase == MINE_TRIPPED;
    const float pulse = 0.5f + 0.5f * limn_sin(p->age * (tripped ? 0.9f : 0.1f));
    draw_hull(p);
    draw_glow(p->v->ctx, p->at, 2 + 2 * pulse, tripped ? 26 * pulse : 4, tripped ? ALARM : p->color);
}

static void draw_serpent(const pose *p) {
    pose head = *p;
    if (!p->b->link) {
        head.radius *= 1.3f;
        head.color = limn_lerp_color(p->color, p->color | LIMN_RGBA(255, 255, 0, 0), 0.8f);
    }
    draw_hull(&head);
}

static void draw_warden(const pose *p) {
    draw_hull(p);
    draw_arc(p, p->radius + 9, 5, p->angle - WARDEN_SHIELD_ARC, 2 * WARDEN_SHIELD_ARC,
             limn_lerp_color(p->color, LIMN_WHITE, 0.55f));
}

static void draw_well(const pose *p) {
    for (int32_t i = 0; i < 6; i++) {
        const float inward = limn_wrap_around(p->age * 0.012f + (float)i / 6, 1);
        draw_arc(p, p->radius + 80 * (1 - inward) * (1 - inward), 1 + 2 * inward,
                 p->angle + (float)i * 2.4f + inward * 5, 2.2f,
                 limn_fade(limn_lerp_color(p->color, LIMN_RGB(255, 150, 255), inward), inward));
    }
    draw_hull(p);
    draw_glow(p->v->ctx, p->at, p->radius * 0.85f, 0, LIMN_BLACK);
    draw_hoop(p->v->ctx, p->at, p->radius * 0.85f, 2.5f, limn_lerp_color(p->color, LIMN_WHITE, 0.7f));
}

static void draw_boss(const pose *p) {
    limn_context *ctx = p->v->ctx;
    const float pulse = 0.5f + 0.5f * limn_sin(p->age * (p->b->variant ? 0.3f : 0.1f));
    draw_glow(ctx, p->at, p->radius * 0.8f, 110, limn_fade(p->color, 0.16f + 0.08f * pulse));
    for (int32_t i = 0; i < 4; i++) {
        draw_arc(p, p->radius * 1.28f, 2, LIMN_TAU * (float)i / 4 - p->age * 0.02f, 1.1f, limn_fade(p->color, 0.7f));
    }
    draw_hull(p);
    const vec2 eye = plus(p->at, polar(limn_sin(p->age * 0.013f) * 5, p->radius * 0.12f));
    draw_glow(ctx, p->at, p->radius * 0.42f, 0, LIMN_RGB(16, 0, 8));
    draw_glow(ctx, eye, p->radius * (0.2f + 0.03f * pulse), 14,
              p->b->variant ? LIMN_RGB(255, 240, 150) : LIMN_RGB(255, 150, 170));
    limn_draw_shape(ctx, &(limn_shape){.kind = LIMN_SHAPE_ELLIPSE,
                                       .x = eye.x,
                                       .y = eye.y,
                                       .width = p->radius * 0.1f,
                                       .height = p->radius * 0.38f,
                                       .color = LIMN_BLACK});
}

static void draw_pickup(const pose *p) {
    const bool expiring = p->b->timer < 3 * SECOND;
    const limn_color color = limn_fade(p->color, expiring ? 0.6f + 0.4f * limn_sin(p->age * 0.5f) : 1);
    draw_glow(p->v->ctx, p->at, 19, 0, LIMN_RGBA(4, 8, 16, 220));
    draw_hoop(p->v->ctx, p->at, 19, 2, color);
    const float wave = limn_wrap_around(p->age / 50, 1);
    draw_hoop(p->v->ctx, p->at, 19 + 18 * wave, 1.5f, limn_fade(color, 0.6f * (1 - wave)));
    limn_draw_model2d(p->v->ctx, &(limn_instance2d){.model = p->v->figures.icons[p->b->variant].fill,
                                                    .x = p->at.x,
                                                    .y = p->at.y,
                                                    .rotation = -LIMN_PI / 2,
                                                    .scale = 11.5f,
                                                    .color = color});
}

typedef struct painter {
    void (*each_copy)(const pose *p); // draw_hull, if NULL
    float margin;                     // how far past its radius it draws
} painter;

static const painter painters[KIND_COUNT] = {
    [KIND_DART] = {draw_ship, 45},       [KIND_FLAIL] = {draw_ship, 45},    [KIND_SHOT] = {draw_shot, 25},
    [KIND_BALL] = {draw_ball, 20},       [KIND_NOVA] = {draw_nova, 5},      [KIND_MINE] = {draw_mine, 20},
    [KIND_SERPENT] = {draw_serpent, 15}, [KIND_WARDEN] = {draw_warden, 15}, [KIND_WELL] = {draw_well, 85},
    [KIND_BOSS] = {draw_boss, 100},      [KIND_BULLET] = {draw_bullet, 8},  [KIND_PICKUP] = {draw_pickup, 20},
};

static void draw_body(const view *v, const world *w, const body *b, float alpha) {
    const float here = presence(b, alpha);
    pose p = {.v = v,
              .w = w,
              .b = b,
              .at = position_between(b, alpha),
              .angle = limn_lerp_angle(b->last_angle, b->angle, alpha),
              .radius = limn_lerp(b->last_radius, b->radius, alpha) * here,
              .age = (float)b->age + (b->arriving ? 0 : alpha - 1),
              .alpha = alpha,
              .color = shown_color(b, alpha)};
    if (b->kind == KIND_BALL) {
        draw_tether(&p);
    } else if (b->kind == KIND_LANCER && b->phase == LANCER_AIMING) {
        draw_lancer_line(&p);
    }
    const painter *style = &painters[b->kind];
    const float portal = b->radius * (1 + 3 * (1 - here) * (1 - here));
    const copies all = copies_of(p.at, portal + (style->each_copy ? style->margin : b->radius * 1.2f));
    for (int32_t i = 0; i < all.count; i++) {
        p.at = all.at[i];
        if (b->arriving) {
            draw_hoop(v->ctx, p.at, portal, 2, limn_fade(body_color(b), clamp(here * 4, 0, 0.7f)));
        }
        (style->each_copy ? style->each_copy : draw_hull)(&p);
    }
}

// What matters most to a player goes on top.
void draw_bodies(const view *v, const world *w, float alpha) {
    static const side order[] = {SIDE_PICKUP, SIDE_ENEMY, SIDE_WEAPON, SIDE_SHIP, SIDE_BULLET};
    for (size_t i = 0; i < SDL_arraysize(order); i++) {
        for (const body *b = w->bodies; b < w->bodies + w->body_count; b++) {
            if (traits[b->kind].side == order[i]) {
                draw_body(v, w, b, alpha);
            }
        }
    }
}
