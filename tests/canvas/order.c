// Batching, sorting and recording change how things reach the GPU, and must not change the picture.
#include "canvas_test.h"

typedef struct props {
    limn_texture textures[10];
    limn_model2d model;
    uint32_t texture_count;
} props;

static props make_props(limn_context *ctx, uint32_t texture_count) {
    const limn_vec2 dart[] = {{-4, -4}, {5, 0}, {-4, 4}, {-2, 0}};
    props made = {.model = limn_create_model2d(ctx, &(limn_model2d_desc){.points = dart, .point_count = 4}),
                  .texture_count = texture_count};
    for (uint32_t i = 0; i < texture_count; i++) {
        made.textures[i] = solid_texture(ctx, LIMN_RGB(255, 25 * i, 255));
    }
    return made;
}

// Thing `index` is always the same, and is given `y` once transformed.
static void draw_thing(limn_context *ctx, const props *with, uint32_t index, float y) {
    Uint64 random = 77 + 1000003u * (Uint64)index;
    const limn_color color = SDL_rand_bits_r(&random) | LIMN_RGBA(0, 0, 0, 192);
    const float x = (float)SDL_rand_r(&random, SIZE);
    limn_save(ctx);
    limn_translate(ctx, x, y + 8);
    limn_set_blend_mode(ctx, index % 11 == 0 ? LIMN_MODE_ADD : LIMN_MODE_OVER);
    limn_push_clip(ctx, (limn_rect){-9, -19, index % 5 == 0 ? 10 : 99, 99});
    const limn_vec2 points[] = {{0, -8}, {9, -2}, {3, -3}, {-3, 2}};
    switch (index % 8) {
    case 0:
        limn_draw_circle(ctx, 0, -8, 5, color);
        break;
    case 1:
        limn_draw_rounded_rect(ctx, (limn_rect){0, -8, 9, 7}, 2, color);
        break;
    case 2:
        limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_STAR, 0, -8, 1, 7, 3, .sides = 5, .color = color});
        break;
    case 3:
        limn_draw_polyline(ctx, points, 4, &(limn_line_style){2, .color = color});
        break;
    case 4:
        limn_draw_polygon(ctx, points, 4, color);
        break;
    case 5:
        limn_draw_model2d(ctx, &(limn_instance2d){with->model, 0, -8, x, .color = color});
        break;
    default:
        limn_draw_sprite(ctx,
                         &(limn_sprite){with->textures[index / 8 % with->texture_count], 0, -8, 6, 6, .tint = color});
    }
    limn_pop_clip(ctx);
    limn_restore(ctx);
}

static void draw_things(limn_context *ctx, const props *with, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        draw_thing(ctx, with, i, (float)(i * 37 % SIZE));
    }
}

static void everything_shares_one_draw(void **state) {
    const props with = make_props(*state, 8);
    draw_things(begin(state), &with, 100);
    assert_int_equal(count_draws(*state), 1);
}

// A scissor that differs ends the batch, so each thing gets the leanest shaders that can draw it alone.
static void lean_shaders_draw_what_the_full_ones_do(void **state) {
    limn_context *ctx = begin(state);
    const props with = make_props(ctx, 10);
    draw_things(ctx, &with, 120);
    const test_picture *together = finish(ctx);
    begin(state);
    for (uint32_t i = 0; i < 120; i++) {
        draw_thing(ctx, &with, i, (float)(i * 37 % SIZE));
        limn_set_scissor(ctx, &(limn_irect){0});
        limn_set_scissor(ctx, NULL);
    }
    assert_same_picture(finish(ctx), together, 1);
}

// Enough of one thing in a row for it to get a draw of its own: discs, or outlines from faint to wide.
static void draw_run(limn_context *ctx, limn_model2d outline, bool interrupted) {
    const uint32_t count = outline.id ? 300 : 9000;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || i == count * 3 / 4) {
            limn_translate(ctx, 1.5f, 0.25f);
        }
        const float x = (float)(i * 7 % 61), y = (float)(i * 13 % 59), size = 0.3f * (float)(i % 9);
        const limn_color color = LIMN_RGBA(i, i * 3, i * 5, 100 + i % 156);
        if (outline.id) {
            limn_set_blend_mode(ctx, i % 3 ? LIMN_MODE_OVER : LIMN_MODE_ADD);
            limn_draw_model2d(ctx, &(limn_instance2d){outline, x, y, x, .color = color, .line_width = size});
        } else {
            limn_draw_circle(ctx, x, y, size, color);
        }
        if (interrupted && i % 50 == 0) {
            limn_draw_rect(ctx, (limn_rect){-9, -9, 1, 1}, RED);
        }
    }
}

