// Transforms, clips and the rest of the state.
#include "canvas/canvas.h"

limn_vec2 limn_transform_point(const limn_transform2d *transform, limn_vec2 point) {
    return (limn_vec2){transform->x_axis.x * point.x + transform->y_axis.x * point.y + transform->origin.x,
                       transform->x_axis.y * point.x + transform->y_axis.y * point.y + transform->origin.y};
}

limn_vec4 limn_transform_bounds(const limn_transform2d *transform, limn_vec4 bounds) {
    limn_vec4 result = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < 4; i++) {
        const limn_vec2 corner =
            limn_transform_point(transform, (limn_vec2){i & 1 ? bounds.z : bounds.x, i & 2 ? bounds.w : bounds.y});
        result = (limn_vec4){limn_minf(result.x, corner.x), limn_minf(result.y, corner.y),
                             limn_maxf(result.z, corner.x), limn_maxf(result.w, corner.y)};
    }
    return result;
}

limn_vec4 limn_intersect_bounds(limn_vec4 a, limn_vec4 b) {
    const limn_vec4 both = {limn_maxf(a.x, b.x), limn_maxf(a.y, b.y), limn_minf(a.z, b.z), limn_minf(a.w, b.w)};
    return both.x < both.z && both.y < both.w ? both : (limn_vec4){both.x, both.y, both.x, both.y};
}

uint32_t limn_record_state(const limn_canvas *canvas, uint32_t flags, limn_state_record *record) {
    const limn_canvas_scope *scope = &canvas->scope;
    const limn_vec2 x = scope->state.transform.x_axis, y = scope->state.transform.y_axis;
    const float x_squared = x.x * x.x + x.y * x.y, y_squared = y.x * y.x + y.y * y.y;
    const bool skewed = fabsf(x_squared - y_squared) + 2 * fabsf(x.x * y.x + x.y * y.y) > 0.01f * x_squared;
    record->transform = scope->state.transform;
    record->flags = flags | (scope->clipped ? LIMN_STATE_CLIPS : 0) | (scope->srgb ? LIMN_STATE_SRGB_TARGET : 0);
    record->unused = 0;
    record->clip = scope->clip;
    return (scope->clipped ? LIMN_HAS_CLIPS : 0) | (skewed ? LIMN_HAS_SKEW : 0) | (scope->srgb ? LIMN_HAS_REST : 0);
}

// The state, which the caller is about to change. NULL outside a pass.
static limn_canvas_state *change_state(limn_context *ctx, const char *call) {
    limn_canvas *canvas = limn_current_canvas(ctx, call);
    if (!canvas) {
        return NULL;
    }
    limn_touch_state(canvas);
    return &canvas->scope.state;
}

static bool check_depth(limn_context *ctx, const char *call, size_t depth) {
    return depth < LIMN_MAX_CANVAS_DEPTH ||
           LIMN_REFUSE(ctx, call, "the stack is already %d deep; is a call to undo it missing?", LIMN_MAX_CANVAS_DEPTH);
}

void limn_save(limn_context *ctx) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas || !check_depth(ctx, __func__, canvas->saves.count - canvas->scope.first_save)) {
        return;
    }
    limn_canvas_state *saved = LIMN_ARRAY_PUSH(&canvas->saves);
    if (!saved) {
        limn_fail_canvas(canvas);
        return;
    }
    *saved = canvas->scope.state;
}

void limn_restore(limn_context *ctx) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas) {
        return;
    }
    if (canvas->saves.count == canvas->scope.first_save) {
        limn_report(ctx, __func__, "there is no limn_save to match it in this pass");
        return;
    }
    canvas->scope.state = canvas->saves.items[--canvas->saves.count];
    limn_touch_state(canvas);
}

static bool check_transform(limn_context *ctx, const char *call, const limn_transform2d *t) {
    return limn_check_numbers(ctx, call,
                              t->x_axis.x + t->x_axis.y + t->y_axis.x + t->y_axis.y + t->origin.x + t->origin.y, 0);
}

LIMN_INLINE void multiply(limn_context *ctx, const char *call, limn_transform2d inner) {
    limn_canvas_state *state = change_state(ctx, call);
    if (state && check_transform(ctx, call, &inner)) {
        const limn_transform2d linear = {state->transform.x_axis, state->transform.y_axis, {0, 0}};
        state->transform =
            (limn_transform2d){limn_transform_point(&linear, inner.x_axis), limn_transform_point(&linear, inner.y_axis),
                               limn_transform_point(&state->transform, inner.origin)};
    }
}

