// The sample's design. Lengths are in radii of its plinth, and the root node scales them to metres.
#include "sample/sample.h"

#include "sample/paint.h"
#include "sample/shapes.h"

#include <SDL3/SDL.h>
#include <cglm/cglm.h>

enum { LOOP_SECONDS = 60, MAX_TURNS = 12, MAX_CHILDREN = 64 };

typedef enum material {
    BRASS,
    COPPER,
    STEEL,
    CRIMSON_LACQUER,
    BLACK_LACQUER,
    IVORY_LACQUER,
    VELVET,
    GLASS,
    PEARL,
    GLOBE,
    SCALE,
    AGATE,
} material;

static void add_materials(glb *file) {
#define METAL(color, roughness)                                                                                        \
    "'pbrMetallicRoughness':{'baseColorFactor':[" color ",1],'roughnessFactor':" roughness "}"
#define PLAIN(color, roughness)                                                                                        \
    "'pbrMetallicRoughness':{'baseColorFactor':[" color ",1],'metallicFactor':0,'roughnessFactor':" roughness "}"
#define COAT ",'extensions':{'KHR_materials_clearcoat':{'clearcoatFactor':1,'clearcoatRoughnessFactor':0.03}}"
    static const char *const plain[] = {
        [BRASS] = "'name':'Brass'," METAL("0.9,0.6,0.22", "0.2"),
        [COPPER] = "'name':'Copper'," METAL("0.85,0.36,0.19", "0.22"),
        [STEEL] = "'name':'Steel'," METAL("0.72,0.76,0.82", "0.18"),
        [CRIMSON_LACQUER] = "'name':'Crimson lacquer'," PLAIN("0.22,0.002,0.006", "0.3") COAT,
        [BLACK_LACQUER] = "'name':'Black lacquer'," PLAIN("0.006,0.007,0.012", "0.3") COAT,
        [IVORY_LACQUER] = "'name':'Ivory lacquer'," PLAIN("0.8,0.74,0.62", "0.3") COAT,
        [VELVET] = "'name':'Velvet'," PLAIN("0.003,0.012,0.06",
                                            "0.9") ",'extensions':{'KHR_materials_sheen':"
                                                   "{'sheenColorFactor':[0.08,0.25,0.7],'sheenRoughnessFactor':0.45}}",
        [GLASS] = "'name':'Glass'," PLAIN(
            "0.62,0.9,1", "0.04") ",'extensions':{'KHR_materials_transmission':"
                                  "{'transmissionFactor':1},'KHR_materials_volume':{'thicknessFactor':0.9}}",
        [PEARL] = "'name':'Pearl'," METAL(
            "0.9,0.86,0.84", "0.24") ",'extensions':{'KHR_materials_iridescence':"
                                     "{'iridescenceFactor':1,'iridescenceIor':1.8,'iridescenceThicknessMaximum':420}}",
    };
    for (size_t i = 0; i < SDL_arraysize(plain); i++) {
        glb_add(file, GLB_MATERIALS, "{%s}", plain[i]);
    }
    painted patterns[PATTERN_COUNT];
    add_patterns(file, patterns);
    glb_add(file, GLB_MATERIALS, "{'name':'Gilded enamel',%s" COAT "}", patterns[PATTERN_GLOBE].json);
    glb_add(file, GLB_MATERIALS, "{'name':'Engraved brass',%s}", patterns[PATTERN_SCALE].json);
    glb_add(file, GLB_MATERIALS, "{'name':'Agate',%s}", patterns[PATTERN_AGATE].json);
}

// ## Nodes

// Some nodes, as the inside of a JSON array.
typedef struct group {
    char json[MAX_CHILDREN * 4];
} group;

typedef struct part {
    const char *name;
    const shape *shape; // gives it a mesh of its own, or else
    const uint32_t *mesh;
    material material;
    vec3 at;
    float size;
    float pitch, roll, yaw; // degrees about X, then Z, then Y
    int turns;              // about Y in one loop of the animation
    const group *children;
} part;

