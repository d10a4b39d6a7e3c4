// The words: the title, the score and the menus.
#include "view.h"

#define MIDDLE (ARENA_WIDTH / 2)
#define PANEL LIMN_RGBA(8, 10, 26, 215)
#define DIM LIMN_RGB(140, 152, 190)

static const char *const ship_names[PLAYER_COUNT] = {"DART", "FLAIL"};

static limn_text_style lettering(float size, limn_align align, limn_color color) {
    return (limn_text_style){
        .size = size, .color = color, .align = align, .valign = LIMN_VALIGN_MIDDLE, .letter_spacing = size * 0.14f};
}

static void centered(const view *v, const char *text, float x, float y, float size, limn_color color) {
    const limn_text_style style = lettering(size, LIMN_ALIGN_CENTER, color);
    limn_draw_text(v->ctx, text, x, y, &style);
}

// With commas between the thousands.
static void number(const view *v, const char *prefix, int32_t value, float x, float y, limn_text_style style) {
    const int millions = (int)value / 1000000, thousands = (int)value / 1000 % 1000, units = (int)value % 1000;
    if (millions) {
        limn_draw_textf(v->ctx, x, y, &style, "%s%d,%03d,%03d", prefix, millions, thousands, units);
    } else if (thousands) {
        limn_draw_textf(v->ctx, x, y, &style, "%s%d,%03d", prefix, thousands, units);
    } else {
        limn_draw_textf(v->ctx, x, y, &style, "%s%d", prefix, units);
    }
}

static void centered_number(const view *v, const char *prefix, int32_t value, float y, float size, limn_color color) {
    number(v, prefix, value, MIDDLE, y, lettering(size, LIMN_ALIGN_CENTER, color));
}

static void draw_icon(const view *v, pickup kind, vec2 at, float size, limn_color color) {
    limn_draw_model2d(v->ctx, &(limn_instance2d){.model = v->figures.icons[kind].fill,
                                                 .x = at.x,
                                                 .y = at.y,
                                                 .rotation = -LIMN_PI / 2,
                                                 .scale = size,
                                                 .color = color});
}

static void draw_bar(const view *v, float y, float width, float height, float filled, limn_color color) {
    limn_draw_rounded_rect(v->ctx, (limn_rect){MIDDLE - width / 2, y, width, height}, height / 2,
                           limn_fade(color, 0.2f));
    width *= clamp(filled, 0, 1);
    limn_draw_rounded_rect(v->ctx, (limn_rect){MIDDLE - width / 2, y, width, height}, height / 2, color);
}

// ## The title

// Each letter is one line through points of a grid, written as pairs of digits: across 0 to 4, down 0 to 6.
static void draw_logo(const view *v, float time) {
    static const char *const letters[] = {"06022042464404", "40100102133344453606", "00402026",
                                          "40000333030646", "060030414233032346",   "103041453616050110",
                                          "004020260646",   "00304145360600",       "40100102133344453606"};
    const size_t last = SDL_arraysize(letters) - 1;
    for (size_t i = 0; i <= last; i++) {
        vec2 points[16];
        size_t count = 0;
        for (const char *digit = letters[i]; digit[0] && digit[1]; digit += 2) {
            const vec2 cell = {(float)(digit[0] - '0'), (float)(digit[1] - '0')};
            points[count++] = (vec2){MIDDLE - 546 + (float)i * 126 + cell.x * 21 + (3 - cell.y) * 4, 128 + cell.y * 21};
        }
        const float along = (float)i / (float)last;
        const limn_color hue = along < 0.5f
                                   ? limn_lerp_color(player_color(DART), LIMN_RGB(255, 90, 225), along * 2)
                                   : limn_lerp_color(LIMN_RGB(255, 90, 225), player_color(FLAIL), along * 2 - 1);
        const float gleam = clamp(limn_sin(time * 1.4f - along * 3) * 6 - 5, 0, 1);
        limn_draw_polyline(
            v->ctx, points, count,
            &(limn_line_style){.width = 12, .color = limn_lerp_color(hue, LIMN_BLACK, 0.22f - 0.22f * gleam)});
        limn_draw_polyline(
            v->ctx, points, count,
            &(limn_line_style){.width = 3, .color = limn_lerp_color(hue, LIMN_WHITE, 0.65f + 0.35f * gleam)});
    }
}

