// The glTF 2.0 loader: bytes in, checked plain data out. It needs no GPU, and links alone as limn::gltf.
//
//     limn_gltf *model = limn_load_gltf("fox.glb", NULL);
//     if (!model) SDL_Log("%s", SDL_GetError());   // "fox.glb: meshes[3].primitives[0].indices: ..."
//     ...
//     limn_free_gltf(model);
//
// The structs mirror the file, with its defaults filled in. Objects refer to each other by position in the model's
// arrays, and LIMN_GLTF_NONE stands for a reference that the file leaves out. Names are UTF-8 and never NULL.
//
// Checking is part of loading. In a loaded model every reference exists, every accessor lies inside its data, every
// sparse and vertex index is in range, every joint that has weight is in its skin, and the nodes form trees.
// Compressed meshes are already decoded, and read like any other. Numbers in the JSON are finite; floats in buffers
// are as the file has them.
//
// A model never changes after loading, so any threads may read it at once. Every call here may come from any thread.
#ifndef LIMN_GLTF_H
#define LIMN_GLTF_H

#include <limn/base.h>

LIMN_BEGIN_DECLS

#define LIMN_GLTF_NONE UINT32_MAX

typedef struct limn_gltf_extension {
    const char *name;
    const char *json;
} limn_gltf_extension;

// What an object holds beyond the schema, as JSON text. An object with nothing of the kind has a NULL `extra`.
// What is found in a part that has no struct of its own is listed under that part's key, as in
// "pbrMetallicRoughness.extras" or "target.VENDOR_name".
typedef struct limn_gltf_extra {
    const char *extras;                    // NULL if there are none
    const limn_gltf_extension *extensions; // those that the loader does not know
    uint32_t extension_count;
} limn_gltf_extra;

// Buffers and accessors

typedef struct limn_gltf_buffer {
    const char *name;
    const limn_gltf_extra *extra;
    const char *uri;     // as written; NULL for a GLB's own chunk and for a data URI
    const uint8_t *data; // NULL for a fallback
    uint64_t size;
    bool fallback; // stands for decompressed meshopt data, and is never read
} limn_gltf_buffer;

// How a view was packed by EXT_ or KHR_meshopt_compression.
typedef struct limn_gltf_meshopt {
    uint64_t offset, size;
    uint32_t buffer, stride, count;
    uint32_t mode;   // 0 ATTRIBUTES, 1 TRIANGLES, 2 INDICES
    uint32_t filter; // 0 NONE, 1 OCTAHEDRAL, 2 QUATERNION, 3 EXPONENTIAL, 4 COLOR
} limn_gltf_meshopt;

typedef struct limn_gltf_view {
    const char *name;
    const limn_gltf_extra *extra;
    const uint8_t *data;              // `size` bytes, decoded
    const limn_gltf_meshopt *meshopt; // NULL unless it was compressed
    uint64_t offset, size;
    uint32_t buffer;
    uint16_t stride; // zero if elements are packed
    uint16_t target; // 34962 for vertices, 34963 for indices, or zero
} limn_gltf_view;

typedef enum limn_gltf_component {
    LIMN_GLTF_I8 = 5120,
    LIMN_GLTF_U8 = 5121,
    LIMN_GLTF_I16 = 5122,
    LIMN_GLTF_U16 = 5123,
    LIMN_GLTF_U32 = 5125,
    LIMN_GLTF_F32 = 5126,
} limn_gltf_component;

typedef enum limn_gltf_shape {
    LIMN_GLTF_SCALAR,
    LIMN_GLTF_VEC2,
    LIMN_GLTF_VEC3,
    LIMN_GLTF_VEC4,
    LIMN_GLTF_MAT2,
    LIMN_GLTF_MAT3,
    LIMN_GLTF_MAT4,
} limn_gltf_shape;

// Elements that replace some of an accessor's. The indices rise strictly.
typedef struct limn_gltf_sparse {
    const limn_gltf_extra *extra;
    const uint8_t *indices, *values; // packed, and perhaps not aligned
    uint64_t index_offset, value_offset;
    uint32_t index_view, value_view;
    uint32_t count;
    limn_gltf_component index_component;
} limn_gltf_sparse;