void limn_translate(limn_context *ctx, float x, float y) {
    multiply(ctx, __func__, (limn_transform2d){{1, 0}, {0, 1}, {x, y}});
}

void limn_rotate(limn_context *ctx, float angle) {
    const float cosine = cosf(angle), sine = sinf(angle);
    multiply(ctx, __func__, (limn_transform2d){{cosine, sine}, {-sine, cosine}, {0, 0}});
}

void limn_scale(limn_context *ctx, float x, float y) {
    multiply(ctx, __func__, (limn_transform2d){{x, 0}, {0, y}, {0, 0}});
}

void limn_apply_transform(limn_context *ctx, const limn_transform2d *transform) {
    if (transform) {
        multiply(ctx, __func__, *transform);
    }
}

static const limn_transform2d identity = {{1, 0}, {0, 1}, {0, 0}};

void limn_set_transform(limn_context *ctx, const limn_transform2d *transform) {
    limn_canvas_state *state = change_state(ctx, __func__);
    transform = transform ? transform : &identity;
    if (state && check_transform(ctx, __func__, transform)) {
        state->transform = *transform;
    }
}

limn_transform2d limn_get_transform(limn_context *ctx) {
    const limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    return canvas ? canvas->scope.state.transform : identity;
}

void limn_push_clip(limn_context *ctx, limn_rect rect) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas || !check_depth(ctx, __func__, canvas->clips.count - canvas->scope.first_clip)) {
        return;
    }
    limn_vec4 *outer = LIMN_ARRAY_PUSH(&canvas->clips);
    if (!outer) {
        limn_fail_canvas(canvas);
        return;
    }
    // A wrong rectangle is still pushed, as an empty one, so that its limn_pop_clip matches.
    limn_canvas_scope *scope = &canvas->scope;
    limn_vec4 bounds = {0};
    if (limn_check_numbers(ctx, __func__, rect.x + rect.y + rect.width + rect.height,
                           limn_minf(rect.width, rect.height))) {
        bounds = limn_transform_bounds(&scope->state.transform,
                                       (limn_vec4){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height});
    }
    *outer = scope->clip;
    scope->clip = limn_intersect_bounds(scope->clip, bounds);
    scope->clipped = true;
    limn_touch_state(canvas);
}

void limn_pop_clip(limn_context *ctx) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas) {
        return;
    }
    if (canvas->clips.count == canvas->scope.first_clip) {
        limn_report(ctx, __func__, "there is no limn_push_clip to match it in this pass");
        return;
    }
    canvas->scope.clip = canvas->clips.items[--canvas->clips.count];
    canvas->scope.clipped = canvas->clips.count > canvas->scope.first_clip;
    limn_touch_state(canvas);
}

void limn_set_blend_mode(limn_context *ctx, limn_blend_mode mode) {
    limn_canvas_state *state = change_state(ctx, __func__);
    if ((uint32_t)mode >= LIMN_MODE_COUNT) {
        limn_report(ctx, __func__, "%d is not a limn_blend_mode", (int)mode);
    } else if (state) {
        state->blend = mode;
    }
}

void limn_set_filter(limn_context *ctx, limn_filter filter) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if ((uint32_t)filter > LIMN_NEAREST) {
        limn_report(ctx, __func__, "%d is not a limn_filter", (int)filter);
    } else if (canvas) {
        canvas->scope.state.filter = filter;
    }
}

void limn_set_canvas_program(limn_context *ctx, limn_program program) {
    limn_canvas_state *state = change_state(ctx, __func__);
    if (!state) {
        return;
    }
    if (program.id != 0 && limn_program_revision(ctx, program) == 0) {
        limn_report(ctx, __func__, "the program has been destroyed");
        return;
    }
    const limn_shader *vertex = program.id != 0 ? limn_program_shader(ctx, program, LIMN_VERTEX) : NULL;
    if (vertex && (!vertex->name || strcmp(vertex->name, limn_canvas_vertex_shader()->name) != 0)) {
        limn_report(ctx, __func__, "the program's vertex shader must be limn_canvas_vertex_shader()");
        return;
    }
    state->program = program;
}

void limn_set_sort_layer(limn_context *ctx, int32_t layer) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (canvas) {
        canvas->scope.state.sort_layer = layer;
    }
}
