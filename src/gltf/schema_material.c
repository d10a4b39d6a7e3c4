// The schema of materials and their extensions.
#include "gltf/schema.h"

#include <SDL3/SDL_stdinc.h>
#include <math.h>

static const gltf_field transform_fields[] = {
    GLTF_VECTOR("offset", limn_gltf_map, offset, 2),
    GLTF_VECTOR("scale", limn_gltf_map, scale, 2),
    GLTF_VALUE("rotation", GLTF_FLOAT, limn_gltf_map, rotation),
    GLTF_FIELD("texCoord", GLTF_U32, gltf_notes, transform_texcoord, .noted = true),
};
GLTF_PART_SCHEMA(transform, 0);
static const gltf_field map_extensions_fields[] = {GLTF_NESTED("KHR_texture_transform", transform)};
GLTF_PART_SCHEMA(map_extensions, 0);

// The transform's texCoord wins, whichever of the two the file lists first.
static bool finish_map(void *object, gltf_notes *notes) {
    if (notes->transform_texcoord != LIMN_GLTF_NONE) {
        ((limn_gltf_map *)object)->texcoord = notes->transform_texcoord;
        notes->transform_texcoord = LIMN_GLTF_NONE;
    }
    return true;
}

#define MAP_FIELDS                                                                                                     \
    GLTF_REFERS("index", limn_gltf_map, texture, GLTF_TEXTURES),                                                       \
        GLTF_VALUE("texCoord", GLTF_U32, limn_gltf_map, texcoord)
