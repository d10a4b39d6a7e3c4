#include "support/test.h"

#include <limn/text.h>

static void calls_say_that_text_is_off(void **state) {
    (void)state;
    limn_context *ctx = limn_create_context(&(limn_context_desc){.width = 16, .height = 16});
    assert_ok(ctx);
    assert_int_equal(limn_load_font(ctx, &(limn_font_desc){0}).id, 0);
    assert_error("switched off");
    limn_draw_text(ctx, "Hello", 0, 0, NULL);
    assert_int_equal(limn_measure_text(ctx, "Hello", NULL).lines, 0);
    assert_int_equal(limn_get_stats(ctx).mistakes, 3);
    limn_destroy_context(ctx);
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(calls_say_that_text_is_off)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
