// The schema of everything but materials. Within an object, common keys come early, since they are tried in order.
#include "gltf/schema.h"

#include <SDL3/SDL.h>
#include <string.h>

#define NONE LIMN_GLTF_NONE

static const gltf_field a_string = {.kind = GLTF_STRING}, a_float = {.kind = GLTF_FLOAT};
static const gltf_field a_node = {.kind = GLTF_REFERENCE, .detail = GLTF_NODES};
static const gltf_field a_variant = {.kind = GLTF_REFERENCE, .detail = GLTF_VARIANTS};
static const gltf_field a_target = {.kind = GLTF_ATTRIBUTES, .detail = GLTF_ACCESSORS};

// Buffers and views

static bool finish_buffer(void *object, gltf_notes *notes) {
    const limn_gltf_buffer *buffer = object;
    return !buffer->data || buffer->size <= notes->data_size ||
           SDL_SetError("the data URI holds %" SDL_PRIu64 " bytes, fewer than the byteLength of %" SDL_PRIu64,
                        notes->data_size, buffer->size);
}

static const gltf_field fallback_fields[] = {GLTF_VALUE("fallback", GLTF_BOOL, limn_gltf_buffer, fallback)};
GLTF_PART_SCHEMA(fallback, 0);
static const gltf_field buffer_extensions_fields[] = {
    GLTF_NESTED("EXT_meshopt_compression", fallback),
    GLTF_NESTED("KHR_meshopt_compression", fallback),
};
GLTF_PART_SCHEMA(buffer_extensions, 0);
static const gltf_field buffer_fields[] = {
    GLTF_VALUE("byteLength", GLTF_U64, limn_gltf_buffer, size),
    GLTF_FIELD("uri", GLTF_URI, limn_gltf_buffer, uri, .second = offsetof(limn_gltf_buffer, data)),
    GLTF_NAME(limn_gltf_buffer),
};
static const gltf_schema buffer = {GLTF_FIELDS(buffer_fields), .required_count = 1, .extensions = &buffer_extensions,
                                   .finish = finish_buffer, GLTF_STRUCT(limn_gltf_buffer, .name = "")};

static const gltf_field meshopt_modes_fields[] = {
    GLTF_OPTION("ATTRIBUTES", 0),
    GLTF_OPTION("TRIANGLES", 1),
    GLTF_OPTION("INDICES", 2),
};
GLTF_PART_SCHEMA(meshopt_modes, 0);
static const gltf_field meshopt_filters_fields[] = {
    GLTF_OPTION("NONE", 0),        GLTF_OPTION("OCTAHEDRAL", 1), GLTF_OPTION("QUATERNION", 2),
    GLTF_OPTION("EXPONENTIAL", 3), GLTF_OPTION("COLOR", 4),
};
GLTF_PART_SCHEMA(meshopt_filters, 0);
static const gltf_field meshopt_fields[] = {
    GLTF_REFERS("buffer", limn_gltf_meshopt, buffer, GLTF_BUFFERS),
    GLTF_VALUE("byteLength", GLTF_U64, limn_gltf_meshopt, size),
    GLTF_VALUE("byteStride", GLTF_U32, limn_gltf_meshopt, stride),
    GLTF_VALUE("count", GLTF_U32, limn_gltf_meshopt, count),
    GLTF_ONE_OF("mode", limn_gltf_meshopt, mode, meshopt_modes),
    GLTF_VALUE("byteOffset", GLTF_U64, limn_gltf_meshopt, offset),
    GLTF_ONE_OF("filter", limn_gltf_meshopt, filter, meshopt_filters),
};
static const gltf_schema meshopt = {GLTF_FIELDS(meshopt_fields), .required_count = 5, .extra = GLTF_NO_EXTRA,
                                    .size = sizeof(limn_gltf_meshopt), .defaults = &(const limn_gltf_meshopt){0}};
