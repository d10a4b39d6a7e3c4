#include "space.h"

#include <string.h>

void remember_body(body *b) {
    b->last_position = b->position;
    b->last_angle = b->angle;
    b->last_radius = b->radius;
}

void move_body(body *b) {
    b->position = wrapped(plus(b->position, times(b->velocity, TICK)));
    b->angle = limn_wrap_around(b->angle + b->spin * TICK, LIMN_TAU);
    b->age++;
}

float bounce_bodies(body *a, body *b, vec2 between) {
    const float distance = length(between);
    const vec2 normal = distance > 0 ? times(between, 1 / distance) : (vec2){1, 0};
    const float mass_a = a->radius * a->radius, mass_b = b->radius * b->radius;
    const float share_a = mass_b / (mass_a + mass_b), share_b = 1 - share_a;

    // Only part of the overlap each tick, so that bodies born on top of each other slide apart instead of jumping.
    const float push = (a->radius + b->radius - distance) * 0.2f;
    a->position = wrapped(minus(a->position, times(normal, push * share_a)));
    b->position = wrapped(plus(b->position, times(normal, push * share_b)));

    const float impact = dot(minus(a->velocity, b->velocity), normal);
    if (impact <= 0) {
        return 0;
    }
    a->velocity = minus(a->velocity, times(normal, 2 * impact * share_a));
    b->velocity = plus(b->velocity, times(normal, 2 * impact * share_b));
    return impact;
}

// Bodies are sorted by their centres into about as many cells as there are bodies. Each then looks for those smaller
// than itself, which can only be within twice its own radius. So one large body costs the small ones nothing.
typedef struct search {
    grid cells;
    int32_t columns, rows;
    vec2 density; // cells to a unit
    body *bodies;
    contact_handler handler;
    void *user;
} search;

static int32_t cell_along(float place, float density, int32_t count) {
    const int32_t cell = (int32_t)(place * density);
    return cell < count ? cell : count - 1;
}

static int32_t cell_of(const search *s, vec2 place) {
    return cell_along(place.y, s->density.y, s->rows) * s->columns + cell_along(place.x, s->density.x, s->columns);
}

static void sort_into_cells(const search *s, uint32_t count) {
    const int32_t cell_count = s->columns * s->rows;
    uint32_t *starts = s->cells.starts;
    memset(starts, 0, (size_t)(cell_count + 2) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        starts[cell_of(s, s->bodies[i].position) + 2]++;
    }
    for (int32_t cell = 0; cell < cell_count; cell++) {
        starts[cell + 2] += starts[cell + 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        const body *b = &s->bodies[i];
        s->cells.entries[starts[cell_of(s, b->position) + 1]++] = (grid_entry){b->position, b->radius, i};
    }
}

// The shorter of two distances around a loop.
static float gap(float a, float b, float period) {
    const float direct = fabsf(a - b), around = period - direct;
    return direct < around ? direct : around;
}

static void search_cells(const search *s, grid_entry self, int32_t first_cell, int32_t end_cell) {
    const grid_entry *end = s->cells.entries + s->cells.starts[end_cell];
    for (const grid_entry *other = s->cells.entries + s->cells.starts[first_cell]; other < end; other++) {
        const vec2 apart = {gap(self.position.x, other->position.x, ARENA_WIDTH),
                            gap(self.position.y, other->position.y, ARENA_HEIGHT)};
        const float reach = self.radius + other->radius;
        const bool smaller =
            (other->radius < self.radius) | ((other->radius == self.radius) & (other->index < self.index));
        if (smaller & (dot(apart, apart) < reach * reach)) {
            s->handler(s->user, &s->bodies[self.index], &s->bodies[other->index], way(self.position, other->position));
        }
    }
}

typedef struct cell_range {
    int32_t first, end; // `end` may be past the last cell, and then goes on from the first
} cell_range;

static cell_range cells_within(float place, float reach, float density, int32_t count) {
    const float low = (place - reach) * density + (float)count, high = (place + reach) * density + (float)count;
    if (low < 0 || (int32_t)high - (int32_t)low + 1 >= count) {
        return (cell_range){0, count};
    }
    const int32_t shift = (int32_t)low >= count ? count : 0;
    return (cell_range){(int32_t)low - shift, (int32_t)high + 1 - shift};
}

static void search_around(const search *s, grid_entry self) {
    const float reach = 2 * self.radius + 0.01f; // a little more, for rounding
    const cell_range across = cells_within(self.position.x, reach, s->density.x, s->columns);
    const cell_range down = cells_within(self.position.y, reach, s->density.y, s->rows);
    for (int32_t row = down.first; row < down.end; row++) {
        const int32_t start = (row < s->rows ? row : row - s->rows) * s->columns;
        search_cells(s, self, start + across.first, start + (across.end < s->columns ? across.end : s->columns));
        if (across.end > s->columns) {
            search_cells(s, self, start, start + across.end - s->columns);
        }
    }
}

void find_contacts(body *bodies, uint32_t count, grid scratch, contact_handler handler, void *user) {
    if (count < 2) {
        return;
    }
    search s = {.cells = scratch, .bodies = bodies, .handler = handler, .user = user};
    s.rows = (int32_t)sqrtf((float)count * (ARENA_HEIGHT / ARENA_WIDTH));
    s.columns = (int32_t)count / s.rows;
    s.density = (vec2){(float)s.columns / ARENA_WIDTH, (float)s.rows / ARENA_HEIGHT};
    sort_into_cells(&s, count);
    for (uint32_t i = 0; i < count; i++) {
        search_around(&s, scratch.entries[i]);
    }
}
