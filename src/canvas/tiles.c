// The tile painter: a draw is blended into a picture by compute shaders, and that picture into the pass.
// shaders/canvas_tiles.hlsli says how.
#include "canvas/canvas.h"

#include "shaders.h"

enum {
    // Each draw in tiles has a cost of its own, and one for each pixel in sight, as great as these many triangles have.
    FIXED_COST = 8192,
    PIXELS_FOR_A_PIECE = 128,
    PIECES_FOR_ONE_IN_A_TILE = 16, // so many triangles take as long as each piece of the fullest tile
    MOST_PIECES = 65535 * LIMN_TILE_THREADS,
    MOST_PIXELS = 4096 * 4096,
    MOST_MASK_BYTES = 64 << 20,
};

typedef struct tile_tier {
    uint32_t source, features;
    const limn_shader *shader;
} tile_tier;

// Leanest first.
static const tile_tier tiers[LIMN_TILE_TIERS] = {
    {LIMN_FROM_QUADS, LIMN_TIER_TILED_QUADS, &limn_shader_canvas_quad_tiles_comp},
    {LIMN_FROM_DISCS, LIMN_TIER_DISCS, &limn_shader_canvas_disc_run_tiles_comp},
    {LIMN_FROM_POINTS, LIMN_TIER_LINES, &limn_shader_canvas_line_run_tiles_comp},
    {LIMN_FROM_STRIP, LIMN_TIER_OUTLINES, &limn_shader_canvas_outline_tiles_comp},
    {LIMN_FROM_STRIP, LIMN_TIER_TILED_MESHES, &limn_shader_canvas_mesh_tiles_comp},
    {LIMN_FROM_PARTICLES, LIMN_TIER_DOTS, &limn_shader_canvas_disc_particle_tiles_comp},
    {LIMN_FROM_PARTICLES, LIMN_TIER_SQUARES, &limn_shader_canvas_square_particle_tiles_comp},
};

void limn_set_canvas_painter(limn_context *ctx, limn_painter painter) {
    limn_canvas *canvas = limn_get_canvas(ctx);
    if ((uint32_t)painter > LIMN_PAINT_TILES) {
        limn_report(ctx, __func__, "the painter is not one of the enum's");
    } else if (!canvas) {
        limn_fail_frame(ctx);
    } else {
        limn_finish_batch(canvas, __func__);
        canvas->tiles.painter = painter;
    }
}

// A picture can stand for items that all cover or all add. Between the two, a target may clamp what was added.
static bool blends_as_one(const limn_canvas_draw *draw) {
    const uint32_t both = LIMN_SOME_COVER | LIMN_SOME_ADD;
    return draw->material.blend == LIMN_MODE_ADD ||
           (draw->material.blend == LIMN_MODE_OVER && (draw->features & both) != both);
}

static uint32_t count_tiles(int32_t pixels) {
    return ((uint32_t)pixels + LIMN_TILE_SIZE - 1) / LIMN_TILE_SIZE;
}

