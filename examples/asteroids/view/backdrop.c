// What lies behind the play: a nebula, stars, and a lattice that explosions ripple and wells drag inwards.
#include "view.h"

#define PLANET_RADIUS 470.0f

enum { STAR_COUNT = 320 };
enum { SPACING = 25, COLUMNS = (int)ARENA_WIDTH / SPACING, ROWS = (int)ARENA_HEIGHT / SPACING };

static const vec2 planet_center = {1400, 1000};
static const limn_rect planet_box = {860, 460, 740, 440}; // what shows of it, and of its air

static float speckle(int32_t x, int32_t y) {
    limn_random random = {(uint64_t)(uint32_t)x << 32 | (uint32_t)y};
    return (float)(limn_random_bits(&random) >> 40) * 0x1p-24f;
}

// Value noise, each octave twice as fine as the last.
static float clouds(vec2 at, int32_t octaves) {
    float sum = 0, weight = 0.5f;
    for (int32_t i = 0; i < octaves; i++) {
        const int32_t x = (int32_t)at.x, y = (int32_t)at.y;
        const vec2 part = {at.x - (float)x, at.y - (float)y};
        const vec2 smooth = {part.x * part.x * (3 - 2 * part.x), part.y * part.y * (3 - 2 * part.y)};
        const float top = limn_lerp(speckle(x, y), speckle(x + 1, y), smooth.x);
        const float bottom = limn_lerp(speckle(x, y + 1), speckle(x + 1, y + 1), smooth.x);
        sum += weight * limn_lerp(top, bottom, smooth.y);
        weight *= 0.58f;
        at = (vec2){at.x * 2.03f + 7.3f, at.y * 2.03f + 3.1f};
    }
    return sum;
}

// A ragged band across the sky, with lanes of dust before it.
static limn_color nebula_color(vec2 place) {
    const vec2 at = plus(times(place, 4), (vec2){21, 14});
    const vec2 swirl = {clouds(at, 3), clouds(plus(at, (vec2){9, 5}), 3)};
    const float off_band = place.y - 0.28f + (place.x - 0.5f) * 0.36f + (swirl.y - 0.46f) * 0.35f;
    const float gas = clouds(plus(times(at, 1.6f), times(swirl, 1.1f)), 6) / (1 + 26 * off_band * off_band);
    const float dust = clamp(clouds(plus(times(at, 2.3f), times(swirl, 1.5f)), 5) * 3.4f - 0.9f, 0.15f, 1);
    const float glare = gas * gas * gas * 3.2f * dust, light = glare / (1 + glare);
    const limn_color hue = limn_lerp_color(LIMN_RGB(60, 190, 255), LIMN_RGB(255, 110, 200), swirl.x * 4 - 1.35f);
    return limn_lerp_color(LIMN_RGB(16, 16, 26), limn_lerp_color(hue, LIMN_RGB(255, 240, 200), light), light * 0.8f);
}

// A gas giant lit from behind, so that it is nearly all night and nothing is lost against it. Premultiplied.
static limn_color planet_color(vec2 place) {
    const vec2 out =
        times(minus(plus(times(place, planet_box.width), (vec2){planet_box.x, planet_box.y}), planet_center),
              1 / PLANET_RADIUS);
    const float from_rim = (length(out) - 1) * PLANET_RADIUS;
    const float sunward = clamp(dot(out, (vec2){-0.72f, -0.62f}), 0, 1);
    const float haze = clamp(1 - fabsf(from_rim) / (from_rim > 0 ? 60.0f : 26.0f), 0, 1);
    const float cover = clamp(0.5f - from_rim, 0, 1);
    float light = haze * haze * haze * haze * sunward * sunward * 0.85f;
    if (cover > 0) {
        const float facing = sqrtf(clamp(1 - dot(out, out), 0, 1));
        const float latitude = out.y * 0.9f + out.x * 0.35f - facing * 0.3f;
        const float storms = clouds((vec2){out.x * 7 + 20, latitude * 16 + 40}, 4);
        const float bands = clouds((vec2){out.x * 0.8f + 5, latitude * 15 + storms * 1.1f + 40}, 3);
        const float day = clamp(sunward * 0.95f - facing * 0.62f, 0, 1);
        light += cover * (0.05f + day * sqrtf(day) * 1.1f) * bands * 1.4f;
    }
    light = clamp(light, 0, 1);
    return LIMN_RGBA(255 * light * (0.75f + 0.25f * light), 255 * light * (0.65f + 0.35f * light), 255 * light,
                     255 * cover);
}

// `color_at` gets a place in widths of the texture.
static limn_texture paint(limn_context *ctx, uint32_t width, uint32_t height, limn_color (*color_at)(vec2)) {
    const limn_texture texture =
        limn_create_texture(ctx, &(limn_texture_desc){.width = width, .height = height, .label = "sky"});
    limn_color *pixels = texture.id ? limn_map_texture(ctx, texture, NULL) : NULL;
    for (uint32_t y = 0; pixels && y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            *pixels++ = SDL_Swap32LE(color_at(times((vec2){(float)x, (float)y}, 1 / (float)width)));
        }
    }
    return pixels ? texture : (limn_texture){0};
}

bool create_sky(view *v) {
    v->nebula = paint(v->ctx, 640, 360, nebula_color);
    v->planet = paint(v->ctx, (uint32_t)planet_box.width, (uint32_t)planet_box.height, planet_color);
    return v->nebula.id && v->planet.id;
}

