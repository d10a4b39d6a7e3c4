// Fills the model's structs from JSON in one pass, as the schema's tables direct. It recurses only as deep as they do.
#include "gltf/json.h"
#include "gltf/schema.h"

enum { MOST_ATTRIBUTES = 256, LIST_ON_STACK = 4096, WINDOW_ON_STACK = 8192 };

typedef struct parser {
    json_reader json;
    gltf_notes notes;
    // How long each table must be for the references so far, and how long it is, once a first pass has told.
    uint32_t needed[GLTF_TABLE_COUNT + 1], length[GLTF_TABLE_COUNT + 1];
    char place[256]; // of an error, built from the inside out
} parser;

// Whose limn_gltf_extra takes what the schema does not describe.
typedef struct owner {
    const limn_gltf_extra **extra;
    const char *part; // the key of the part being read, or NULL in the owner itself
} owner;

static const struct {
    const char *name;
    size_t count;
} tables[GLTF_TABLE_COUNT] = {
    [GLTF_ACCESSORS] = {"accessor", offsetof(limn_gltf, accessor_count)},
    [GLTF_BUFFERS] = {"buffer", offsetof(limn_gltf, buffer_count)},
    [GLTF_VIEWS] = {"buffer view", offsetof(limn_gltf, view_count)},
    [GLTF_CAMERAS] = {"camera", offsetof(limn_gltf, camera_count)},
    [GLTF_IMAGES] = {"image", offsetof(limn_gltf, image_count)},
    [GLTF_LIGHTS] = {"light", offsetof(limn_gltf, light_count)},
    [GLTF_MATERIALS] = {"material", offsetof(limn_gltf, material_count)},
    [GLTF_MESHES] = {"mesh", offsetof(limn_gltf, mesh_count)},
    [GLTF_NODES] = {"node", offsetof(limn_gltf, node_count)},
    [GLTF_SAMPLERS] = {"sampler", offsetof(limn_gltf, sampler_count)},
    [GLTF_SCENES] = {"scene", offsetof(limn_gltf, scene_count)},
    [GLTF_SKINS] = {"skin", offsetof(limn_gltf, skin_count)},
    [GLTF_TEXTURES] = {"texture", offsetof(limn_gltf, texture_count)},
    [GLTF_VARIANTS] = {"variant", offsetof(limn_gltf, variant_count)},
};

static const char *read_object(parser *in, const char *p, const gltf_schema *schema, uint8_t *object, owner outer);
static const char *read_list(parser *in, const char *p, const gltf_field *field, uint8_t *object);

LIMN_COLD static const char *fail_in_member(parser *in, const char *key) {
    char inner[sizeof in->place];
    memcpy(inner, in->place, sizeof inner);
    SDL_snprintf(in->place, sizeof in->place, "%.60s%s%s", key, *inner && *inner != '[' ? "." : "", inner);
    return NULL;
}

LIMN_COLD static const char *fail_in_element(parser *in, size_t index) {
    char subscript[32];
    SDL_snprintf(subscript, sizeof subscript, "[%" SDL_PRIu64 "]", (uint64_t)index);
    return fail_in_member(in, subscript);
}

LIMN_INLINE void store_u32(uint8_t *slot, uint32_t value) {
    memcpy(slot, &value, sizeof value);
}

LIMN_INLINE void store_pointer(uint8_t *slot, const void *pointer) {
    memcpy(slot, (const void *)&pointer, sizeof pointer);
}

// The field whose key stands at `p` in quotes and without escapes. Nothing is scanned: each key knows its length.
LIMN_INLINE const gltf_field *match_key(const gltf_schema *schema, const char *p) {
    const uint64_t word = json_word(p + 1);
    for (uint32_t i = 0; i < schema->field_count && *p == '"'; i++) {
        const gltf_field *field = &schema->fields[i];
        if ((word & field->mask) != json_word(field->key) || p[field->length + 1] != '"') {
            continue;
        }
        uint64_t difference = 0;
        for (uint32_t end = field->length; end > 8; end -= 8) {
            difference |= json_word(p + 1 + end - 8) ^ json_word(field->key + end - 8);
        }
        if (!difference) {
            return field;
        }
    }
    return NULL;
}