// Read it with limn_gltf_read_floats or limn_gltf_read_integers, which deal with every layout.
typedef struct limn_gltf_accessor {
    const char *name;
    const limn_gltf_extra *extra;
    const uint8_t *data;            // the first element, perhaps not aligned; NULL if the elements are zeros
    const limn_gltf_sparse *sparse; // or NULL
    const float *min, *max;         // `width` values as the file claims them, or NULL. See limn_gltf_accessor_bounds
    uint64_t offset;
    uint32_t view;  // or NONE
    uint32_t count; // of elements, at least 1
    limn_gltf_component component;
    limn_gltf_shape shape;
    uint16_t stride; // bytes from one element of `data` to the next
    uint8_t width;   // components in an element: 1, 2, 3, 4, 9 or 16
    bool normalized;
} limn_gltf_accessor;

// Meshes

typedef enum limn_gltf_semantic {
    LIMN_GLTF_POSITION, // VEC3
    LIMN_GLTF_NORMAL,   // VEC3
    LIMN_GLTF_TANGENT,  // VEC4; VEC3 in a morph target
    LIMN_GLTF_TEXCOORD, // VEC2
    LIMN_GLTF_COLOR,    // VEC3 or VEC4
    LIMN_GLTF_JOINTS,   // VEC4 of whole numbers. One whose weight is zero may lie outside the skin
    LIMN_GLTF_WEIGHTS,  // VEC4
    LIMN_GLTF_CUSTOM,   // any other name
} limn_gltf_semantic;

typedef struct limn_gltf_attribute {
    const char *name; // "TEXCOORD_1"
    limn_gltf_semantic semantic;
    uint32_t set; // the 1 of TEXCOORD_1
    uint32_t accessor;
} limn_gltf_attribute;

typedef struct limn_gltf_attributes {
    const limn_gltf_attribute *items;
    uint32_t count;
} limn_gltf_attributes;

typedef enum limn_gltf_mode {
    LIMN_GLTF_POINTS,
    LIMN_GLTF_LINES,
    LIMN_GLTF_LINE_LOOP,
    LIMN_GLTF_LINE_STRIP,
    LIMN_GLTF_TRIANGLES,
    LIMN_GLTF_TRIANGLE_STRIP,
    LIMN_GLTF_TRIANGLE_FAN,
} limn_gltf_mode;

// The material that a primitive takes under some of the model's variants.
typedef struct limn_gltf_mapping {
    const char *name;
    const limn_gltf_extra *extra;
    const uint32_t *variants;
    uint32_t variant_count;
    uint32_t material;
} limn_gltf_mapping;

// Where KHR_draco_mesh_compression kept a primitive. Its accessors already hold the decoded data.
typedef struct limn_gltf_draco {
    limn_gltf_attributes attributes; // each `accessor` is the attribute's id in the Draco stream
    uint32_t view;
} limn_gltf_draco;

typedef struct limn_gltf_primitive {
    const limn_gltf_extra *extra;
    limn_gltf_attributes attributes;     // every accessor has `vertex_count` elements. POSITION may be missing
    const limn_gltf_attributes *targets; // morph targets, likewise
    const limn_gltf_mapping *mappings;
    const limn_gltf_draco *draco; // or NULL
    uint32_t target_count, mapping_count;
    uint32_t indices;  // an accessor, or NONE
    uint32_t material; // or NONE
    uint32_t vertex_count;
    uint32_t index_count; // how many list indices limn_gltf_fill writes
    limn_gltf_mode mode;
    limn_gltf_mode list_mode; // what those indices draw: POINTS, LINES or TRIANGLES
} limn_gltf_primitive;

typedef struct limn_gltf_mesh {
    const char *name;
    const limn_gltf_extra *extra;
    const limn_gltf_primitive *primitives;
    const float *weights; // `weight_count` default morph weights; zeros if the file has none
    uint32_t primitive_count;
    uint32_t weight_count; // the most targets that one of its primitives has
} limn_gltf_mesh;

// Textures and materials

typedef enum limn_gltf_image_format {
    LIMN_GLTF_UNKNOWN_IMAGE,
    LIMN_GLTF_PNG,
    LIMN_GLTF_JPEG,
    LIMN_GLTF_WEBP,
    LIMN_GLTF_KTX2,
} limn_gltf_image_format;