static void long_runs_draw_what_short_ones_do(void **state) {
    const limn_vec2 dart[] = {{-4, -4}, {5, 0}, {-4, 4}, {-2, 0}};
    const limn_model2d outlines[] = {
        {0}, limn_create_model2d(*state, &(limn_model2d_desc){LIMN_MODEL_OUTLINE, .points = dart, .point_count = 4})};
    for (size_t i = 0; i < SDL_arraysize(outlines); i++) {
        draw_run(begin(state), outlines[i], true);
        const test_picture *short_runs = finish(*state);
        draw_run(begin(state), outlines[i], false);
        // The two use different triangles, and a GPU's rounding adds up where many items overlap.
        assert_same_picture(finish(*state), short_runs, 4);
    }
    count_draws(begin(state));
    draw_run(begin(state), outlines[0], false);
    count_draws(*state);
    assert_in_range(limn_get_stats(*state).bytes_uploaded, 9000 * 16, 9000 * 42);
}

static void small_things_on_one_triangle_lose_nothing(void **state) {
    for (uint32_t kind = 0; kind < 3; kind++) {
        const test_picture *pictures[2];
        for (size_t full = 0; full < 2; full++) {
            limn_context *ctx = begin(state);
            for (uint32_t i = 0; i < 25; i++) {
                const uint32_t row = i / 5;
                const float x = 7 + 12.3f * (float)(i % 5), y = 7 + 12.3f * (float)row, size = 0.2f * (float)i;
                if (kind == 0) {
                    limn_draw_circle(ctx, x, y, size, RED);
                } else if (kind == 1) {
                    limn_draw_rounded_rect(ctx, (limn_rect){x, y, 2 * size, size}, (float)(i % 2), RED);
                } else {
                    const limn_vec2 points[] = {{x, y}, {x + 4 * cosf((float)i), y + 4 * sinf((float)i)}, {x + 5, y}};
                    limn_draw_polyline(ctx, points, 3, &(limn_line_style){size, .color = HALF_WHITE});
                }
            }
            if (full) {
                limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_RING, .x = -9});
            }
            pictures[full] = finish(ctx);
        }
        assert_same_picture(pictures[0], pictures[1], 2);
    }
}

static void order_holds_across_chunks_and_shaders(void **state) {
    limn_context *ctx = *state;
    limn_trim(ctx);
    const limn_texture white = solid_texture(ctx, LIMN_WHITE);
    begin(state);
    for (uint32_t round = 0; round < 5; round++) {
        for (uint32_t i = 0; i < SIZE * SIZE - round * 700; i++) {
            const uint32_t row = i / SIZE;
            const limn_rect pixel = {(float)(i % SIZE), (float)row, 1, 1};
            const limn_color color = LIMN_RGB(round, i, i >> 8);
            if (round == 2) {
                limn_draw_shape(ctx, &(limn_shape){LIMN_SHAPE_BOX, pixel.x + 0.5f, pixel.y + 0.5f, .width = 1,
                                                   .height = 1, .color = color});
            } else if (round % 2) {
                limn_draw_sprite(ctx, &(limn_sprite){white, pixel.x, pixel.y, .tint = color});
            } else {
                limn_draw_rect(ctx, pixel, color);
            }
        }
    }
    const test_picture *picture = finish(ctx);
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        assert_int_equal(picture->pixels[i], LIMN_RGB(SDL_min((SIZE * SIZE - 1 - i) / 700, 4), i, i >> 8));
    }
}

enum { SORTED = 240, PLACES = 60 };

static float y_of(uint32_t index) {
    return (float)(index * 7 % PLACES) * 1.25f - 5;
}

static void draw_sorted(limn_context *ctx, const props *with, limn_sort_order order) {
    limn_begin_sort(ctx, order);
    for (uint32_t i = 0; i < SORTED; i++) {
        limn_set_sort_layer(ctx, (int32_t)(i / 7 % 3) - 1);
        draw_thing(ctx, with, i, y_of(i));
    }
    limn_end_sort(ctx);
}

static void a_sort_draws_as_sorted_calls_would(void **state) {
    limn_context *ctx = *state;
    const props with = make_props(ctx, 10);
    for (uint32_t by_y = 0; by_y < 2; by_y++) {
        begin(state);
        for (uint32_t key = 0; key < 3 * PLACES; key++) {
            for (uint32_t i = 0; i < SORTED; i++) {
                if (i / 7 % 3 * PLACES + (by_y ? i * 7 % PLACES : 0) == key) {
                    draw_thing(ctx, &with, i, y_of(i));
                }
            }
        }
        const test_picture *expected = finish(ctx);
        if (by_y) {
            draw_sorted(begin(state), &with, LIMN_SORT_BY_Y);
        } else {
            limn_begin_recording(ctx);
            draw_sorted(ctx, &with, LIMN_SORT_BY_LAYER);
            const limn_recording recording = limn_end_recording(ctx);
            limn_draw_recording(begin(state), recording);
        }
        assert_same_picture(finish(ctx), expected, 1);
    }
}