static void draw_card(const view *v, int32_t mode, bool chosen, int32_t best, float time) {
    static const char *const names[MODE_COUNT] = {"DART", "TWO PLAYERS", "FLAIL"};
    const float x = MIDDLE + (float)(mode - MODE_BOTH) * 300, y = 440;
    const limn_color color = mode == MODE_BOTH ? INK : player_color(mode == MODE_DART ? DART : FLAIL);
    limn_shape box = {
        .kind = LIMN_SHAPE_BOX, .x = x, .y = y, .width = 270, .height = 200, .radius = 14, .color = PANEL};
    limn_draw_shape(v->ctx, &box);
    box.stroke = chosen ? 2.5f : 1.2f;
    box.glow = chosen ? 9 + 3 * limn_sin(time * 4) : 0;
    box.color = limn_fade(color, chosen ? 1 : 0.25f);
    limn_draw_shape(v->ctx, &box);
    for (int32_t ship = 0; ship < PLAYER_COUNT; ship++) {
        if (mode != (ship == DART ? MODE_FLAIL : MODE_DART)) {
            const float aside = mode == MODE_BOTH ? (float)ship * 90 - 45 : 0;
            const float bob = chosen ? 4 * limn_sin(time * 3 + (float)ship * 2) : 0;
            draw_figure(v->ctx, &v->figures.kinds[KIND_DART + ship], (vec2){x + aside, y - 30 + bob}, -LIMN_PI / 2, 22,
                        limn_fade(player_color(ship), chosen ? 1 : 0.55f));
        }
    }
    centered(v, names[mode], x, y + 42, 24, limn_fade(color, chosen ? 1 : 0.6f));
    number(v, "BEST ", best, x, y + 74, lettering(15, LIMN_ALIGN_CENTER, DIM));
}

static void draw_controls(const view *v, int32_t mode, float top) {
    static const char *const lines[PLAYER_COUNT][4][2] = {
        {{"A  D", "turn"}, {"W  S", "thrust, brake"}, {"SPACE", "fire"}, {"E", "nova"}},
        {{"ARROWS", "move"}, {"hold ENTER", "whirl the ball"}, {"release", "hurl it"}, {"RIGHT SHIFT", "nova"}},
    };
    for (int32_t ship = 0; ship < PLAYER_COUNT; ship++) {
        if (mode == (ship == DART ? MODE_FLAIL : MODE_DART)) {
            continue;
        }
        const float x = MIDDLE + (mode == MODE_BOTH ? (float)ship * 450 - 225 : 0);
        limn_draw_rounded_rect(v->ctx, (limn_rect){x - 210, top - 18, 420, 160}, 14, PANEL);
        for (int32_t i = 0; i < 4; i++) {
            const float y = top + 32 * (float)i;
            limn_draw_text(v->ctx, lines[ship][i][0], x - 10, y,
                           &(limn_text_style){.size = 21, .color = player_color(ship), .align = LIMN_ALIGN_RIGHT});
            limn_draw_text(v->ctx, lines[ship][i][1], x + 10, y, &(limn_text_style){.size = 21, .color = INK});
        }
    }
    centered(v, "PADS: STICK MOVES, A ATTACKS, B NOVA     P PAUSE     M MUTE     F11 FULL SCREEN", MIDDLE, 858, 15,
             DIM);
}

static void draw_prompt(const view *v, const char *text, float y, float time) {
    centered(v, text, MIDDLE, y, 24, limn_fade(INK, 0.7f + 0.3f * limn_sin(time * 4)));
}

static void draw_title(const view *v, const game *g, const high_scores *scores, float time) {
    centered(v, "L I M N", MIDDLE, 78, 22, DIM);
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        draw_card(v, mode, mode == g->menu.mode, scores->best[mode], time);
    }
    draw_controls(v, g->menu.mode, 590);
    draw_prompt(v, "PRESS ENTER", 780, time);
}

// ## Play

