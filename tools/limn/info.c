// `limn info`: loads and checks a model, and says what it holds.
#include "commands.h"

#include <SDL3/SDL.h>
#include <cJSON.h>
#include <inttypes.h>
#include <limn/gltf.h>
#include <math.h>
#include <stdio.h>

enum { COUNT_KINDS = 9 };

typedef struct summary {
    struct {
        const char *name;
        uint64_t value;
    } counts[COUNT_KINDS];
    double min[3], max[3];
    bool has_bounds;
} summary;

static bool summarize(const limn_gltf *model, summary *facts) {
    uint64_t primitives = 0, vertices = 0, triangles = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        for (uint32_t k = 0; k < model->meshes[i].primitive_count; k++, primitives++) {
            const limn_gltf_primitive *primitive = &model->meshes[i].primitives[k];
            if (limn_gltf_find(model, &primitive->attributes, LIMN_GLTF_POSITION, 0)) {
                vertices += primitive->vertex_count;
                triangles += primitive->list_mode == LIMN_GLTF_TRIANGLES ? primitive->index_count / 3 : 0;
            }
        }
    }
    *facts = (summary){.counts = {
                           {"nodes", model->node_count},
                           {"meshes", model->mesh_count},
                           {"primitives", primitives},
                           {"materials", model->material_count},
                           {"textures", model->texture_count},
                           {"skins", model->skin_count},
                           {"animations", model->animation_count},
                           {"vertices", vertices},
                           {"triangles", triangles},
                       }};
    if (!limn_gltf_scene_bounds(model, model->scene, facts->min, facts->max)) {
        return false;
    }
    facts->has_bounds = true;
    for (int axis = 0; axis < 3; axis++) {
        facts->has_bounds &= fabs(facts->max[axis] - facts->min[axis]) < HUGE_VAL;
    }
    return true;
}

// Takes `item` over, even if it fails.
static bool add_member(cJSON *object, const char *key, cJSON *item) {
    if (object && item && cJSON_AddItemToObjectCS(object, key, item)) {
        return true;
    }
    cJSON_Delete(item);
    return false;
}

static bool print_json(const limn_gltf *model, const summary *facts) {
    cJSON *root = cJSON_CreateObject();
    bool built = true;
    for (size_t i = 0; i < COUNT_KINDS; i++) {
        built &= add_member(root, facts->counts[i].name, cJSON_CreateNumber((double)facts->counts[i].value));
    }
    cJSON *bounds = facts->has_bounds ? cJSON_CreateObject() : cJSON_CreateNull();
    if (facts->has_bounds) {
        built &= add_member(bounds, "min", cJSON_CreateDoubleArray(facts->min, 3));
        built &= add_member(bounds, "max", cJSON_CreateDoubleArray(facts->max, 3));
    }
    built &= add_member(root, "bounds", bounds);
    built &= add_member(root, "extensions",
                        model->extension_used_count
                            ? cJSON_CreateStringArray(model->extensions_used, (int)model->extension_used_count)
                            : cJSON_CreateArray());
    char *text = built ? cJSON_PrintUnformatted(root) : NULL;
    cJSON_Delete(root);
    if (!text) {
        return SDL_OutOfMemory();
    }
    puts(text);
    cJSON_free(text);
    return true;
}

// Text from the file, with no control character that a terminal would act on.
static void print_text(const char *text) {
    for (; *text; text++) {
        putchar(SDL_iscntrl(*text) && (uint8_t)*text < 0x80 ? '?' : *text);
    }
}

static void print_table(const limn_gltf *model, const summary *facts) {
    printf("%-12s", "generator");
    print_text(*model->asset.generator ? model->asset.generator : "unknown");
    putchar('\n');
    for (size_t i = 0; i < COUNT_KINDS; i++) {
        printf("%-12s%" PRIu64 "\n", facts->counts[i].name, facts->counts[i].value);
    }
    const double *min = facts->min, *max = facts->max;
    if (facts->has_bounds) {
        printf("%-12s%g, %g, %g to %g, %g, %g\n", "bounds", min[0], min[1], min[2], max[0], max[1], max[2]);
    } else {
        printf("%-12snone\n", "bounds");
    }
    printf("%-12s%s", "extensions", model->extension_used_count ? "" : "none");
    for (uint32_t i = 0; i < model->extension_used_count; i++) {
        fputs(i ? ", " : "", stdout);
        print_text(model->extensions_used[i]);
    }
    putchar('\n');
}

cli_status command_info(int argc, char **argv) {
    bool json = false;
    limn_gltf_options options = {0};
    const cli_option table[] = {
        {.name = "--json", .kind = CLI_FLAG, .value = &json, .help = "print one JSON object"},
        {.name = "--root",
         .kind = CLI_TEXT,
         .value = (void *)&options.root,
         .argument = "DIR",
         .help = "the folder that the model may read from (default: its own)"},
        {0},
    };
    const cli_command command = {"limn info", "MODEL", "Loads and checks a .gltf or .glb file, and says what it holds.",
                                 table,       1,       1};
    cli_status status;
    if (!cli_parse(&command, &argc, argv, &status)) {
        return status;
    }
    limn_gltf *model = limn_load_gltf(argv[0], &options);
    summary facts;
    bool done = model && summarize(model, &facts);
    if (done && json) {
        done = print_json(model, &facts);
    } else if (done) {
        print_table(model, &facts);
    }
    limn_free_gltf(model);
    return done ? CLI_DONE : cli_failure(command.name);
}