static const gltf_field view_extensions_fields[] = {
    GLTF_FIELD("EXT_meshopt_compression", GLTF_BOXED, limn_gltf_view, meshopt, .schema = &meshopt),
    GLTF_FIELD("KHR_meshopt_compression", GLTF_BOXED, limn_gltf_view, meshopt, .schema = &meshopt),
};
GLTF_PART_SCHEMA(view_extensions, 0);
static const gltf_field view_fields[] = {
    GLTF_REFERS("buffer", limn_gltf_view, buffer, GLTF_BUFFERS),
    GLTF_VALUE("byteLength", GLTF_U64, limn_gltf_view, size),
    GLTF_VALUE("byteOffset", GLTF_U64, limn_gltf_view, offset),
    GLTF_VALUE("target", GLTF_U16, limn_gltf_view, target),
    GLTF_VALUE("byteStride", GLTF_U16, limn_gltf_view, stride),
    GLTF_NAME(limn_gltf_view),
};
static const gltf_schema view = {GLTF_FIELDS(view_fields), .required_count = 2, .extensions = &view_extensions,
                                 GLTF_STRUCT(limn_gltf_view, .name = "")};

// Accessors

static const gltf_field sparse_indices_fields[] = {
    GLTF_REFERS("bufferView", limn_gltf_sparse, index_view, GLTF_VIEWS),
    GLTF_VALUE("componentType", GLTF_U32, limn_gltf_sparse, index_component),
    GLTF_VALUE("byteOffset", GLTF_U64, limn_gltf_sparse, index_offset),
};
GLTF_PART_SCHEMA(sparse_indices, 2);
static const gltf_field sparse_values_fields[] = {
    GLTF_REFERS("bufferView", limn_gltf_sparse, value_view, GLTF_VIEWS),
    GLTF_VALUE("byteOffset", GLTF_U64, limn_gltf_sparse, value_offset),
};
GLTF_PART_SCHEMA(sparse_values, 1);
static const gltf_field sparse_fields[] = {
    GLTF_VALUE("count", GLTF_U32, limn_gltf_sparse, count),
    GLTF_NESTED("indices", sparse_indices),
    GLTF_NESTED("values", sparse_values),
};
static const gltf_schema sparse = {GLTF_FIELDS(sparse_fields), .required_count = 3, GLTF_STRUCT(limn_gltf_sparse, 0)};

static bool finish_accessor(void *object, gltf_notes *notes) {
    static const uint8_t widths[] = {1, 2, 3, 4, 4, 9, 16};
    limn_gltf_accessor *accessor = object;
    accessor->width = widths[accessor->shape];
    accessor->min = notes->bound_widths[0] == accessor->width ? accessor->min : NULL;
    accessor->max = notes->bound_widths[1] == accessor->width ? accessor->max : NULL;
    const uint32_t component = accessor->component;
    if (component < LIMN_GLTF_I8 || component > LIMN_GLTF_F32 || component == LIMN_GLTF_U32 - 1) {
        return SDL_SetError("%" SDL_PRIu32 " is not a componentType", component);
    }
    return accessor->count || SDL_SetError("the count is 0");
}

static const gltf_field shapes_fields[] = {
    GLTF_OPTION("VEC3", LIMN_GLTF_VEC3), GLTF_OPTION("SCALAR", LIMN_GLTF_SCALAR), GLTF_OPTION("VEC2", LIMN_GLTF_VEC2),
    GLTF_OPTION("VEC4", LIMN_GLTF_VEC4), GLTF_OPTION("MAT4", LIMN_GLTF_MAT4),     GLTF_OPTION("MAT3", LIMN_GLTF_MAT3),
    GLTF_OPTION("MAT2", LIMN_GLTF_MAT2),
};
GLTF_PART_SCHEMA(shapes, 0);
static const gltf_field accessor_fields[] = {
    GLTF_VALUE("componentType", GLTF_U32, limn_gltf_accessor, component),
    GLTF_VALUE("count", GLTF_U32, limn_gltf_accessor, count),
    GLTF_ONE_OF("type", limn_gltf_accessor, shape, shapes),
    GLTF_REFERS("bufferView", limn_gltf_accessor, view, GLTF_VIEWS),
    GLTF_VALUE("byteOffset", GLTF_U64, limn_gltf_accessor, offset),
    GLTF_FIELD("min", GLTF_BOUND, limn_gltf_accessor, min, .detail = 0),
    GLTF_FIELD("max", GLTF_BOUND, limn_gltf_accessor, max, .detail = 1),
    GLTF_VALUE("normalized", GLTF_BOOL, limn_gltf_accessor, normalized),
    GLTF_NAME(limn_gltf_accessor),
    GLTF_FIELD("sparse", GLTF_BOXED, limn_gltf_accessor, sparse, .schema = &sparse),
};
static const gltf_schema accessor = {GLTF_FIELDS(accessor_fields), .required_count = 3, .finish = finish_accessor,
                                     GLTF_STRUCT(limn_gltf_accessor, .name = "", .view = NONE)};

