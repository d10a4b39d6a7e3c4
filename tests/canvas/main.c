#include "canvas_test.h"

const limn_transform2d test_transforms[4] = {
    {{1, 0}, {0, 1}, {32.3f, 31.6f}},
    {{0.6f, 0.5f}, {-0.5f, 0.6f}, {32, 32}},
    {{-1.2f, 0.2f}, {0.2f, 1.2f}, {31.5f, 32.5f}},
    {{1.2f, 0.1f}, {0.3f, 0.5f}, {32, 32}},
};

static test_picture pictures[2];

limn_context *begin(void **state) {
    assert_ok(limn_begin_pass(*state, NULL));
    return *state;
}

const test_picture *finish(limn_context *ctx) {
    static size_t turn;
    test_picture *picture = &pictures[turn++ % 2];
    limn_end_pass(ctx);
    test_free_picture(picture);
    *picture = test_read_screen(ctx);
    assert_ok(limn_end_frame(ctx));
    return picture;
}

uint32_t count_draws(limn_context *ctx) {
    limn_end_pass(ctx);
    assert_ok(limn_end_frame(ctx));
    return limn_get_stats(ctx).draws;
}

void assert_same_picture(const test_picture *a, const test_picture *b, uint32_t tolerance) {
    assert_true(total_alpha(a) > 0);
    for (uint32_t i = 0; i < a->width * a->height; i++) {
        assert_pixel(a, i % a->width, i / a->width, b->pixels[i], tolerance);
    }
}

float alpha_at(const test_picture *picture, uint32_t x, uint32_t y) {
    return (float)(test_pixel(picture, x, y) >> 24) / 255;
}

float total_alpha(const test_picture *picture) {
    float sum = 0;
    for (uint32_t i = 0; i < picture->width * picture->height; i++) {
        sum += (float)(picture->pixels[i] >> 24) / 255;
    }
    return sum;
}

limn_vec2 centre_of_alpha(const test_picture *picture) {
    const float total = total_alpha(picture);
    limn_vec2 centre = {0, 0};
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            centre.x += ((float)x + 0.5f) * alpha_at(picture, x, y) / total;
            centre.y += ((float)y + 0.5f) * alpha_at(picture, x, y) / total;
        }
    }
    return centre;
}

limn_texture solid_texture(limn_context *ctx, limn_color color) {
    return limn_create_texture(ctx, &(limn_texture_desc){.width = 1, .height = 1, .pixels = &color});
}

double segment_distance(limn_vec2 from, limn_vec2 to, double x, double y) {
    const double dx = to.x - from.x, dy = to.y - from.y, px = x - from.x, py = y - from.y;
    const double along = (px * dx + py * dy) / (dx * dx + dy * dy + 1e-30), t = SDL_clamp(along, 0, 1);
    return sqrt((px - t * dx) * (px - t * dx) + (py - t * dy) * (py - t * dy));
}

bool polygon_holds(const limn_vec2 *points, size_t count, double x, double y) {
    bool inside = false;
    for (size_t i = 0, j = count - 1; i < count; j = i++) {
        const limn_vec2 a = points[i], b = points[j];
        inside ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
    }
    return inside;
}

static float sample_pixel(const figure *expected, uint32_t x, uint32_t y, int side) {
    const limn_transform2d *t = &expected->transform;
    const double determinant = t->x_axis.x * t->y_axis.y - t->x_axis.y * t->y_axis.x;
    int hits = 0;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const double px = x + (column + (row + 0.5) / side) / side - t->origin.x;
            const double py = y + (row + (column + 0.5) / side) / side - t->origin.y;
            hits += expected->holds(expected->user, (px * t->y_axis.y - py * t->y_axis.x) / determinant,
                                    (py * t->x_axis.x - px * t->x_axis.y) / determinant);
        }
    }
    return (float)hits / (float)(side * side);
}

void assert_coverage(const test_picture *picture, const figure *expected) {
    float sum = 0, edge_pixels = 0;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            const float drawn = alpha_at(picture, x, y) / expected->opacity, rough = sample_pixel(expected, x, y, 1);
            if (fabsf(drawn - rough) < 0.01f) {
                continue;
            }
            const float wanted = sample_pixel(expected, x, y, 12), error = fabsf(drawn - wanted);
            if (error > expected->worst) {
                fail_msg("%s: pixel (%u, %u) is covered %.3f, not %.3f", expected->name, x, y, drawn, wanted);
            }
            sum += error;
            edge_pixels++;
        }
    }
    if (edge_pixels == 0 || sum > expected->mean * edge_pixels) {
        fail_msg("%s: the error over %.0f edge pixels is %.3f", expected->name, edge_pixels, sum / edge_pixels);
    }
}

int main(int argc, char **argv) {
    test_watch_memory();
    SDL_SetHint("LIMN_FEW_GRAPHICS_UNITS", "0"); // tiles take other draws, and have tests of their own
    const test_list lists[] = {shape_tests, line_tests,  sprite_tests, model_tests,  particle_tests,
                               state_tests, order_tests, memory_tests, painter_tests};
    struct CMUnitTest tests[128];
    size_t count = 0;
    for (size_t i = 0; i < SDL_arraysize(lists); i++) {
        for (size_t j = 0; j < lists[i].count; j++) {
            tests[count++] = lists[i].tests[j];
        }
    }
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    const int failures = _cmocka_run_group_tests("canvas", tests, count, test_open_gpu, test_close_gpu);
    test_free_picture(&pictures[0]);
    test_free_picture(&pictures[1]);
    return failures;
}