static uint32_t add_mesh(glb *file, const char *name, const shape *geometry, material surface) {
    char variants[192] = "";
    if (surface == CRIMSON_LACQUER) {
        SDL_snprintf(variants, sizeof variants,
                     ",'extensions':{'KHR_materials_variants':{'mappings':"
                     "[{'material':%d,'variants':[0]},{'material':%d,'variants':[1]}]}}",
                     BLACK_LACQUER, IVORY_LACQUER);
    }
    return glb_add(file, GLB_MESHES, "{'name':'%s','primitives':[{%s,'material':%d%s}]}", name, geometry->json,
                   (int)surface, variants);
}

static void find_rotation(const part *desc, float yaw, versor rotation) {
    versor x, y, z, tilt;
    glm_quat(x, glm_rad(desc->pitch), 1, 0, 0);
    glm_quat(z, glm_rad(desc->roll), 0, 0, 1);
    glm_quat(y, glm_rad(yaw), 0, 1, 0);
    glm_quat_mul(z, x, tilt);
    glm_quat_mul(y, tilt, rotation);
}

static void add_spin(glb *file, const part *desc, uint32_t node) {
    float times[4 * MAX_TURNS + 1];
    versor rotations[4 * MAX_TURNS + 1];
    const uint32_t quarters = 4 * (uint32_t)SDL_abs(desc->turns);
    SDL_assert(quarters <= 4 * MAX_TURNS);
    for (uint32_t i = 0; i <= quarters; i++) {
        const float along = (float)i / (float)quarters;
        times[i] = along * LOOP_SECONDS;
        find_rotation(desc, desc->yaw + along * 360 * (float)desc->turns, rotations[i]);
    }
    const uint32_t input = glb_add_floats(file, times, quarters + 1, 1);
    const uint32_t output = glb_add_floats(file, rotations[0], quarters + 1, 4);
    const uint32_t curve = glb_add(file, GLB_CURVES, "{'input':%u,'output':%u}", input, output);
    glb_add(file, GLB_CHANNELS, "{'sampler':%u,'target':{'node':%u,'path':'rotation'}}", curve, node);
}

static void join(group *nodes, uint32_t node) {
    const size_t used = SDL_strlen(nodes->json);
    SDL_snprintf(nodes->json + used, sizeof nodes->json - used, "%s%u", used ? "," : "", node);
}

static void add_part(glb *file, group *siblings, const part *desc) {
    char mesh[32] = "", children[sizeof(group) + 16] = "";
    if (desc->shape || desc->mesh) {
        SDL_snprintf(mesh, sizeof mesh, ",'mesh':%u",
                     desc->mesh ? *desc->mesh : add_mesh(file, desc->name, desc->shape, desc->material));
    }
    if (desc->children) {
        SDL_snprintf(children, sizeof children, ",'children':[%s]", desc->children->json);
    }
    versor q;
    find_rotation(desc, desc->yaw, q);
    const float size = desc->size > 0 ? desc->size : 1;
    const uint32_t node = glb_add(
        file, GLB_NODES,
        "{'name':'%s','translation':[%g,%g,%g],'rotation':[%.7g,%.7g,%.7g,%.7g],'scale':[%g,%g,%g]%s%s}", desc->name,
        desc->at[0], desc->at[1], desc->at[2], q[0], q[1], q[2], q[3], size, size, size, mesh, children);
    join(siblings, node);
    if (desc->turns) {
        add_spin(file, desc, node);
    }
}

// ## The parts

typedef struct workshop {
    glb *file;
    shape ball;    // smooth enough for a planet
    uint32_t bead; // a mesh: a small brass ball
} workshop;