static void a_sort_holds_back_recordings_with_their_state(void **state) {
    limn_context *ctx = begin(state);
    limn_begin_recording(ctx);
    limn_draw_rect(ctx, (limn_rect){0, 0, 4, 4}, RED);
    const limn_recording recording = limn_end_recording(ctx);
    limn_begin_sort(ctx, LIMN_SORT_BY_LAYER);
    limn_save(ctx);
    limn_set_sort_layer(ctx, 1);
    limn_translate(ctx, 7, 9);
    limn_draw_recording(ctx, recording);
    limn_restore(ctx);
    limn_draw_rect(ctx, (limn_rect){0, 0, SIZE, SIZE}, BLUE);
    limn_end_sort(ctx);
    assert_only_rect(finish(ctx), ((limn_irect){7, 9, 4, 4}), RED, BLUE);
}

static limn_context *begin_zoomed(void **state) {
    limn_context *ctx = begin(state);
    limn_push_clip(ctx, (limn_rect){5, 5, 50, 50});
    limn_translate(ctx, -20, -9);
    limn_scale(ctx, 2, 2);
    return ctx;
}

static void a_recording_replays_with_no_upload(void **state) {
    limn_context *ctx = begin_zoomed(state);
    const props with = make_props(ctx, 10);
    draw_things(ctx, &with, 200);
    const test_picture *direct = finish(ctx);

    limn_begin_recording(ctx);
    draw_things(ctx, &with, 200);
    const limn_recording recording = limn_end_recording(ctx);
    limn_destroy_model2d(ctx, with.model);
    assert_ok(limn_end_frame(ctx));
    limn_trim(ctx);
    limn_draw_recording(begin_zoomed(state), recording);
    assert_same_picture(finish(ctx), direct, 1);
    limn_draw_recording(begin(state), recording);
    limn_destroy_recording(ctx, recording);
    assert_in_range(count_draws(ctx), 1, 4);
    assert_int_equal(limn_get_stats(ctx).bytes_uploaded, 0);
}

#ifdef LIMN_TEST_TEXT
static void recorded_text_outlives_the_atlas(void **state) {
    limn_context *ctx = begin(state);
    limn_draw_text(ctx, "Kept", 3, 9, NULL);
    const test_picture *direct = finish(ctx);
    limn_begin_recording(ctx);
    limn_draw_text(ctx, "Kept", 3, 9, NULL);
    const limn_recording recording = limn_end_recording(ctx);
    assert_ok(limn_end_frame(ctx));
    limn_trim(ctx);
    limn_draw_text(begin(state), "Others", 99, 99, NULL);
    limn_draw_recording(ctx, recording);
    assert_same_picture(finish(ctx), direct, 0);
}
#define TEXT_TESTS gpu_test(recorded_text_outlives_the_atlas),
#else
#define TEXT_TESTS
#endif

static void unfinished_sorts_and_recordings_are_reported(void **state) {
    limn_context *ctx = begin(state);
    limn_end_sort(ctx);
    assert_mistake("no limn_begin_sort");
    assert_false(limn_end_recording(ctx).id);
    assert_mistake("no recording is open");
    limn_begin_sort(ctx, LIMN_SORT_BY_Y);
    limn_draw_circle(ctx, 9, 9, 9, RED);
    assert_false(limn_begin_layer(ctx));
    assert_mistake("a layer cannot");
    limn_end_layer(ctx, LIMN_WHITE);
    assert_int_equal(count_draws(ctx), 0);
    assert_mistake("no limn_end_sort");

    limn_begin_recording(ctx);
    const limn_recording empty = limn_end_recording(ctx);
    limn_begin_recording(ctx);
    limn_draw_circle(ctx, 9, 9, 9, RED);
    limn_draw_recording(ctx, empty);
    assert_mistake("cannot be part of a recording");
    assert_ok(limn_end_frame(ctx));
    assert_mistake("no limn_end_recording");

    limn_draw_recording(begin(state), empty);
    limn_draw_rect(ctx, (limn_rect){1, 2, 3, 4}, BLUE);
    assert_only_rect(finish(ctx), ((limn_irect){1, 2, 3, 4}), BLUE, CLEAR);
}

TEST_LIST(order_tests, gpu_test(everything_shares_one_draw), gpu_test(lean_shaders_draw_what_the_full_ones_do),
          gpu_test(long_runs_draw_what_short_ones_do), gpu_test(small_things_on_one_triangle_lose_nothing),
          gpu_test(order_holds_across_chunks_and_shaders), gpu_test(a_sort_draws_as_sorted_calls_would),
          gpu_test(a_sort_holds_back_recordings_with_their_state), gpu_test(a_recording_replays_with_no_upload),
          TEXT_TESTS gpu_test(unfinished_sorts_and_recordings_are_reported));