// Reads a string, and finds the field of that name or NULL.
LIMN_INLINE const char *read_name(parser *in, const char *p, const gltf_schema *schema, const gltf_field **field,
                                  const char **name) {
    *field = match_key(schema, p);
    if (LIMN_LIKELY(*field)) {
        *name = (*field)->key;
        return p + (*field)->length + 2;
    }
    const char *text = NULL;
    p = limn_json_string(&in->json, p, &text);
    *name = text;
    *field = p ? limn_gltf_field_named(schema, text, strlen(text)) : NULL;
    return p;
}

// From a member's key to its value.
LIMN_INLINE const char *read_key(parser *in, const char *p, const gltf_schema *schema, const gltf_field **field,
                                 const char **key) {
    if (LIMN_UNLIKELY(*p != '"')) {
        return limn_json_syntax(&in->json, p, "a key");
    }
    p = read_name(in, p, schema, field, key);
    if (!p) {
        return NULL;
    }
    p = LIMN_LIKELY(*p == ':') ? p : json_skip_space(p);
    return *p == ':' ? json_skip_space(p + 1) : limn_json_syntax(&in->json, p, "':'");
}

// Steps over an opening bracket, and if nothing is inside, over the closing one too.
LIMN_INLINE const char *open_bracket(parser *in, const char *p, char opener, bool *more) {
    if (LIMN_UNLIKELY(*p != opener)) {
        return limn_json_expected(&in->json, p, opener == '{' ? "an object" : "an array");
    }
    p = json_skip_space(p + 1);
    *more = *p != opener + 2;
    return *more ? json_slide(&in->json, p) : p + 1;
}

// Steps from the end of a value to the next one, or over the closing bracket.
LIMN_INLINE const char *next_value(parser *in, const char *p, char closer, bool *more) {
    p = *p == ',' ? p : json_skip_space(p);
    if (*p == ',') {
        return json_slide(&in->json, json_skip_space(p + 1));
    }
    *more = false;
    return *p == closer ? p + 1 : limn_json_syntax(&in->json, p, closer == '}' ? "',' or '}'" : "',' or ']'");
}

LIMN_INLINE const char *read_reference(parser *in, const char *p, gltf_table table, uint8_t *slot) {
    uint64_t index = 0;
    p = json_integer(&in->json, p, LIMN_GLTF_NONE - 1, &index);
    if (LIMN_UNLIKELY(index >= in->length[table]) && p) {
        return limn_json_fail(&in->json, p, "%s %" SDL_PRIu64 " does not exist; the file has %" SDL_PRIu32,
                              tables[table].name, index, in->length[table]);
    }
    in->needed[table] = SDL_max(in->needed[table], (uint32_t)index + 1);
    store_u32(slot, (uint32_t)index);
    return p;
}

LIMN_INLINE const char *read_integer(parser *in, const char *p, uint64_t most, uint8_t *slot, size_t size) {
    uint64_t value = 0;
    p = json_integer(&in->json, p, most, &value);
    memcpy(slot, &value, size);
    return p;
}

static const char *read_bool(parser *in, const char *p, uint8_t *slot) {
    *slot = memcmp(p, "true", 4) == 0;
    return *slot ? p + 4 : memcmp(p, "false", 5) == 0 ? p + 5 : limn_json_expected(&in->json, p, "true or false");
}

LIMN_INLINE const char *read_vector(parser *in, const char *p, float *values, uint32_t width) {
    uint32_t count = 0;
    p = limn_json_floats(&in->json, p, values, width, &count);
    return !p || count == width
               ? p
               : limn_json_fail(&in->json, p, "expected %" SDL_PRIu32 " numbers, found %" SDL_PRIu32, width, count);
}

static const char *keep_floats(parser *in, const char *p, const float *values, uint32_t count, uint8_t *slot) {
    float *copy = gltf_alloc_small(in->json.loader, count * sizeof *copy);
    store_pointer(slot, copy ? memcpy(copy, values, count * sizeof *copy) : NULL);
    return copy ? p : NULL;
}