typedef struct limn_gltf_image {
    const char *name;
    const limn_gltf_extra *extra;
    const char *uri;       // as written; NULL for a view and for a data URI
    const char *mime_type; // as written, or ""
    const uint8_t *data;   // the encoded file; NULL only with `skip_images`
    uint64_t size;
    uint32_t view;                 // or NONE
    uint32_t width, height;        // from its header, within the limits; zero if that cannot be read
    limn_gltf_image_format format; // told by its bytes
} limn_gltf_image;

typedef enum limn_gltf_filter {
    LIMN_GLTF_DEFAULT_FILTER = 0,
    LIMN_GLTF_NEAREST = 9728,
    LIMN_GLTF_LINEAR = 9729,
    LIMN_GLTF_NEAREST_MIPMAP_NEAREST = 9984,
    LIMN_GLTF_LINEAR_MIPMAP_NEAREST = 9985,
    LIMN_GLTF_NEAREST_MIPMAP_LINEAR = 9986,
    LIMN_GLTF_LINEAR_MIPMAP_LINEAR = 9987,
} limn_gltf_filter;

typedef enum limn_gltf_wrap {
    LIMN_GLTF_REPEAT = 10497,
    LIMN_GLTF_CLAMP_TO_EDGE = 33071,
    LIMN_GLTF_MIRRORED_REPEAT = 33648,
} limn_gltf_wrap;

typedef struct limn_gltf_sampler {
    const char *name;
    const limn_gltf_extra *extra;
    limn_gltf_filter mag_filter, min_filter;
    limn_gltf_wrap wrap_s, wrap_t;
} limn_gltf_sampler;

// Each field is a reference or NONE.
typedef struct limn_gltf_texture {
    const char *name;
    const limn_gltf_extra *extra;
    uint32_t sampler;
    uint32_t image;                            // the one to draw: WebP if this build reads it, else `source`, else KTX2
    uint32_t source, webp_source, ktx2_source; // as the file lists them
} limn_gltf_texture;

typedef enum limn_gltf_slot {
    LIMN_GLTF_BASE_COLOR_MAP,
    LIMN_GLTF_METALLIC_ROUGHNESS_MAP,
    LIMN_GLTF_NORMAL_MAP,
    LIMN_GLTF_OCCLUSION_MAP,
    LIMN_GLTF_EMISSIVE_MAP,
    LIMN_GLTF_SPECULAR_MAP,
    LIMN_GLTF_SPECULAR_COLOR_MAP,
    LIMN_GLTF_CLEARCOAT_MAP,
    LIMN_GLTF_CLEARCOAT_ROUGHNESS_MAP,
    LIMN_GLTF_CLEARCOAT_NORMAL_MAP,
    LIMN_GLTF_SHEEN_COLOR_MAP,
    LIMN_GLTF_SHEEN_ROUGHNESS_MAP,
    LIMN_GLTF_TRANSMISSION_MAP,
    LIMN_GLTF_THICKNESS_MAP,
    LIMN_GLTF_IRIDESCENCE_MAP,
    LIMN_GLTF_IRIDESCENCE_THICKNESS_MAP,
    LIMN_GLTF_ANISOTROPY_MAP,
    LIMN_GLTF_DIFFUSE_TRANSMISSION_MAP,
    LIMN_GLTF_DIFFUSE_TRANSMISSION_COLOR_MAP,
    LIMN_GLTF_DIFFUSE_MAP,             // of pbrSpecularGlossiness
    LIMN_GLTF_SPECULAR_GLOSSINESS_MAP, // likewise
    LIMN_GLTF_SLOT_COUNT
} limn_gltf_slot;

// A material's use of a texture. By KHR_texture_transform, a coordinate is scaled, then rotated, then offset.
typedef struct limn_gltf_map {
    const limn_gltf_extra *extra;
    uint32_t texture;  // NONE if the slot is empty
    uint32_t texcoord; // which TEXCOORD set, the transform's if it names one. A primitive may lack that set
    float strength;    // a normal map's scale, or an occlusion map's strength; otherwise 1
    float rotation;    // radians
    limn_vec2 offset, scale;
} limn_gltf_map;

