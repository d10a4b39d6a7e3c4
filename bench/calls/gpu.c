// The GPU layer's calls. An item is one call, or one of each that the name lists.
#include "calls.h"

#include "test_shaders.h"

enum { BUFFER_SIZE = 1 << 16, PIECE = 64 };

static const limn_region PATCH = {.width = 4, .height = 4};

EACH_ITEM(nothing, (void)0)

static void make_objects(call_run *r) {
    const limn_program_desc shaders = {.vertex = limn_get_shader(LIMN_QUAD_VERT),
                                       .fragment = limn_get_shader(LIMN_TEXTURE_FRAG)};
    r->program = limn_create_program(r->ctx, &shaders);
    r->pipeline = limn_create_pipeline(
        r->ctx, &(limn_pipeline_desc){.program = r->program, .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP});
    r->buffer = limn_create_buffer(r->ctx, &(limn_buffer_desc){.size = BUFFER_SIZE, .data = r->items});
    r->texture = limn_create_texture(r->ctx, &(limn_texture_desc){.width = CALL_TEXTURE_SIDE,
                                                                  .height = CALL_TEXTURE_SIDE,
                                                                  .levels = LIMN_ALL_LEVELS,
                                                                  .pixels = r->items});
    r->target = limn_create_target(r->ctx, &(limn_target_desc){.width = 16, .height = 16});
}

static void draw_quad(const call_run *r, const call_item *it, limn_texture texture) {
    const limn_quad quad = limn_make_quad(call_rect(it), CALL_WIDTH, CALL_HEIGHT, (limn_rect){0, 0, 1, 1}, 1, 1);
    limn_bind_pipeline(r->ctx, r->pipeline);
    limn_bind_texture(r->ctx, LIMN_FRAGMENT, 0, texture, (limn_sampler){0});
    limn_set_uniforms(r->ctx, LIMN_VERTEX, 0, &quad, sizeof quad);
    limn_draw(r->ctx, &(limn_draw_desc){.count = 4});
}

static void draw_again(call_run *r) {
    draw_quad(r, r->items, r->texture);
    FOR_ITEMS(r, limn_draw(r->ctx, &(limn_draw_desc){.count = 4}))
}

static size_t piece_at(uint32_t i) {
    return (size_t)i * PIECE % BUFFER_SIZE;
}

// clang-format off
EACH_ITEM(draw_uniforms, draw_quad(r, it, r->texture))
EACH_ITEM(draw_textures, draw_quad(r, it, r->textures[i % CALL_TEXTURES]))
EACH_ITEM(draw_scissors,
          limn_set_scissor(ctx, &(limn_irect){(int32_t)it->x, (int32_t)it->y, 4, 4});
          draw_quad(r, it, r->texture))
EACH_ITEM(draw_passes,
          limn_begin_pass(ctx, &(limn_pass_desc){.target = r->target});
          draw_quad(r, it, r->texture);
          limn_end_pass(ctx))
EACH_ITEM(allocate, call_require(r, limn_allocate(ctx, LIMN_VERTEX_BUFFER, PIECE).data != NULL))
EACH_ITEM(write_buffer, limn_write_buffer(ctx, r->buffer, piece_at(i), PIECE, r->items))
EACH_ITEM(write_texture,
          limn_write_texture(ctx, r->texture, &(limn_region){i % 16 * 4, i / 16 % 16 * 4, 4, 4, 0, 0}, r->items))
EACH_ITEM(write_and_draw,
          limn_write_texture(ctx, r->texture, &PATCH, r->items);
          draw_quad(r, it, r->texture))
EACH_ITEM(copy_texture, limn_copy_texture(ctx, r->texture, &PATCH, r->textures[i % CALL_TEXTURES], &PATCH))
EACH_ITEM(mipmaps, limn_generate_mipmaps(ctx, r->texture))
EACH_ITEM(create_buffers,
          limn_destroy_buffer(ctx, limn_create_buffer(ctx, &(limn_buffer_desc){.size = 256, .data = r->items})))
EACH_ITEM(create_textures,
          const limn_texture_desc desc = {.width = 16, .height = 16, .pixels = r->items};
          limn_destroy_texture(ctx, limn_create_texture(ctx, &desc)))