static const char *read_matrix(parser *in, const char *p, uint8_t *slot) {
    float values[16];
    p = read_vector(in, p, values, 16);
    store_pointer(slot, NULL);
    for (uint32_t i = 0; p && i < 16; i++) {
        if (values[i] != (float)(i % 5 == 0)) {
            return keep_floats(in, p, values, 16, slot);
        }
    }
    return p;
}

// Exporters get min and max wrong in many ways, down to writing null for an infinity, and nothing depends on them.
static const char *read_bound(parser *in, const char *p, uint32_t *width, uint8_t *slot) {
    float values[16];
    *width = 0;
    const char *end = limn_json_floats(&in->json, p, values, 16, width);
    if (end) {
        return keep_floats(in, end, values, *width, slot);
    }
    return limn_json_ran_out(&in->json) ? NULL : limn_json_value(&in->json, p, NULL);
}

static const char *read_choice(parser *in, const char *p, const gltf_field *field, uint8_t *slot) {
    const gltf_field *choice;
    const char *name;
    p = read_name(in, p, field->schema, &choice, &name);
    if (p && !choice && !field->detail) {
        return limn_json_fail(&in->json, p, "\"%.60s\" is not a value that glTF defines here", name);
    }
    store_u32(slot, choice ? choice->offset : field->detail);
    return p;
}

// Finds the semantic and set of a name such as TEXCOORD_1: one that differs from a common name only in its number.
static void classify(limn_gltf_attribute *attribute) {
    const size_t stem = strcspn(attribute->name, "_") + 1;
    for (uint32_t i = 0; i < limn_gltf_common_attributes.field_count; i++) {
        const gltf_field *common = &limn_gltf_common_attributes.fields[i];
        if (common->length == stem + 1 && strncmp(common->key, attribute->name, stem) == 0) {
            const char *number = attribute->name + stem;
            const size_t digits = strspn(number, "0123456789");
            if (digits && digits <= 9 && !number[digits] && *number != '0') {
                attribute->semantic = (limn_gltf_semantic)common->offset;
                attribute->set = (uint32_t)SDL_atoi(number);
            }
        }
    }
}

static const char *read_attributes(parser *in, const char *p, gltf_table table, limn_gltf_attributes *attributes) {
    limn_gltf_attribute items[MOST_ATTRIBUTES];
    uint32_t count = 0;
    bool more = false;
    for (p = open_bracket(in, p, '{', &more); p && more; p = next_value(in, p, '}', &more)) {
        if (count == MOST_ATTRIBUTES) {
            return limn_json_fail(&in->json, p, "more than the limit of %d attributes", MOST_ATTRIBUTES);
        }
        const gltf_field *common = NULL;
        const char *name = NULL;
        p = read_key(in, p, &limn_gltf_common_attributes, &common, &name);
        if (!p) {
            return NULL;
        }
        name = common ? common->key : name;
        // A repeated key replaces the earlier one. Common names are shared, so their pointers tell.
        uint32_t index = 0;
        while (index < count && items[index].name != name && (common || strcmp(items[index].name, name) != 0)) {
            index++;
        }
        count += index == count;
        limn_gltf_attribute *item = &items[index];
        *item = (limn_gltf_attribute){name, common ? (limn_gltf_semantic)common->offset : LIMN_GLTF_CUSTOM, 0, 0};
        if (!common) {
            classify(item);
        }
        p = read_reference(in, p, table, (uint8_t *)&item->accessor);
        if (!p) {
            return fail_in_member(in, name);
        }
    }
    gltf_block block = {.bytes = (uint8_t *)items};
    *attributes = (limn_gltf_attributes){limn_gltf_keep(in->json.loader, &block, count * sizeof *items), count};
    return attributes->items ? p : NULL;
}

