#include "support/test.h"

#include "sim/game.h"
#include "sim/rules.h"

enum { BODIES = 300 };

static game g;
static body bodies[BODIES];
static uint8_t reports[BODIES][BODIES];

static void count_report(void *user, body *a, body *b, vec2 between) {
    (void)user;
    reports[SDL_min(a, b) - bodies][SDL_max(a, b) - bodies]++;
    assert_float_equal(length(minus(between, way(a->position, b->position))), 0, 0);
}

static void the_grid_finds_each_overlap_once(void **state) {
    (void)state;
    limn_random random = {1};
    grid_entry entries[BODIES];
    uint32_t starts[BODIES + 2];
    for (int round = 0; round < 60; round++) {
        const uint32_t count = round < 10 ? (uint32_t)round : limn_random_below(&random, BODIES + 1);
        const float spread = round % 2 ? 2000 : 150; // all over, or crowded about the corner
        for (uint32_t i = 0; i < count; i++) {
            const float x = limn_random_between(&random, -spread, spread);
            bodies[i].position = wrapped((vec2){x, limn_random_between(&random, -spread, spread)});
            bodies[i].radius = i % 3 ? 20 : limn_random_between(&random, 1, i % 30 ? 70 : 440);
        }
        SDL_zeroa(reports);
        find_contacts(bodies, count, (grid){entries, starts}, count_report, NULL);
        for (uint32_t i = 0; i < count; i++) {
            for (uint32_t k = i; k < count; k++) {
                const float gap =
                    length(way(bodies[i].position, bodies[k].position)) - bodies[i].radius - bodies[k].radius;
                assert_true(fabsf(gap) < 0.001f || reports[i][k] == (gap < 0 && k != i));
            }
        }
    }
}

static void hold(int ticks, SDL_Scancode first, SDL_Scancode second) {
    for (int tick = 0; tick < ticks; tick++) {
        limn_input input = {0};
        input.keys[first] = input.keys[second] = tick ? LIMN_DOWN : LIMN_DOWN | LIMN_PRESSED;
        step_game(&g, &input);
    }
}

static void tap(SDL_Scancode key) {
    hold(1, key, key);
    hold(1, SDL_SCANCODE_UNKNOWN, SDL_SCANCODE_UNKNOWN);
}

// Two ships in an arena where no wave comes.
static void start_in_peace(void) {
    start_game(&g, 1, 1);
    tap(SDL_SCANCODE_RETURN);
    g.world.now.rest = INT32_MAX;
}

static body *ship(int32_t index) {
    return (body *)find_body(&g.world, g.world.now.players[index].ship);
}

static int count_kind(body_kind kind) {
    int count = 0;
    for (uint32_t i = 0; i < g.world.body_count; i++) {
        count += g.world.bodies[i].kind == kind;
    }
    return count;
}

static void the_dart_turns_and_the_flail_moves(void **state) {
    (void)state;
    start_in_peace();
    const body dart = *ship(DART), flail = *ship(FLAIL);
    hold(20, SDL_SCANCODE_D, SDL_SCANCODE_RIGHT);
    assert_true(ship(DART)->position.x == dart.position.x && turn_between(dart.angle, ship(DART)->angle) > 1);
    assert_true(ship(FLAIL)->position.x > flail.position.x + 60 && ship(FLAIL)->position.y == flail.position.y);
    hold(20, SDL_SCANCODE_W, SDL_SCANCODE_W);
    assert_true(ship(DART)->velocity.x > 150 && length(ship(FLAIL)->velocity) < 1);
}

static void a_shot_splits_a_rock_across_an_edge(void **state) {
    (void)state;
    start_in_peace();
    ship(DART)->position = (vec2){300, 100};
    add_rock(&g.world, (vec2){300, ARENA_HEIGHT - 150}, (vec2){0, 0}, 60);
    while (g.world.now.score == 0 && g.world.now.ticks < 200) {
        hold(1, SDL_SCANCODE_SPACE, SDL_SCANCODE_SPACE);
    }
    assert_in_range(count_kind(KIND_ROCK), 2, 3);
    assert_int_equal(g.world.now.players[DART].kills, 1);
}

