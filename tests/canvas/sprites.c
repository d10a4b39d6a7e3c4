#include "canvas_test.h"

static limn_texture make_texture(limn_context *ctx, uint32_t width, uint32_t height, const limn_color *pixels) {
    return limn_create_texture(ctx, &(limn_texture_desc){.width = width, .height = height, .pixels = pixels});
}

static void a_texture_at_its_own_size_is_exact(void **state) {
    limn_color pixels[13 * 7];
    Uint64 random = 1;
    for (size_t i = 0; i < SDL_arraysize(pixels); i++) {
        pixels[i] = SDL_rand_bits_r(&random) | LIMN_BLACK;
    }
    limn_context *ctx = begin(state);
    const limn_texture texture = make_texture(ctx, 13, 7, pixels);
    limn_draw_texture(ctx, texture, 5, 9);
    limn_draw_sprite(ctx, &(limn_sprite){texture, 30, 30, .source = {2, 1, 8, 5}});
    limn_destroy_texture(ctx, texture);
    const test_picture *picture = finish(ctx);
    assert_float_equal(total_alpha(picture), 13 * 7 + 8 * 5, 0);
    for (uint32_t i = 0; i < 13 * 7; i++) {
        assert_pixel(picture, 5 + i % 13, 9 + i / 13, pixels[i], 0);
    }
    for (uint32_t i = 0; i < 8 * 5; i++) {
        assert_pixel(picture, 30 + i % 8, 30 + i / 8, pixels[(1 + i / 8) * 13 + 2 + i % 8], 0);
    }
}

static void sprites_turn_flip_and_tint(void **state) {
    limn_context *ctx = begin(state);
    const limn_texture texture = make_texture(ctx, 2, 2, (limn_color[]){RED, GREEN, BLUE, LIMN_WHITE});
    limn_set_filter(ctx, LIMN_NEAREST);
    const limn_sprite sprites[] = {
        {texture, 10, 10, 8, 8, .origin = {0.5f, 0.5f}, .rotation = LIMN_PI / 2},
        {texture, 20, 0, 8, 8, .flip_x = true},
        {texture, 30, 0, 8, 8, .flip_y = true},
        {texture, 48, 8, 8, 8, .origin = {1, 1}, .tint = LIMN_RGBA(255, 128, 0, 128)},
    };
    limn_draw_sprites(ctx, sprites, 4);
    const test_picture *picture = finish(ctx);
    assert_pixel(picture, 13, 6, RED, 0);
    assert_pixel(picture, 6, 6, BLUE, 0);
    assert_pixel(picture, 23, 0, GREEN, 0);
    assert_pixel(picture, 30, 3, BLUE, 0);
    assert_pixel(picture, 47, 7, LIMN_RGBA(128, 64, 0, 128), 1);
}

static void a_sheet_does_not_bleed(void **state) {
    limn_color pixels[6 * 6];
    for (size_t i = 0; i < SDL_arraysize(pixels); i++) {
        pixels[i] = i % 6 / 2 == 1 && i / 12 == 1 ? GREEN : RED;
    }
    limn_context *ctx = begin(state);
    limn_draw_sprite(
        ctx, &(limn_sprite){
                 make_texture(ctx, 6, 6, pixels), 32.3f, 31.8f, 40, 40, {0.5f, 0.5f}, 0.4f, .source = {2, 2, 2, 2}});
    const test_picture *picture = finish(ctx);
    assert_float_equal(total_alpha(picture), 1600, 8);
    for (size_t i = 0; i < (size_t)SIZE * SIZE; i++) {
        assert_true(picture->pixels[i] == GREEN || picture->pixels[i] == CLEAR);
    }
}

static void a_saved_and_loaded_picture_has_no_dark_fringe(void **state) {
    limn_context *ctx = *state;
    const limn_target target = limn_create_target(ctx, &(limn_target_desc){.width = 8, .height = 8});
    limn_begin_pass(ctx, &(limn_pass_desc){.target = target});
    limn_draw_circle(ctx, 4, 4, 3, LIMN_WHITE);
    limn_end_pass(ctx);
    assert_ok(limn_save_texture(ctx, limn_target_texture(ctx, target), "disc.png"));
    const limn_texture loaded = limn_load_texture(ctx, &(limn_picture_desc){.path = "disc.png"});
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_WHITE});
    limn_draw_sprite(ctx, &(limn_sprite){loaded, 0, 0, SIZE, SIZE});
    limn_draw_sprite(ctx, &(limn_sprite){limn_target_texture(ctx, target), 0, 0, SIZE, SIZE});
    const test_picture *picture = finish(ctx);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        assert_pixel(picture, i % SIZE, i / SIZE, LIMN_WHITE, 1);
    }
}

