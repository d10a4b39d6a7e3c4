#include "view.h"

#define MAX_SHAKE 14.0f

bool create_view(view *v, limn_context *ctx) {
    v->ctx = ctx;
    return create_sky(v) && create_figures(ctx, &v->figures) && create_effects(v);
}

void step_view(view *v, const game *g) {
    if (g->menu.screen != SCREEN_PAUSED) {
        age_effects(v);
        add_effects(v, &g->world);
    }
}

// Towards the copy across the nearer edge, or zero if there is none to see.
static float shift_across(float place, float reach, float period) {
    return place < reach && place < period / 2 ? period : place > period - reach ? -period : 0;
}

copies copies_of(vec2 place, float reach) {
    const vec2 shift = {shift_across(place.x, reach + MAX_SHAKE, ARENA_WIDTH),
                        shift_across(place.y, reach + MAX_SHAKE, ARENA_HEIGHT)};
    copies all = {.at = {place}, .count = 1};
    if (shift.x != 0) {
        all.at[all.count++] = (vec2){place.x + shift.x, place.y};
    }
    if (shift.y != 0) {
        all.at[all.count++] = (vec2){place.x, place.y + shift.y};
    }
    if (all.count == 3) {
        all.at[all.count++] = plus(place, shift);
    }
    return all;
}

void begin_arena(limn_context *ctx, limn_load load) {
    limn_begin_pass(ctx, &(limn_pass_desc){.load = load, .clear = LIMN_BLACK});
    limn_set_resolution(ctx, &(limn_resolution){.width = ARENA_WIDTH, .height = ARENA_HEIGHT});
}

static void draw_world(const view *v, const world *w, float alpha) {
    const effects *fx = &v->effects;
    const float shake = clamp(limn_lerp(fx->last_shake, fx->shake, alpha), 0, MAX_SHAKE);
    const float ticks = (float)fx->ticks + alpha;
    draw_sky(v, alpha);

    limn_save(v->ctx);
    limn_translate(v->ctx, shake * limn_sin(ticks * 1.3f), shake * limn_sin(ticks * 1.7f));
    draw_lattice(v, w->bodies, w->body_count, alpha);
    draw_sprays(v, alpha);
    draw_rocks(v, w->bodies, w->body_count, alpha);
    draw_marks(v, alpha);
    draw_bodies(v, w, alpha);
    limn_restore(v->ctx);
}

void draw_game(view *v, const game *g, const high_scores *scores, float alpha) {
    static const float veils[] = {
        [SCREEN_TITLE] = 0.5f, [SCREEN_PAUSED] = 0.65f, [SCREEN_OVER] = 0.55f, [SCREEN_CLOSED] = 1};
    const screen shown = g->menu.screen;
    const float seconds = ((float)g->menu.ticks + alpha) * TICK;
    const float veil = veils[shown] * (shown == SCREEN_OVER ? clamp(seconds - 0.5f, 0, 1) : 1);

    begin_arena(v->ctx, LIMN_CLEAR);
    draw_world(v, &g->world, shown == SCREEN_PAUSED ? 1 : alpha);
    if (veil > 0) {
        limn_draw_rect(v->ctx, (limn_rect){0, 0, ARENA_WIDTH, ARENA_HEIGHT}, limn_fade(LIMN_RGB(2, 2, 10), veil));
    }
    draw_heading(v, g, alpha);
    limn_end_pass(v->ctx);

    add_bloom(v->ctx, &v->bloom);

    begin_arena(v->ctx, LIMN_KEEP);
    draw_screen(v, g, scores, alpha);
    limn_end_pass(v->ctx);
}
