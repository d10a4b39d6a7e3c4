// Whether a file is one that this loader may read: its version and its required extensions.
#include "gltf/loader.h"
#include "gltf/schema.h"

static bool is_supported(const char *name) {
    static const char *const others[] = {
#if LIMN_GLTF_DRACO
        "KHR_draco_mesh_compression",
#endif
#if LIMN_GLTF_READS_WEBP
        "EXT_texture_webp",
#endif
        "EXT_meshopt_compression",
        "KHR_meshopt_compression",
        "KHR_mesh_quantization",
        "KHR_texture_transform",
        "KHR_lights_punctual",
        "EXT_mesh_gpu_instancing",
        "KHR_animation_pointer",
        "KHR_node_visibility",
        "KHR_texture_basisu",
        "KHR_materials_variants",
    };
    for (size_t i = 0; i < SDL_arraysize(others); i++) {
        if (strcmp(name, others[i]) == 0) {
            return true;
        }
    }
    return limn_gltf_field_named(limn_gltf_material_schema.extensions, name, strlen(name)) != NULL;
}

bool limn_gltf_check_asset(const limn_gltf *gltf) {
    const char *version = gltf->asset.version, *least = gltf->asset.min_version;
    if (version[0] != '2' || (version[1] && version[1] != '.')) {
        return SDL_SetError("asset.version: the file is glTF %.20s, and only version 2 can be loaded", version);
    }
    if (*least && strcmp(least, "2.0") != 0) {
        return SDL_SetError("asset.minVersion: the file needs glTF %.20s, and only 2.0 can be loaded", least);
    }
    for (uint32_t i = 0; i < gltf->extension_required_count; i++) {
        const char *name = gltf->extensions_required[i];
        if (!is_supported(name)) {
            const bool optional = !strcmp(name, "KHR_draco_mesh_compression") || !strcmp(name, "EXT_texture_webp");
            return SDL_SetError("extensionsRequired[%" SDL_PRIu32 "]: the extension %.100s is required, and %s", i,
                                name, optional ? "Limn was built without it" : "is not supported");
        }
    }
    return true;
}

bool limn_gltf_uses(const limn_gltf *gltf, const char *extension) {
    for (uint32_t i = 0; i < gltf->extension_used_count; i++) {
        if (strcmp(gltf->extensions_used[i], extension) == 0) {
            return true;
        }
    }
    return false;
}
