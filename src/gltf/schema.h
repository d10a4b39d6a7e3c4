// glTF's schema as tables, which say where each JSON member goes in the public structs. The parser follows them, and
// so do animation pointers.
#ifndef LIMN_GLTF_SCHEMA_H
#define LIMN_GLTF_SCHEMA_H

#include <limn/gltf.h>

// The arrays that references point into.
typedef enum gltf_table {
    GLTF_ACCESSORS,
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_CAMERAS,
    GLTF_IMAGES,
    GLTF_LIGHTS,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_VARIANTS,
    GLTF_TABLE_COUNT,
    GLTF_NO_TABLE = GLTF_TABLE_COUNT // for numbers that are written like references
} gltf_table;

// What a member is in JSON and becomes at the field's `offset`.
typedef enum gltf_kind {
    GLTF_STRING,
    GLTF_BOOL,
    GLTF_U16,
    GLTF_U32,
    GLTF_U64,
    GLTF_REFERENCE, // into the table `detail`
    GLTF_FLOAT,
    GLTF_FLOATS,     // exactly `detail` of them, in place
    GLTF_MATRIX,     // a pointer, left NULL for the identity
    GLTF_BOUND,      // a pointer to floats, whose count is noted in bound_widths[detail]; dropped if malformed
    GLTF_CHOICE,     // a string among the keys of `schema`, as that key's `offset`; any other as `detail`, unless zero
    GLTF_URI,        // a string, or a data URI's bytes at `second`, whose size is noted
    GLTF_ATTRIBUTES, // a limn_gltf_attributes, of references into the table `detail`
    GLTF_PART,       // an object whose fields lie in the same struct, from `offset`; sets the bits `second` in features
    GLTF_BOXED,      // a pointer to an object
    GLTF_LIST,       // a pointer to elements, each like the field `element`, and their count at `second`
} gltf_kind;

// Values that an object's `finish` needs, and that have no place in its struct.
typedef struct gltf_notes {
    uint64_t data_size;
    uint32_t bound_widths[2];
    uint32_t transform_texcoord;
} gltf_notes;

typedef struct gltf_field {
    uint64_t mask; // of the key's bytes among its first eight
    char key[40];
    uint8_t length;
    uint8_t kind, detail;
    bool noted; // the offset is into gltf_notes
    uint16_t offset, second;
    union {
        const struct gltf_schema *schema;
        const struct gltf_field *element;
    };
} gltf_field;

enum { GLTF_NO_EXTRA = UINT16_MAX };

typedef struct gltf_schema {
    const gltf_field *fields;
    uint8_t field_count;
    uint8_t required_count; // these come first
    uint16_t extra;         // where its limn_gltf_extra pointer is; GLTF_NO_EXTRA to use its owner's
    uint16_t size;
    const void *defaults;                 // NULL for a part that its owner's defaults cover
    const struct gltf_schema *extensions; // the known ones, as fields of the same struct
    bool (*finish)(void *object, gltf_notes *notes);
} gltf_schema;

#define GLTF_KEY(text)                                                                                                 \
    .key = {text}, .length = sizeof(text) - 1, .mask = UINT64_MAX >> 8 * (8 - SDL_min(sizeof(text) - 1, 8))
#define GLTF_FIELD(text, of_kind, type, member, ...)                                                                   \
    { GLTF_KEY(text), .kind = (of_kind), .offset = offsetof(type, member), __VA_ARGS__ }
#define GLTF_VALUE(text, of_kind, type, member) GLTF_FIELD(text, of_kind, type, member, .detail = 0)
#define GLTF_NAME(type) GLTF_VALUE("name", GLTF_STRING, type, name)
#define GLTF_REFERS(text, type, member, table) GLTF_FIELD(text, GLTF_REFERENCE, type, member, .detail = (table))
#define GLTF_VECTOR(text, type, member, width) GLTF_FIELD(text, GLTF_FLOATS, type, member, .detail = (width))
#define GLTF_ONE_OF(text, type, member, choices) GLTF_FIELD(text, GLTF_CHOICE, type, member, .schema = &(choices))
#define GLTF_OPTION(text, value)                                                                                       \
    { GLTF_KEY(text), .offset = (value) }
#define GLTF_NESTED(text, part)                                                                                        \
    { GLTF_KEY(text), .kind = GLTF_PART, .schema = &(part) }
#define GLTF_MANY(text, type, member, count, item)                                                                     \
    GLTF_FIELD(text, GLTF_LIST, type, member, .second = offsetof(type, count), .element = &(item))
#define GLTF_OBJECTS(text, type, member, count, of_schema)                                                             \
    GLTF_MANY(text, type, member, count, ((const gltf_field){.kind = GLTF_PART, .schema = &(of_schema)}))

#define GLTF_FIELDS(array) .fields = (array), .field_count = SDL_arraysize(array)
// The schema `name` of a part, from the array name_fields.
#define GLTF_PART_SCHEMA(name, required)                                                                               \
    static const gltf_schema name = {GLTF_FIELDS(name##_fields), .required_count = (required), .extra = GLTF_NO_EXTRA}
#define GLTF_STRUCT(type, ...)                                                                                         \
    .size = sizeof(type), .extra = offsetof(type, extra), .defaults = &(const type) {                                  \
        __VA_ARGS__                                                                                                    \
    }

extern const gltf_schema limn_gltf_root_schema;
// Only what says whether a file is for this loader at all.
extern const gltf_schema limn_gltf_header_schema;
extern const gltf_schema limn_gltf_material_schema, limn_gltf_camera_schema, limn_gltf_light_schema;
// Choices whose `offset` is a semantic, of set 0.
extern const gltf_schema limn_gltf_common_attributes;

const gltf_field *limn_gltf_field_named(const gltf_schema *schema, const char *key, size_t length);

#endif
