#include "shader/manifest.h"

#include <SDL3/SDL.h>
#include <cJSON.h>

const char *const limn_scalar_words[] = {"float", "int", "uint", NULL};
const char *const limn_texture_kind_words[] = {"2d", "2d_array", "3d", "cube", "cube_array", NULL};
const char *const limn_resource_class_words[] = {"sampled_textures",  "storage_textures", "storage_buffers",
                                                 "writable_textures", "writable_buffers", NULL};

// cJSON takes a NULL parent and then adds nothing, so it is enough to remember that something failed.
typedef struct writer {
    bool failed;
} writer;

static cJSON *check(writer *w, cJSON *added) {
    w->failed = w->failed || !added;
    return added;
}

static void add_text(writer *w, cJSON *object, const char *key, const char *text) {
    if (text) {
        check(w, cJSON_AddStringToObject(object, key, text));
    }
}

static void add_number(writer *w, cJSON *object, const char *key, uint32_t number) {
    check(w, cJSON_AddNumberToObject(object, key, number));
}

static cJSON *append(writer *w, cJSON *array, cJSON *item) {
    if (!cJSON_AddItemToArray(array, item)) {
        cJSON_Delete(item);
        item = NULL;
    }
    return check(w, item);
}

static cJSON *append_named(writer *w, cJSON *array, const char *name) {
    cJSON *object = append(w, array, cJSON_CreateObject());
    add_text(w, object, "name", name);
    return object;
}

// An empty list is left out.
static cJSON *add_list(writer *w, cJSON *object, const char *key, uint32_t count) {
    return count ? check(w, cJSON_AddArrayToObject(object, key)) : NULL;
}

static void add_variables(writer *w, cJSON *object, const char *key, const limn_shader_variable *list, uint32_t count) {
    cJSON *array = add_list(w, object, key, count);
    for (uint32_t i = 0; i < count; i++) {
        cJSON *item = append_named(w, array, list[i].name);
        add_number(w, item, "location", list[i].location);
        add_text(w, item, "scalar", limn_scalar_words[list[i].scalar]);
        add_number(w, item, "components", list[i].components);
        if (list[i].flat) {
            check(w, cJSON_AddTrueToObject(item, "flat"));
        }
    }
}

static void add_block(writer *w, cJSON *array, const limn_shader_block *block) {
    cJSON *object = append_named(w, array, block->name);
    add_number(w, object, "size", block->size);
    cJSON *fields = add_list(w, object, "fields", block->field_count);
    for (uint32_t i = 0; i < block->field_count; i++) {
        cJSON *field = append_named(w, fields, block->fields[i].name);
        add_number(w, field, "offset", block->fields[i].offset);
        add_number(w, field, "size", block->fields[i].size);
    }
}

static void add_reflection(writer *w, cJSON *object, const limn_shader *shader) {
    for (int group = 0; group < LIMN_RESOURCE_CLASS_COUNT; group++) {
        const limn_shader_resources *resources = &shader->resources[group];
        const bool buffers = group == LIMN_STORAGE_BUFFERS || group == LIMN_WRITABLE_BUFFERS;
        cJSON *slots = add_list(w, object, limn_resource_class_words[group], resources->count);
        for (uint32_t i = 0; i < resources->count; i++) {
            add_text(w, append_named(w, slots, resources->slots[i].name), "kind",
                     buffers ? NULL : limn_texture_kind_words[resources->slots[i].kind]);
        }
    }
    cJSON *blocks = add_list(w, object, "uniform_blocks", shader->block_count);
    for (uint32_t i = 0; i < shader->block_count; i++) {
        add_block(w, blocks, &shader->blocks[i]);
    }
    add_variables(w, object, "inputs", shader->inputs, shader->input_count);
    add_variables(w, object, "outputs", shader->outputs, shader->output_count);
    if (shader->stage == LIMN_COMPUTE) {
        cJSON *threads = add_list(w, object, "threads", 3);
        for (int axis = 0; axis < 3; axis++) {
            append(w, threads, cJSON_CreateNumber(shader->threads[axis]));
        }
    }
}

static void add_entry(writer *w, cJSON *array, const limn_manifest_entry *entry, uint32_t formats) {
    cJSON *object = append_named(w, array, entry->shader.name);
    add_text(w, object, "stage", limn_stage_words[entry->shader.stage]);
    add_text(w, object, "tools", entry->tools);
    cJSON *sources = check(w, cJSON_AddObjectToObject(object, "sources"));
    for (uint32_t i = 0; i < entry->input_count; i++) {
        add_text(w, sources, entry->inputs[i].path, entry->inputs[i].digest.hex);
    }
    cJSON *bytecode = check(w, cJSON_AddObjectToObject(object, "bytecode"));
    for (int format = 0; format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        add_text(w, bytecode, limn_format_extensions[format],
                 formats >> format & 1 ? entry->outputs[format].hex : NULL);
    }
    add_reflection(w, object, &entry->shader);
}

const char *limn_write_manifest(limn_arena *arena, const limn_manifest *manifest) {
    const limn_shader_settings *settings = &manifest->settings;
    writer w = {0};
    cJSON *root = cJSON_CreateObject();
    add_number(&w, root, "format", LIMN_MANIFEST_FORMAT);
    add_number(&w, root, "revision", manifest->revision);
    cJSON *formats = add_list(&w, root, "formats", 1);
    for (int format = 0; format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        if (settings->formats >> format & 1) {
            append(&w, formats, cJSON_CreateString(limn_format_extensions[format]));
        }
    }
    add_text(&w, root, "glsl_version", settings->version);
    add_text(&w, root, "preamble", settings->preamble);
    add_text(&w, root, "include_folder", settings->include_folder);
    add_text(&w, root, "header", manifest->embedding.header);
    add_text(&w, root, "source", manifest->embedding.source);
    add_text(&w, root, "prefix", manifest->embedding.prefix);
    cJSON *shaders = add_list(&w, root, "shaders", manifest->count);
    for (uint32_t i = 0; i < manifest->count; i++) {
        add_entry(&w, shaders, &manifest->entries[i], settings->formats);
    }
    char *json = w.failed ? NULL : cJSON_Print(root);
    const char *text = json ? limn_arena_printf(arena, "%s\n", json) : NULL;
    if (!text) {
        SDL_OutOfMemory();
    }
    cJSON_free(json);
    cJSON_Delete(root);
    return text;
}