// Meshes

static const gltf_field common_attributes_fields[] = {
    GLTF_OPTION("POSITION", LIMN_GLTF_POSITION),   GLTF_OPTION("NORMAL", LIMN_GLTF_NORMAL),
    GLTF_OPTION("TEXCOORD_0", LIMN_GLTF_TEXCOORD), GLTF_OPTION("TANGENT", LIMN_GLTF_TANGENT),
    GLTF_OPTION("COLOR_0", LIMN_GLTF_COLOR),       GLTF_OPTION("JOINTS_0", LIMN_GLTF_JOINTS),
    GLTF_OPTION("WEIGHTS_0", LIMN_GLTF_WEIGHTS),
};
const gltf_schema limn_gltf_common_attributes = {GLTF_FIELDS(common_attributes_fields)};

static const gltf_field draco_fields[] = {
    GLTF_REFERS("bufferView", limn_gltf_draco, view, GLTF_VIEWS),
    GLTF_FIELD("attributes", GLTF_ATTRIBUTES, limn_gltf_draco, attributes, .detail = GLTF_NO_TABLE),
};
static const gltf_schema draco = {GLTF_FIELDS(draco_fields), .required_count = 2, .extra = GLTF_NO_EXTRA,
                                  .size = sizeof(limn_gltf_draco), .defaults = &(const limn_gltf_draco){.view = NONE}};
static const gltf_field mapping_fields[] = {
    GLTF_REFERS("material", limn_gltf_mapping, material, GLTF_MATERIALS),
    GLTF_MANY("variants", limn_gltf_mapping, variants, variant_count, a_variant),
    GLTF_NAME(limn_gltf_mapping),
};
static const gltf_schema mapping = {GLTF_FIELDS(mapping_fields), .required_count = 2,
                                    GLTF_STRUCT(limn_gltf_mapping, .name = "")};
static const gltf_field mappings_fields[] = {
    GLTF_OBJECTS("mappings", limn_gltf_primitive, mappings, mapping_count, mapping),
};
GLTF_PART_SCHEMA(mappings, 0);
static const gltf_field primitive_extensions_fields[] = {
    GLTF_FIELD("KHR_draco_mesh_compression", GLTF_BOXED, limn_gltf_primitive, draco, .schema = &draco),
    GLTF_NESTED("KHR_materials_variants", mappings),
};
GLTF_PART_SCHEMA(primitive_extensions, 0);
static const gltf_field primitive_fields[] = {
    GLTF_FIELD("attributes", GLTF_ATTRIBUTES, limn_gltf_primitive, attributes, .detail = GLTF_ACCESSORS),
    GLTF_REFERS("indices", limn_gltf_primitive, indices, GLTF_ACCESSORS),
    GLTF_REFERS("material", limn_gltf_primitive, material, GLTF_MATERIALS),
    GLTF_VALUE("mode", GLTF_U32, limn_gltf_primitive, mode),
    GLTF_MANY("targets", limn_gltf_primitive, targets, target_count, a_target),
};
static const gltf_schema primitive = {
    GLTF_FIELDS(primitive_fields), .required_count = 1, .extensions = &primitive_extensions,
    GLTF_STRUCT(limn_gltf_primitive, .indices = NONE, .material = NONE, .mode = LIMN_GLTF_TRIANGLES)};
static const gltf_field mesh_fields[] = {
    GLTF_OBJECTS("primitives", limn_gltf_mesh, primitives, primitive_count, primitive),
    GLTF_NAME(limn_gltf_mesh),
    GLTF_MANY("weights", limn_gltf_mesh, weights, weight_count, a_float),
};
static const gltf_schema mesh = {GLTF_FIELDS(mesh_fields), GLTF_STRUCT(limn_gltf_mesh, .name = "")};

// Textures

static bool finish_image(void *object, gltf_notes *notes) {
    limn_gltf_image *image = object;
    image->size = image->data ? notes->data_size : 0;
    return true;
}

static const gltf_field image_fields[] = {
    GLTF_FIELD("uri", GLTF_URI, limn_gltf_image, uri, .second = offsetof(limn_gltf_image, data)),
    GLTF_REFERS("bufferView", limn_gltf_image, view, GLTF_VIEWS),
    GLTF_VALUE("mimeType", GLTF_STRING, limn_gltf_image, mime_type),
    GLTF_NAME(limn_gltf_image),
};
static const gltf_schema image = {GLTF_FIELDS(image_fields), .finish = finish_image,
                                  GLTF_STRUCT(limn_gltf_image, .name = "", .mime_type = "", .view = NONE)};