typedef enum limn_gltf_alpha_mode { LIMN_GLTF_OPAQUE, LIMN_GLTF_MASK, LIMN_GLTF_BLEND } limn_gltf_alpha_mode;

// The KHR_materials_ extensions that a material has, as bits.
typedef enum limn_gltf_feature {
    LIMN_GLTF_UNLIT = 1 << 0,
    LIMN_GLTF_EMISSIVE_STRENGTH = 1 << 1,
    LIMN_GLTF_IOR = 1 << 2,
    LIMN_GLTF_SPECULAR = 1 << 3,
    LIMN_GLTF_CLEARCOAT = 1 << 4,
    LIMN_GLTF_SHEEN = 1 << 5,
    LIMN_GLTF_TRANSMISSION = 1 << 6,
    LIMN_GLTF_VOLUME = 1 << 7,
    LIMN_GLTF_DISPERSION = 1 << 8,
    LIMN_GLTF_IRIDESCENCE = 1 << 9,
    LIMN_GLTF_ANISOTROPY = 1 << 10,
    LIMN_GLTF_DIFFUSE_TRANSMISSION = 1 << 11,
    LIMN_GLTF_SPECULAR_GLOSSINESS = 1 << 12,
} limn_gltf_feature;

// Colours are linear. The factors of an extension that the material lacks hold that extension's defaults.
typedef struct limn_gltf_material {
    const char *name;
    const limn_gltf_extra *extra;
    uint32_t features; // of limn_gltf_feature
    limn_gltf_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    limn_vec4 base_color;
    float metallic, roughness;
    limn_vec3 emissive;
    float emissive_strength;
    float ior;
    float specular;
    limn_vec3 specular_color;
    float clearcoat, clearcoat_roughness;
    limn_vec3 sheen_color;
    float sheen_roughness;
    float transmission;
    float thickness, attenuation_distance; // the distance is infinite by default
    limn_vec3 attenuation_color;
    float dispersion;
    float iridescence, iridescence_ior, iridescence_thickness_min, iridescence_thickness_max; // nanometres
    float anisotropy, anisotropy_rotation;                                                    // radians
    float diffuse_transmission;
    limn_vec3 diffuse_transmission_color;
    limn_vec4 diffuse; // this and the next two are pbrSpecularGlossiness
    limn_vec3 glossy_specular;
    float glossiness;
    limn_gltf_map maps[LIMN_GLTF_SLOT_COUNT];
} limn_gltf_material;

typedef struct limn_gltf_variant {
    const char *name;
    const limn_gltf_extra *extra;
} limn_gltf_variant;

// Scenes

typedef enum limn_gltf_projection { LIMN_GLTF_PERSPECTIVE, LIMN_GLTF_ORTHOGRAPHIC } limn_gltf_projection;

typedef struct limn_gltf_camera {
    const char *name;
    const limn_gltf_extra *extra;
    limn_gltf_projection projection;
    float yfov, aspect_ratio; // perspective: radians; the ratio is zero if the viewport decides
    float xmag, ymag;         // orthographic: half the width and height
    float znear, zfar;        // zfar is zero for an infinite perspective
} limn_gltf_camera;

typedef enum limn_gltf_light_type { LIMN_GLTF_DIRECTIONAL, LIMN_GLTF_POINT, LIMN_GLTF_SPOT } limn_gltf_light_type;

typedef struct limn_gltf_light {
    const char *name;
    const limn_gltf_extra *extra;
    limn_gltf_light_type type;
    limn_vec3 color;
    float intensity;                          // lux if directional, else candela
    float range;                              // zero if it has no end
    float inner_cone_angle, outer_cone_angle; // radians
} limn_gltf_light;

// EXT_mesh_gpu_instancing: the node's mesh is drawn `count` times, each under the node's transform times its own.
typedef struct limn_gltf_instances {
    limn_gltf_attributes attributes;       // all of them, with the semantic CUSTOM
    uint32_t translation, rotation, scale; // accessors (VEC3, VEC4, VEC3), or NONE
    uint32_t count;
} limn_gltf_instances;

