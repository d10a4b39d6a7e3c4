// The panels that describe the model and its selected node.
#include "view/widgets.h"

#include <SDL3/SDL.h>

// With its digits in threes.
static void add_count(facts *table, const char *name, uint64_t count) {
    char digits[24], grouped[32];
    const int length = SDL_snprintf(digits, sizeof digits, "%" SDL_PRIu64, count);
    char *end = grouped;
    for (int i = 0; i <= length; i++) {
        if (i > 0 && i < length && (length - i) % 3 == 0) {
            *end++ = ',';
        }
        *end++ = digits[i];
    }
    add_fact(table, name, "%s", grouped);
}

static void add_size(facts *table, limn_bounds box) {
    if (bounds_are_usable(box)) {
        add_fact(table, "Size", "%.3g \xC3\x97 %.3g \xC3\x97 %.3g m", box.max.x - box.min.x, box.max.y - box.min.y,
                 box.max.z - box.min.z);
    }
}

static void add_named(facts *table, const char *kind, const char *name, uint32_t index) {
    add_fact(table, kind, "%s%s#%" SDL_PRIu32, name, *name ? "  " : "", index);
}

float draw_statistics(viewer *self, float x, float y) {
    const stage *shown = &self->stage;
    const limn_scene_stats scene = limn_get_scene_stats(self->ctx, shown->scene);
    const limn_stats frame = limn_get_stats(self->ctx);
    const double megabyte = 1 << 20;
    facts table = {0};
    add_count(&table, "Triangles", scene.triangles);
    add_count(&table, "Nodes", shown->gltf->node_count);
    add_count(&table, "Meshes", shown->gltf->mesh_count);
    add_count(&table, "Materials", shown->gltf->material_count);
    add_count(&table, "Images", shown->gltf->image_count);
    add_count(&table, "Lights", scene.lights);
    add_size(&table, shown->rest_bounds);
    add_fact(&table, "Loaded in", "%.0f ms", shown->load_seconds * 1000);
    add_fact(&table, "GPU memory", "%.1f of %.1f MiB",
             (double)limn_describe_model(self->ctx, shown->model).gpu_bytes / megabyte,
             (double)(frame.texture_bytes + frame.buffer_bytes) / megabyte);
    add_count(&table, "Draws", frame.draws);
    if (self->frame_seconds > 0) {
        add_fact(&table, "Frame", "%.1f ms, %.0f fps", self->frame_seconds * 1000, 1 / self->frame_seconds);
    } else {
        add_fact(&table, "Frame", "idle");
    }
    return draw_facts(self, "Statistics", &table, x, y);
}

static uint32_t shown_material(const viewer *self, const limn_gltf_primitive *primitive) {
    for (uint32_t i = 0; i < primitive->mapping_count; i++) {
        const limn_gltf_mapping *mapping = &primitive->mappings[i];
        for (uint32_t k = 0; k < mapping->variant_count; k++) {
            if (mapping->variants[k] + 1 == self->settings[SETTING_VARIANT]) {
                return mapping->material;
            }
        }
    }
    return primitive->material;
}

static void add_mesh(const viewer *self, facts *table, uint32_t index) {
    const limn_gltf *gltf = self->stage.gltf;
    const limn_gltf_mesh *mesh = &gltf->meshes[index];
    add_named(table, "Mesh", mesh->name, index);
    const uint32_t picked = self->stage.selection.primitive;
    const uint32_t material =
        picked < mesh->primitive_count ? shown_material(self, &mesh->primitives[picked]) : LIMN_GLTF_NONE;
    if (material != LIMN_GLTF_NONE) {
        add_named(table, "Material", gltf->materials[material].name, material);
    }
    uint64_t vertices = 0, triangles = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        vertices += mesh->primitives[i].vertex_count;
        triangles += mesh->primitives[i].list_mode == LIMN_GLTF_TRIANGLES ? mesh->primitives[i].index_count / 3 : 0;
    }
    add_count(table, "Vertices", vertices);
    add_count(table, "Triangles", triangles);
}

float draw_selection(viewer *self, float x, float y) {
    const limn_node_info node = limn_describe_node(self->ctx, self->stage.selection.node);
    const limn_node_info parent = limn_describe_node(self->ctx, node.parent);
    facts table = {0};
    add_named(&table, "Node", "", node.index);
    if (parent.name && parent.index != LIMN_GLTF_NONE) {
        add_named(&table, "Parent", parent.name, parent.index);
    }
    if (node.mesh != LIMN_GLTF_NONE) {
        add_mesh(self, &table, node.mesh);
    }
    add_fact(&table, "Position", "%.3g, %.3g, %.3g", node.world.m[12], node.world.m[13], node.world.m[14]);
    add_size(&table, self->stage.selection_bounds);
    return draw_facts(self, node.name && *node.name ? node.name : "Unnamed node", &table, x, y);
}