static limn_gltf_wrap known_wrap(limn_gltf_wrap wrap) {
    return wrap == LIMN_GLTF_CLAMP_TO_EDGE || wrap == LIMN_GLTF_MIRRORED_REPEAT ? wrap : LIMN_GLTF_REPEAT;
}

// A value that glTF does not allow counts as left out.
static bool finish_sampler(void *object, gltf_notes *notes) {
    (void)notes;
    limn_gltf_sampler *sampler = object;
    const limn_gltf_filter min = sampler->min_filter;
    if (sampler->mag_filter != LIMN_GLTF_NEAREST && sampler->mag_filter != LIMN_GLTF_LINEAR) {
        sampler->mag_filter = LIMN_GLTF_DEFAULT_FILTER;
    }
    if (min != LIMN_GLTF_NEAREST && min != LIMN_GLTF_LINEAR &&
        (min < LIMN_GLTF_NEAREST_MIPMAP_NEAREST || min > LIMN_GLTF_LINEAR_MIPMAP_LINEAR)) {
        sampler->min_filter = LIMN_GLTF_DEFAULT_FILTER;
    }
    sampler->wrap_s = known_wrap(sampler->wrap_s);
    sampler->wrap_t = known_wrap(sampler->wrap_t);
    return true;
}

static const gltf_field sampler_fields[] = {
    GLTF_VALUE("magFilter", GLTF_U32, limn_gltf_sampler, mag_filter),
    GLTF_VALUE("minFilter", GLTF_U32, limn_gltf_sampler, min_filter),
    GLTF_VALUE("wrapS", GLTF_U32, limn_gltf_sampler, wrap_s),
    GLTF_VALUE("wrapT", GLTF_U32, limn_gltf_sampler, wrap_t),
    GLTF_NAME(limn_gltf_sampler),
};
static const gltf_schema sampler = {GLTF_FIELDS(sampler_fields), .finish = finish_sampler,
                                    GLTF_STRUCT(limn_gltf_sampler, .name = "")};

static const gltf_field webp_fields[] = {GLTF_REFERS("source", limn_gltf_texture, webp_source, GLTF_IMAGES)};
static const gltf_field basisu_fields[] = {GLTF_REFERS("source", limn_gltf_texture, ktx2_source, GLTF_IMAGES)};
GLTF_PART_SCHEMA(webp, 0);
GLTF_PART_SCHEMA(basisu, 0);
static const gltf_field texture_extensions_fields[] = {
    GLTF_NESTED("EXT_texture_webp", webp),
    GLTF_NESTED("KHR_texture_basisu", basisu),
};
GLTF_PART_SCHEMA(texture_extensions, 0);
static const gltf_field texture_fields[] = {
    GLTF_REFERS("source", limn_gltf_texture, source, GLTF_IMAGES),
    GLTF_REFERS("sampler", limn_gltf_texture, sampler, GLTF_SAMPLERS),
    GLTF_NAME(limn_gltf_texture),
};
static const gltf_schema texture = {GLTF_FIELDS(texture_fields), .extensions = &texture_extensions,
                                    GLTF_STRUCT(limn_gltf_texture, .name = "", .sampler = NONE, .source = NONE,
                                                .webp_source = NONE, .ktx2_source = NONE)};

static const gltf_field variant_fields[] = {GLTF_NAME(limn_gltf_variant)};
static const gltf_schema variant = {GLTF_FIELDS(variant_fields), GLTF_STRUCT(limn_gltf_variant, .name = "")};

// Cameras and lights