typedef struct limn_gltf_node {
    const char *name;
    const limn_gltf_extra *extra;
    const uint32_t *children;
    const limn_mat4 *matrix;              // if not NULL, the transform, in place of translation, rotation and scale
    const float *weights;                 // the morph weights to start with: its own, else its mesh's
    const limn_gltf_instances *instances; // or NULL
    limn_vec3 translation;
    limn_vec4 rotation; // a quaternion, as written
    limn_vec3 scale;
    uint32_t child_count;
    uint32_t weight_count;                      // the same as its mesh's
    uint32_t parent, mesh, skin, camera, light; // or NONE
    bool visible;                               // false hides its descendants too
} limn_gltf_node;

typedef struct limn_gltf_skin {
    const char *name;
    const limn_gltf_extra *extra;
    const uint32_t *joints;
    uint32_t joint_count;           // at least 1
    uint32_t inverse_bind_matrices; // an accessor of at least `joint_count` MAT4, or NONE for identities
    uint32_t skeleton;              // a node, or NONE
} limn_gltf_skin;

typedef struct limn_gltf_scene {
    const char *name;
    const limn_gltf_extra *extra;
    const uint32_t *nodes; // roots: none has a parent, and none is listed twice
    uint32_t node_count;
} limn_gltf_scene;

// Animations

typedef enum limn_gltf_interpolation {
    LIMN_GLTF_INTERPOLATE_LINEAR,
    LIMN_GLTF_INTERPOLATE_STEP,
    LIMN_GLTF_INTERPOLATE_CUBIC, // a key has three values: in-tangent, value, out-tangent
} limn_gltf_interpolation;

// An animation sampler.
typedef struct limn_gltf_curve {
    const limn_gltf_extra *extra;
    uint32_t input;  // an accessor of times in seconds, which are finite and never fall
    uint32_t output; // an accessor with exactly the channel's `width` floats for each value
    limn_gltf_interpolation interpolation;
} limn_gltf_curve;

// What a channel drives. A KHR_animation_pointer is resolved to one of these while loading.
typedef enum limn_gltf_path {
    LIMN_GLTF_PATH_TRANSLATION, // of nodes[target]
    LIMN_GLTF_PATH_ROTATION,
    LIMN_GLTF_PATH_SCALE,
    LIMN_GLTF_PATH_WEIGHTS,  // `width` of the node's weights, from number `offset`
    LIMN_GLTF_PATH_VISIBLE,  // the node is visible where the value is not zero
    LIMN_GLTF_PATH_MATERIAL, // `width` floats, `offset` bytes into a limn_gltf_material (its maps included)
    LIMN_GLTF_PATH_LIGHT,    // likewise in a limn_gltf_light
    LIMN_GLTF_PATH_CAMERA,   // likewise in a limn_gltf_camera
    LIMN_GLTF_PATH_OTHER,    // nothing that the loader knows: skip it. `target` is NONE and `width` zero
} limn_gltf_path;

typedef struct limn_gltf_channel {
    const limn_gltf_extra *extra;
    const char *pointer; // as written, or NULL
    uint32_t curve;      // in the same animation
    limn_gltf_path path;
    uint32_t target; // a node, material, light or camera
    uint32_t offset, width;
} limn_gltf_channel;

typedef struct limn_gltf_animation {
    const char *name;
    const limn_gltf_extra *extra;
    const limn_gltf_channel *channels;
    const limn_gltf_curve *curves;
    uint32_t channel_count, curve_count;
    float start, end; // the first and last key's time, over all curves
} limn_gltf_animation;

// The model

typedef struct limn_gltf_asset {
    const char *version, *min_version, *generator, *copyright; // "" where left out
    const limn_gltf_extra *extra;
} limn_gltf_asset;