bool limn_plan_tiles(const limn_canvas *canvas, const limn_canvas_draw *draw, limn_tile_plan *plan) {
    const limn_painter painter = canvas->tiles.painter;
    const bool forced = painter == LIMN_PAINT_TILES;
    if (!(forced ||
          (painter == LIMN_PAINT_FASTEST && draw->count >= FIXED_COST && limn_has_few_graphics_units(canvas->ctx))) ||
        draw->material.program.id != 0 || !blends_as_one(draw)) {
        return false;
    }
    const limn_pass_info pass = limn_current_pass(canvas->ctx);
    const SDL_Rect viewport = {pass.viewport.x, pass.viewport.y, pass.viewport.width, pass.viewport.height};
    const SDL_Rect scissor = {pass.scissor.x, pass.scissor.y, pass.scissor.width, pass.scissor.height};
    SDL_Rect area;
    if (pass.external || pass.samples > 1 || pass.format == SDL_GPU_TEXTUREFORMAT_INVALID ||
        !SDL_GetRectIntersection(&viewport, &scissor, &area)) {
        return false;
    }
    const uint32_t pieces = draw->material.source == LIMN_FROM_STRIP ? draw->count - 2 : draw->count;
    const uint32_t columns = count_tiles(area.w), rows = count_tiles(area.h);
    const size_t blocks = ((size_t)pieces + LIMN_TILE_BLOCK - 1) / LIMN_TILE_BLOCK;
    *plan = (limn_tile_plan){
        .size = {(float)area.w, (float)area.h},
        .mask_bytes = blocks * (columns + rows) * (LIMN_TILE_BLOCK / 8),
        .uniforms = {.corner = {(float)(area.x - viewport.x), (float)(area.y - viewport.y)},
                     .columns = columns,
                     .rows = rows,
                     .pieces = pieces,
                     .most_in_tile = forced ? pieces : pieces / PIECES_FOR_ONE_IN_A_TILE,
                     .covering = draw->material.blend == LIMN_MODE_OVER ? 1.0f : 0.0f},
    };
    const uint32_t features = limn_needed_features(draw->features);
    while (plan->tier < LIMN_TILE_TIERS &&
           (tiers[plan->tier].source != draw->material.source || features & ~tiers[plan->tier].features)) {
        plan->tier++;
    }
    const uint32_t pixels = (uint32_t)area.w * (uint32_t)area.h;
    return plan->tier < LIMN_TILE_TIERS && pieces <= MOST_PIECES && pixels <= MOST_PIXELS &&
           plan->mask_bytes <= MOST_MASK_BYTES && (forced || pieces >= FIXED_COST + pixels / PIXELS_FOR_A_PIECE);
}

void limn_trim_tiles(limn_canvas *canvas) {
    limn_canvas_tiles *tiles = &canvas->tiles;
    limn_delete_texture(canvas->ctx, tiles->picture);
    limn_delete_buffer(canvas->ctx, tiles->masks);
    limn_delete_buffer(canvas->ctx, tiles->draws);
    tiles->picture = (limn_texture){0};
    tiles->masks = tiles->draws = (limn_buffer){0};
}

static bool make_room(limn_canvas *canvas, const limn_tile_plan *plan) {
    limn_context *ctx = canvas->ctx;
    limn_canvas_tiles *tiles = &canvas->tiles;
    const limn_texture_desc held = limn_describe_texture(ctx, tiles->picture);
    const uint32_t width = plan->uniforms.columns * LIMN_TILE_SIZE, height = plan->uniforms.rows * LIMN_TILE_SIZE;
    if (held.width < width || held.height < height) {
        limn_texture_desc desc = {.width = SDL_max(held.width, width),
                                  .height = SDL_max(held.height, height),
                                  .format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
                                  .usage = LIMN_TEXTURE_WRITABLE,
                                  .label = "canvas tiles"};
        if (desc.width * desc.height > MOST_PIXELS) {
            desc.width = width;
            desc.height = height;
        }
        limn_delete_texture(ctx, tiles->picture);
        tiles->picture = limn_create_texture(ctx, &desc);
    }
    if (tiles->masks.id == 0 || tiles->mask_bytes < plan->mask_bytes) {
        limn_delete_buffer(ctx, tiles->masks);
        tiles->mask_bytes = plan->mask_bytes;
        const limn_buffer_desc desc = {
            .size = plan->mask_bytes, .usage = LIMN_STORAGE_BUFFER, .writable = true, .label = "canvas tile masks"};
        tiles->masks = limn_create_buffer(ctx, &desc);
    }
    if (tiles->draws.id == 0) {
        const limn_buffer_desc desc = {
            .size = 3 * LIMN_ROW_SIZE, .usage = LIMN_INDIRECT_BUFFER, .writable = true, .label = "canvas tile draws"};
        tiles->draws = limn_create_buffer(ctx, &desc);
    }
    return tiles->picture.id != 0 && tiles->masks.id != 0 && tiles->draws.id != 0;
}