// The Dart's is on the left and reads rightwards; the Flail's mirrors it.
static void draw_panel(const view *v, const player *p, int32_t ship) {
    const float edge = ship == DART ? 36 : ARENA_WIDTH - 36, inwards = ship == DART ? 1 : -1;
    const limn_color color = player_color(ship);
    const limn_text_style name = lettering(19, ship == DART ? LIMN_ALIGN_LEFT : LIMN_ALIGN_RIGHT, color);
    limn_draw_textf(v->ctx, edge, 34, &name, "%s%s", ship_names[ship], p->lives ? "" : "  DOWN");
    for (int32_t i = 0; p->lives && i <= MAX_POWER; i++) {
        const float x = edge + inwards * (88 + (float)i * 22);
        limn_draw_line(v->ctx, x, 34, x + inwards * 13, 34, 5, limn_fade(color, i <= p->power ? 1 : 0.2f));
    }
    for (int32_t i = 0; i < p->lives; i++) {
        draw_figure(v->ctx, &v->figures.kinds[KIND_DART + ship], (vec2){edge + inwards * (11 + (float)i * 28), 69},
                    -LIMN_PI / 2, 7.5f, color);
    }
    for (int32_t i = 0; p->lives && i < p->novas; i++) {
        draw_icon(v, PICKUP_NOVA, (vec2){edge + inwards * (11 + (float)i * 28), 99}, 9, pickup_color(PICKUP_NOVA));
    }
}

// Rises and falls over `duration` seconds.
static float swell(float seconds, float duration) {
    return clamp(SDL_min(seconds, duration - seconds) * 3, 0, 1);
}

static void draw_banner(const view *v, const progress *now, float alpha) {
    static const char *const advice[] = {
        [1] = "QUICK KILLS MULTIPLY THE SCORE",
        [2] = "SEEKERS HUNT IN PACKS",
        [3] = "STEP OUT OF A LANCER'S LINE",
        [4] = "A CUT SERPENT BECOMES TWO",
        [6] = "SOWERS LEAVE MINES",
        [7] = "A WARDEN'S SHIELD STOPS SHOTS, BUT NOT THE BALL",
        [9] = "WELLS PULL EVERYTHING IN",
    };
    if (now->rest > 0 && now->wave_ticks > 0) {
        const float shown = swell(((float)(BREAK_TICKS - now->rest) + alpha) * TICK, 2.4f);
        centered(v, "CLEAR", MIDDLE, 300, 56, limn_fade(pickup_color(PICKUP_POWER), shown));
        centered_number(v, "+", WAVE_BONUS * now->wave, 356, 24, limn_fade(INK, shown));
    } else if (now->rest == 0 && now->wave_ticks < 4 * SECOND) {
        const float shown = swell(((float)now->wave_ticks + alpha) * TICK, 3.4f);
        const bool boss = now->wave % BOSS_EVERY == 0;
        centered_number(v, "WAVE ", now->wave, 300, 56, limn_fade(boss ? ALARM : INK, shown));
        const char *hint = now->wave < (int32_t)SDL_arraysize(advice) ? advice[now->wave] : NULL;
        centered(v, boss ? "THE HIVE WAKES" : hint, MIDDLE, 356, 20, limn_fade(INK, shown * 0.8f));
    }
}

static void draw_hud(const view *v, const world *w, int32_t best, float alpha) {
    const progress *now = &w->now;
    for (int32_t ship = 0; ship < PLAYER_COUNT; ship++) {
        if (now->players[ship].playing) {
            draw_panel(v, &now->players[ship], ship);
        }
    }
    centered_number(v, "", now->score, 38, 36, INK);
    if (score_multiplier(w) > 1) {
        const limn_color heat =
            limn_lerp_color(player_color(DART), LIMN_RGB(255, 90, 225), (float)(score_multiplier(w) - 2) / 6);
        centered_number(v, "\xc3\x97", score_multiplier(w), 88, 24, heat);
        draw_bar(v, 64, 140, 4, ((float)now->chain_timer - (now->rest ? 0 : alpha)) / CHAIN_TICKS, heat);
    }
    number(v, "WAVE ", SDL_max(now->wave, 1), 36, ARENA_HEIGHT - 30, lettering(16, LIMN_ALIGN_LEFT, DIM));
    number(v, "BEST ", best, ARENA_WIDTH - 36, ARENA_HEIGHT - 30, lettering(16, LIMN_ALIGN_RIGHT, DIM));
    const body *boss = find_body(w, now->boss);
    if (boss) {
        centered(v, "THE HIVE", MIDDLE, ARENA_HEIGHT - 54, 16, body_color(boss));
        draw_bar(v, ARENA_HEIGHT - 35, 640, 8, (float)boss->health / (float)now->boss_health, body_color(boss));
    }
}

