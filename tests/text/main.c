#include "fixture.h"

limn_context *ctx;

static char mistake[512];
static bool mistaken;
static limn_font second;

static void note_mistake(void *user, const limn_mistake *made) {
    (void)user;
    SDL_snprintf(mistake, sizeof mistake, "%s: %s", made->call, made->message);
    mistaken = true;
}

const char *take_mistake(void) {
    assert_true(mistaken);
    mistaken = false;
    return mistake;
}

limn_font second_font(void) {
    if (!SDL_GetPathInfo(SECOND_FONT, NULL)) {
        skip();
    }
    second = second.id ? second : limn_load_font(ctx, &(limn_font_desc){.path = SECOND_FONT});
    assert_ok(second.id);
    return second;
}

int finish_test(void **state) {
    (void)state;
    limn_destroy_font(ctx, second);
    second.id = 0;
    limn_set_atlas_limit(ctx, 4096);
    assert_string_equal(mistaken ? take_mistake() : "", "");
    return 0;
}

int main(void) {
    test_watch_memory();
    ctx = limn_create_context(&(limn_context_desc){.width = WIDTH, .height = HEIGHT});
    if (!ctx) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    limn_set_mistake_handler(ctx, note_mistake, NULL);
    const int failed = run_font_tests() + run_layout_tests() + run_drawing_tests();
    limn_destroy_context(ctx);
    SDL_Quit();
    return failed != 0;
}