static const gltf_field perspective_fields[] = {
    GLTF_VALUE("yfov", GLTF_FLOAT, limn_gltf_camera, yfov),
    GLTF_VALUE("znear", GLTF_FLOAT, limn_gltf_camera, znear),
    GLTF_VALUE("zfar", GLTF_FLOAT, limn_gltf_camera, zfar),
    GLTF_VALUE("aspectRatio", GLTF_FLOAT, limn_gltf_camera, aspect_ratio),
};
GLTF_PART_SCHEMA(perspective, 2);
static const gltf_field orthographic_fields[] = {
    GLTF_VALUE("xmag", GLTF_FLOAT, limn_gltf_camera, xmag),
    GLTF_VALUE("ymag", GLTF_FLOAT, limn_gltf_camera, ymag),
    GLTF_VALUE("znear", GLTF_FLOAT, limn_gltf_camera, znear),
    GLTF_VALUE("zfar", GLTF_FLOAT, limn_gltf_camera, zfar),
};
GLTF_PART_SCHEMA(orthographic, 4);
static const gltf_field projections_fields[] = {
    GLTF_OPTION("perspective", LIMN_GLTF_PERSPECTIVE),
    GLTF_OPTION("orthographic", LIMN_GLTF_ORTHOGRAPHIC),
};
GLTF_PART_SCHEMA(projections, 0);
static const gltf_field camera_fields[] = {
    GLTF_ONE_OF("type", limn_gltf_camera, projection, projections),
    GLTF_NESTED("perspective", perspective),
    GLTF_NESTED("orthographic", orthographic),
    GLTF_NAME(limn_gltf_camera),
};
const gltf_schema limn_gltf_camera_schema = {GLTF_FIELDS(camera_fields), .required_count = 1,
                                             GLTF_STRUCT(limn_gltf_camera, .name = "")};

static const gltf_field spot_fields[] = {
    GLTF_VALUE("innerConeAngle", GLTF_FLOAT, limn_gltf_light, inner_cone_angle),
    GLTF_VALUE("outerConeAngle", GLTF_FLOAT, limn_gltf_light, outer_cone_angle),
};
GLTF_PART_SCHEMA(spot, 0);
static const gltf_field light_types_fields[] = {
    GLTF_OPTION("point", LIMN_GLTF_POINT),
    GLTF_OPTION("spot", LIMN_GLTF_SPOT),
    GLTF_OPTION("directional", LIMN_GLTF_DIRECTIONAL),
};
GLTF_PART_SCHEMA(light_types, 0);
static const gltf_field light_fields[] = {
    GLTF_ONE_OF("type", limn_gltf_light, type, light_types),
    GLTF_VECTOR("color", limn_gltf_light, color, 3),
    GLTF_VALUE("intensity", GLTF_FLOAT, limn_gltf_light, intensity),
    GLTF_VALUE("range", GLTF_FLOAT, limn_gltf_light, range),
    GLTF_NESTED("spot", spot),
    GLTF_NAME(limn_gltf_light),
};
const gltf_schema limn_gltf_light_schema = {
    GLTF_FIELDS(light_fields), .required_count = 1,
    GLTF_STRUCT(limn_gltf_light, .name = "", .color = {1, 1, 1}, .intensity = 1, .outer_cone_angle = SDL_PI_F / 4)};

// Nodes, skins and scenes

static const gltf_field node_light_fields[] = {GLTF_REFERS("light", limn_gltf_node, light, GLTF_LIGHTS)};
static const gltf_field visibility_fields[] = {GLTF_VALUE("visible", GLTF_BOOL, limn_gltf_node, visible)};
GLTF_PART_SCHEMA(node_light, 1);
GLTF_PART_SCHEMA(visibility, 0);
static const gltf_field instances_fields[] = {
    GLTF_FIELD("attributes", GLTF_ATTRIBUTES, limn_gltf_instances, attributes, .detail = GLTF_ACCESSORS),
};
static const gltf_schema instances = {
    GLTF_FIELDS(instances_fields), .extra = GLTF_NO_EXTRA, .size = sizeof(limn_gltf_instances),
    .defaults = &(const limn_gltf_instances){.translation = NONE, .rotation = NONE, .scale = NONE}};
static const gltf_field node_extensions_fields[] = {
    GLTF_NESTED("KHR_lights_punctual", node_light),
    GLTF_NESTED("KHR_node_visibility", visibility),
    GLTF_FIELD("EXT_mesh_gpu_instancing", GLTF_BOXED, limn_gltf_node, instances, .schema = &instances),
};
GLTF_PART_SCHEMA(node_extensions, 0);
static const gltf_field node_fields[] = {
    GLTF_NAME(limn_gltf_node),
    GLTF_REFERS("mesh", limn_gltf_node, mesh, GLTF_MESHES),
    GLTF_VECTOR("translation", limn_gltf_node, translation, 3),
    GLTF_VECTOR("rotation", limn_gltf_node, rotation, 4),
    GLTF_VECTOR("scale", limn_gltf_node, scale, 3),
    GLTF_MANY("children", limn_gltf_node, children, child_count, a_node),
    GLTF_VALUE("matrix", GLTF_MATRIX, limn_gltf_node, matrix),
    GLTF_REFERS("skin", limn_gltf_node, skin, GLTF_SKINS),
    GLTF_REFERS("camera", limn_gltf_node, camera, GLTF_CAMERAS),
    GLTF_MANY("weights", limn_gltf_node, weights, weight_count, a_float),
};
static const gltf_schema node = {GLTF_FIELDS(node_fields), .extensions = &node_extensions,
                                 GLTF_STRUCT(limn_gltf_node, .name = "", .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1},
                                             .parent = NONE, .mesh = NONE, .skin = NONE, .camera = NONE, .light = NONE,
                                             .visible = true)};

