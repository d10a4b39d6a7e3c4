// The models, all made here from a few numbers, and their colours.
#include "view.h"

enum { MAX_POINTS = 32 };

// An outline is symmetric about the X axis, so only the half with y > 0 is written, from the front to the back. With
// `turns`, the points are instead repeated that many times about the centre.
typedef struct outline {
    int32_t count, turns;
    vec2 points[9];
} outline;

static const outline outlines[KIND_COUNT][2] = {
    [KIND_DART] = {{6, 0, {{2.0f, 0}, {0.1f, 0.55f}, {-0.6f, 1.3f}, {-1.3f, 1.35f}, {-0.75f, 0.45f}, {-0.95f, 0}}},
                   {3, 0, {{1.0f, 0}, {-0.1f, 0.25f}, {-0.4f, 0}}}},
    [KIND_FLAIL] =
        {{7, 0, {{0.7f, 0}, {0.8f, 0.45f}, {1.7f, 0.65f}, {0.7f, 1.35f}, {-0.5f, 1.3f}, {-1.25f, 0.55f}, {-0.95f, 0}}},
         {1, 6, {{0.45f, 0}}}},
    [KIND_BALL] = {{3, 6, {{1.25f, 0}, {0.74f, 0.24f}, {0.58f, 0.52f}}}, {1, 6, {{0.42f, 0}}}},
    [KIND_SAUCER] = {{8,
                      1,
                      {{1.3f, 0.1f},
                       {0.6f, 0.55f},
                       {-0.6f, 0.55f},
                       {-1.3f, 0.1f},
                       {-0.55f, -0.28f},
                       {-0.3f, -0.75f},
                       {0.3f, -0.75f},
                       {0.55f, -0.28f}}},
                     {4, 1, {{1.3f, 0.1f}, {-1.3f, 0.1f}, {-0.55f, -0.28f}, {0.55f, -0.28f}}}},
    [KIND_SEEKER] = {{4, 0, {{1.3f, 0}, {-0.2f, 0.95f}, {-1.1f, 0.95f}, {-0.35f, 0}}}},
    [KIND_LANCER] = {{6, 0, {{2.1f, 0}, {0.2f, 0.36f}, {0.55f, 1.0f}, {-0.9f, 0.7f}, {-0.7f, 0.25f}, {-1.4f, 0}}},
                     {3, 0, {{0.6f, 0}, {-0.2f, 0.2f}, {-0.6f, 0}}}},
    [KIND_SOWER] = {{8,
                     0,
                     {{1.15f, 0},
                      {0.9f, 0.45f},
                      {0.45f, 0.5f},
                      {0.2f, 1.0f},
                      {-0.6f, 0.95f},
                      {-1.25f, 0.4f},
                      {-0.7f, 0.35f},
                      {-0.5f, 0}}},
                    {4, 0, {{0.55f, 0}, {0.1f, 0.5f}, {-0.35f, 0.5f}, {-0.1f, 0}}}},
    [KIND_MINE] = {{2, 4, {{1.35f, 0}, {0.42f, 0.42f}}}},
    [KIND_SERPENT] = {{5, 0, {{1.1f, 0}, {0.4f, 0.65f}, {-0.75f, 1.1f}, {-0.45f, 0.45f}, {-0.75f, 0}}},
                      {3, 0, {{0.5f, 0}, {0, 0.28f}, {-0.3f, 0}}}},
    [KIND_WARDEN] = {{6, 0, {{0.8f, 0}, {0.75f, 0.5f}, {0.1f, 0.9f}, {-0.95f, 0.7f}, {-0.55f, 0.3f}, {-0.9f, 0}}},
                     {1, 3, {{0.45f, 0}}}},
    [KIND_WELL] = {{3, 5, {{1.5f, 0}, {1.0f, 0.2f}, {0.65f, 0.6f}}}},
    [KIND_BOSS] = {{4, 8, {{1.12f, 0}, {0.86f, 0.14f}, {0.9f, 0.37f}, {0.71f, 0.51f}}},
                   {2, 8, {{0.78f, 0}, {0.5f, 0.21f}}}},
    [KIND_PLATE] = {{6, 0, {{1.45f, 0}, {0.45f, 0.35f}, {0.5f, 0.9f}, {-0.45f, 1.45f}, {-0.4f, 0.55f}, {-0.95f, 0}}},
                    {3, 0, {{0.6f, 0}, {-0.1f, 0.25f}, {-0.45f, 0}}}},
};