// A flat ring with bevelled edges, lying about the origin. Teeth go on its rim.
static shape add_ring(glb *file, float inner, float outer, float thickness, uint32_t teeth) {
    const float y = thickness / 2, bevel = thickness / 5, tooth = teeth ? 0.016f : 0;
    const float seam = (inner + outer) / 2;
    return add_lathe(
        file, &(shape_desc){CORNERS({.x = seam, .y = -y}, {.x = outer, .y = -y, .rounding = bevel, .ripple = tooth},
                                    {.x = outer, .y = y, .rounding = bevel, .ripple = tooth}, {.x = seam, .y = y},
                                    {.x = inner, .y = y, .rounding = bevel}, {.x = inner, .y = -y, .rounding = bevel},
                                    {.x = seam, .y = -y}),
                            .sides = teeth ? teeth * 8 : 96, .ripples = teeth, .squareness = 0.6f,
                            .repeats = teeth ? 0 : 12});
}

static void add_plinth(const workshop *shop, group *parts) {
    glb *file = shop->file;
    const shape plinth = add_lathe(
        file, &(shape_desc){CORNERS({0, 0.09f, 0, 0, 0}, {1.06f, 0.09f, 0.05f, 0, 0}, {1.08f, 0.2f, 0.06f, 0, 0},
                                    {0.96f, 0.22f, 0.06f, 0, 0}, {0.93f, 0.3f, 0.05f, 0, 0}, {1.0f, 0.35f, 0.04f, 0, 0},
                                    {0.97f, 0.42f, 0.04f, 0, 0}, {0, 0.42f, 0, 0, 0}),
                            .sides = 96});
    add_part(file, parts, &(part){"Plinth", &plinth, .material = CRIMSON_LACQUER});
    const shape dial = add_ring(file, 0.7f, 0.91f, 0.04f, 0);
    add_part(file, parts, &(part){"Dial", &dial, .material = SCALE, .at = {0, 0.425f, 0}});
    const shape cushion =
        add_lathe(file, &(shape_desc){CORNERS({0.71f, 0.41f, 0, 0, 0}, {0.64f, 0.53f, 0.12f, 0, 0.008f},
                                              {0.36f, 0.55f, 0.2f, 0, 0.022f}, {0.1f, 0.44f, 0, 0, 0.012f}),
                                      .sides = 144, .ripples = 18});
    add_part(file, parts, &(part){"Cushion", &cushion, .material = VELVET});
    for (int i = 0; i < 6; i++) {
        const float angle = glm_rad(60 * (float)i);
        add_part(file, parts,
                 &(part){"Foot", .mesh = &shop->bead, .at = {0.88f * sinf(angle), 0.09f, 0.88f * cosf(angle)},
                         .size = 0.09f});
    }
    const shape beading =
        add_lathe(file, &(shape_desc){CORNERS({0.95f, 0.215f, 0, 0, 0}, {1.0f, 0.215f, 0.02f, 0.006f, 0},
                                              {0.99f, 0.262f, 0.02f, 0.006f, 0.005f}, {0.93f, 0.262f, 0, 0, 0}),
                                      .sides = 360, .ripples = 60});
    add_part(file, parts, &(part){"Beading", &beading, .material = BRASS});
    const shape column = add_lathe(
        file,
        &(shape_desc){CORNERS({0.22f, 0.44f, 0, 0, 0}, {0.23f, 0.54f, 0.04f, 0, 0}, {0.09f, 0.56f, 0.06f, 0, 0},
                              {0.07f, 0.68f, 0.04f, 0, 0}, {0.05f, 0.7f, 0.01f, 0, 0}, {0.05f, 1.02f, 0.01f, 0, 0},
                              {0.13f, 1.07f, 0.05f, 0.012f, 0}, {0.1f, 1.15f, 0.05f, 0.01f, 0},
                              {0.035f, 1.19f, 0.03f, 0, 0}, {0.08f, 1.25f, 0.02f, 0, 0}, {0, 1.27f, 0, 0, 0}),
                      .sides = 72, .ripples = 12});
    add_part(file, parts, &(part){"Column", &column, .material = BRASS});
}

