#include "base/error.h"
#include "shader/cross.h"
#include "shader/manifest.h"

#include <SDL3/SDL.h>
#include <cJSON.h>
#include <string.h>

// After the first fault, which sets the error, every read gives a harmless value.
typedef struct reader {
    limn_arena *arena;
    uint32_t formats; // that each shader has
    bool failed;
} reader;

static bool expect(reader *r, bool condition, const char *key) {
    if (!condition && !r->failed) {
        SDL_SetError("\"%s\" is missing or wrong", key);
        r->failed = true;
    }
    return !r->failed;
}

static void *allocated(reader *r, void *memory) {
    r->failed = r->failed || !memory;
    return memory;
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static const char *read_text(reader *r, const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(member(object, key));
    text = expect(r, text != NULL, key) ? allocated(r, limn_arena_string(r->arena, text)) : NULL;
    return text ? text : "";
}

static const char *read_optional_text(reader *r, const cJSON *object, const char *key) {
    return member(object, key) ? read_text(r, object, key) : NULL;
}

static uint32_t to_number(reader *r, const cJSON *item, const char *key, uint32_t min, uint32_t max) {
    const double value = cJSON_IsNumber(item) ? item->valuedouble : -1;
    return expect(r, value >= min && value <= max && value == SDL_floor(value), key) ? (uint32_t)value : min;
}

static uint32_t read_number(reader *r, const cJSON *object, const char *key, uint32_t min, uint32_t max) {
    return to_number(r, member(object, key), key, min, max);
}

// The position of an item's text among `words`, which end at `count` or at NULL.
static uint32_t to_word(reader *r, const cJSON *item, const char *key, const char *const *words, uint32_t count) {
    for (uint32_t i = 0; i < count && words[i]; i++) {
        if (limn_same_text(cJSON_GetStringValue(item), words[i])) {
            return i;
        }
    }
    expect(r, false, key);
    return 0;
}

static limn_digest to_digest(reader *r, const cJSON *item, const char *key) {
    limn_digest digest = {0};
    const char *hex = cJSON_GetStringValue(item);
    if (expect(r, hex && strlen(hex) == sizeof digest.hex - 1, key)) {
        SDL_strlcpy(digest.hex, hex, sizeof digest.hex);
    }
    return digest;
}

typedef void (*item_reader)(reader *r, const cJSON *json, void *item);

// Reads each child of object[key], which may be absent, into an item of `size` bytes.
static void *read_list(reader *r, const cJSON *object, const char *key, uint32_t limit, size_t size, item_reader read,
                       uint32_t *count) {
    const cJSON *list = member(object, key);
    const uint32_t length = (uint32_t)cJSON_GetArraySize(list);
    *count = 0;
    if (!expect(r, (!list || cJSON_IsArray(list) || cJSON_IsObject(list)) && length <= limit, key) || !length) {
        return NULL;
    }
    char *items = allocated(r, limn_arena_calloc(r->arena, length, size));
    for (const cJSON *child = list->child; child && !r->failed; child = child->next) {
        read(r, child, items + size * (*count)++);
    }
    return items;
}

static void read_resource(reader *r, const cJSON *json, void *item) {
    const cJSON *kind = member(json, "kind");
    *(limn_shader_resource *)item = (limn_shader_resource){
        .name = read_text(r, json, "name"),
        .kind = kind ? to_word(r, kind, "kind", limn_texture_kind_words, UINT32_MAX) : LIMN_TEXTURE_2D,
    };
}

static void read_field(reader *r, const cJSON *json, void *item) {
    limn_shader_field *field = item;
    field->name = read_text(r, json, "name");
    field->offset = read_number(r, json, "offset", 0, LIMN_MAX_UNIFORM_SIZE);
    field->size = read_number(r, json, "size", 0, LIMN_MAX_UNIFORM_SIZE);
}

static void read_block(reader *r, const cJSON *json, void *item) {
    limn_shader_block *block = item;
    block->name = read_text(r, json, "name");
    block->size = read_number(r, json, "size", 0, LIMN_MAX_UNIFORM_SIZE);
    block->fields =
        read_list(r, json, "fields", LIMN_MAX_UNIFORM_SIZE, sizeof *block->fields, read_field, &block->field_count);
    for (uint32_t i = 0; i < block->field_count; i++) {
        expect(r, block->fields[i].offset + block->fields[i].size <= block->size, "offset");
    }
}

static void read_variable(reader *r, const cJSON *json, void *item) {
    limn_shader_variable *variable = item;
    variable->name = read_text(r, json, "name");
    variable->location = read_number(r, json, "location", 0, LIMN_MAX_VARYINGS - 1);
    variable->scalar = to_word(r, member(json, "scalar"), "scalar", limn_scalar_words, UINT32_MAX);
    variable->components = read_number(r, json, "components", 1, 4);
    variable->flat = cJSON_IsTrue(member(json, "flat"));
}

static const limn_shader_variable *read_variables(reader *r, const cJSON *json, const char *key, uint32_t limit,
                                                  uint32_t *count) {
    const limn_shader_variable *list = read_list(r, json, key, limit, sizeof *list, read_variable, count);
    for (uint32_t i = 0; i < *count; i++) {
        expect(r, list[i].location < limit && (i == 0 || list[i].location > list[i - 1].location), "location");
    }
    return list;
}

static void read_reflection(reader *r, const cJSON *json, limn_shader *shader) {
    const uint32_t writable = shader->stage == LIMN_COMPUTE;
    const uint32_t limits[LIMN_RESOURCE_CLASS_COUNT] = {LIMN_MAX_TEXTURES, LIMN_MAX_STORAGE_TEXTURES,
                                                        LIMN_MAX_STORAGE_BUFFERS, writable * LIMN_MAX_STORAGE_TEXTURES,
                                                        writable * LIMN_MAX_STORAGE_BUFFERS};
    for (int group = 0; group < LIMN_RESOURCE_CLASS_COUNT; group++) {
        limn_shader_resources *resources = &shader->resources[group];
        resources->slots = read_list(r, json, limn_resource_class_words[group], limits[group], sizeof *resources->slots,
                                     read_resource, &resources->count);
    }
    shader->blocks = read_list(r, json, "uniform_blocks", LIMN_MAX_UNIFORM_BLOCKS, sizeof *shader->blocks, read_block,
                               &shader->block_count);
    shader->inputs =
        read_variables(r, json, "inputs", shader->stage == LIMN_VERTEX ? LIMN_MAX_ATTRIBUTES : LIMN_MAX_VARYINGS,
                       &shader->input_count);
    shader->outputs = read_variables(r, json, "outputs", LIMN_MAX_VARYINGS, &shader->output_count);
    for (int axis = 0; shader->stage == LIMN_COMPUTE && axis < 3; axis++) {
        shader->threads[axis] =
            to_number(r, cJSON_GetArrayItem(member(json, "threads"), axis), "threads", 1, UINT16_MAX);
    }
}

static void read_input(reader *r, const cJSON *json, void *item) {
    if (expect(r, json->string != NULL, "sources")) {
        limn_shader_input *input = item;
        input->path = allocated(r, limn_arena_string(r->arena, json->string));
        input->digest = to_digest(r, json, "sources");
    }
}

static void read_entry(reader *r, const cJSON *json, void *item) {
    limn_manifest_entry *entry = item;
    const char *name = entry->shader.name = read_text(r, json, "name");
    // It becomes part of a path.
    expect(r, *name && limn_file_name(name) == name, "name");
    entry->shader.stage = to_word(r, member(json, "stage"), "stage", limn_stage_words, LIMN_STAGE_COUNT);
    entry->tools = read_text(r, json, "tools");
    entry->inputs = read_list(r, json, "sources", UINT32_MAX, sizeof *entry->inputs, read_input, &entry->input_count);
    expect(r, entry->input_count > 0, "sources");
    for (int format = 0; format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        if (r->formats >> format & 1) {
            const cJSON *digest = member(member(json, "bytecode"), limn_format_extensions[format]);
            entry->outputs[format] = to_digest(r, digest, "bytecode");
        }
    }
    read_reflection(r, json, &entry->shader);
    if (r->failed && *name) {
        limn_prefix_error("shader %s", name);
    }
}

static void read_root(reader *r, const cJSON *root, limn_manifest *manifest) {
    const uint32_t format = read_number(r, root, "format", 1, UINT32_MAX);
    if (format > LIMN_MANIFEST_FORMAT) {
        SDL_SetError("its format is %u, from a later Limn; this one reads up to %d", format, LIMN_MANIFEST_FORMAT);
        r->failed = true;
    }
    manifest->revision = read_number(r, root, "revision", 0, UINT32_MAX);
    limn_shader_settings *settings = &manifest->settings;
    const cJSON *formats = member(root, "formats");
    for (const cJSON *item = formats ? formats->child : NULL; item; item = item->next) {
        settings->formats |= 1u << to_word(r, item, "formats", limn_format_extensions, LIMN_BYTECODE_FORMAT_COUNT);
    }
    expect(r, settings->formats != 0, "formats");
    r->formats = settings->formats;
    settings->version = read_text(r, root, "glsl_version");
    settings->preamble = read_optional_text(r, root, "preamble");
    settings->include_folder = read_optional_text(r, root, "include_folder");
    manifest->embedding.header = read_optional_text(r, root, "header");
    if (manifest->embedding.header) {
        manifest->embedding.source = read_optional_text(r, root, "source");
        manifest->embedding.prefix = read_text(r, root, "prefix");
    }
    manifest->entries =
        read_list(r, root, "shaders", UINT32_MAX, sizeof *manifest->entries, read_entry, &manifest->count);
    for (uint32_t i = 1; i < manifest->count; i++) {
        expect(r, strcmp(manifest->entries[i - 1].shader.name, manifest->entries[i].shader.name) < 0, "shaders");
    }
}

bool limn_parse_manifest(limn_arena *arena, const char *json, limn_manifest *manifest) {
    *manifest = (limn_manifest){0};
    cJSON *root = cJSON_ParseWithOpts(json, NULL, true);
    if (!root) {
        return SDL_SetError("it is not JSON");
    }
    reader r = {.arena = arena};
    read_root(&r, root, manifest);
    cJSON_Delete(root);
    if (r.failed) {
        *manifest = (limn_manifest){0};
    }
    return !r.failed;
}

bool limn_read_manifest(limn_arena *arena, const char *folder, limn_manifest *manifest) {
    *manifest = (limn_manifest){0};
    const char *path = limn_join_path(arena, folder, LIMN_MANIFEST_PATH);
    const char *json = path ? limn_read_text(arena, path) : NULL;
    if (!json) {
        return false;
    }
    if (!limn_parse_manifest(arena, json, manifest)) {
        return limn_prefix_error("%s", path);
    }
    manifest->settings.folder = limn_arena_string(arena, folder);
    return manifest->settings.folder != NULL;
}

static int compare_with_entry(const void *name, const void *entry) {
    return strcmp(name, ((const limn_manifest_entry *)entry)->shader.name);
}

limn_manifest_entry *limn_find_manifest_entry(const limn_manifest *manifest, const char *shader) {
    return manifest->count
               ? SDL_bsearch(shader, manifest->entries, manifest->count, sizeof *manifest->entries, compare_with_entry)
               : NULL;
}
