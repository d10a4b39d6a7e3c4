// Buffers, vertex layouts, the frame's stream, indirect draws and compute.
#include "quads.h"

#include "test_shaders.h"

typedef struct instance {
    limn_vec2 place;
    uint32_t shade;
} instance;

// A square of 16 pixels, down and to the right of its place.
static const limn_vec2 CORNERS[] = {{0, 0}, {0.5f, 0}, {0, -0.5f}, {0.5f, -0.5f}};
static const uint16_t INDICES[] = {0, 1, 2, 2, 1, 3};
static const limn_vec4 PALETTE[] = {{1, 0, 0, 1}, {0, 1, 0, 1}};

static limn_buffer make(limn_context *ctx, limn_buffer_usage usage, const void *data, size_t size) {
    const limn_buffer buffer = limn_create_buffer(ctx, &(limn_buffer_desc){.size = size, .usage = usage, .data = data});
    assert_ok(buffer.id);
    return buffer;
}

static limn_pipeline bind_squares(limn_context *ctx, limn_buffer palette) {
    const limn_pipeline pipeline = limn_create_pipeline(
        ctx, &(limn_pipeline_desc){
                 .program = limn_create_program(ctx, &(limn_program_desc){&test_instanced_vert, &test_smooth_frag}),
                 .attributes = {{"shade", SDL_GPU_VERTEXELEMENTFORMAT_UINT, offsetof(instance, shade), 5},
                                {"place", SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, 0, 5},
                                {"unused", SDL_GPU_VERTEXELEMENTFORMAT_FLOAT, 0, 1},
                                {"corner", SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, 0, 2}},
                 .buffers[5].per_instance = true});
    const limn_span instances = limn_allocate(ctx, LIMN_VERTEX_BUFFER, 2 * sizeof(instance));
    SDL_memcpy(instances.data, (instance[]){{{-1, 1}, 0}, {{0, 0}, 1}}, 2 * sizeof(instance));
    limn_begin_pass(ctx, NULL);
    assert_ok(limn_bind_pipeline(ctx, pipeline));
    assert_ok(limn_bind_vertices(ctx, 2, make(ctx, LIMN_VERTEX_BUFFER, CORNERS, sizeof CORNERS), 0));
    assert_ok(limn_bind_vertices(ctx, 5, instances.buffer, instances.offset));
    assert_ok(limn_bind_indices(ctx, make(ctx, LIMN_INDEX_BUFFER, INDICES, sizeof INDICES), 0, LIMN_INDEX_16));
    assert_ok(limn_bind_storage_buffer(ctx, LIMN_VERTEX, 0, palette));
    return pipeline;
}

static void instances_read_the_buffers_as_they_were(void **state) {
    limn_context *ctx = *state;
    const limn_buffer palette = make(ctx, LIMN_STORAGE_BUFFER, PALETTE, sizeof PALETTE);
    bind_squares(ctx, palette);
    assert_ok(limn_draw(ctx, &(limn_draw_desc){.count = 6, .instances = 2, .indexed = true}));
    assert_ok(limn_write_buffer(ctx, palette, 0, sizeof PALETTE, (limn_vec4[]){{1, 1, 1, 1}, {0, 0, 1, 1}}));
    assert_ok(limn_draw(ctx, &(limn_draw_desc){.count = 3, .first = 1, .first_instance = 1}));
    limn_end_pass(ctx);
    test_picture picture = test_read_screen(ctx);
    assert_pixel(&picture, 15, 15, RED, 0);
    assert_pixel(&picture, 16, 16, 0, 0);
    assert_pixel(&picture, 33, 33, GREEN, 0);
    assert_pixel(&picture, 46, 46, BLUE, 0);
    test_free_picture(&picture);
}