static const outline icons[PICKUP_COUNT] = {
    [PICKUP_POWER] = {7, 0, {{1, 0}, {0, 0.95f}, {0, 0.4f}, {-0.9f, 0.4f}, {-0.9f, 0.2f}, {-0.7f, 0.1f}, {-0.6f, 0}}},
    [PICKUP_SHIELD] = {5, 0, {{0.95f, 0}, {0.7f, 0.8f}, {-0.2f, 0.75f}, {-0.7f, 0.4f}, {-1, 0}}},
    [PICKUP_OVERDRIVE] = {3, 2, {{1.1f, 0.4f}, {0.2f, 0.15f}, {0.2f, 0.7f}}},
    [PICKUP_NOVA] = {2, 8, {{1.1f, 0}, {0.44f, 0.18f}}},
    [PICKUP_LIFE] = {6, 0, {{0.45f, 0}, {0.85f, 0.3f}, {0.85f, 0.7f}, {0.5f, 1.0f}, {0, 0.9f}, {-0.95f, 0}}},
};

limn_color player_color(int32_t index) {
    return index == DART ? LIMN_RGB(70, 235, 255) : LIMN_RGB(255, 200, 60);
}

limn_color pickup_color(pickup kind) {
    static const limn_color colors[PICKUP_COUNT] = {LIMN_RGB(120, 255, 170), LIMN_RGB(120, 190, 255),
                                                    LIMN_RGB(255, 245, 120), LIMN_RGB(240, 225, 255),
                                                    LIMN_RGB(255, 140, 190)};
    return colors[kind];
}

limn_color body_color(const body *b) {
    static const limn_color colors[KIND_COUNT] = {
        [KIND_ROCK] = LIMN_RGB(150, 165, 255),   [KIND_SAUCER] = LIMN_RGB(255, 90, 225),
        [KIND_SEEKER] = LIMN_RGB(255, 70, 110),  [KIND_LANCER] = LIMN_RGB(255, 115, 50),
        [KIND_SOWER] = LIMN_RGB(205, 255, 60),   [KIND_MINE] = LIMN_RGB(205, 255, 60),
        [KIND_SERPENT] = LIMN_RGB(60, 255, 130), [KIND_WARDEN] = LIMN_RGB(200, 110, 255),
        [KIND_WELL] = LIMN_RGB(150, 90, 255),    [KIND_BOSS] = LIMN_RGB(255, 60, 130),
        [KIND_PLATE] = LIMN_RGB(255, 110, 90),   [KIND_BULLET] = ALARM,
    };
    if (b->kind == KIND_PICKUP) {
        return pickup_color((pickup)b->variant);
    }
    if (b->kind == KIND_ROCK && b->phase == ROCK_VOLATILE) {
        return LIMN_RGB(255, 140, 70);
    }
    return b->owner != NOBODY ? player_color(b->owner) : colors[b->kind];
}

static limn_model2d create_outline(limn_context *ctx, const outline *from, limn_model2d_kind kind) {
    vec2 points[MAX_POINTS];
    size_t count = 0;
    for (int32_t turn = 0; turn < SDL_max(from->turns, 1); turn++) {
        const vec2 axis = limn_unit_vector(LIMN_TAU * (float)turn / (float)SDL_max(from->turns, 1));
        for (const vec2 *p = from->points; p < from->points + from->count; p++) {
            points[count++] = (vec2){p->x * axis.x - p->y * axis.y, p->x * axis.y + p->y * axis.x};
        }
    }
    for (int32_t i = from->count - 2; !from->turns && i > 0; i--) {
        points[count++] = (vec2){from->points[i].x, -from->points[i].y};
    }
    return limn_create_model2d(ctx, &(limn_model2d_desc){.kind = kind, .points = points, .point_count = count});
}

static bool create_figure(limn_context *ctx, const outline *edge, const outline *detail, figure *made) {
    made->fill = create_outline(ctx, edge, LIMN_MODEL_FILLED);
    made->edge = create_outline(ctx, edge, LIMN_MODEL_OUTLINE);
    if (detail && detail->count) {
        made->detail = create_outline(ctx, detail, LIMN_MODEL_OUTLINE);
        return made->fill.id && made->edge.id && made->detail.id;
    }
    return made->fill.id && made->edge.id;
}