#define MAP_SCHEMA(name)                                                                                               \
    static const gltf_schema name = {GLTF_FIELDS(name##_fields), .required_count = 1,                                  \
                                     .extra = offsetof(limn_gltf_map, extra), .extensions = &map_extensions,           \
                                     .finish = finish_map}

static const gltf_field plain_map_fields[] = {MAP_FIELDS};
static const gltf_field normal_map_fields[] = {MAP_FIELDS, GLTF_VALUE("scale", GLTF_FLOAT, limn_gltf_map, strength)};
static const gltf_field occlusion_map_fields[] = {MAP_FIELDS,
                                                  GLTF_VALUE("strength", GLTF_FLOAT, limn_gltf_map, strength)};
MAP_SCHEMA(plain_map);
MAP_SCHEMA(normal_map);
MAP_SCHEMA(occlusion_map);

#define FACTOR(key, member) GLTF_VALUE(key, GLTF_FLOAT, limn_gltf_material, member)
#define COLOR(key, member, width) GLTF_VECTOR(key, limn_gltf_material, member, width)
#define MAP_OF(key, slot, kind)                                                                                        \
    GLTF_FIELD(key, GLTF_PART, limn_gltf_material, maps[LIMN_GLTF_##slot##_MAP], .schema = &(kind))
#define MAP(key, slot) MAP_OF(key, slot, plain_map)

static const gltf_field metallic_roughness_fields[] = {
    COLOR("baseColorFactor", base_color, 4),
    FACTOR("metallicFactor", metallic),
    FACTOR("roughnessFactor", roughness),
    MAP("baseColorTexture", BASE_COLOR),
    MAP("metallicRoughnessTexture", METALLIC_ROUGHNESS),
};
static const gltf_field emissive_strength_fields[] = {FACTOR("emissiveStrength", emissive_strength)};
static const gltf_field ior_fields[] = {FACTOR("ior", ior)};
static const gltf_field specular_fields[] = {
    FACTOR("specularFactor", specular),
    COLOR("specularColorFactor", specular_color, 3),
    MAP("specularTexture", SPECULAR),
    MAP("specularColorTexture", SPECULAR_COLOR),
};
static const gltf_field clearcoat_fields[] = {
    FACTOR("clearcoatFactor", clearcoat),
    FACTOR("clearcoatRoughnessFactor", clearcoat_roughness),
    MAP("clearcoatTexture", CLEARCOAT),
    MAP("clearcoatRoughnessTexture", CLEARCOAT_ROUGHNESS),
    MAP_OF("clearcoatNormalTexture", CLEARCOAT_NORMAL, normal_map),
};
static const gltf_field sheen_fields[] = {
    COLOR("sheenColorFactor", sheen_color, 3),
    FACTOR("sheenRoughnessFactor", sheen_roughness),
    MAP("sheenColorTexture", SHEEN_COLOR),
    MAP("sheenRoughnessTexture", SHEEN_ROUGHNESS),
};
static const gltf_field transmission_fields[] = {
    FACTOR("transmissionFactor", transmission),
    MAP("transmissionTexture", TRANSMISSION),
};
static const gltf_field volume_fields[] = {
    FACTOR("thicknessFactor", thickness),
    FACTOR("attenuationDistance", attenuation_distance),
    COLOR("attenuationColor", attenuation_color, 3),
    MAP("thicknessTexture", THICKNESS),
};
static const gltf_field dispersion_fields[] = {FACTOR("dispersion", dispersion)};
static const gltf_field iridescence_fields[] = {
    FACTOR("iridescenceFactor", iridescence),
    FACTOR("iridescenceIor", iridescence_ior),
    FACTOR("iridescenceThicknessMinimum", iridescence_thickness_min),
    FACTOR("iridescenceThicknessMaximum", iridescence_thickness_max),
    MAP("iridescenceTexture", IRIDESCENCE),
    MAP("iridescenceThicknessTexture", IRIDESCENCE_THICKNESS),
};
static const gltf_field anisotropy_fields[] = {
    FACTOR("anisotropyStrength", anisotropy),
    FACTOR("anisotropyRotation", anisotropy_rotation),
    MAP("anisotropyTexture", ANISOTROPY),
};
static const gltf_field diffuse_transmission_fields[] = {
    FACTOR("diffuseTransmissionFactor", diffuse_transmission),
    COLOR("diffuseTransmissionColorFactor", diffuse_transmission_color, 3),
    MAP("diffuseTransmissionTexture", DIFFUSE_TRANSMISSION),
    MAP("diffuseTransmissionColorTexture", DIFFUSE_TRANSMISSION_COLOR),
};
static const gltf_field specular_glossiness_fields[] = {
    COLOR("diffuseFactor", diffuse, 4),
    COLOR("specularFactor", glossy_specular, 3),
    FACTOR("glossinessFactor", glossiness),
    MAP("diffuseTexture", DIFFUSE),
    MAP("specularGlossinessTexture", SPECULAR_GLOSSINESS),
};

static const gltf_schema unlit = {.extra = GLTF_NO_EXTRA};
GLTF_PART_SCHEMA(metallic_roughness, 0);
GLTF_PART_SCHEMA(emissive_strength, 0);
GLTF_PART_SCHEMA(ior, 0);
GLTF_PART_SCHEMA(specular, 0);
GLTF_PART_SCHEMA(clearcoat, 0);
GLTF_PART_SCHEMA(sheen, 0);
GLTF_PART_SCHEMA(transmission, 0);
GLTF_PART_SCHEMA(volume, 0);
GLTF_PART_SCHEMA(dispersion, 0);
GLTF_PART_SCHEMA(iridescence, 0);
GLTF_PART_SCHEMA(anisotropy, 0);
GLTF_PART_SCHEMA(diffuse_transmission, 0);
GLTF_PART_SCHEMA(specular_glossiness, 0);

#define FEATURE(name, part, bit)                                                                                       \
    { GLTF_KEY("KHR_materials_" name), .kind = GLTF_PART, .second = (bit), .schema = &(part) }

static const gltf_field material_extensions_fields[] = {
    FEATURE("unlit", unlit, LIMN_GLTF_UNLIT),
    FEATURE("emissive_strength", emissive_strength, LIMN_GLTF_EMISSIVE_STRENGTH),
    FEATURE("ior", ior, LIMN_GLTF_IOR),
    FEATURE("specular", specular, LIMN_GLTF_SPECULAR),
    FEATURE("clearcoat", clearcoat, LIMN_GLTF_CLEARCOAT),
    FEATURE("sheen", sheen, LIMN_GLTF_SHEEN),
    FEATURE("transmission", transmission, LIMN_GLTF_TRANSMISSION),
    FEATURE("volume", volume, LIMN_GLTF_VOLUME),
    FEATURE("dispersion", dispersion, LIMN_GLTF_DISPERSION),
    FEATURE("iridescence", iridescence, LIMN_GLTF_IRIDESCENCE),
    FEATURE("anisotropy", anisotropy, LIMN_GLTF_ANISOTROPY),
    FEATURE("diffuse_transmission", diffuse_transmission, LIMN_GLTF_DIFFUSE_TRANSMISSION),
    FEATURE("pbrSpecularGlossiness", specular_glossiness, LIMN_GLTF_SPECULAR_GLOSSINESS),
};
GLTF_PART_SCHEMA(material_extensions, 0);

static const gltf_field alpha_modes_fields[] = {
    GLTF_OPTION("OPAQUE", LIMN_GLTF_OPAQUE),
    GLTF_OPTION("MASK", LIMN_GLTF_MASK),
    GLTF_OPTION("BLEND", LIMN_GLTF_BLEND),
};
GLTF_PART_SCHEMA(alpha_modes, 0);

static const gltf_field material_fields[] = {
    GLTF_NAME(limn_gltf_material),
    GLTF_NESTED("pbrMetallicRoughness", metallic_roughness),
    GLTF_VALUE("doubleSided", GLTF_BOOL, limn_gltf_material, double_sided),
    GLTF_ONE_OF("alphaMode", limn_gltf_material, alpha_mode, alpha_modes),
    FACTOR("alphaCutoff", alpha_cutoff),
    COLOR("emissiveFactor", emissive, 3),
    MAP_OF("normalTexture", NORMAL, normal_map),
    MAP_OF("occlusionTexture", OCCLUSION, occlusion_map),
    MAP("emissiveTexture", EMISSIVE),
};

#define NO_MAP                                                                                                         \
    {                                                                                                                  \
        .texture = LIMN_GLTF_NONE, .strength = 1, .scale = { 1, 1 }                                                    \
    }
#define SEVEN(item) item, item, item, item, item, item, item
SDL_COMPILE_TIME_ASSERT(every_slot_has_a_default, LIMN_GLTF_SLOT_COUNT == 3 * 7);

static const limn_gltf_material default_material = {
    .name = "",
    .alpha_cutoff = 0.5f,
    .base_color = {1, 1, 1, 1},
    .metallic = 1,
    .roughness = 1,
    .emissive_strength = 1,
    .ior = 1.5f,
    .specular = 1,
    .specular_color = {1, 1, 1},
    .attenuation_distance = INFINITY,
    .attenuation_color = {1, 1, 1},
    .iridescence_ior = 1.3f,
    .iridescence_thickness_min = 100,
    .iridescence_thickness_max = 400,
    .diffuse_transmission_color = {1, 1, 1},
    .diffuse = {1, 1, 1, 1},
    .glossy_specular = {1, 1, 1},
    .glossiness = 1,
    .maps = {SEVEN(NO_MAP), SEVEN(NO_MAP), SEVEN(NO_MAP)},
};

const gltf_schema limn_gltf_material_schema = {
    GLTF_FIELDS(material_fields),  .size = sizeof default_material,    .extra = offsetof(limn_gltf_material, extra),
    .defaults = &default_material, .extensions = &material_extensions,
};

const limn_gltf_material *limn_gltf_default_material(void) {
    return &default_material;
}