static void draw_in_turn(limn_context *ctx, const limn_texture *textures, uint32_t count) {
    for (uint32_t i = 0; i < SIZE; i++) {
        limn_draw_sprite(ctx, &(limn_sprite){textures[i % count], (float)i, 0, 1, SIZE});
    }
}

static void eight_textures_share_a_draw(void **state) {
    limn_texture textures[11];
    for (uint32_t i = 0; i < 11; i++) {
        textures[i] = solid_texture(*state, LIMN_RGB(20 * i, 0, 0));
    }
    draw_in_turn(begin(state), textures, 8);
    assert_int_equal(count_draws(*state), 1);
    draw_in_turn(begin(state), textures, 11);
    const test_picture *picture = finish(*state);
    for (uint32_t x = 0; x < SIZE; x++) {
        assert_pixel(picture, x, 9, LIMN_RGB(20 * (x % 11), 0, 0), 0);
    }
}

static void a_texture_written_between_sprites_shows_both_ways(void **state) {
    limn_context *ctx = begin(state);
    const limn_texture texture = solid_texture(ctx, RED);
    limn_draw_texture(ctx, texture, 0, 0);
    limn_write_texture(ctx, texture, NULL, &(limn_color){BLUE});
    limn_draw_texture(ctx, texture, 1, 0);
    const test_picture *picture = finish(ctx);
    assert_pixel(picture, 0, 0, RED, 0);
    assert_pixel(picture, 1, 0, BLUE, 0);
}

static void a_nine_slice_keeps_its_corners(void **state) {
    limn_color pixels[9];
    for (uint32_t i = 0; i < 9; i++) {
        pixels[i] = LIMN_RGB(100 * (i % 3), 100 * (i / 3), 0);
    }
    limn_context *ctx = begin(state);
    limn_sprite sprite = {make_texture(ctx, 3, 3, pixels), 0, 0, SIZE, 32};
    const limn_borders borders = {1, 1, 1, 1, .scale = 4};
    limn_draw_nine_slice(ctx, &sprite, &borders);
    sprite = (limn_sprite){sprite.texture, 4, 40, 4, 20, .origin = {1, 0}, .flip_x = true};
    limn_draw_nine_slice(ctx, &sprite, &borders);
    const test_picture *picture = finish(ctx);
    for (uint32_t i = 0; i < SIZE * 32; i++) {
        const uint32_t x = i % SIZE, y = i / SIZE;
        assert_pixel(picture, x, y, pixels[(x >= 4) + (x >= 60) + 3 * ((y >= 4) + (y >= 28))], 0);
    }
    assert_pixel(picture, 1, 40, pixels[2], 0);
    assert_pixel(picture, 2, 50, pixels[3], 0);
}

static void wrong_sprites_are_reported(void **state) {
    limn_context *ctx = begin(state);
    const limn_texture texture = solid_texture(ctx, RED);
    limn_draw_texture(ctx, (limn_texture){0}, 0, 0);
    assert_mistake("texture is zero");
    limn_draw_sprite(ctx, &(limn_sprite){texture, .source = {0, 0, 2, 1}});
    assert_mistake("not inside the 1 by 1 texture");
    limn_draw_sprite(ctx, &(limn_sprite){texture, .width = -4, .height = 4});
    assert_mistake("negative");
    limn_draw_nine_slice(ctx, &(limn_sprite){.texture = texture}, &(limn_borders){.left = 1});
    assert_mistake("no middle");
    limn_draw_texture(ctx, limn_target_texture(ctx, (limn_target){0}), 0, 0);
    assert_mistake("limn_draw_texture");
    limn_destroy_texture(ctx, texture);
    limn_draw_texture(ctx, texture, 0, 0);
    assert_mistake("destroyed");
    assert_int_equal(count_draws(ctx), 0);
}

TEST_LIST(sprite_tests, gpu_test(a_texture_at_its_own_size_is_exact), gpu_test(sprites_turn_flip_and_tint),
          gpu_test(a_sheet_does_not_bleed), gpu_test(a_saved_and_loaded_picture_has_no_dark_fringe),
          gpu_test(eight_textures_share_a_draw), gpu_test(a_texture_written_between_sprites_shows_both_ways),
          gpu_test(a_nine_slice_keeps_its_corners), gpu_test(wrong_sprites_are_reported));
