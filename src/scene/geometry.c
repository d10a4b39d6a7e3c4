// A model's vertices and indices: one buffer of each, where the vertices of each layout have a region.
#include "base/parallel.h"
#include "scene/model.h"

#include <SDL3/SDL.h>

static uint32_t take_bytes(vertex_layout *layout, bool present, uint32_t size) {
    const uint32_t offset = layout->stride;
    layout->stride += present ? size : 0;
    return present ? offset : 0;
}

vertex_layout limn_lay_out_vertex(uint32_t layout) {
    vertex_layout result = {.stride = sizeof(limn_vec3)};
    result.normal = take_bytes(&result, true, 8);
    result.tangent = take_bytes(&result, layout & LAYOUT_TANGENT, 8);
    result.color = take_bytes(&result, layout & LAYOUT_COLOR, 8);
    for (uint32_t set = 0; set < UV_SETS; set++) {
        result.uvs[set] = take_bytes(&result, set < (layout & LAYOUT_UV_COUNT), 8);
    }
    for (uint32_t set = 0; set < 2; set++) {
        result.joints[set] = take_bytes(&result, layout & (uint32_t)LAYOUT_JOINTS << set, 8);
        result.weights[set] = take_bytes(&result, layout & (uint32_t)LAYOUT_JOINTS << set, 8);
    }
    return result;
}

static uint32_t choose_layout(const scene_primitive *primitive) {
    uint32_t layout = 0;
    for (uint32_t set = 0; set < UV_SETS; set++) {
        layout = primitive_attribute(primitive, LIMN_GLTF_TEXCOORD, primitive->model->uv_sets[set]) ? set + 1 : layout;
    }
    layout |= primitive->has_normals && primitive_attribute(primitive, LIMN_GLTF_TANGENT, 0) ? LAYOUT_TANGENT : 0U;
    layout |= primitive_attribute(primitive, LIMN_GLTF_COLOR, 0) ? LAYOUT_COLOR : 0U;
    for (uint32_t set = 0; set < 2 && primitive_attribute(primitive, LIMN_GLTF_JOINTS, set) &&
                           primitive_attribute(primitive, LIMN_GLTF_WEIGHTS, set);
         set++) {
        layout |= (uint32_t)LAYOUT_JOINTS << set;
    }
    return layout;
}

static bool same_vertices(const limn_gltf_attributes *a, const limn_gltf_attributes *b) {
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++) {
        same = a->items[i].accessor == b->items[i].accessor && a->items[i].semantic == b->items[i].semantic &&
               a->items[i].set == b->items[i].set;
    }
    return same;
}

typedef struct geometry_plan {
    uint64_t vertex_counts[LAYOUT_COUNT];
    const scene_primitive **position_users; // by accessor, the last primitive that stored it
} geometry_plan;

static void plan_primitive(scene_model *model, geometry_plan *plan, scene_primitive *primitive) {
    const limn_gltf_primitive *source = primitive->source;
    const limn_gltf_accessor *positions = primitive_attribute(primitive, LIMN_GLTF_POSITION, 0);
    if (!positions || source->index_count == 0) {
        return;
    }
    primitive->has_normals = primitive_attribute(primitive, LIMN_GLTF_NORMAL, 0) != NULL;
    primitive->layout = choose_layout(primitive);
    primitive->first_index = (uint32_t)model->index_count;
    primitive->index_count = source->index_count;
    model->index_count += source->index_count;

    const scene_primitive **user = &plan->position_users[positions - model->gltf->accessors];
    primitive->shares_vertices = *user && same_vertices(&(*user)->source->attributes, &source->attributes);
    if (primitive->shares_vertices) {
        primitive->first_vertex = (*user)->first_vertex;
    } else {
        primitive->first_vertex = (uint32_t)plan->vertex_counts[primitive->layout];
        plan->vertex_counts[primitive->layout] += source->vertex_count;
        *user = primitive;
    }
}

