// A mesh from arrays is dressed as a glTF, and then takes the same path as a file.
#include "scene/model.h"

#include <SDL3/SDL.h>

enum { MAX_ARRAYS = 6 };

typedef struct mesh_gltf {
    limn_gltf gltf;
    limn_gltf_accessor accessors[MAX_ARRAYS];
    limn_gltf_attribute attributes[MAX_ARRAYS];
    limn_gltf_primitive primitive;
    limn_gltf_mesh mesh;
    limn_gltf_material material;
} mesh_gltf;

static bool check_desc(limn_context *ctx, const char *call, const limn_mesh_desc *desc) {
    if (!desc || !desc->positions || desc->vertex_count == 0) {
        return limn_report(ctx, call, "limn_mesh_desc has no positions");
    }
    if (!desc->indices != (desc->index_count == 0)) {
        return limn_report(ctx, call, "limn_mesh_desc has only one of indices and index_count");
    }
    if ((uint32_t)desc->primitive > SDL_GPU_PRIMITIVETYPE_POINTLIST) {
        return limn_report(ctx, call, "limn_mesh_desc.primitive is not a primitive type");
    }
    if (desc->vertex_count > LIMN_MAX_BUFFER_SIZE / 12 || desc->index_count > LIMN_MAX_BUFFER_SIZE / 4) {
        return limn_report(ctx, call, "the mesh is past the budget of %d bytes", LIMN_MAX_BUFFER_SIZE);
    }
    for (uint32_t i = 0; desc->indices && i < desc->index_count; i++) {
        if (desc->indices[i] >= desc->vertex_count) {
            return limn_report(ctx, call, "limn_mesh_desc.indices[%u] is %u, but there are %u vertices", i,
                               desc->indices[i], desc->vertex_count);
        }
    }
    return true;
}

static void set_mode(limn_gltf_primitive *primitive, SDL_GPUPrimitiveType type, uint32_t count) {
    const struct {
        limn_gltf_mode mode, list_mode;
        uint32_t index_count;
    } modes[] = {
        [SDL_GPU_PRIMITIVETYPE_TRIANGLELIST] = {LIMN_GLTF_TRIANGLES, LIMN_GLTF_TRIANGLES, count / 3 * 3},
        [SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP] = {LIMN_GLTF_TRIANGLE_STRIP, LIMN_GLTF_TRIANGLES,
                                                 (SDL_max(count, 2) - 2) * 3},
        [SDL_GPU_PRIMITIVETYPE_LINELIST] = {LIMN_GLTF_LINES, LIMN_GLTF_LINES, count / 2 * 2},
        [SDL_GPU_PRIMITIVETYPE_LINESTRIP] = {LIMN_GLTF_LINE_STRIP, LIMN_GLTF_LINES, (count - 1) * 2},
        [SDL_GPU_PRIMITIVETYPE_POINTLIST] = {LIMN_GLTF_POINTS, LIMN_GLTF_POINTS, count},
    };
    primitive->mode = modes[type].mode;
    primitive->list_mode = modes[type].list_mode;
    primitive->index_count = modes[type].index_count;
}

static bool copy_arrays(limn_arena *arena, mesh_gltf *made, const limn_mesh_desc *desc) {
    const struct {
        const void *data;
        const char *name;
        limn_gltf_semantic semantic;
        uint8_t width;
    } arrays[MAX_ARRAYS] = {
        {desc->positions, "POSITION", LIMN_GLTF_POSITION, 3}, {desc->normals, "NORMAL", LIMN_GLTF_NORMAL, 3},
        {desc->tangents, "TANGENT", LIMN_GLTF_TANGENT, 4},    {desc->uvs, "TEXCOORD_0", LIMN_GLTF_TEXCOORD, 2},
        {desc->colors, "COLOR_0", LIMN_GLTF_COLOR, 4},        {desc->indices, NULL, LIMN_GLTF_CUSTOM, 1},
    };
    for (size_t i = 0; i < MAX_ARRAYS; i++) {
        if (!arrays[i].data) {
            continue;
        }
        const uint32_t index = made->gltf.accessor_count++;
        limn_gltf_accessor *accessor = &made->accessors[index];
        *accessor = (limn_gltf_accessor){
            .name = "",
            .view = NONE,
            .count = arrays[i].name ? desc->vertex_count : desc->index_count,
            .component = arrays[i].name ? LIMN_GLTF_F32 : LIMN_GLTF_U32,
            .shape = (limn_gltf_shape)(arrays[i].width - 1),
            .stride = (uint16_t)(arrays[i].width * 4),
            .width = arrays[i].width,
        };
        if (!(accessor->data = limn_arena_copy(arena, arrays[i].data, accessor->count, accessor->stride))) {
            return false;
        }
        if (arrays[i].name) {
            made->attributes[made->primitive.attributes.count++] =
                (limn_gltf_attribute){arrays[i].name, arrays[i].semantic, 0, index};
        } else {
            made->primitive.indices = index;
        }
    }
    return true;
}

static const limn_gltf *dress_as_gltf(limn_arena *arena, const limn_mesh_desc *desc) {
    static const uint32_t first = 0;
    static const limn_gltf_scene scene = {.name = "", .nodes = &first, .node_count = 1};
    static const limn_gltf_node node = {
        .name = "",
        .rotation = {0, 0, 0, 1},
        .scale = {1, 1, 1},
        .parent = NONE,
        .skin = NONE,
        .camera = NONE,
        .light = NONE,
        .visible = true,
    };
    mesh_gltf *made = limn_arena_alloc(arena, 1, sizeof *made);
    if (!made) {
        return NULL;
    }
    made->gltf = (limn_gltf){
        .asset = {"2.0", "", "", "", NULL},
        .accessors = made->accessors,
        .materials = &made->material,
        .meshes = &made->mesh,
        .nodes = &node,
        .scenes = &scene,
        .node_order = &first,
        .material_count = 1,
        .mesh_count = 1,
        .node_count = 1,
        .scene_count = 1,
    };
    made->mesh = (limn_gltf_mesh){.name = "", .primitives = &made->primitive, .primitive_count = 1};
    made->primitive = (limn_gltf_primitive){
        .attributes.items = made->attributes, .indices = NONE, .vertex_count = desc->vertex_count};
    set_mode(&made->primitive, desc->primitive, desc->indices ? desc->index_count : desc->vertex_count);
    made->material = desc->material ? *desc->material : limn_basic_material(LIMN_WHITE, 0, 1);
    made->material.name = "";
    made->material.extra = NULL;
    SDL_memcpy(made->material.maps, limn_gltf_default_material()->maps, sizeof made->material.maps);
    return copy_arrays(arena, made, desc) ? &made->gltf : NULL;
}

limn_model limn_create_mesh(limn_context *ctx, const limn_mesh_desc *desc) {
    scene_model *model = check_desc(ctx, __func__, desc) ? SDL_calloc(1, sizeof *model) : NULL;
    if (model &&
        (!(model->gltf = dress_as_gltf(&model->arena, desc)) || !limn_plan_model(model, &(limn_model_desc){0}))) {
        limn_free_prepared_model(model);
        model = NULL;
    }
    return limn_upload_model(ctx, model);
}
