#include "stage.h"

static limn_node place(stage *s, const limn_solid_desc *desc) {
    const limn_model model = limn_create_solid(s->ctx, desc);
    assert_ok(model.id);
    return limn_place_model(s->ctx, s->scene, &(limn_node_desc){.model = model});
}

// A ray hits only fronts, so the near side shows the winding as well as the size.
static void solids_have_their_size_and_face_outwards(void **state) {
    stage *s = *state;
    for (limn_solid_kind kind = LIMN_SOLID_BOX; kind <= LIMN_SOLID_CONE; kind++) {
        const limn_node node = place(s, &(limn_solid_desc){.kind = kind, .size = {2, 4}});
        const float top = kind == LIMN_SOLID_PLANE ? 0 : 2;
        const limn_bounds bounds = limn_node_bounds(s->ctx, node);
        assert_near(bounds.min.x, -1);
        assert_near(bounds.min.y, -top);
        assert_near(bounds.max.y, top);
        assert_near(bounds.max.z, 0.5f);
        const limn_vec3 directions[] = {{0, -1, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
        for (size_t i = 0; i < (kind == LIMN_SOLID_PLANE ? 1 : SDL_arraysize(directions)); i++) {
            const limn_vec3 d = directions[i];
            limn_hit hit;
            assert_true(
                limn_pick(s->ctx, s->scene, (limn_ray){{0.01f - 9 * d.x, 0.02f - 9 * d.y, 0.03f - 9 * d.z}, d}, &hit));
            assert_true(hit.distance < 9.1f);
        }
        limn_remove_node(s->ctx, node);
    }
}

static void a_stretched_solid_has_true_normals(void **state) {
    stage *s = *state;
    place(s, &(limn_solid_desc){.kind = LIMN_SOLID_CONE, .size = {4, 2, 4}});
    s->view.channel = LIMN_CHANNEL_GEOMETRY_NORMAL;
    shoot(s);
    assert_at(s, 0, -0.5f, LIMN_RGB(130, 218, 218), 3); // a slope of 45 degrees, half a pixel right of its middle
}

static void solids_take_any_count_of_segments_within_the_limit(void **state) {
    stage *s = *state;
    for (uint32_t segments = 3; segments < 6; segments++) {
        const uint64_t triangles[] = {12, 2, (uint64_t)((segments + 1) / 2 - 1) * 2 * segments, (uint64_t)4 * segments,
                                      (uint64_t)2 * segments};
        for (limn_solid_kind kind = LIMN_SOLID_BOX; kind <= LIMN_SOLID_CONE; kind++) {
            const limn_model model = limn_create_solid(s->ctx, &(limn_solid_desc){.kind = kind, .segments = segments});
            assert_int_equal(limn_describe_model(s->ctx, model).triangles, triangles[kind]);
            limn_destroy_model(s->ctx, model);
        }
    }
    assert_near(limn_node_bounds(s->ctx, place(s, NULL)).max.x, 0.5f);
    assert_false(limn_create_solid(s->ctx, &(limn_solid_desc){.segments = LIMN_MAX_SOLID_SEGMENTS + 1}).id);
    assert_mistake("from 3 to 1024");
    assert_false(limn_create_solid(s->ctx, &(limn_solid_desc){.size.y = -1}).id);
    assert_mistake("negative");
}

const struct CMUnitTest solid_tests[] = {
    stage_test(solids_have_their_size_and_face_outwards),
    stage_test(a_stretched_solid_has_true_normals),
    stage_test(solids_take_any_count_of_segments_within_the_limit),
};
const size_t solid_test_count = SDL_arraysize(solid_tests);