typedef struct planet {
    const char *name;
    material material, wheel;
    float radius, orbit, height;
    float level; // of its gear and arm
    uint32_t teeth;
    float yaw;
    int turns;
    bool ringed;
} planet;

static void add_gear(glb *file, group *parts, const planet *desc) {
    const float radius = 0.0115f * (float)desc->teeth;
    const shape rim = add_ring(file, radius - 0.08f, radius, 0.036f, desc->teeth);
    add_part(file, parts, &(part){"Gear", &rim, .material = desc->wheel});
    const shape hub = add_ring(file, 0.04f, 0.1f, 0.07f, 0);
    add_part(file, parts, &(part){"Hub", &hub, .material = desc->wheel});
    const shape spoke =
        add_rod(file, &(shape_desc){CORNERS({.x = 0.05f - radius}, {.x = radius - 0.05f}), .sides = 10}, 0.015f);
    const uint32_t mesh = add_mesh(file, "Spokes", &spoke, desc->wheel);
    for (int i = 0; i < 3; i++) {
        add_part(file, parts, &(part){"Spokes", .mesh = &mesh, .yaw = 30 + 60 * (float)i});
    }
}

static void add_planet(const workshop *shop, group *siblings, const planet *desc) {
    glb *file = shop->file;
    group parts = {0}, body = {0};
    add_gear(file, &parts, desc);
    const float top = desc->height - desc->level, seat = top - desc->radius;
    const shape arm = add_rod(
        file,
        &(shape_desc){CORNERS({.x = 0.05f}, {.x = desc->orbit, .rounding = 0.3f}, {.x = desc->orbit, .y = seat}),
                      .sides = 12},
        0.017f);
    add_part(file, &parts, &(part){"Arm", &arm, .material = BRASS});
    const shape cup = add_lathe(
        file, &(shape_desc){CORNERS({0, -0.13f, 0, 0, 0}, {0.045f, -0.11f, 0.02f, 0, 0}, {0.015f, -0.06f, 0.03f, 0, 0},
                                    {0.075f, 0.012f, 0.01f, 0, 0}, {0, 0.012f, 0, 0, 0}),
                            .sides = 24});
    add_part(file, &parts, &(part){"Cup", &cup, .material = BRASS, .at = {desc->orbit, seat, 0}});
    add_part(file, &body,
             &(part){desc->name, &shop->ball, .material = desc->material, .size = desc->radius, .turns = 6});
    if (desc->material == GLASS) { // something for it to refract
        const shape wheel = add_ring(file, 0.045f, 0.09f, 0.03f, 10);
        add_part(file, &body, &(part){"Wheel", &wheel, .material = BRASS, .pitch = 90, .yaw = 170, .turns = -4});
    }
    if (desc->ringed) {
        const shape inner = add_ring(file, desc->radius * 1.25f, desc->radius * 1.56f, 0.014f, 0);
        const shape outer = add_ring(file, desc->radius * 1.64f, desc->radius * 1.8f, 0.014f, 0);
        add_part(file, &body, &(part){"Inner ring", &inner, .material = BRASS});
        add_part(file, &body, &(part){"Outer ring", &outer, .material = COPPER});
    }
    add_part(file, &parts, &(part){"Tilt", .at = {desc->orbit, top, 0}, .pitch = 14, .roll = -16, .children = &body});
    add_part(file, siblings,
             &(part){"Orbit", .at = {0, desc->level, 0}, .yaw = desc->yaw, .turns = desc->turns, .children = &parts});
}