static void draw_pause(const view *v, const menu *m) {
    static const char *const choices[PAUSE_COUNT] = {"RESUME", "GIVE UP"};

    for (int32_t i = 0; i < PAUSE_COUNT; i++) {
        const float y = 400 + 64 * (float)i;
        if (i == m->pause_choice) {
            limn_draw_shape(v->ctx, &(limn_shape){.kind = LIMN_SHAPE_BOX,
                                                  .x = MIDDLE,
                                                  .y = y,
                                                  .width = 260,
                                                  .height = 52,
                                                  .radius = 12,
                                                  .stroke = 2,
                                                  .glow = 8,
                                                  .color = player_color(DART)});
        }
        centered(v, choices[i], MIDDLE, y, 26, i == m->pause_choice ? INK : DIM);
    }
    draw_controls(v, m->mode, 590);
}

static void draw_result(const view *v, const game *g, const high_scores *scores, float time) {
    const progress *now = &g->world.now;
    const float shown = clamp(time - 0.7f, 0, 1);
    limn_draw_rounded_rect(v->ctx, (limn_rect){MIDDLE - 320, 320, 640, 390}, 14, limn_fade(PANEL, shown));
    centered_number(v, "", now->score, 390, 64, limn_fade(INK, shown));
    if (scores->beaten) {
        centered(v, "NEW HIGH SCORE", MIDDLE, 455, 24, limn_fade(pickup_color(PICKUP_POWER), shown));
    } else {
        centered_number(v, "BEST ", scores->best[g->menu.mode], 455, 20, limn_fade(DIM, shown));
    }
    centered_number(v, "REACHED WAVE ", now->wave, 530, 24, limn_fade(INK, shown));
    for (int32_t ship = 0; ship < PLAYER_COUNT; ship++) {
        const float x = MIDDLE + (g->menu.mode == MODE_BOTH ? (float)ship * 260 - 130 : 0);
        const limn_text_style style = lettering(20, LIMN_ALIGN_CENTER, limn_fade(player_color(ship), shown));
        if (now->players[ship].playing) {
            draw_figure(v->ctx, &v->figures.kinds[KIND_DART + ship], (vec2){x, 615}, -LIMN_PI / 2, 16, style.color);
            limn_draw_textf(v->ctx, x, 665, &style, "%d DESTROYED", (int)now->players[ship].kills);
        }
    }
    if (g->menu.ticks > OVER_LOCK_TICKS) {
        draw_prompt(v, "PRESS ENTER", 780, time);
    }
}

void draw_heading(const view *v, const game *g, float alpha) {
    const float time = ((float)g->menu.ticks + alpha) * TICK;
    if (g->menu.screen == SCREEN_TITLE) {
        draw_logo(v, time);
    } else if (g->menu.screen == SCREEN_PAUSED) {
        centered(v, "PAUSED", MIDDLE, 260, 84, player_color(DART));
    } else if (g->menu.screen == SCREEN_OVER) {
        centered(v, "GAME OVER", MIDDLE, 220, 104, limn_fade(ALARM, clamp(time - 0.5f, 0, 1)));
    }
}

void draw_screen(const view *v, const game *g, const high_scores *scores, float alpha) {
    const float time = ((float)g->menu.ticks + alpha) * TICK;
    const int32_t best = scores->best[g->menu.mode];
    switch (g->menu.screen) {
    case SCREEN_TITLE:
        draw_title(v, g, scores, time);
        break;
    case SCREEN_PLAYING:
        draw_hud(v, &g->world, best, alpha);
        draw_banner(v, &g->world.now, alpha);
        break;
    case SCREEN_PAUSED:
        draw_hud(v, &g->world, best, 1);
        draw_pause(v, &g->menu);
        break;
    case SCREEN_OVER:
        draw_result(v, g, scores, time);
        break;
    case SCREEN_CLOSED:
        break;
    }
}