EACH_ITEM(create_targets,
          limn_destroy_target(ctx, limn_create_target(ctx, &(limn_target_desc){.width = 16, .height = 16})))
EACH_ITEM(create_pipelines,
          const limn_pipeline_desc desc = {.program = r->program, .state.depth_bias = (float)i};
          limn_destroy_pipeline(ctx, limn_create_pipeline(ctx, &desc)))
// clang-format on

static void read_buffer(call_run *r) {
    limn_end_pass(r->ctx);
    FOR_ITEMS(r, uint8_t piece[PIECE]; limn_read_buffer(r->ctx, r->buffer, piece_at(i), PIECE, piece))
    limn_begin_pass(r->ctx, NULL);
}

static void read_texture(call_run *r) {
    limn_end_pass(r->ctx);
    FOR_ITEMS(r, uint8_t texels[PIECE]; limn_read_texture(r->ctx, r->texture, &PATCH, texels))
    limn_begin_pass(r->ctx, NULL);
}

static void copy_buffer(call_run *r) {
    const limn_buffer from = limn_create_buffer(r->ctx, &(limn_buffer_desc){.size = PIECE, .data = r->items});
    FOR_ITEMS(r, limn_copy_buffer(r->ctx, r->buffer, piece_at(i), from, 0, PIECE))
    limn_destroy_buffer(r->ctx, from);
}

static void make_compute(call_run *r) {
    r->program = limn_create_program(r->ctx, &(limn_program_desc){.compute = &test_paint_comp});
    r->buffer =
        limn_create_buffer(r->ctx, &(limn_buffer_desc){.size = PIECE, .usage = LIMN_STORAGE_BUFFER, .writable = true});
    r->texture =
        limn_create_texture(r->ctx, &(limn_texture_desc){.width = 8, .height = 1, .usage = LIMN_TEXTURE_WRITABLE});
}

static void dispatch(call_run *r) {
    const limn_buffer numbers =
        limn_create_buffer(r->ctx, &(limn_buffer_desc){.size = PIECE, .usage = LIMN_STORAGE_BUFFER, .data = r->items});
    limn_dispatch_desc desc = {.program = r->program,
                               .groups = {1},
                               .reads = {.textures[0].texture = r->textures[0], .buffers = {numbers}},
                               .writable_textures[0].texture = r->texture,
                               .writable_buffers = {r->buffer}};
    FOR_ITEMS(r, desc.reads.uniforms[0] = (limn_uniform_binding){&it->color, sizeof it->color};
              limn_dispatch(r->ctx, &desc))
    limn_destroy_buffer(r->ctx, numbers);
}

const call_case calls_gpu[] = {
    {"empty frame", nothing, NULL, 0, 1},
    {"draw", draw_again, make_objects, 0, 100000},
    {"uniforms, draw", draw_uniforms, make_objects, 0, 100000},
    {"texture, uniforms, draw", draw_textures, make_objects, 0, 20000},
    {"scissor, uniforms, draw", draw_scissors, make_objects, 0, 20000},
    {"pass, draw", draw_passes, make_objects, 0, 2000},
    {"allocate 64 bytes", allocate, NULL, 0, 0},
    {"write_buffer 64 bytes", write_buffer, make_objects, 0, 20000},
    {"write_texture 4x4", write_texture, make_objects, 0, 10000},
    {"write_texture, draw", write_and_draw, make_objects, 0, 2000},
    {"copy_texture 4x4", copy_texture, make_objects, 0, 5000},
    {"generate_mipmaps 64x64", mipmaps, make_objects, 0, 100},
    {"read_buffer", read_buffer, make_objects, 0, 100},
    {"read_texture 4x4", read_texture, make_objects, 0, 100},
    {"copy_buffer 64 bytes", copy_buffer, make_objects, 0, 10000},
    {"dispatch", dispatch, make_compute, 0, 5000},
    {"create_buffer", create_buffers, NULL, 0, 10000},
    {"create_texture 16x16", create_textures, NULL, 0, 5000},
    {"create_target 16x16", create_targets, NULL, 0, 1000},
    {"create_pipeline", create_pipelines, make_objects, 0, 10000},
    {0},
};
