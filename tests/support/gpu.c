#include "support/gpu.h"

static char first_mistake[2048];
static uint32_t mistake_count;

static void note_mistake(void *user, const limn_mistake *mistake) {
    (void)user;
    if (mistake_count++ == 0) {
        SDL_snprintf(first_mistake, sizeof first_mistake, "%s:%d: %s: %s", mistake->file ? mistake->file : "",
                     (int)mistake->line, mistake->call, mistake->message);
    }
}

void test_watch_mistakes(limn_context *ctx) {
    limn_set_mistake_handler(ctx, note_mistake, NULL);
}

const char *test_first_mistake(void) {
    return mistake_count ? first_mistake : "";
}

uint32_t test_claim_mistakes(void) {
    const uint32_t count = mistake_count;
    mistake_count = 0;
    return count;
}

void test_assert_mistake(const char *part, const char *file, int line) {
    const uint32_t count = test_claim_mistakes();
    if (count != 1) {
        print_error("%u mistakes where one with \"%s\" was expected. %s\n", count, part, count ? first_mistake : "");
        _fail(file, line);
    }
    test_assert_contains(first_mistake, part, file, line);
}

int test_open_gpu(void **state) {
    limn_context *ctx =
        limn_create_context(&(limn_context_desc){.width = TEST_SCREEN_SIZE, .height = TEST_SCREEN_SIZE});
    assert_ok(ctx);
    test_watch_mistakes(ctx);
    *state = ctx;
    return 0;
}

int test_close_gpu(void **state) {
    limn_destroy_context(*state);
    SDL_Quit();
    return 0;
}

int test_end_gpu_test(void **state) {
    const bool ended = limn_end_frame(*state);
    if (test_claim_mistakes() > 0) {
        fail_msg("unexpected mistake: %s", first_mistake);
    }
    assert_ok(ended);
    return 0;
}

test_picture test_read_target(limn_context *ctx, limn_target target) {
    const limn_texture texture = limn_target_texture(ctx, target);
    const limn_texture_desc desc = limn_describe_texture(ctx, texture);
    const test_picture picture = {SDL_calloc((size_t)desc.width * desc.height, sizeof(limn_color)), desc.width,
                                  desc.height};
    assert_ok(limn_read_texture(ctx, texture, NULL, picture.pixels));
    return picture;
}

test_picture test_read_screen(limn_context *ctx) {
    return test_read_target(ctx, (limn_target){0});
}

void test_free_picture(test_picture *picture) {
    SDL_free(picture->pixels);
    picture->pixels = NULL;
}

limn_color test_pixel(const test_picture *picture, uint32_t x, uint32_t y) {
    assert_true(x < picture->width && y < picture->height);
    return picture->pixels[(size_t)y * picture->width + x];
}

uint32_t test_color_distance(limn_color a, limn_color b) {
    int largest = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int difference = SDL_abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
        largest = SDL_max(largest, difference);
    }
    return (uint32_t)largest;
}

void test_assert_pixel(const test_picture *picture, uint32_t x, uint32_t y, limn_color color, uint32_t tolerance,
                       const char *file, int line) {
    const limn_color found = test_pixel(picture, x, y);
    if (test_color_distance(found, color) > tolerance) {
        print_error("pixel (%u, %u) is RGBA %08x, not %08x\n", x, y, SDL_Swap32(found), SDL_Swap32(color));
        _fail(file, line);
    }
}

void test_assert_only_rect(const test_picture *picture, limn_irect rect, limn_color inside, limn_color outside,
                           const char *file, int line) {
    for (int32_t y = 0; y < (int32_t)picture->height; y++) {
        for (int32_t x = 0; x < (int32_t)picture->width; x++) {
            const bool in = x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
            test_assert_pixel(picture, (uint32_t)x, (uint32_t)y, in ? inside : outside, 0, file, line);
        }
    }
}