static limn_vertex2d *add_facet(limn_vertex2d *next, vec2 a, vec2 b, vec2 c, float light) {
    const uint8_t level = (uint8_t)(255 * clamp(light, 0.05f, 1));
    const vec2 corners[] = {a, b, c};
    for (size_t i = 0; i < 3; i++) {
        *next++ = (limn_vertex2d){.x = corners[i].x, .y = corners[i].y, .color = LIMN_RGB(level, level, level)};
    }
    return next;
}

// A cut stone: a rough rim, a smaller crown, and shaded facets between them.
static bool create_rock(limn_context *ctx, limn_random *random, figure *made) {
    enum { RIM = 10, CROWN = RIM / 2 };
    vec2 rim[RIM], crown[CROWN];
    for (int32_t i = 0; i < RIM; i++) {
        const float angle = LIMN_TAU * ((float)i + limn_random_between(random, -0.3f, 0.3f)) / RIM;
        rim[i] = polar(angle, limn_random_between(random, 0.84f, 1.14f));
        crown[i / 2] = i % 2 ? crown[i / 2] : times(rim[i], limn_random_between(random, 0.38f, 0.62f));
    }
    limn_vertex2d vertices[CROWN * 4 * 3], *next = vertices;
    for (int32_t i = 0; i < CROWN; i++) {
        const vec2 here = crown[i], there = crown[(i + 1) % CROWN], middle = rim[2 * i + 1];
        const float light = 0.24f + 0.15f * middle.x;
        next = add_facet(next, here, rim[2 * i], middle, light + limn_random_between(random, -0.05f, 0.07f));
        next = add_facet(next, here, middle, there, light + limn_random_between(random, 0.02f, 0.12f));
        next = add_facet(next, there, middle, rim[(2 * i + 2) % RIM], light + limn_random_between(random, -0.07f, 0));
        next = add_facet(next, here, there, crown[0], 0.33f + limn_random_between(random, -0.05f, 0.05f));
    }
    made->fill = limn_create_model2d(ctx, &(limn_model2d_desc){.kind = LIMN_MODEL_TRIANGLES,
                                                               .vertices = vertices,
                                                               .vertex_count = SDL_arraysize(vertices)});
    made->edge =
        limn_create_model2d(ctx, &(limn_model2d_desc){.kind = LIMN_MODEL_OUTLINE, .points = rim, .point_count = RIM});
    made->detail = limn_create_model2d(
        ctx, &(limn_model2d_desc){.kind = LIMN_MODEL_OUTLINE, .points = crown, .point_count = CROWN});
    return made->fill.id && made->edge.id && made->detail.id;
}

bool create_figures(limn_context *ctx, figures *made) {
    limn_random random = {7};
    bool done = true;
    for (size_t i = 0; done && i < KIND_COUNT; i++) {
        done = !outlines[i][0].count || create_figure(ctx, &outlines[i][0], &outlines[i][1], &made->kinds[i]);
    }
    for (size_t i = 0; done && i < PICKUP_COUNT; i++) {
        done = create_figure(ctx, &icons[i], NULL, &made->icons[i]);
    }
    for (size_t i = 0; done && i < ROCK_SHAPES; i++) {
        done = create_rock(ctx, &random, &made->rocks[i]);
    }
    return done;
}

void draw_figure(limn_context *ctx, const figure *shape, vec2 at, float angle, float size, limn_color color) {
    const limn_color opacity = color | LIMN_RGBA(255, 255, 255, 0);
    const limn_instance2d base = {.x = at.x, .y = at.y, .rotation = angle, .scale = size};
    limn_instance2d parts[] = {base, base, base};
    parts[0].model = shape->fill;
    parts[0].color = limn_lerp_color(LIMN_BLACK & opacity, color, 0.2f);
    parts[1].model = shape->edge;
    parts[1].color = limn_lerp_color(color, opacity, 0.15f);
    parts[1].line_width = clamp(size * 0.2f, 1.5f, 2.8f);
    parts[2].model = shape->detail;
    parts[2].color = limn_lerp_color(color, opacity, 0.6f);
    parts[2].line_width = parts[1].line_width * 0.7f;
    limn_draw_models2d(ctx, parts, shape->detail.id ? 3 : 2);
}