static const gltf_field skin_fields[] = {
    GLTF_MANY("joints", limn_gltf_skin, joints, joint_count, a_node),
    GLTF_REFERS("inverseBindMatrices", limn_gltf_skin, inverse_bind_matrices, GLTF_ACCESSORS),
    GLTF_REFERS("skeleton", limn_gltf_skin, skeleton, GLTF_NODES),
    GLTF_NAME(limn_gltf_skin),
};
static const gltf_schema skin = {
    GLTF_FIELDS(skin_fields), .required_count = 1,
    GLTF_STRUCT(limn_gltf_skin, .name = "", .inverse_bind_matrices = NONE, .skeleton = NONE)};

static const gltf_field scene_fields[] = {
    GLTF_MANY("nodes", limn_gltf_scene, nodes, node_count, a_node),
    GLTF_NAME(limn_gltf_scene),
};
static const gltf_schema scene = {GLTF_FIELDS(scene_fields), GLTF_STRUCT(limn_gltf_scene, .name = "")};

// Animations

static const gltf_field interpolations_fields[] = {
    GLTF_OPTION("LINEAR", LIMN_GLTF_INTERPOLATE_LINEAR),
    GLTF_OPTION("STEP", LIMN_GLTF_INTERPOLATE_STEP),
    GLTF_OPTION("CUBICSPLINE", LIMN_GLTF_INTERPOLATE_CUBIC),
};
GLTF_PART_SCHEMA(interpolations, 0);
static const gltf_field curve_fields[] = {
    GLTF_REFERS("input", limn_gltf_curve, input, GLTF_ACCESSORS),
    GLTF_REFERS("output", limn_gltf_curve, output, GLTF_ACCESSORS),
    GLTF_ONE_OF("interpolation", limn_gltf_curve, interpolation, interpolations),
};
static const gltf_schema curve = {GLTF_FIELDS(curve_fields), .required_count = 2, GLTF_STRUCT(limn_gltf_curve, 0)};

static const gltf_field paths_fields[] = {
    GLTF_OPTION("translation", LIMN_GLTF_PATH_TRANSLATION),
    GLTF_OPTION("rotation", LIMN_GLTF_PATH_ROTATION),
    GLTF_OPTION("scale", LIMN_GLTF_PATH_SCALE),
    GLTF_OPTION("weights", LIMN_GLTF_PATH_WEIGHTS),
};
GLTF_PART_SCHEMA(paths, 0);
static const gltf_field pointer_fields[] = {GLTF_VALUE("pointer", GLTF_STRING, limn_gltf_channel, pointer)};
GLTF_PART_SCHEMA(pointer, 1);
static const gltf_field target_extensions_fields[] = {GLTF_NESTED("KHR_animation_pointer", pointer)};
GLTF_PART_SCHEMA(target_extensions, 0);
static const gltf_field target_fields[] = {
    GLTF_FIELD("path", GLTF_CHOICE, limn_gltf_channel, path, .detail = LIMN_GLTF_PATH_OTHER, .schema = &paths),
    GLTF_REFERS("node", limn_gltf_channel, target, GLTF_NODES),
};
static const gltf_schema target = {GLTF_FIELDS(target_fields), .required_count = 1, .extra = GLTF_NO_EXTRA,
                                   .extensions = &target_extensions};
static const gltf_field channel_fields[] = {
    GLTF_VALUE("sampler", GLTF_U32, limn_gltf_channel, curve),
    GLTF_NESTED("target", target),
};
static const gltf_schema channel = {GLTF_FIELDS(channel_fields), .required_count = 2,
                                    GLTF_STRUCT(limn_gltf_channel, .target = NONE)};