// A ring that stands upright, with a bead where its axis meets it above and below.
static void add_hoop(const workshop *shop, group *parts, const char *name, material surface, float inner, float outer) {
    const shape ring = add_ring(shop->file, inner, outer, 0.045f, 0);
    add_part(shop->file, parts, &(part){name, &ring, .material = surface, .pitch = 90});
    for (int side = -1; side <= 1; side += 2) {
        add_part(shop->file, parts,
                 &(part){"Pivot", .mesh = &shop->bead, .at = {0, (outer + 0.012f) * (float)side, 0}, .size = 0.034f});
    }
}

// The globe turns on a tilted axis, inside hoops that turn on the same one.
static void add_armillary(const workshop *shop, group *siblings) {
    glb *file = shop->file;
    group fixed = {0}, tilted = {0}, outer = {0}, inner = {0};
    const shape globe = add_sphere(file, 80);
    add_part(file, &tilted, &(part){"Globe", &globe, .material = GLOBE, .size = 0.56f, .turns = 3});
    const shape axle = add_rod(file, &(shape_desc){CORNERS({.y = -0.8f}, {.y = 0.8f}), .sides = 12}, 0.014f);
    add_part(file, &tilted, &(part){"Axle", &axle, .material = STEEL});
    add_hoop(shop, &inner, "Inner hoop", STEEL, 0.62f, 0.66f);
    add_part(file, &tilted, &(part){"Inner swivel", .yaw = -35, .turns = -2, .children = &inner});
    add_hoop(shop, &outer, "Outer hoop", COPPER, 0.69f, 0.735f);
    add_part(file, &tilted, &(part){"Outer swivel", .yaw = 75, .turns = 1, .children = &outer});
    add_part(file, &fixed, &(part){"Axis", .roll = -23.4f, .children = &tilted});
    add_hoop(shop, &fixed, "Meridian", SCALE, 0.77f, 0.92f);
    add_part(file, siblings, &(part){"Armillary", .at = {0, 2.15f, 0}, .children = &fixed});
}

void *sample_generate(size_t *size) {
    static const planet planets[] = {
        {"Agate planet", AGATE, BRASS, 0.25f, 1.98f, 1.95f, 0.73f, 44, 22, 1, true},
        {"Glass planet", GLASS, COPPER, 0.23f, 1.36f, 1.45f, 0.83f, 34, 228, 2, false},
        {"Pearl planet", PEARL, STEEL, 0.13f, 0.96f, 1.25f, 0.93f, 24, -8, 3, false},
    };
    glb file = {0};
    add_materials(&file);
    const shape bead = add_sphere(&file, 20);
    workshop shop = {.file = &file, .bead = add_mesh(&file, "Bead", &bead, BRASS)};
    shop.ball = add_sphere(&file, 48);
    group parts = {0}, roots = {0};
    add_plinth(&shop, &parts);
    add_armillary(&shop, &parts);
    for (size_t i = 0; i < SDL_arraysize(planets); i++) {
        add_planet(&shop, &parts, &planets[i]);
    }
    add_part(&file, &roots, &(part){"Orrery", .size = 0.15f, .children = &parts});
    join(&roots, glb_add(&file, GLB_NODES, "{'name':'Close-up','camera':0,'translation':[0,0.32,0.62]}"));
    char members[1024];
    SDL_snprintf(members, sizeof members,
                 "'asset':{'version':'2.0','generator':'Limn " LIMN_VERSION "'},"
                 "'scene':0,'scenes':[{'name':'Orrery','nodes':[%s]}],"
                 "'cameras':[{'name':'Close-up','type':'perspective','perspective':{'yfov':0.5,'znear':0.05}}],"
                 "'samplers':[{'wrapT':33071}],"
                 "'extensions':{'KHR_materials_variants':{'variants':[{'name':'Black'},{'name':'Ivory'}]}},"
                 "'extensionsUsed':['KHR_materials_clearcoat','KHR_materials_iridescence','KHR_materials_sheen',"
                 "'KHR_materials_transmission','KHR_materials_variants','KHR_materials_volume']",
                 roots.json);
    return glb_finish(&file, members, "Clockwork", size);
}
