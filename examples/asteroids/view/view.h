// Everything that is drawn. It reads the simulation and never changes it.
#ifndef ASTEROIDS_VIEW_H
#define ASTEROIDS_VIEW_H

#include "scores.h"
#include "sim/game.h"

#include <SDL3/SDL.h>
#include <limn/limn.h>

#define INK LIMN_RGB(232, 240, 255)
#define ALARM LIMN_RGB(255, 60, 90)

enum { MAX_MARKS = 2048, MAX_RIPPLES = 24, BLOOM_LEVELS = 5 };

// A flat shape: a dark or shaded inside, a bright edge, and lines within. Each is of radius 1, and faces +X.
typedef struct figure {
    limn_model2d fill, edge, detail;
} figure;

typedef struct figures {
    figure kinds[KIND_COUNT], rocks[ROCK_SHAPES], icons[PICKUP_COUNT];
} figures;

typedef enum mark_kind { MARK_RING, MARK_FLASH, MARK_SHARD, MARK_TRAIL, MARK_POINTS, MARK_PICKUP } mark_kind;

// A short effect, which is worked out from its age whenever it is drawn.
typedef struct mark {
    mark_kind kind;
    vec2 position, motion; // how far it goes in its life
    float size, angle;
    limn_color color;
    int32_t value;
    int32_t born, life; // ticks
} mark;

typedef enum spray { SPRAY_SMOKE, SPRAY_EMBERS, SPRAY_SPARKS, SPRAY_COUNT } spray;

typedef struct effects {
    limn_random random;
    limn_particles sprays[SPRAY_COUNT];
    mark marks[MAX_MARKS], ripples[MAX_RIPPLES]; // the newest replaces the oldest
    uint32_t mark_count, ripple_count;
    int32_t ticks;
    float shake, last_shake;
    limn_color sky, last_sky;
} effects;

typedef struct bloom {
    limn_target levels[BLOOM_LEVELS];
    uint32_t width, height; // of the screen that they were made for
} bloom;

typedef struct view {
    limn_context *ctx;
    figures figures;
    limn_texture nebula, planet;
    effects effects;
    bloom bloom;
} view;

// ## view.c

// The context frees all that a view makes.
bool create_view(view *v, limn_context *ctx);
void step_view(view *v, const game *g);
void draw_game(view *v, const game *g, const high_scores *scores, float alpha);

// Begins a pass on the screen, in the arena's units.
void begin_arena(limn_context *ctx, limn_load load);

// Where to draw something that reaches this far from `place`, so that it shows on both sides of an edge.
typedef struct copies {
    vec2 at[4];
    int32_t count;
} copies;

copies copies_of(vec2 place, float reach);

// ## figures.c

bool create_figures(limn_context *ctx, figures *made);
limn_color body_color(const body *b);
limn_color player_color(int32_t index);
limn_color pickup_color(pickup kind);
void draw_figure(limn_context *ctx, const figure *shape, vec2 at, float angle, float size, limn_color color);

// ## bodies.c

vec2 position_between(const body *b, float alpha);
void draw_rocks(const view *v, const body *bodies, uint32_t count, float alpha); // skips other kinds
void draw_bodies(const view *v, const world *w, float alpha);                    // the other kinds

// ## effects.c

bool create_effects(view *v);
void age_effects(view *v); // first in each tick
void spray_particles(const view *v, spray kind, limn_emitter emitter, uint32_t count);
void add_effects(view *v, const world *w);
void draw_sprays(const view *v, float alpha);
void draw_marks(const view *v, float alpha);

// From 0 at its birth to 1 at its end.
float mark_progress(const effects *fx, const mark *m, float alpha);

// ## backdrop.c

bool create_sky(view *v);
void draw_sky(const view *v, float alpha);

void draw_lattice(const view *v, const body *bodies, uint32_t count, float alpha);

// ## bloom.c

// Spreads the light of what is on the screen. Call it between passes.
void add_bloom(limn_context *ctx, bloom *b);

// ## screens.c

void draw_heading(const view *v, const game *g, float alpha); // before the bloom, so that it glows
void draw_screen(const view *v, const game *g, const high_scores *scores, float alpha);

#endif