static void a_hurled_ball_finds_its_mark_and_returns(void **state) {
    (void)state;
    start_in_peace();
    add_rock(&g.world, plus(ship(FLAIL)->position, (vec2){280, 0}), (vec2){0, 0}, 20);
    hold(CHARGE_TICKS, SDL_SCANCODE_RETURN, SDL_SCANCODE_RETURN);
    assert_int_equal(count_kind(KIND_ROCK), 1);
    hold(SECOND, SDL_SCANCODE_UNKNOWN, SDL_SCANCODE_UNKNOWN);
    assert_int_equal(count_kind(KIND_ROCK), 0);
    assert_true(length(way(g.world.bodies[2].position, ship(FLAIL)->position)) < 70);
}

static void a_shield_takes_a_hit_and_lives_run_out(void **state) {
    (void)state;
    start_in_peace();
    add_body(&g.world, KIND_PICKUP, ship(DART)->position, (vec2){0, 0})->variant = PICKUP_SHIELD;
    g.world.bodies[g.world.body_count - 1].timer = PICKUP_TICKS;
    int hits[PLAYER_COUNT] = {0};
    while (g.menu.screen == SCREEN_PLAYING && g.world.now.ticks < 5000) {
        for (int32_t i = 0; i < PLAYER_COUNT; i++) {
            if (ship(i) && g.world.now.players[i].safe == 0 && count_kind(KIND_NOVA) == 0) {
                hurt_ship(&g.world, ship(i));
                hits[i]++;
            }
        }
        tap(SDL_SCANCODE_UNKNOWN);
    }
    assert_true(hits[DART] == 4 && hits[FLAIL] == 3 && g.menu.screen == SCREEN_OVER);
    tap(SDL_SCANCODE_RETURN);
    assert_int_equal(g.menu.screen, SCREEN_OVER);
    hold(OVER_LOCK_TICKS, SDL_SCANCODE_UNKNOWN, SDL_SCANCODE_UNKNOWN);
    tap(SDL_SCANCODE_RETURN);
    assert_int_equal(g.menu.screen, SCREEN_TITLE);
}

static void the_menus_choose_pause_and_close(void **state) {
    (void)state;
    start_game(&g, 1, 1);
    tap(SDL_SCANCODE_RIGHT);
    tap(SDL_SCANCODE_RETURN);
    assert_true(g.menu.screen == SCREEN_PLAYING && ship(FLAIL) && !ship(DART));
    step_game(&g, &(limn_input){.pads = {{.connected = true}}});
    step_game(&g, &(limn_input){0}); // the pad is pulled out
    const int32_t ticks = g.world.now.ticks;
    hold(30, SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN);
    assert_true(g.menu.screen == SCREEN_PAUSED && g.world.now.ticks == ticks && g.menu.pause_choice == PAUSE_GIVE_UP);
    tap(SDL_SCANCODE_RETURN);
    assert_int_equal(g.menu.screen, SCREEN_TITLE);
    tap(SDL_SCANCODE_ESCAPE);
    assert_int_equal(g.menu.screen, SCREEN_CLOSED);
}

// It also holds the difficulty: two bots neither lose early nor go on for ever.
static void in_a_whole_game_everything_appears_and_nothing_jumps(void **state) {
    (void)state;
    bool seen[KIND_COUNT] = {0};
    start_game(&g, 3, 1);
    for (int tick = 0; g.menu.screen != SCREEN_OVER; tick++) {
        assert_true(tick < 45 * 60 * SECOND);
        const limn_input input = bot_input(&g);
        step_game(&g, &input);
        assert_true(g.world.body_count < MAX_BODIES / 2);
        for (const body *b = g.world.bodies; b < g.world.bodies + g.world.body_count; b++) {
            seen[b->kind] = true;
            if (!(length(way(b->last_position, b->position)) < 30 && b->position.x >= 0 &&
                  b->position.x < ARENA_WIDTH && b->position.y >= 0 && b->position.y < ARENA_HEIGHT)) {
                fail_msg("a body of kind %d jumped, in tick %d", b->kind, tick);
            }
        }
    }
    assert_true(g.world.now.ticks > 10 * 60 * SECOND);
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        assert_true(seen[kind]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_finds_each_overlap_once),
        cmocka_unit_test(the_dart_turns_and_the_flail_moves),
        cmocka_unit_test(a_shot_splits_a_rock_across_an_edge),
        cmocka_unit_test(a_hurled_ball_finds_its_mark_and_returns),
        cmocka_unit_test(a_shield_takes_a_hit_and_lives_run_out),
        cmocka_unit_test(the_menus_choose_pause_and_close),
        cmocka_unit_test(in_a_whole_game_everything_appears_and_nothing_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
