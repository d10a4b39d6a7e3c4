#include "support/test.h"

#include "sim/rules.h"
#include "view/view.h"

enum { WIDTH = 400, HEIGHT = 225 };

static view v;
static game g;
static uint8_t middle[HEIGHT][WIDTH][4], corner[HEIGHT][WIDTH][4];

static int create(void **state) {
    (void)state;
    limn_context *ctx = limn_create_context(&(limn_context_desc){.width = WIDTH, .height = HEIGHT});
    return !ctx || !create_view(&v, ctx);
}

static int destroy(void **state) {
    (void)state;
    limn_destroy_context(v.ctx);
    SDL_Quit();
    return 0;
}

static void read_screen(void *pixels) {
    assert_ok(limn_read_texture(v.ctx, limn_target_texture(v.ctx, (limn_target){0}), NULL, pixels));
    assert_ok(limn_end_frame(v.ctx));
    assert_int_equal(limn_get_stats(v.ctx).mistakes, 0);
}

// Half way through a tick in which it passes over `place`.
static void draw_passing(body_kind kind, vec2 place, void *pixels) {
    start_world(&g.world, 1, true, true, 1);
    body *b = add_body(&g.world, kind, plus(place, (vec2){20, 12}), (vec2){300, 200});
    b->last_position = wrapped(minus(place, (vec2){4, 4}));
    b->owner = traits[kind].side <= SIDE_WEAPON ? DART : NOBODY;
    b->timer = b->age = 20;
    b->phase = kind == KIND_LANCER ? LANCER_AIMING : 0;
    begin_arena(v.ctx, LIMN_CLEAR);
    draw_rocks(&v, b, 1, 0.5f);
    draw_bodies(&v, &g.world, 0.5f);
    limn_end_pass(v.ctx);
    read_screen(pixels);
}

static void every_body_looks_the_same_across_a_corner(void **state) {
    (void)state;
    enum { ACROSS = 200, DOWN = 112 }; // pixels
    for (body_kind kind = 0; kind < KIND_COUNT; kind++) {
        draw_passing(kind, (vec2){ACROSS * 4, DOWN * 4}, middle);
        draw_passing(kind, (vec2){0, 0}, corner);
        int lit = 0, worst = 0;
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                const uint8_t *here = corner[y][x], *there = middle[(y + DOWN) % HEIGHT][(x + ACROSS) % WIDTH];
                const int difference = SDL_abs(here[0] + here[1] + here[2] - there[0] - there[1] - there[2]);
                lit += here[0] + here[1] + here[2] > 30;
                worst = SDL_max(worst, difference);
            }
        }
        if (lit < 4 || worst > 12) {
            fail_msg("kind %d lights %d pixels, which differ by up to %d", kind, lit, worst);
        }
    }
}

static void every_body_can_be_drawn_as_it_warps_in(void **state) {
    (void)state;
    begin_arena(v.ctx, LIMN_CLEAR);
    for (int32_t left = ARRIVAL_TICKS; left >= 0; left -= 2) {
        start_world(&g.world, 1, true, true, 1);
        for (body_kind kind = KIND_SAUCER; kind <= KIND_PLATE; kind++) {
            body *b = add_body(&g.world, kind, (vec2){100.0f * (float)kind, 400}, (vec2){0, 0});
            b->arriving = left;
            b->age = 1;
        }
        draw_bodies(&v, &g.world, 0);
    }
    limn_end_pass(v.ctx);
    read_screen(middle); // fails on a mistake
}

static void every_screen_draws_and_a_pause_holds_still(void **state) {
    (void)state;
    const high_scores scores = {.best = {1, 2, 3}};
    start_game(&g, 1, 5);
    for (int tick = 0; tick < 400; tick++) {
        const limn_input input = bot_input(&g);
        step_game(&g, &input);
        step_view(&v, &g);
    }
    for (screen shown = SCREEN_TITLE; shown < SCREEN_CLOSED; shown++) {
        g.menu.screen = shown;
        draw_game(&v, &g, &scores, 0.25f);
        read_screen(middle);
        draw_game(&v, &g, &scores, 0.75f);
        read_screen(corner);
        assert_int_equal(SDL_memcmp(middle, corner, sizeof middle) == 0, shown == SCREEN_PAUSED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_body_looks_the_same_across_a_corner),
        cmocka_unit_test(every_body_can_be_drawn_as_it_warps_in),
        cmocka_unit_test(every_screen_draws_and_a_pause_holds_still),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
