// KHR_animation_pointer: follows a JSON pointer through the schema to a member of a struct. A channel whose width is
// left at zero drives nothing known.
#include "gltf/loader.h"
#include "gltf/schema.h"

// What follows `prefix` in `text`, or NULL.
static const char *after(const char *text, const char *prefix) {
    const size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static const char *read_index(const char *text, uint32_t count, uint32_t *index) {
    const size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 9 || (*index = (uint32_t)SDL_atoi(text)) >= count) {
        SDL_SetError("it names element %.*s of an array that has %" SDL_PRIu32, (int)SDL_min(strcspn(text, "/"), 20),
                     text, count);
        return NULL;
    }
    return text + digits;
}

static void find_factor(const gltf_schema *schema, const char *text, limn_gltf_channel *channel) {
    while (schema && *text++ == '/') {
        const size_t length = strcspn(text, "/");
        const gltf_field *field = limn_gltf_field_named(schema, text, length);
        if (after(text, "extensions/")) {
            schema = schema->extensions;
        } else if (field && field->kind == GLTF_PART) {
            channel->offset += field->offset;
            schema = field->schema;
        } else {
            if (field && !text[length] && (field->kind == GLTF_FLOAT || field->kind == GLTF_FLOATS)) {
                channel->offset += field->offset;
                channel->width = field->kind == GLTF_FLOAT ? 1 : field->detail;
            }
            return;
        }
        text += length;
    }
}

static bool find_in_node(const limn_gltf_node *node, const char *text, limn_gltf_channel *channel) {
    const struct {
        const char *text;
        limn_gltf_path path;
        uint32_t width;
    } members[] = {
        {"/translation", LIMN_GLTF_PATH_TRANSLATION, 3},
        {"/rotation", LIMN_GLTF_PATH_ROTATION, 4},
        {"/scale", LIMN_GLTF_PATH_SCALE, 3},
        {"/weights", LIMN_GLTF_PATH_WEIGHTS, node->weight_count},
        {"/extensions/KHR_node_visibility/visible", LIMN_GLTF_PATH_VISIBLE, 1},
    };
    for (size_t i = 0; i < SDL_arraysize(members); i++) {
        if (strcmp(text, members[i].text) == 0) {
            channel->path = members[i].path;
            channel->width = members[i].width;
        }
    }
    text = after(text, "/weights/");
    if (!text) {
        return true;
    }
    text = read_index(text, node->weight_count, &channel->offset);
    channel->path = LIMN_GLTF_PATH_WEIGHTS;
    channel->width = text && !*text;
    return text != NULL;
}

bool limn_gltf_resolve_pointer(const limn_gltf *gltf, limn_gltf_channel *channel) {
    const struct {
        const char *prefix;
        uint32_t count;
        limn_gltf_path path;
        const gltf_schema *schema;
    } arrays[] = {
        {"/nodes/", gltf->node_count, LIMN_GLTF_PATH_OTHER, NULL},
        {"/materials/", gltf->material_count, LIMN_GLTF_PATH_MATERIAL, &limn_gltf_material_schema},
        {"/cameras/", gltf->camera_count, LIMN_GLTF_PATH_CAMERA, &limn_gltf_camera_schema},
        {"/extensions/KHR_lights_punctual/lights/", gltf->light_count, LIMN_GLTF_PATH_LIGHT, &limn_gltf_light_schema},
    };
    for (size_t i = 0; i < SDL_arraysize(arrays); i++) {
        const char *text = after(channel->pointer, arrays[i].prefix);
        if (!text) {
            continue;
        }
        text = read_index(text, arrays[i].count, &channel->target);
        if (!text) {
            return false;
        }
        if (!arrays[i].schema) {
            return find_in_node(&gltf->nodes[channel->target], text, channel);
        }
        channel->path = arrays[i].path;
        find_factor(arrays[i].schema, text, channel);
    }
    return true;
}