void draw_sky(const view *v, float alpha) {
    const effects *fx = &v->effects;
    const limn_color tint = limn_lerp_color(fx->last_sky, fx->sky, alpha);
    const float seconds = ((float)fx->ticks + alpha) * TICK;
    limn_draw_sprite(v->ctx,
                     &(limn_sprite){.texture = v->nebula, .width = ARENA_WIDTH, .height = ARENA_HEIGHT, .tint = tint});
    for (int32_t i = 0; i < STAR_COUNT; i++) {
        const float nearness = speckle(i, 1) * speckle(i, 2);
        const float twinkle = 0.75f + 0.25f * limn_sin(seconds * (1 + 3 * speckle(i, 3)) + (float)i);
        const vec2 start = {speckle(i, 4) * ARENA_WIDTH, speckle(i, 5) * ARENA_HEIGHT};
        const copies all = copies_of(wrapped(plus(start, times((vec2){-9, 3}, seconds * (0.2f + nearness)))), 2);
        for (const vec2 *at = all.at; at < all.at + all.count; at++) {
            limn_draw_circle(v->ctx, at->x, at->y, 0.6f + nearness * 1.1f,
                             limn_fade(INK, (0.25f + 0.55f * nearness) * twinkle));
        }
    }
    limn_draw_sprite(v->ctx, &(limn_sprite){.texture = v->planet,
                                            .x = planet_box.x,
                                            .y = planet_box.y,
                                            .tint = limn_lerp_color(tint, LIMN_WHITE, 0.22f)});
}

typedef struct node {
    vec2 shift;
    float red, green, blue;
} node;

typedef node lattice[ROWS][COLUMNS];

// A ring of `radius`, `width` to either side, that pushes nodes outwards and lights them.
typedef struct disturbance {
    vec2 center;
    float radius, width, push, light;
    limn_color color;
} disturbance;

static void disturb(lattice nodes, disturbance d) {
    const int32_t reach = SDL_min((int32_t)((d.radius + d.width) / SPACING) + 2, ROWS / 2);
    const int32_t column = (int32_t)(d.center.x / SPACING), row = (int32_t)(d.center.y / SPACING);
    for (int32_t y = row - reach; y < row + reach; y++) {
        for (int32_t x = column - reach; x < column + reach; x++) {
            const vec2 out = {(float)(x * SPACING) - d.center.x, (float)(y * SPACING) - d.center.y};
            const float distance = length(out), off = (distance - d.radius) / d.width;
            if (fabsf(off) < 1) {
                const float strength = (1 - off * off) * (1 - off * off);
                node *n = &nodes[(y + ROWS) % ROWS][(x + COLUMNS) % COLUMNS];
                n->shift = plus(n->shift, times(out, d.push * strength / (distance + fabsf(d.push))));
                n->red += (float)(d.color & 255) * d.light * strength;
                n->green += (float)(d.color >> 8 & 255) * d.light * strength;
                n->blue += (float)(d.color >> 16 & 255) * d.light * strength;
            }
        }
    }
}

static void draw_strand(limn_context *ctx, lattice nodes, int32_t x, int32_t y, int32_t across, int32_t down) {
    const node *from = &nodes[(y + ROWS) % ROWS][(x + COLUMNS) % COLUMNS];
    const node *to = &nodes[(y + down + ROWS) % ROWS][(x + across + COLUMNS) % COLUMNS];
    const vec2 ends[] = {plus(from->shift, (vec2){(float)(x * SPACING), (float)(y * SPACING)}),
                         plus(to->shift, (vec2){(float)((x + across) * SPACING), (float)((y + down) * SPACING)})};
    const limn_color color =
        LIMN_RGB(SDL_min(9 + (from->red + to->red) / 2, 170), SDL_min(12 + (from->green + to->green) / 2, 170),
                 SDL_min(26 + (from->blue + to->blue) / 2, 190));
    limn_draw_polyline(ctx, ends, 2, &(limn_line_style){.width = 1.3f, .color = color, .cap = LIMN_CAP_BUTT});
}

void draw_lattice(const view *v, const body *bodies, uint32_t count, float alpha) {
    lattice nodes = {0};
    for (const mark *m = v->effects.ripples; m < v->effects.ripples + MAX_RIPPLES; m++) {
        const float left = 1 - mark_progress(&v->effects, m, alpha);
        if (left > 0) {
            disturb(nodes, (disturbance){m->position, m->size * (1 - left * left) * 0.85f, 60, m->size * 0.09f * left,
                                         left * left * 0.6f, m->color});
        }
    }
    for (const body *b = bodies; b < bodies + count; b++) {
        const float grown = clamp((float)b->age / SECOND, 0, 1);
        if (b->kind == KIND_WELL || b->kind == KIND_BOSS) {
            disturb(nodes,
                    (disturbance){position_between(b, alpha), 0, 380, (b->kind == KIND_WELL ? -130.0f : -50.0f) * grown,
                                  0.3f * grown, body_color(b)});
        } else if (traits[b->kind].side == SIDE_SHIP) {
            disturb(nodes, (disturbance){position_between(b, alpha), 0, 170, 12 * grown, 0.2f * grown, body_color(b)});
        }
    }
    // A margin beyond each edge is drawn too, since it may be pushed into sight.
    limn_set_blend_mode(v->ctx, LIMN_MODE_ADD);
    for (int32_t y = -4; y <= ROWS + 4; y++) {
        for (int32_t x = -4; x <= COLUMNS + 4; x++) {
            if (y % 2 == 0) {
                draw_strand(v->ctx, nodes, x, y, 1, 0);
            }
            if (x % 2 == 0) {
                draw_strand(v->ctx, nodes, x, y, 0, 1);
            }
        }
    }
    limn_set_blend_mode(v->ctx, LIMN_MODE_OVER);
}