static void plan_meshes(scene_model *model, geometry_plan *plan) {
    scene_primitive *next = model->primitives;
    for (uint32_t i = 0; i < model->gltf->mesh_count; i++) {
        const limn_gltf_mesh *source = &model->gltf->meshes[i];
        scene_mesh *mesh = &model->meshes[i];
        *mesh = (scene_mesh){
            .primitives = next, .primitive_count = source->primitive_count, .weight_count = source->weight_count};
        for (uint32_t k = 0; k < source->primitive_count; k++, next++) {
            *next = (scene_primitive){.source = &source->primitives[k], .model = model, .morph_table = NONE};
            plan_primitive(model, plan, next);
            const limn_gltf_mode mode = next->source->list_mode;
            mesh->triangles += next->index_count / (mode == LIMN_GLTF_POINTS ? 1 : mode == LIMN_GLTF_LINES ? 2 : 3);
        }
    }
}

bool limn_plan_geometry(scene_model *model) {
    const limn_gltf *gltf = model->gltf;
    for (uint32_t i = 0; i < gltf->mesh_count; i++) {
        model->primitive_count += gltf->meshes[i].primitive_count;
    }
    model->meshes = limn_arena_alloc(&model->arena, gltf->mesh_count, sizeof *model->meshes);
    model->primitives = limn_arena_alloc(&model->arena, model->primitive_count, sizeof *model->primitives);
    geometry_plan plan = {.position_users = SDL_calloc(gltf->accessor_count, sizeof *plan.position_users)};
    const bool allocated = model->meshes && model->primitives && plan.position_users;
    if (allocated) {
        plan_meshes(model, &plan);
    }
    SDL_free((void *)plan.position_users);
    if (!allocated) {
        return false;
    }

    uint32_t regions[LAYOUT_COUNT];
    model->index_size = 2;
    for (uint32_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        regions[layout] = (uint32_t)model->vertex_bytes;
        model->vertex_bytes += plan.vertex_counts[layout] * limn_lay_out_vertex(layout).stride;
        model->index_size = plan.vertex_counts[layout] >= UINT16_MAX ? 4 : model->index_size;
    }
    for (size_t i = 0; i < model->primitive_count; i++) {
        model->primitives[i].region = regions[model->primitives[i].layout];
    }
    const uint64_t index_bytes = model->index_count * model->index_size;
    model->gpu_bytes += model->vertex_bytes + index_bytes;
    return SDL_max(model->vertex_bytes, index_bytes) <= LIMN_MAX_BUFFER_SIZE ||
           SDL_SetError("its vertices or indices are past the budget of %d bytes each", LIMN_MAX_BUFFER_SIZE);
}

bool limn_read_skin_vertices(const scene_primitive *primitive, skin_vertex *vertices) {
    static const limn_gltf_field fields[] = {
        {LIMN_GLTF_POSITION, offsetof(skin_vertex, position), 3, LIMN_GLTF_AS_F32, 0, NULL},
        {LIMN_GLTF_JOINTS, offsetof(skin_vertex, joints[0]), 4, LIMN_GLTF_AS_U16, 0, NULL},
        {LIMN_GLTF_WEIGHTS, offsetof(skin_vertex, weights[0]), 4, LIMN_GLTF_AS_UNORM16, 0, NULL},
        {LIMN_GLTF_JOINTS, offsetof(skin_vertex, joints[4]), 4, LIMN_GLTF_AS_U16, 1, NULL},
        {LIMN_GLTF_WEIGHTS, offsetof(skin_vertex, weights[4]), 4, LIMN_GLTF_AS_UNORM16, 1, NULL},
    };
    const uint32_t layout = primitive->layout;
    const limn_gltf_fill_desc fill = {
        .vertices = vertices,
        .vertex_size = sizeof *vertices,
        .fields = fields,
        .field_count = 1 + (layout & LAYOUT_JOINTS ? 2U : 0U) + (layout & LAYOUT_MORE_JOINTS ? 2U : 0U),
    };
    return limn_gltf_fill(primitive->model->gltf, primitive->source, &fill);
}

typedef struct measuring {
    LIMN_ARRAY(skin_vertex) vertices;
    LIMN_ARRAY(limn_bounds) joints;
    centered_box *position_boxes; // by accessor
} measuring;