static void a_buffer_keeps_its_stride_across_a_draw_that_has_no_use_for_it(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline corners_only = limn_create_pipeline(
        ctx, &(limn_pipeline_desc){
                 .program = limn_create_program(ctx, &(limn_program_desc){&test_float_value_vert, &test_smooth_frag}),
                 .attributes = {{"pos", SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, 0, 2},
                                {"given", SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, 0, 2}}});
    const limn_buffer other_corners = make(ctx, LIMN_VERTEX_BUFFER, CORNERS, sizeof CORNERS);
    const limn_pipeline squares = bind_squares(ctx, make(ctx, LIMN_STORAGE_BUFFER, PALETTE, sizeof PALETTE));
    const limn_draw_desc no_triangle = {.count = 2};
    assert_ok(limn_draw(ctx, &no_triangle));
    assert_ok(limn_bind_pipeline(ctx, corners_only));
    assert_ok(limn_bind_vertices(ctx, 2, other_corners, 0));
    assert_ok(limn_draw(ctx, &no_triangle));
    assert_ok(limn_bind_pipeline(ctx, squares));
    assert_ok(limn_draw(ctx, &(limn_draw_desc){.count = 6, .first_instance = 1, .indexed = true}));
    limn_end_pass(ctx);
    expect_only_rect(ctx, (limn_irect){32, 32, 16, 16}, GREEN, 0);
}

static void an_indirect_draw_takes_its_counts_from_a_buffer(void **state) {
    limn_context *ctx = *state;
    const SDL_GPUIndexedIndirectDrawCommand draws[] = {{6, 1, 0, 0, 0}, {6, 1, 0, 0, 1}};
    bind_squares(ctx, make(ctx, LIMN_STORAGE_BUFFER, PALETTE, sizeof PALETTE));
    assert_ok(limn_draw(ctx, &(limn_draw_desc){.count = 1,
                                               .first = sizeof draws[0],
                                               .indexed = true,
                                               .indirect = make(ctx, LIMN_INDIRECT_BUFFER, draws, sizeof draws)}));
    limn_end_pass(ctx);
    expect_only_rect(ctx, (limn_irect){32, 32, 16, 16}, GREEN, 0);
}

static void a_draw_stays_inside_its_buffers(void **state) {
    limn_context *ctx = *state;
    bind_squares(ctx, make(ctx, LIMN_STORAGE_BUFFER, PALETTE, sizeof PALETTE));
    assert_false(limn_draw(ctx, &(limn_draw_desc){.count = 6}));
    assert_mistake("the vertices reach byte 48");
    assert_false(limn_draw(ctx, &(limn_draw_desc){.count = 6, .first = 3, .indexed = true}));
    assert_mistake("the indices reach byte 18");
    assert_false(limn_draw(ctx, &(limn_draw_desc){.count = 3, .instances = UINT32_MAX}));
    assert_mistake("the instances reach byte");
    assert_false(limn_bind_vertices(ctx, 0, make(ctx, LIMN_INDEX_BUFFER, INDICES, sizeof INDICES), 0));
    assert_mistake("is a LIMN_INDEX_BUFFER, where a LIMN_VERTEX_BUFFER is needed");
    limn_end_pass(ctx);
}

static void buffers_are_written_copied_and_read_in_order(void **state) {
    limn_context *ctx = *state;
    const limn_buffer a = make(ctx, LIMN_VERTEX_BUFFER, "abcdefghij", 10),
                      b = make(ctx, LIMN_STORAGE_BUFFER, "0123456789", 10);
    assert_ok(limn_copy_buffer(ctx, b, 4, a, 0, 4));
    assert_ok(limn_write_buffer(ctx, a, 0, 4, "WXYZ"));
    assert_ok(limn_write_buffer(ctx, b, 8, 2, "!?"));
    char text[11] = "";
    assert_ok(limn_read_buffer(ctx, b, 0, 10, text));
    assert_string_equal(text, "0123abcd!?");
    assert_false(limn_write_buffer(ctx, a, 8, 4, "past"));
    assert_mistake("reach past the 10 bytes");
}