static const char *read_boxed(parser *in, const char *p, const gltf_schema *schema, uint8_t *slot, owner outer) {
    uint8_t *object = gltf_alloc_small(in->json.loader, schema->size);
    store_pointer(slot, object);
    return object ? read_object(in, p, schema, object, outer) : NULL;
}

LIMN_INLINE const char *read_value(parser *in, const char *p, const gltf_field *field, uint8_t *object, owner outer) {
    json_reader *json = &in->json;
    uint8_t *slot = object + field->offset;
    switch ((gltf_kind)field->kind) {
    case GLTF_STRING:
        return limn_json_string(json, p, (const char **)slot);
    case GLTF_BOOL:
        return read_bool(in, p, slot);
    case GLTF_U16:
        return read_integer(in, p, UINT16_MAX, slot, sizeof(uint16_t));
    case GLTF_U32:
        slot = field->noted ? (uint8_t *)&in->notes + field->offset : slot;
        return read_integer(in, p, UINT32_MAX - 1, slot, sizeof(uint32_t));
    case GLTF_U64:
        return read_integer(in, p, (uint64_t)1 << 53, slot, sizeof(uint64_t));
    case GLTF_REFERENCE:
        return read_reference(in, p, field->detail, slot);
    case GLTF_FLOAT:
        return limn_json_any_float(json, p, (float *)slot);
    case GLTF_FLOATS:
        return read_vector(in, p, (float *)slot, field->detail);
    case GLTF_MATRIX:
        return read_matrix(in, p, slot);
    case GLTF_BOUND:
        return read_bound(in, p, &in->notes.bound_widths[field->detail], slot);
    case GLTF_CHOICE:
        return read_choice(in, p, field, slot);
    case GLTF_URI:
        return limn_json_uri(json, p, (const char **)slot, (const uint8_t **)(object + field->second),
                             &in->notes.data_size);
    case GLTF_ATTRIBUTES:
        return read_attributes(in, p, field->detail, (limn_gltf_attributes *)slot);
    case GLTF_PART:
        if (field->second) {
            ((limn_gltf_material *)object)->features |= field->second;
        }
        return read_object(in, p, field->schema, slot, (owner){outer.extra, field->key});
    case GLTF_BOXED:
        return read_boxed(in, p, field->schema, slot, (owner){outer.extra, field->key});
    case GLTF_LIST:
        return read_list(in, p, field, object);
    }
    return NULL;
}

static size_t element_size(const gltf_field *element) {
    switch (element->kind) {
    case GLTF_PART:
        return element->schema->size;
    case GLTF_STRING:
        return sizeof(const char *);
    case GLTF_ATTRIBUTES:
        return sizeof(limn_gltf_attributes);
    default:
        return sizeof(uint32_t);
    }
}

// Large steps, since room that is never written costs nothing and copying does; but never past the limit.
static bool make_room(gltf_loader *loader, gltf_block *block, size_t used, size_t size) {
    if (!limn_gltf_spend(loader, used + size)) {
        return false;
    }
    loader->spent -= used + size;
    const uint64_t left = loader->options.limits.max_decoded_bytes - loader->spent;
    const uint64_t wanted = (uint64_t)block->capacity * (block->capacity < (16 << 20) ? 8 : 4);
    const uint64_t most = SDL_min(left, (uint64_t)size * (LIMN_GLTF_NONE - 1));
    return (used + size <= most || SDL_OutOfMemory()) && limn_gltf_grow(block, used, SDL_min(wanted, most));
}

static const char *read_list(parser *in, const char *p, const gltf_field *field, uint8_t *object) {
    gltf_loader *loader = in->json.loader;
    const gltf_field *element = field->element;
    const size_t size = element_size(element);
    uint64_t on_stack[LIST_ON_STACK / sizeof(uint64_t)];
    gltf_block block = {(uint8_t *)on_stack, sizeof on_stack, NULL};
    size_t used = 0;
    uint32_t count = 0;
    bool more = false;
    for (p = open_bracket(in, p, '[', &more); p && more; p = next_value(in, p, ']', &more)) {
        const bool has_room = used + size <= block.capacity || make_room(loader, &block, used, size);
        p = has_room ? read_value(in, p, element, block.bytes + used, (owner){0}) : NULL;
        if (!p) {
            fail_in_element(in, count);
            break;
        }
        used += size;
        count++;
    }
    if (!p || !limn_gltf_spend(loader, used)) {
        SDL_free(block.allocation);
        return NULL;
    }
    const void *items = limn_gltf_keep(loader, &block, used);
    store_pointer(object + field->offset, items);
    store_u32(object + field->second, count);
    return items ? p : NULL;
}