static bool measure_joints(scene_model *model, measuring *scratch, const scene_primitive *primitive) {
    const uint32_t count = primitive->source->vertex_count;
    if (!limn_spend_on_model(model, (uint64_t)count * sizeof(limn_vec3), "skinned vertices") ||
        !LIMN_ARRAY_RESERVE(&scratch->vertices, count) ||
        !limn_read_skin_vertices(primitive, scratch->vertices.items)) {
        return false;
    }
    for (const skin_vertex *vertex = scratch->vertices.items; vertex < scratch->vertices.items + count; vertex++) {
        for (int i = 0; i < 8; i++) {
            if (vertex->weights[i] == 0) {
                continue;
            }
            if (!LIMN_ARRAY_RESERVE(&scratch->joints, vertex->joints[i] + 1U)) {
                return false;
            }
            while (scratch->joints.count <= vertex->joints[i]) {
                scratch->joints.items[scratch->joints.count++] = EMPTY_BOUNDS;
            }
            bounds_add_point(&scratch->joints.items[vertex->joints[i]], vertex->position);
        }
    }
    return true;
}

static bool same_targets(const limn_gltf_primitive *a, const limn_gltf_primitive *b) {
    bool same = a->target_count == b->target_count;
    for (uint32_t i = 0; same && i < a->target_count; i++) {
        same = same_vertices(&a->targets[i], &b->targets[i]);
    }
    return same;
}

// Avatars often give all their primitives one set of vertices and targets, which `previous` has then measured.
static bool measure_movement(scene_model *model, measuring *scratch, scene_mesh *mesh, scene_primitive *primitive,
                             const scene_primitive *previous) {
    const bool repeats = previous && same_stored_vertices(previous, primitive);
    if (primitive->layout & LAYOUT_JOINTS && !repeats && !measure_joints(model, scratch, primitive)) {
        return false;
    }
    if (repeats && same_targets(previous->source, primitive->source)) {
        primitive->morph_table = previous->morph_table;
        return true;
    }
    return primitive->source->target_count == 0 || limn_gather_morphs(model, mesh, primitive);
}

static bool measure_mesh(scene_model *model, measuring *scratch, scene_mesh *mesh) {
    limn_bounds whole = EMPTY_BOUNDS;
    const scene_primitive *previous = NULL;
    scratch->joints.count = 0;
    if (!(mesh->reaches = limn_arena_calloc(&model->arena, mesh->weight_count, sizeof *mesh->reaches))) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        scene_primitive *primitive = &mesh->primitives[i];
        if (primitive->index_count == 0) {
            continue;
        }
        const limn_gltf_accessor *positions = primitive_attribute(primitive, LIMN_GLTF_POSITION, 0);
        centered_box *known = &scratch->position_boxes[positions - model->gltf->accessors];
        if (!primitive->shares_vertices) {
            const limn_gltf_box box = limn_gltf_accessor_bounds(positions);
            *known = box_of((limn_bounds){box.min, box.max});
        }
        primitive->box = *known;
        bounds_add_box(&whole, primitive->box);
        if (!measure_movement(model, scratch, mesh, primitive, previous)) {
            return false;
        }
        previous = primitive;
    }
    if (!limn_spend_on_model(model, scratch->joints.count * sizeof *mesh->joint_boxes, "joints")) {
        return false;
    }
    mesh->box = box_of(whole);
    mesh->joint_box_count = (uint32_t)scratch->joints.count;
    mesh->joint_boxes = limn_arena_alloc(&model->arena, mesh->joint_box_count, sizeof *mesh->joint_boxes);
    for (uint32_t i = 0; mesh->joint_boxes && i < mesh->joint_box_count; i++) {
        const limn_bounds bounds = scratch->joints.items[i];
        mesh->joint_boxes[i] = bounds_empty(bounds) ? (centered_box){.extent.x = -1} : box_of(bounds);
    }
    return mesh->joint_boxes != NULL;
}

bool limn_measure_geometry(scene_model *model) {
    measuring scratch = {.position_boxes = SDL_calloc(model->gltf->accessor_count, sizeof(centered_box))};
    bool ok = scratch.position_boxes != NULL;
    for (uint32_t i = 0; ok && i < model->gltf->mesh_count; i++) {
        ok = measure_mesh(model, &scratch, &model->meshes[i]);
    }
    LIMN_ARRAY_FREE(&scratch.vertices);
    LIMN_ARRAY_FREE(&scratch.joints);
    SDL_free(scratch.position_boxes);
    model->gpu_bytes += model->morph_rows.count * sizeof(morph_entry);
    return ok;
}

typedef struct filling {
    const scene_model *model;
    uint8_t *vertices, *indices;
    size_t task_count;
} filling;