typedef struct limn_gltf {
    limn_gltf_asset asset;
    const limn_gltf_extra *extra;
    const limn_gltf_accessor *accessors; // the file's own, then any added for Draco primitives
    const limn_gltf_animation *animations;
    const limn_gltf_buffer *buffers;
    const limn_gltf_view *views;
    const limn_gltf_camera *cameras;
    const limn_gltf_image *images;
    const limn_gltf_light *lights;
    const limn_gltf_material *materials;
    const limn_gltf_mesh *meshes;
    const limn_gltf_node *nodes;
    const limn_gltf_sampler *samplers;
    const limn_gltf_scene *scenes;
    const limn_gltf_skin *skins;
    const limn_gltf_texture *textures;
    const limn_gltf_variant *variants;
    const char *const *extensions_used, *const *extensions_required;
    const char *const *files;   // the paths of the files that were read, the model's own first: watch these to reload
    const uint32_t *node_order; // every node, depth first, so parents come before their children
    uint32_t accessor_count, animation_count, buffer_count, view_count, camera_count, image_count, light_count;
    uint32_t material_count, mesh_count, node_count, sampler_count, scene_count, skin_count, texture_count;
    uint32_t variant_count, extension_used_count, extension_required_count, file_count;
    uint32_t scene; // the default scene, else the first, else NONE
} limn_gltf;

// Loading

// Zero selects the default. Each is checked before the memory is asked for. The last two defaults are lower for a small
// model: 256 MiB each, and 16 MiB for accessors with no view, plus 1024 times the size of its files.
typedef struct limn_gltf_limits {
    uint32_t max_depth;         // of nesting in extras and unknown JSON: 512. Node hierarchies have no limit
    uint32_t max_image_size;    // pixels along a side: 16384
    uint64_t max_image_bytes;   // all images together, as RGBA: 4 GiB
    uint64_t max_decoded_bytes; // the structs, decompressed meshes, and accessors that have no view: 1 GiB
} limn_gltf_limits;

// Gives the bytes of the external file at `path`: relative, with '/' between folders and percent escapes decoded.
// They must come from SDL_malloc, as SDL_LoadFile's do, and the model takes them over. NULL, with SDL's error set,
// fails the load. Absolute paths and other schemes never get here, nor do paths that climb out with "..", unless
// `allow_parent_folders` is set.
typedef void *(*limn_gltf_read_fn)(void *user, const char *path, size_t *size);

// Called on the loading thread as `fraction` rises to 1. Return false to cancel: the load fails with "cancelled".
typedef bool (*limn_gltf_progress_fn)(void *user, float fraction);

// Pass NULL for the defaults.
typedef struct limn_gltf_options {
    // The folder that external files must be in, once symbolic links are resolved. By default the model's own. A model
    // loaded from memory has its URIs start here, and with neither this nor `read` it can have no external files.
    const char *root;
    // Lifts the root, so that "../" and links may lead to any regular file. For a file that a person chose to open.
    bool allow_parent_folders;
    // Leaves external images unread, and all images unchecked.
    bool skip_images;
    // Maps large buffers instead of reading them. The files must then stay as they are until the model is freed: on
    // POSIX, rewriting one voids the checks and truncating one raises SIGBUS. By default the model owns all its bytes,
    // and nothing done to the files, during the load or after it, can do worse than fail the load.
    bool map_files;
    limn_gltf_limits limits;
    limn_gltf_read_fn read; // takes the file system's place, for the model's own path too
    limn_gltf_progress_fn progress;
    void *user; // for both
} limn_gltf_options;

// Loads a .gltf or .glb, told apart by content. NULL on failure; the error names the file, the place and the cause.
LIMN_API limn_gltf *limn_load_gltf(const char *path, const limn_gltf_options *options);

// The same from memory. A GLB's binary chunk is borrowed, so `data` must stay unchanged until the model is freed.
LIMN_API limn_gltf *limn_load_gltf_memory(const void *data, size_t size, const limn_gltf_options *options);

// Frees the model and all that it points to. NULL is ignored.
LIMN_API void limn_free_gltf(limn_gltf *model);

// What a primitive with no material looks like.
LIMN_API const limn_gltf_material *limn_gltf_default_material(void);

// Reading

// Writes `accessor->width` floats for each element, `stride` bytes apart (zero packs them), with sparse values applied
// and normalised integers scaled. Matrices come column by column, without padding. `out` need not be aligned.
LIMN_API void limn_gltf_read_floats(const limn_gltf_accessor *accessor, void *out, size_t stride);