static const gltf_field animation_fields[] = {
    GLTF_OBJECTS("channels", limn_gltf_animation, channels, channel_count, channel),
    GLTF_OBJECTS("samplers", limn_gltf_animation, curves, curve_count, curve),
    GLTF_NAME(limn_gltf_animation),
};
static const gltf_schema animation = {GLTF_FIELDS(animation_fields), GLTF_STRUCT(limn_gltf_animation, .name = "")};

// The root

static const gltf_field asset_fields[] = {
    GLTF_VALUE("version", GLTF_STRING, limn_gltf_asset, version),
    GLTF_VALUE("generator", GLTF_STRING, limn_gltf_asset, generator),
    GLTF_VALUE("copyright", GLTF_STRING, limn_gltf_asset, copyright),
    GLTF_VALUE("minVersion", GLTF_STRING, limn_gltf_asset, min_version),
};
static const gltf_schema asset = {GLTF_FIELDS(asset_fields), .required_count = 1,
                                  .extra = offsetof(limn_gltf_asset, extra)};

static const gltf_field lights_fields[] = {
    GLTF_OBJECTS("lights", limn_gltf, lights, light_count, limn_gltf_light_schema)};
static const gltf_field variants_fields[] = {GLTF_OBJECTS("variants", limn_gltf, variants, variant_count, variant)};
GLTF_PART_SCHEMA(lights, 0);
GLTF_PART_SCHEMA(variants, 0);
static const gltf_field root_extensions_fields[] = {
    GLTF_NESTED("KHR_lights_punctual", lights),
    GLTF_NESTED("KHR_materials_variants", variants),
};
GLTF_PART_SCHEMA(root_extensions, 0);
static const gltf_field root_fields[] = {
    GLTF_FIELD("asset", GLTF_PART, limn_gltf, asset, .schema = &asset),
    GLTF_MANY("extensionsRequired", limn_gltf, extensions_required, extension_required_count, a_string),
    GLTF_REFERS("scene", limn_gltf, scene, GLTF_SCENES),
    GLTF_OBJECTS("scenes", limn_gltf, scenes, scene_count, scene),
    GLTF_OBJECTS("nodes", limn_gltf, nodes, node_count, node),
    GLTF_OBJECTS("meshes", limn_gltf, meshes, mesh_count, mesh),
    GLTF_OBJECTS("accessors", limn_gltf, accessors, accessor_count, accessor),
    GLTF_OBJECTS("bufferViews", limn_gltf, views, view_count, view),
    GLTF_OBJECTS("buffers", limn_gltf, buffers, buffer_count, buffer),
    GLTF_OBJECTS("materials", limn_gltf, materials, material_count, limn_gltf_material_schema),
    GLTF_OBJECTS("textures", limn_gltf, textures, texture_count, texture),
    GLTF_OBJECTS("images", limn_gltf, images, image_count, image),
    GLTF_OBJECTS("samplers", limn_gltf, samplers, sampler_count, sampler),
    GLTF_OBJECTS("animations", limn_gltf, animations, animation_count, animation),
    GLTF_OBJECTS("skins", limn_gltf, skins, skin_count, skin),
    GLTF_OBJECTS("cameras", limn_gltf, cameras, camera_count, limn_gltf_camera_schema),
    GLTF_MANY("extensionsUsed", limn_gltf, extensions_used, extension_used_count, a_string),
};
static const limn_gltf empty_model = {.asset = {"", "", "", "", NULL}, .scene = NONE};

const gltf_schema limn_gltf_root_schema = {
    GLTF_FIELDS(root_fields),   .required_count = 1,      .extra = offsetof(limn_gltf, extra),
    .size = sizeof empty_model, .defaults = &empty_model, .extensions = &root_extensions,
};
const gltf_schema limn_gltf_header_schema = {.fields = root_fields,
                                             .field_count = 2,
                                             .required_count = 1,
                                             .extra = offsetof(limn_gltf, extra),
                                             .size = sizeof empty_model,
                                             .defaults = &empty_model};

const gltf_field *limn_gltf_field_named(const gltf_schema *schema, const char *key, size_t length) {
    for (uint32_t i = 0; schema && i < schema->field_count; i++) {
        if (schema->fields[i].length == length && memcmp(schema->fields[i].key, key, length) == 0) {
            return &schema->fields[i];
        }
    }
    return NULL;
}