// Keeps the JSON of `extras` or of an unknown extension.
static const char *keep_json(parser *in, const char *p, owner by, const char *name, bool is_extension) {
    limn_arena *arena = &in->json.loader->model->arena;
    if (!*by.extra && (*by.extra = limn_arena_calloc(arena, 1, sizeof **by.extra)) == NULL) {
        return NULL;
    }
    limn_gltf_extra *extra = gltf_writable(*by.extra);
    if (!is_extension && !by.part) {
        return limn_json_value(&in->json, p, &extra->extras);
    }
    if (by.part) {
        const size_t size = strlen(by.part) + strlen(name) + 2;
        char *path = limn_arena_alloc(arena, size, 1);
        if (!path) {
            return NULL;
        }
        SDL_snprintf(path, size, "%s.%s", by.part, name);
        name = path;
    }
    // The list is full whenever its count is a power of two.
    const uint32_t count = extra->extension_count;
    limn_gltf_extension *extensions = gltf_writable(extra->extensions);
    if ((count & (count - 1)) == 0) {
        const size_t capacity = count ? 2 * (size_t)count : 1;
        extensions = limn_gltf_spend(in->json.loader, capacity * sizeof *extensions)
                         ? limn_arena_alloc(arena, capacity, sizeof *extensions)
                         : NULL;
        if (!extensions) {
            return NULL;
        }
        extra->extensions = count ? memcpy(extensions, extra->extensions, count * sizeof *extensions) : extensions;
    }
    extensions[extra->extension_count++].name = name;
    return limn_json_value(&in->json, p, &extensions[count].json);
}

static const char *read_extensions(parser *in, const char *p, const gltf_schema *known, uint8_t *object, owner by) {
    static const gltf_schema none = {0};
    bool more = false;
    for (p = open_bracket(in, p, '{', &more); p && more; p = next_value(in, p, '}', &more)) {
        const gltf_field *field = NULL;
        const char *key = NULL;
        p = read_key(in, p, known ? known : &none, &field, &key);
        if (!p) {
            return NULL;
        }
        if (field && memcmp(p, "null", 4) == 0) {
            p += 4;
        } else {
            p = field ? read_value(in, p, field, object, by) : keep_json(in, p, by, key, true);
        }
        if (!p) {
            return fail_in_member(in, key);
        }
    }
    return p;
}

static const char *read_other(parser *in, const char *p, const char *key, const gltf_schema *schema, uint8_t *object,
                              owner by) {
    if (strcmp(key, "extras") == 0) {
        return keep_json(in, p, by, key, false);
    }
    if (strcmp(key, "extensions") == 0 && *p != 'n') {
        return read_extensions(in, p, schema->extensions, object, by);
    }
    return limn_json_value(&in->json, p, NULL);
}

static const char *read_object(parser *in, const char *p, const gltf_schema *schema, uint8_t *object, owner outer) {
    if (schema->defaults) {
        memcpy(object, schema->defaults, schema->size);
    }
    const owner by =
        schema->extra == GLTF_NO_EXTRA ? outer : (owner){(const limn_gltf_extra **)(object + schema->extra), NULL};
    uint32_t missing = (1u << schema->required_count) - 1;
    bool more = false;
    for (p = open_bracket(in, p, '{', &more); p && more; p = next_value(in, p, '}', &more)) {
        const gltf_field *field = NULL;
        const char *key = NULL;
        p = read_key(in, p, schema, &field, &key);
        if (!p) {
            return NULL;
        }
        // Some exporters write null for what they leave out.
        if (LIMN_LIKELY(field && *p != 'n')) {
            missing &= ~(1u << (field - schema->fields));
            p = read_value(in, p, field, object, by);
        } else {
            p = read_other(in, p, key, schema, object, by);
        }
        if (!p) {
            return fail_in_member(in, key);
        }
    }
    if (p && missing) {
        return limn_json_fail(&in->json, p, "\"%s\" is missing", schema->fields[limn_lowest_bit(missing)].key);
    }
    return p && (!schema->finish || schema->finish(object, &in->notes)) ? p : NULL;
}