// The same as 32-bit integers, never scaled. Signed types are sign-extended; floats are truncated and clamped to
// the range of uint32_t.
LIMN_API void limn_gltf_read_integers(const limn_gltf_accessor *accessor, void *out, size_t stride);

// The accessor of an attribute, such as (model, &primitive->attributes, LIMN_GLTF_TEXCOORD, 0), or NULL.
LIMN_API const limn_gltf_accessor *limn_gltf_find(const limn_gltf *model, const limn_gltf_attributes *attributes,
                                                  limn_gltf_semantic semantic, uint32_t set);

typedef struct limn_gltf_box {
    limn_vec3 min, max;
} limn_gltf_box;

// The box of the first three components, as limn_gltf_read_floats gives them, measured from the data at memory speed:
// a file's own min and max are often wrong. NaNs are passed over; with nothing else, min is above max.
LIMN_API limn_gltf_box limn_gltf_accessor_bounds(const limn_gltf_accessor *accessor);

typedef enum limn_gltf_format {
    LIMN_GLTF_AS_F32,
    LIMN_GLTF_AS_U32, // integers, as limn_gltf_read_integers gives them
    LIMN_GLTF_AS_U16, // those, clamped
    LIMN_GLTF_AS_U8,
    LIMN_GLTF_AS_UNORM16, // floats, clamped and rounded
    LIMN_GLTF_AS_UNORM8,
    LIMN_GLTF_AS_SNORM16,
    LIMN_GLTF_AS_SNORM8,
} limn_gltf_format;

// One member of the caller's vertex struct. Components that the primitive lacks are zero, except that a colour's
// and a tangent's fourth are one.
typedef struct limn_gltf_field {
    limn_gltf_semantic semantic;
    uint32_t offset; // bytes into the vertex
    uint32_t width;  // components, 1 to 4
    limn_gltf_format format;
    uint32_t set;
    const char *name; // for CUSTOM
} limn_gltf_field;

enum { LIMN_GLTF_MAX_FIELDS = 32, LIMN_GLTF_MAX_VERTEX_SIZE = 2048 };

typedef struct limn_gltf_fill_desc {
    void *vertices; // room for `vertex_count` vertices, or NULL for none. Bytes that no field covers become zero
    uint32_t vertex_size;
    const limn_gltf_field *fields;
    uint32_t field_count;
    void *indices;        // room for `index_count` indices, or NULL for none
    uint32_t index_size;  // 2 or 4 bytes; zero means 4
    uint32_t base_vertex; // added to each index
} limn_gltf_fill_desc;

// Converts a primitive to the caller's interleaved vertices and to list indices. Strips, fans and loops are unrolled
// with their winding kept, a primitive without indices gets them, and an incomplete last shape is dropped. The output
// is written forwards and never read, so it may be mapped upload memory. Large primitives use several threads, and
// on Linux their output is advised to use large pages, as it is by the readers above.
// Fails, having written nothing, if the desc is wrong or the indices do not fit `index_size`.
LIMN_API bool limn_gltf_fill(const limn_gltf *model, const limn_gltf_primitive *primitive,
                             const limn_gltf_fill_desc *desc);

// A node's transform within its parent. A `matrix` is taken to be affine.
LIMN_API limn_mat4 limn_gltf_local_matrix(const limn_gltf_node *node);

// Writes the transform of each of the model's `node_count` nodes within its scene.
LIMN_API void limn_gltf_world_matrices(const limn_gltf *model, limn_mat4 *matrices);

// The exact box of a scene's positions under its node transforms, with no skinning, morphing, instancing or hiding.
// With no positions, or for the scene NONE, min is above max. Fails if there is no such scene or no memory.
LIMN_API bool limn_gltf_scene_bounds(const limn_gltf *model, uint32_t scene, double min[3], double max[3]);

// Decodes images to rows of RGBA bytes with straight alpha, several at a time. `pixels` has an entry for each of the
// model's images: room for width * height * 4 bytes, or NULL to skip that one. Fails, naming the image, if one is
// damaged, of an unknown format, or KTX2, for which there is no transcoder.
LIMN_API bool limn_gltf_decode_images(const limn_gltf *model, void *const *pixels);

LIMN_END_DECLS

#endif
