// Holding Limn's picture against the baseline's, and saving both.
#include "harness.h"

typedef struct cell_sum {
    uint32_t channels[3];
} cell_sum;

static cell_sum sum_cell(const uint8_t *corner, uint32_t row_pixels, uint32_t columns, uint32_t rows) {
    cell_sum sum = {{0}};
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            const uint8_t *pixel = corner + (y * row_pixels + x) * 4;
            sum.channels[0] += pixel[0];
            sum.channels[1] += pixel[1];
            sum.channels[2] += pixel[2];
        }
    }
    return sum;
}

static uint32_t distance(cell_sum a, cell_sum b) {
    uint32_t largest = 0;
    for (size_t i = 0; i < 3; i++) {
        uint32_t difference = SDL_max(a.channels[i], b.channels[i]) - SDL_min(a.channels[i], b.channels[i]);
        largest = SDL_max(largest, difference);
    }
    return largest;
}

bool bench_check_picture(const uint8_t *limn, const uint8_t *other, uint32_t width, uint32_t height,
                         bench_tolerance tolerance, double *mismatch) {
    const cell_sum black = {{0}};
    uint32_t cell = SDL_max(tolerance.cell, 1);
    uint32_t drawn = 0, covered = 0, different = 0;
    for (uint32_t y = 0; y < height; y += cell) {
        for (uint32_t x = 0; x < width; x += cell) {
            uint32_t columns = SDL_min(cell, width - x), rows = SDL_min(cell, height - y);
            size_t corner = ((size_t)y * width + x) * 4;
            cell_sum ours = sum_cell(limn + corner, width, columns, rows);
            cell_sum theirs = sum_cell(other + corner, width, columns, rows);
            uint32_t apart = distance(ours, theirs);
            bool lit = distance(ours, black) > 0;
            drawn += lit;
            covered += lit || apart > 0;
            different += apart > tolerance.levels * columns * rows;
        }
    }
    if (drawn == 0) {
        return SDL_SetError("wrong result: Limn drew nothing");
    }
    *mismatch = (double)different / covered;
    return *mismatch <= tolerance.share ||
           SDL_SetError("wrong result: %.3f%% of the covered pixels differ by more than %u levels, and %.3f%% may; "
                        "--out-dir saves the pictures",
                        *mismatch * 100, (unsigned)tolerance.levels, tolerance.share * 100);
}

bool bench_compare(bench *b, const uint8_t *limn, const uint8_t *baseline, uint32_t width, uint32_t height,
                   bench_tolerance tolerance) {
    double mismatch = 0;
    bool alike = bench_check_picture(limn, baseline, width, height, tolerance, &mismatch);
    bench_report(b, "mismatch", mismatch);
    return alike;
}

bool bench_save_picture(bench *b, const char *side, uint8_t *pixels) {
    if (!b->options->out_dir) {
        return true;
    }
    const char *path = bench_format(b, "%s/%s-%s.png", b->options->out_dir, b->name, side);
    SDL_Surface *surface =
        SDL_CreateSurfaceFrom(BENCH_WIDTH, BENCH_HEIGHT, SDL_PIXELFORMAT_RGBX32, pixels, BENCH_WIDTH * 4);
    bool saved = path && surface && SDL_SavePNG(surface, path);
    SDL_DestroySurface(surface);
    return saved;
}