static bool fill_primitive(const filling *job, const scene_primitive *primitive) {
    const scene_model *model = job->model;
    const vertex_layout layout = limn_lay_out_vertex(primitive->layout);
    const limn_gltf_field optional[] = {
        {LIMN_GLTF_NORMAL, layout.normal, 3, LIMN_GLTF_AS_SNORM16, 0, NULL},
        {LIMN_GLTF_TANGENT, layout.tangent, 4, LIMN_GLTF_AS_SNORM16, 0, NULL},
        {LIMN_GLTF_COLOR, layout.color, 4, LIMN_GLTF_AS_UNORM16, 0, NULL},
        {LIMN_GLTF_TEXCOORD, layout.uvs[0], 2, LIMN_GLTF_AS_F32, model->uv_sets[0], NULL},
        {LIMN_GLTF_TEXCOORD, layout.uvs[1], 2, LIMN_GLTF_AS_F32, model->uv_sets[1], NULL},
        {LIMN_GLTF_TEXCOORD, layout.uvs[2], 2, LIMN_GLTF_AS_F32, model->uv_sets[2], NULL},
        {LIMN_GLTF_TEXCOORD, layout.uvs[3], 2, LIMN_GLTF_AS_F32, model->uv_sets[3], NULL},
        {LIMN_GLTF_JOINTS, layout.joints[0], 4, LIMN_GLTF_AS_U16, 0, NULL},
        {LIMN_GLTF_WEIGHTS, layout.weights[0], 4, LIMN_GLTF_AS_UNORM16, 0, NULL},
        {LIMN_GLTF_JOINTS, layout.joints[1], 4, LIMN_GLTF_AS_U16, 1, NULL},
        {LIMN_GLTF_WEIGHTS, layout.weights[1], 4, LIMN_GLTF_AS_UNORM16, 1, NULL},
    };
    limn_gltf_field fields[1 + SDL_arraysize(optional)] = {{LIMN_GLTF_POSITION, 0, 3, LIMN_GLTF_AS_F32, 0, NULL}};
    limn_gltf_fill_desc fill = {
        .vertex_size = layout.stride,
        .fields = fields,
        .field_count = 1,
        .indices = job->indices + (size_t)primitive->first_index * model->index_size,
        .index_size = model->index_size,
        .base_vertex = primitive->first_vertex,
    };
    if (!primitive->shares_vertices) {
        fill.vertices = job->vertices + primitive->region + (size_t)primitive->first_vertex * layout.stride;
    }
    for (size_t i = 0; i < SDL_arraysize(optional); i++) {
        if (optional[i].offset != 0) {
            fields[fill.field_count++] = optional[i];
        }
    }
    return limn_gltf_fill(model->gltf, primitive->source, &fill);
}

static bool fill_primitives(void *user, size_t task) {
    const filling *job = user;
    const size_t count = job->model->primitive_count;
    for (size_t i = count * task / job->task_count; i < count * (task + 1) / job->task_count; i++) {
        if (job->model->primitives[i].index_count > 0 && !fill_primitive(job, &job->model->primitives[i])) {
            return false;
        }
    }
    return true;
}

bool limn_upload_geometry(limn_context *ctx, scene_model *model) {
    enum { BYTES_PER_TASK = 1 << 20 };
    if (model->index_count == 0) {
        return true;
    }
    const limn_buffer_desc vertices = {.size = (size_t)model->vertex_bytes, .label = "model vertices"};
    const limn_buffer_desc indices = {
        .size = (size_t)model->index_count * model->index_size, .usage = LIMN_INDEX_BUFFER, .label = "model indices"};
    filling job = {.model = model, .task_count = SDL_min(model->primitive_count, vertices.size / BYTES_PER_TASK + 1)};
    if (!(job.vertices = limn_create_slice(ctx, &vertices, &model->vertices)) ||
        !(job.indices = limn_create_slice(ctx, &indices, &model->indices)) ||
        !limn_parallel_for(job.task_count, fill_primitives, &job)) {
        return false;
    }
    if (model->morph_rows.count > 0) {
        model->morphs = limn_create_buffer(ctx, &(limn_buffer_desc){
                                                    .size = model->morph_rows.count * sizeof(morph_entry),
                                                    .usage = LIMN_STORAGE_BUFFER,
                                                    .data = model->morph_rows.items,
                                                    .label = "morph targets",
                                                });
    }
    return model->morph_rows.count == 0 || model->morphs.id;
}