// Only white space may follow the root, or the zeros that some exporters pad a GLB's chunk with.
static bool read_to_end(json_reader *json, const char *p) {
    while (p) {
        for (; p < json->end; p++) {
            if (*p && !json_is_space(*p)) {
                return limn_json_syntax(json, p, "the end of the text") != NULL;
            }
        }
        if (!json_has_more(json)) {
            return true;
        }
        p = limn_json_seek(json, json_offset(json, p), 0);
    }
    return false;
}

static bool read_document(parser *in, const gltf_schema *schema) {
    json_reader *json = &in->json;
    const uint64_t spent = json->loader->spent;
    // A number or a run of white space can outrun the window, which then grows to take the whole text.
    for (uint64_t window = 0;; window = json->source->size) {
        json->loader->spent = spent;
        in->notes = (gltf_notes){.transform_texcoord = LIMN_GLTF_NONE};
        in->place[0] = 0;
        memset(in->needed, 0, sizeof in->needed);
        const char *p = limn_json_seek(json, 0, window);
        if (!p) {
            return false;
        }
        p = json_skip_space(memcmp(p, "\xEF\xBB\xBF", 3) == 0 ? p + 3 : p);
        p = read_object(in, p, schema, (uint8_t *)json->loader->gltf, (owner){0});
        if (p || !limn_json_ran_out(json)) {
            return p && read_to_end(json, p);
        }
    }
}

static bool references_fit(const parser *in, uint32_t lengths[GLTF_TABLE_COUNT]) {
    bool fit = true;
    for (uint32_t i = 0; i < GLTF_TABLE_COUNT; i++) {
        memcpy(&lengths[i], (const uint8_t *)in->json.loader->gltf + tables[i].count, sizeof *lengths);
        fit &= in->needed[i] <= lengths[i];
    }
    return fit;
}

static bool explain_failure(parser *in) {
    char message[1024], line_note[48] = "";
    SDL_snprintf(message, sizeof message, "%s%s%s", in->place, *in->place ? ": " : "", SDL_GetError());
    const uint64_t line = limn_json_fault_line(&in->json);
    if (line > 1) {
        SDL_snprintf(line_note, sizeof line_note, " (line %" SDL_PRIu64 ")", line);
    }
    // A file of another version, or one that needs another extension, may break the schema: say what matters more.
    if (line && read_document(in, &limn_gltf_header_schema) && !limn_gltf_check_asset(in->json.loader->gltf)) {
        return false;
    }
    return SDL_SetError("%s%s", message, line_note);
}

static bool parse(parser *in) {
    if (!read_document(in, &limn_gltf_root_schema)) {
        return explain_failure(in);
    }
    if (!limn_gltf_check_asset(in->json.loader->gltf)) {
        return false;
    }
    if (references_fit(in, in->length)) {
        return true;
    }
    // Now that the lengths are known, a second pass stops at the first bad reference.
    in->json.loader->spent = 0;
    return read_document(in, &limn_gltf_root_schema) ? SDL_SetError("the file changed while it was being read")
                                                     : explain_failure(in);
}

bool limn_gltf_parse(gltf_loader *loader, const gltf_source *json) {
    uint8_t window[WINDOW_ON_STACK];
    parser in = {.json = {.loader = loader, .source = json, .window = {window, sizeof window, NULL}}};
    memset(in.length, 0xFF, sizeof in.length);
    const bool parsed = parse(&in);
    limn_json_close(&in.json);
    return parsed;
}
