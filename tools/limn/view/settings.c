// The viewer's choices: their names, their values, and what follows from changing one.
#include "view/viewer.h"

#include <SDL3/SDL.h>

const setting_info setting_infos[SETTING_COUNT] = {
    [SETTING_SCENE] = {"Scene", SDLK_S, false},          [SETTING_CAMERA] = {"Camera", SDLK_C, false},
    [SETTING_ANIMATION] = {"Animation", SDLK_A, false},  [SETTING_VARIANT] = {"Variant", SDLK_V, false},
    [SETTING_CHANNEL] = {"Show", SDLK_M, false},         [SETTING_TONEMAP] = {"Tone map", SDLK_T, false},
    [SETTING_EXPOSURE] = {"Exposure", SDLK_E, false},    [SETTING_BACKGROUND] = {"Background", SDLK_B, false},
    [SETTING_WIREFRAME] = {"Wireframe", SDLK_W, true},   [SETTING_GRID] = {"Grid", SDLK_G, true},
    [SETTING_SHADOWS] = {"Shadows", SDLK_D, true},       [SETTING_TURNTABLE] = {"Turntable", SDLK_U, true},
    [SETTING_STATISTICS] = {"Statistics", SDLK_I, true},
};

static const char *const channels[LIMN_CHANNEL_COUNT] = {
    [LIMN_CHANNEL_SHADED] = "Shaded",       [LIMN_CHANNEL_BASE_COLOR] = "Base colour",
    [LIMN_CHANNEL_NORMAL] = "Normals",      [LIMN_CHANNEL_GEOMETRY_NORMAL] = "Mesh normals",
    [LIMN_CHANNEL_METALLIC] = "Metallic",   [LIMN_CHANNEL_ROUGHNESS] = "Roughness",
    [LIMN_CHANNEL_OCCLUSION] = "Occlusion", [LIMN_CHANNEL_EMISSIVE] = "Emissive",
    [LIMN_CHANNEL_ALPHA] = "Alpha",         [LIMN_CHANNEL_UV] = "UV",
};
static const char *const tonemaps[] = {
    [LIMN_TONEMAP_NEUTRAL] = "Neutral", [LIMN_TONEMAP_ACES] = "ACES", [LIMN_TONEMAP_NONE] = "None"};
static const char *const backgrounds[BACKGROUND_COUNT] = {"Dark", "Light", "Blurred sky", "Sky"};

uint32_t setting_count(const viewer *self, setting which) {
    static const limn_gltf nothing = {0};
    const limn_gltf *gltf = self->stage.gltf ? self->stage.gltf : &nothing;
    switch (which) {
    case SETTING_SCENE:
        return SDL_max(gltf->scene_count, 1);
    case SETTING_CAMERA:
        return gltf->camera_count + 1;
    case SETTING_ANIMATION:
        return gltf->animation_count + 1;
    case SETTING_VARIANT:
        return gltf->variant_count + 1;
    case SETTING_CHANNEL:
        return LIMN_CHANNEL_COUNT;
    case SETTING_TONEMAP:
        return SDL_arraysize(tonemaps);
    case SETTING_EXPOSURE:
        return 2 * EXPOSURE_STEPS + 1;
    case SETTING_BACKGROUND:
        return BACKGROUND_COUNT;
    case SETTING_SHADOWS:
        return gltf->light_count ? 2 : 1;
    default:
        return 2;
    }
}

// Empty where the file gives none.
static const char *value_name(const limn_gltf *gltf, setting which, uint32_t value) {
    switch (which) {
    case SETTING_SCENE:
        return gltf && gltf->scene_count ? gltf->scenes[value].name : "";
    case SETTING_CAMERA:
        return value ? gltf->cameras[value - 1].name : "Orbit";
    case SETTING_ANIMATION:
        return value ? gltf->animations[value - 1].name : "Rest pose";
    case SETTING_VARIANT:
        return value ? gltf->variants[value - 1].name : "Default";
    case SETTING_CHANNEL:
        return channels[value];
    case SETTING_TONEMAP:
        return tonemaps[value];
    case SETTING_BACKGROUND:
        return backgrounds[value];
    default:
        return value ? "On" : "Off";
    }
}

void setting_text(const viewer *self, setting which, char *text, size_t size) {
    const uint32_t value = self->settings[which];
    const char *name = value_name(self->stage.gltf, which, value);
    if (which == SETTING_EXPOSURE) {
        SDL_snprintf(text, size, "%+.1f EV", ((double)value - EXPOSURE_STEPS) / 2);
    } else if (*name) {
        SDL_utf8strlcpy(text, name, size);
    } else { // numbered as `limn render` numbers them
        SDL_snprintf(text, size, "%s %" SDL_PRIu32, setting_infos[which].label, value - (which != SETTING_SCENE));
    }
}

// A model may list cameras that this scene does not place.
static bool is_available(viewer *self, setting which, uint32_t value) {
    limn_camera camera;
    return which != SETTING_CAMERA || !value || limn_copy_camera(self->ctx, self->stage.copy, value - 1, &camera);
}

void setting_step(viewer *self, setting which, int step) {
    const uint32_t count = setting_count(self, which), before = self->settings[which];
    uint32_t value = before;
    if (count < 2 || (which == SETTING_EXPOSURE && before == (step > 0 ? count - 1 : 0))) {
        return;
    }
    do {
        value = (value + (step > 0 ? 1 : count - 1)) % count;
    } while (value != before && !is_available(self, which, value));
    self->settings[which] = value;
    if (which == SETTING_SCENE && !stage_change_scene(self)) {
        self->settings[which] = before;
        viewer_show_error(self);
    } else if (which == SETTING_ANIMATION) {
        stage_change_animation(self);
    } else if (which == SETTING_VARIANT) {
        stage_change_variant(self);
    }
}
