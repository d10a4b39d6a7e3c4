// The harness must fail a wrong result, or the workloads' passing would mean nothing.
#include "harness/harness.h"
#include "support/test.h"

static int open_run(void **state) {
    static const bench_options options = {.frames = 1, .scale = 1};
    static bench b;
    b = (bench){.options = &options, .name = "test", .figures = cJSON_CreateObject()};
    *state = &b;
    return 0;
}

static int close_run(void **state) {
    bench *b = *state;
    bench_release(b);
    cJSON_Delete(b->figures);
    return 0;
}

static bool compare(bench *b, const limn_color limn[4], const limn_color baseline[4], bench_tolerance tolerance) {
    return bench_compare(b, (const uint8_t *)limn, (const uint8_t *)baseline, 2, 2, tolerance);
}

static void tolerances_are_held_over_covered_pixels(void **state) {
    const limn_color grey = LIMN_RGB(100, 100, 100), bluer = LIMN_RGB(100, 100, 104);
    const limn_color baseline[4] = {grey, grey, LIMN_BLACK, LIMN_BLACK};
    const limn_color tinted[4] = {grey, bluer, LIMN_BLACK, LIMN_BLACK};
    const limn_color moved[4] = {LIMN_BLACK, LIMN_BLACK, grey, grey};
    const limn_color blank[4] = {LIMN_BLACK, LIMN_BLACK, LIMN_BLACK, LIMN_BLACK};
    assert_ok(compare(*state, baseline, baseline, (bench_tolerance){0}));
    assert_ok(compare(*state, tinted, baseline, (bench_tolerance){.levels = 4}));
    assert_ok(compare(*state, tinted, baseline, (bench_tolerance){.share = 0.5}));
    assert_false(compare(*state, tinted, baseline, (bench_tolerance){.levels = 3, .share = 0.49}));
    assert_error("50.000%");
    assert_false(compare(*state, moved, baseline, (bench_tolerance){.share = 0.99}));
    assert_ok(compare(*state, moved, baseline, (bench_tolerance){.cell = 2}));
    assert_false(compare(*state, blank, blank, (bench_tolerance){.levels = 255, .share = 1}));
    assert_error("drew nothing");
}

typedef struct fill {
    limn_color color;
    uint32_t next_frame;
} fill;

static void fill_with_limn(limn_context *ctx, void *user, uint32_t frame) {
    fill *f = user;
    assert_int_equal(frame, f->next_frame++);
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = f->color});
    limn_end_pass(ctx);
}

static void fill_renderer_with_red(SDL_Renderer *renderer, void *user, uint32_t frame) {
    (void)user, (void)frame;
    SDL_SetRenderDrawColor(renderer, 255, 0, 0, 255);
    SDL_RenderClear(renderer);
}

static void end_a_pass_too_many(limn_context *ctx, void *user, uint32_t frame) {
    (void)user, (void)frame;
    limn_end_pass(ctx);
}

static void a_wrong_picture_or_a_mistake_fails(void **state) {
    fill f = {LIMN_RGB(255, 0, 0)};
    bench_drawing drawing = {.user = &f, .limn = fill_with_limn, .renderer = fill_renderer_with_red};
    drawing.own_passes = true;
    assert_ok(bench_draw(*state, &drawing));
    assert_int_equal(f.next_frame, 2 + 3 * 1 + 1);

    f = (fill){LIMN_RGB(0, 0, 255)};
    assert_false(bench_draw(*state, &drawing));
    assert_error("wrong result");

    assert_false(bench_draw(*state, &(bench_drawing){.limn = end_a_pass_too_many}));
    assert_error("limn_end_pass");
}

static void temporary_files_go_with_the_run(void **state) {
    const char *path = bench_path(*state, "input");
    assert_ok(path && SDL_SaveFile(path, "x", 1));
    char *folder = SDL_strdup(((bench *)*state)->temporary_folder);
    close_run(state);
    open_run(state);
    assert_false(SDL_GetPathInfo(folder, NULL));
    SDL_free(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(tolerances_are_held_over_covered_pixels, open_run, close_run),
        cmocka_unit_test_setup_teardown(a_wrong_picture_or_a_mistake_fails, open_run, close_run),
        cmocka_unit_test_setup_teardown(temporary_files_go_with_the_run, open_run, close_run),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failures;
}