static bool make_program(limn_context *ctx, limn_program *program, limn_program_desc desc) {
    if (program->id == 0) {
        desc.label = "canvas tiles";
        *program = limn_create_program(ctx, &desc);
    }
    return program->id != 0;
}

static bool paint(limn_canvas *canvas, const char *call, const limn_tile_plan *plan, const limn_bindings *records,
                  const limn_draw_desc *triangles) {
    limn_tile_uniforms uniforms = plan->uniforms;
    uniforms.triangle_count = triangles->count;
    uniforms.triangle_instances = SDL_max(triangles->instances, 1);
    limn_dispatch_desc desc = {.program = canvas->tiles.programs[plan->tier],
                               .groups = {(uniforms.pieces + LIMN_TILE_THREADS - 1) / LIMN_TILE_THREADS},
                               .reads = *records,
                               .writable_textures = {{.texture = canvas->tiles.picture}},
                               .writable_buffers = {canvas->tiles.masks, canvas->tiles.draws}};
    desc.reads.uniforms[1] = (limn_uniform_binding){&uniforms, sizeof uniforms};
    if (!limn_emit_dispatch(canvas->ctx, call, &desc)) {
        return false;
    }
    uniforms.painting = true;
    desc.groups[0] = uniforms.columns;
    desc.groups[1] = uniforms.rows;
    return limn_emit_dispatch(canvas->ctx, call, &desc);
}

static void composite(limn_canvas *canvas, const char *call, const limn_tile_plan *plan, limn_blend_mode blend) {
    limn_context *ctx = canvas->ctx;
    const limn_irect viewport = limn_current_pass(ctx).viewport;
    const limn_texture_desc picture = limn_describe_texture(ctx, canvas->tiles.picture);
    const limn_vec2 corner = plan->uniforms.corner, size = plan->size;
    const limn_quad quad =
        limn_make_quad((limn_rect){corner.x, corner.y, size.x, size.y}, (float)viewport.width, (float)viewport.height,
                       (limn_rect){0, 0, size.x, size.y}, (float)picture.width, (float)picture.height);
    const limn_draw_state state = {
        .pipeline = limn_canvas_pipeline(ctx, call, canvas->tiles.composite, blend, true),
        .vertex = &(limn_bindings){.uniforms = {{&quad, sizeof quad}}},
        .fragment = &(limn_bindings){.textures = {{canvas->tiles.picture, canvas->nearest}}},
    };
    if (state.pipeline.id == 0) {
        limn_fail_frame(ctx);
    } else if (limn_apply(ctx, call, &state)) {
        limn_emit_draw(ctx, &(limn_draw_desc){.count = 1, .indirect = canvas->tiles.draws});
    }
}

bool limn_paint_tiles(limn_canvas *canvas, const char *call, const limn_tile_plan *plan, const limn_bindings *records,
                      limn_blend_mode blend, limn_draw_desc *triangles) {
    limn_context *ctx = canvas->ctx;
    limn_canvas_tiles *tiles = &canvas->tiles;
    const limn_program_desc textured = {.vertex = limn_get_shader(LIMN_QUAD_VERT),
                                        .fragment = limn_get_shader(LIMN_TEXTURE_FRAG)};
    if (!make_program(ctx, &tiles->programs[plan->tier], (limn_program_desc){.compute = tiers[plan->tier].shader}) ||
        !make_program(ctx, &tiles->composite, textured) || !make_room(canvas, plan) ||
        !paint(canvas, call, plan, records, triangles)) {
        return limn_fail_frame(ctx);
    }
    composite(canvas, call, plan, blend);
    *triangles =
        (limn_draw_desc){.count = 1, .first = LIMN_ROW_SIZE, .indexed = triangles->indexed, .indirect = tiles->draws};
    return plan->uniforms.most_in_tile < plan->uniforms.pieces;
}