static void a_dispatch_inside_a_pass_comes_between_its_draws(void **state) {
    limn_context *ctx = *state;
    const uint32_t numbers[8] = {1, 2, 3, 4, 5, 6, 7, 8}, factor = 3;
    const limn_color green[8] = {GREEN, GREEN, GREEN, GREEN, GREEN, GREEN, GREEN, GREEN};
    const limn_texture painted =
        limn_create_texture(ctx, &(limn_texture_desc){8, 1, .usage = LIMN_TEXTURE_WRITABLE, .pixels = green});
    limn_dispatch_desc desc = {
        .program = limn_create_program(ctx, &(limn_program_desc){.compute = &test_paint_comp}),
        .groups = {1},
        .reads = {.textures[0].texture = one_texel(ctx, RED),
                  .buffers[0] = make(ctx, LIMN_STORAGE_BUFFER, numbers, sizeof numbers),
                  .uniforms[0] = {&factor, sizeof factor}},
        .writable_textures[0].texture = painted,
    };
    assert_false(limn_dispatch(ctx, &desc));
    assert_mistake("writable buffer slot 0 of paint.comp ('products') is empty");
    desc.writable_buffers[0] = desc.reads.buffers[0];
    assert_false(limn_dispatch(ctx, &desc));
    assert_mistake("was not created as writable");
    desc.writable_buffers[0] =
        limn_create_buffer(ctx, &(limn_buffer_desc){sizeof numbers, LIMN_STORAGE_BUFFER, .writable = true});

    const limn_pipeline textured = quad_pipeline(ctx, LIMN_TEXTURE_FRAG, (limn_render_state){0});
    limn_begin_pass(ctx, &(limn_pass_desc){.label = "around a dispatch"});
    copy(ctx, textured, WHOLE, painted);
    assert_ok(limn_dispatch(ctx, &desc));
    copy(ctx, textured, (limn_irect){3, 4, 20, 30}, painted);
    limn_end_pass(ctx);
    expect_only_rect(ctx, (limn_irect){3, 4, 20, 30}, BLUE, GREEN);
    uint32_t products[8];
    assert_ok(limn_read_buffer(ctx, desc.writable_buffers[0], 0, sizeof products, products));
    assert_memory_equal(products, ((uint32_t[]){3, 6, 9, 12, 15, 18, 21, 24}), sizeof products);
}

// Past 2048 of these, Direct3D 12 needs another command buffer.
static void thousands_of_texture_changes_all_show(void **state) {
    limn_context *ctx = *state;
    const limn_pipeline textured = quad_pipeline(ctx, LIMN_TEXTURE_FRAG, (limn_render_state){0});
    const limn_color colors[] = {RED, GREEN, BLUE};
    const limn_texture textures[] = {one_texel(ctx, RED), one_texel(ctx, GREEN), one_texel(ctx, BLUE)};
    limn_begin_pass(ctx, NULL);
    for (int32_t i = 0; i < 2560; i++) {
        copy(ctx, textured, (limn_irect){i % 64, i / 64, 1, 1}, textures[i % 3]);
    }
    limn_end_pass(ctx);
    test_picture picture = test_read_screen(ctx);
    for (uint32_t i = 0; i < 2560; i++) {
        assert_pixel(&picture, i % 64, i / 64, colors[i % 3], 0);
    }
    test_free_picture(&picture);
}

// Most follow on from the one before, and so may be joined to it; some go elsewhere, or to another buffer.
static void neighbouring_writes_all_land(void **state) {
    enum { WORDS = 256 };
    uint32_t expected[2][WORDS] = {{0}}, found[WORDS];
    const limn_buffer buffers[] = {make(*state, LIMN_VERTEX_BUFFER, expected[0], sizeof found),
                                   make(*state, LIMN_VERTEX_BUFFER, expected[1], sizeof found)};
    Uint64 random = 1;
    for (uint32_t i = 0, which = 0, at = 0; i < 500; i++) {
        const uint32_t count = SDL_rand_r(&random, 4) ? 4 : 3, values[] = {i, i + 1000, i + 2000, i + 3000};
        which ^= SDL_rand_r(&random, 8) == 0;
        at = at + count > WORDS || SDL_rand_r(&random, 8) == 0 ? (uint32_t)SDL_rand_r(&random, WORDS - 4) : at;
        assert_ok(limn_write_buffer(*state, buffers[which], at * sizeof *found, count * sizeof *found, values));
        SDL_memcpy(&expected[which][at], values, count * sizeof *found);
        at += count;
    }
    for (size_t which = 0; which < 2; which++) {
        assert_ok(limn_read_buffer(*state, buffers[which], 0, sizeof found, found));
        assert_memory_equal(found, expected[which], sizeof found);
    }
}

int test_buffers(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(instances_read_the_buffers_as_they_were),
        gpu_test(a_buffer_keeps_its_stride_across_a_draw_that_has_no_use_for_it),
        gpu_test(an_indirect_draw_takes_its_counts_from_a_buffer),
        gpu_test(a_draw_stays_inside_its_buffers),
        gpu_test(buffers_are_written_copied_and_read_in_order),
        gpu_test(neighbouring_writes_all_land),
        gpu_test(a_dispatch_inside_a_pass_comes_between_its_draws),
        gpu_test(thousands_of_texture_changes_all_show),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
