// Drawing a view of a scene.
//
// Surfaces are tone mapped as they are shaded, straight into the pass: that saves a full-screen pass, and MSAA then
// smooths the brightest edges too. Blending needs linear light, so a scene that blends is drawn into a float target
// with the pass's depth, and that is tone mapped over what the pass holds. What lies behind glass is drawn once more
// beforehand, into a backdrop.
#include "scene/render.h"

#include <SDL3/SDL.h>

typedef struct view_drawing {
    scene_render render;
    const limn_view_desc *desc;
    const scene_environment *environment;
    limn_pass_info pass;
    camera_frame camera;
    view_record view;
    limn_rect crop;
} view_drawing;

enum { FOR_BACKDROP = 0 }; // in place of a float target's samples

static bool create_stand_ins(scene_state *state) {
    static const limn_color white[6] = {LIMN_WHITE, LIMN_WHITE, LIMN_WHITE, LIMN_WHITE, LIMN_WHITE, LIMN_WHITE};
    static const limn_vec4 row;
    limn_context *ctx = state->ctx;
    limn_texture_desc texel = {.width = 1, .height = 1, .pixels = white, .label = "white"};
    state->white = state->white.id ? state->white : limn_create_texture(ctx, &texel);
    texel.kind = LIMN_TEXTURE_2D_ARRAY;
    texel.layers = 2;
    state->white_array = state->white_array.id ? state->white_array : limn_create_texture(ctx, &texel);
    texel.kind = LIMN_TEXTURE_CUBE;
    texel.layers = 6;
    state->darkness.cube = state->darkness.cube.id ? state->darkness.cube : limn_create_texture(ctx, &texel);
    state->darkness.picture = state->white;
    state->no_shadows = state->no_shadows.id ? state->no_shadows : limn_create_shadow_array(ctx, 1, 2);
    state->brdf_table = state->brdf_table.id ? state->brdf_table : limn_create_brdf_table(ctx);
    const limn_buffer_desc rows = {.size = sizeof row, .usage = LIMN_STORAGE_BUFFER, .data = &row, .label = "no rows"};
    state->no_rows = state->no_rows.id ? state->no_rows : limn_create_buffer(ctx, &rows);
    state->shadow_sampler = limn_get_sampler(ctx, &(limn_sampler_desc){.compare = LIMN_LESS_EQUAL, .no_mipmaps = true});
    state->repeating_sampler =
        limn_get_sampler(ctx, &(limn_sampler_desc){.wrap_u = LIMN_REPEAT, .wrap_v = LIMN_REPEAT});
    state->has_stand_ins = state->white.id && state->white_array.id && state->darkness.cube.id &&
                           state->no_shadows.id && state->brdf_table.id && state->no_rows.id &&
                           state->shadow_sampler.id && state->repeating_sampler.id;
    return state->has_stand_ins;
}

void limn_release_float_targets(scene_state *state, uint64_t used_before_frame) {
    for (size_t i = state->float_targets.count; i-- > 0;) {
        float_target *each = &state->float_targets.items[i];
        if (each->last_frame < used_before_frame) {
            limn_destroy_target(state->ctx, each->target);
            limn_destroy_texture(state->ctx, each->mipmapped);
            *each = state->float_targets.items[--state->float_targets.count];
        }
    }
}

static bool create_float_target(limn_context *ctx, float_target *made) {
    limn_target_desc desc = {.width = made->width,
                             .height = made->height,
                             .format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
                             .samples = made->samples,
                             .label = "scene in linear light"};
    if (made->samples == FOR_BACKDROP) {
        made->mipmapped = limn_create_texture(ctx, &(limn_texture_desc){.width = desc.width,
                                                                        .height = desc.height,
                                                                        .format = desc.format,
                                                                        .levels = LIMN_ALL_LEVELS,
                                                                        .usage = LIMN_TEXTURE_TARGET,
                                                                        .label = "scene backdrop"});
        if (!made->mipmapped.id) {
            return false;
        }
        desc = (limn_target_desc){.texture = made->mipmapped};
    }
    made->target = limn_create_target(ctx, &desc);
    if (!made->target.id) {
        limn_destroy_texture(ctx, made->mipmapped);
    }
    return made->target.id != 0;
}

static const float_target *find_float_target(scene_state *state, uint32_t width, uint32_t height, uint32_t samples) {
    for (size_t i = 0; i < state->float_targets.count; i++) {
        float_target *each = &state->float_targets.items[i];
        if (each->width == width && each->height == height && each->samples == samples) {
            each->last_frame = state->frame;
            return each;
        }
    }
    float_target made = {.width = width, .height = height, .samples = samples, .last_frame = state->frame};
    if (!LIMN_ARRAY_RESERVE(&state->float_targets, state->float_targets.count + 1) ||
        !create_float_target(state->ctx, &made)) {
        return NULL;
    }
    state->float_targets.items[state->float_targets.count] = made;
    return &state->float_targets.items[state->float_targets.count++];
}

static output_encoding encoding_for(SDL_GPUTextureFormat format, limn_tonemap tonemap) {
    switch (format) {
    case SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB:
    case SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM_SRGB:
    case SDL_GPU_TEXTUREFORMAT_R11G11B10_UFLOAT:
    case SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT:
    case SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT:
        return (output_encoding){INFINITY, 1, 1, 1};
    default:
        return tonemap == LIMN_TONEMAP_ACES ? (output_encoding){0, 0, 1 / 2.2F, 1}
                                            : (output_encoding){0.0031308F, 12.92F, 1 / 2.4F, 1.055F};
    }
}

static bool check_view(limn_context *ctx, const char *call, const limn_view_desc *desc, const limn_camera *camera) {
    if ((uint32_t)desc->tonemap > LIMN_TONEMAP_NONE || (uint32_t)desc->channel >= LIMN_CHANNEL_COUNT) {
        return limn_report(ctx, call, "limn_view_desc.tonemap or channel is unknown");
    }
    if (desc->shadow_size > LIMN_MAX_TEXTURE_SIZE / 2) {
        return limn_report(ctx, call, "limn_view_desc.shadow_size is over %d", LIMN_MAX_TEXTURE_SIZE / 2);
    }
    if (!isfinite(v3_length(v3_sub(camera->eye, camera->target)) + camera->aspect + camera->height)) {
        return limn_report(ctx, call, "the camera's eye, target, aspect or height is not finite");
    }
    if (camera->height == 0 && !(camera->fov > 0 && camera->fov < GLM_PIf)) {
        return limn_report(ctx, call, "the camera's fov is %g, but must be in radians between 0 and pi", camera->fov);
    }
    if (!(camera->znear < camera->zfar) || (camera->height == 0 ? camera->znear <= 0 : isinf(camera->zfar))) {
        return limn_report(ctx, call, "the camera cannot see from a znear of %g to a zfar of %g", camera->znear,
                           camera->zfar);
    }
    return true;
}

// The middle of the crop, in the whole picture's clip space.
static limn_vec2 crop_center(limn_rect crop) {
    return (limn_vec2){2 * crop.x + crop.width - 1, 1 - 2 * crop.y - crop.height};
}

static limn_mat4 clip_from_eye(const camera_frame *frame, limn_rect crop) {
    limn_camera at_origin = frame->camera;
    at_origin.eye = (limn_vec3){0};
    at_origin.target = v3_scale(frame->back, -1);
    at_origin.up = frame->up;
    const limn_vec2 center = crop_center(crop);
    const limn_mat4 zoom = {.m = {[0] = 1 / crop.width,
                                  [5] = 1 / crop.height,
                                  [10] = 1,
                                  [12] = -center.x / crop.width,
                                  [13] = -center.y / crop.height,
                                  [15] = 1}};
    return limn_mat4_product(zoom, limn_view_projection_matrix(&at_origin, at_origin.aspect));
}

static void describe_view(view_drawing *d) {
    const limn_view_desc *desc = d->desc;
    const limn_camera *camera = &d->camera.camera;
    const float intensity = desc->environment_intensity != 0 ? desc->environment_intensity : 1;
    const bool shaded = desc->channel == LIMN_CHANNEL_SHADED;
    d->view = (view_record){
        .to_clip = clip_from_eye(&d->camera, d->crop),
        .eye = camera->eye,
        .perspective = camera->height == 0,
        .back = camera->height == 0 ? (limn_vec3){0} : d->camera.back,
        .exposure = desc->exposure != 0 ? desc->exposure : 1,
        .environment_turn = {cosf(desc->environment_rotation), sinf(desc->environment_rotation)},
        .environment_intensity = intensity * d->environment->scale,
        .backdrop_levels = -1,
        .tonemap = desc->tonemap,
        .encoding = encoding_for(d->pass.format, shaded ? desc->tonemap : LIMN_TONEMAP_NONE),
        .channel = desc->channel,
        .samples = d->pass.samples,
    };
    const scene_state *state = d->render.scene->state;
    d->render.eye = (eye_record){d->view.to_clip, v4_of(camera->eye, 0)};
    d->render.depth_only = d->pass.format == SDL_GPU_TEXTUREFORMAT_INVALID;
    d->render.wireframe = desc->wireframe;
    d->render.shows_channel = !shaded;
    d->render.fragment = (limn_bindings){
        .textures = {[SLOT_ENVIRONMENT] = {.texture = d->environment->cube},
                     [SLOT_BRDF] = {.texture = state->brdf_table},
                     [SLOT_SHADOWS] = {state->no_shadows, state->shadow_sampler},
                     [SLOT_BACKDROP] = {.texture = state->white}},
        .buffers = {state->no_rows},
        .uniforms = {{&d->view, sizeof d->view}},
    };
}

static bool draw_sky(view_drawing *d) {
    scene_state *state = d->render.scene->state;
    const float slope = tanf(d->camera.camera.fov / 2);
    const float texels_per_radian = (float)limn_describe_texture(state->ctx, d->environment->picture).height / GLM_PIf;
    const limn_vec3 right = v3_scale(d->camera.right, slope * d->camera.camera.aspect);
    const limn_vec3 up = v3_scale(d->camera.up, slope);
    const limn_vec2 center = crop_center(d->crop);
    const float radians_per_pixel = 2 * slope * d->crop.height / (float)d->pass.viewport.height;
    const sky_record sky = {
        .ahead = v4_of(v3_sub(v3_step(v3_scale(right, center.x), up, center.y), d->camera.back),
                       glm_clamp_zo(d->desc->sky_blur)),
        .right = v4_of(v3_scale(right, d->crop.width), log2f(texels_per_radian * radians_per_pixel)),
        .up = v4_of(v3_scale(up, d->crop.height), 0),
    };
    return limn_fill_viewport(
        state, d->render.call, PROGRAM_SKY, (limn_render_state){.depth_test = LIMN_LESS_EQUAL, .depth_read_only = true},
        &(limn_bindings){.textures = {{.texture = d->environment->cube}, {d->environment->picture, state->sky_sampler}},
                         .uniforms = {{&d->view, sizeof d->view}, {&sky, sizeof sky}}});
}

// With the first `sorted_count` of the objects that go from back to front.
static bool draw_surfaces(view_drawing *d, size_t sorted_count) {
    limn_draw_batches(&d->render);
    if (d->desc->sky && !d->render.depth_only && !draw_sky(d)) {
        return false;
    }
    limn_draw_sorted(&d->render, sorted_count);
    return true;
}

static bool draw_backdrop(view_drawing *d) {
    const scene_tree *scene = d->render.scene;
    limn_context *ctx = scene->state->ctx;
    size_t behind_glass = 0;
    while (behind_glass < scene->sorted.count &&
           !(sorted_batch(scene, behind_glass)->material->record.flags & MATERIAL_REFRACTS)) {
        behind_glass++;
    }
    if (behind_glass == scene->sorted.count) {
        return true;
    }
    const limn_irect viewport = d->pass.viewport;
    const float_target *backdrop =
        find_float_target(scene->state, (uint32_t)viewport.width, (uint32_t)viewport.height, FOR_BACKDROP);
    if (!backdrop) {
        return false;
    }
    const view_record finished = d->view;
    d->view.tonemap = TONEMAP_LATER;
    d->view.samples = 1;
    const bool drawn = limn_begin_pass(ctx, &(limn_pass_desc){.target = backdrop->target, .label = "backdrop"}) &&
                       draw_surfaces(d, behind_glass);
    limn_end_pass(ctx);
    d->view = finished;
    // The roughest glass blurs over half the shorter side. Later levels hold the whole picture, not what is behind it.
    const float side = fminf((float)viewport.width / d->crop.width, (float)viewport.height / d->crop.height);
    d->view.backdrop_levels = fmaxf(log2f(side) - 1, 0);
    d->render.fragment.textures[SLOT_BACKDROP].texture = backdrop->mipmapped;
    return drawn && limn_generate_mipmaps(ctx, backdrop->mipmapped);
}

static bool draw_in_linear_light(view_drawing *d) {
    scene_state *state = d->render.scene->state;
    limn_context *ctx = state->ctx;
    const float_target *linear = find_float_target(state, d->pass.width, d->pass.height, d->pass.samples);
    if (!linear) {
        return false;
    }
    const view_record finished = d->view;
    d->view.tonemap = TONEMAP_LATER;
    const bool drawn = limn_begin_pass(ctx, &(limn_pass_desc){.target = linear->target, .share_depth = true}) &&
                       limn_set_viewport(ctx, &d->pass.viewport) && limn_set_scissor(ctx, &d->pass.scissor) &&
                       draw_surfaces(d, d->render.scene->sorted.count);
    limn_end_pass(ctx);
    return drawn &&
           limn_fill_viewport(state, d->render.call, PROGRAM_TONEMAP, (limn_render_state){.blend = LIMN_BLEND_OVER},
                              &(limn_bindings){.textures = {{.texture = limn_target_texture(ctx, linear->target)}},
                                               .uniforms = {{&finished, sizeof finished}}});
}

static bool draw_view(view_drawing *d) {
    scene_render *render = &d->render;
    scene_tree *scene = render->scene;
    describe_view(d);
    scene->bounds_hold_shifted = false;
    const bool lit = !render->depth_only && !render->shows_channel;
    if (!limn_update_scene(scene) || !limn_order_batches(scene) || !limn_upload_poses(scene) ||
        (lit && !limn_prepare_lights(render, d->desc, &d->camera, &d->view)) || !limn_cull_batches(render)) {
        return false;
    }
    if (render->depth_only) {
        return draw_surfaces(d, 0) && !render->failed;
    }
    // An external pass can be neither interrupted nor made to lend its depth.
    const bool nests = lit && !d->pass.external;
    return limn_cull_unordered(render, d->camera.back) && (!nests || draw_backdrop(d)) &&
           (nests && scene->blends ? draw_in_linear_light(d) : draw_surfaces(d, scene->sorted.count)) &&
           !render->failed;
}

bool limn_draw_scene(limn_context *ctx, limn_scene scene, const limn_view_desc *view) {
    view = view ? view : &(const limn_view_desc){0};
    view_drawing d = {
        .render = {.scene = SCENE_LOOKUP(ctx, __func__, scene, scene), .call = __func__},
        .desc = view,
        .pass = limn_current_pass(ctx),
    };
    if (!d.render.scene || !limn_require_pass(ctx, __func__)) {
        return false;
    }
    d.crop = view->crop.width > 0 && view->crop.height > 0 ? view->crop : (limn_rect){0, 0, 1, 1};
    const limn_vec2 whole = {(float)d.pass.viewport.width / d.crop.width,
                             (float)d.pass.viewport.height / d.crop.height};
    d.camera = limn_camera_frame(&view->camera, whole.x / whole.y);
    if (!check_view(ctx, __func__, d.desc, &d.camera.camera) ||
        (d.desc->environment.id && !(d.environment = SCENE_LOOKUP(ctx, __func__, environment, d.desc->environment)))) {
        return false;
    }
    if (d.pass.scissor.width == 0 || d.pass.scissor.height == 0) {
        return true;
    }
    scene_state *state = d.render.scene->state;
    if (view->no_environment || (view->channel != LIMN_CHANNEL_SHADED && !view->sky)) {
        d.environment = &state->darkness;
    }
    const uint64_t mistakes = limn_get_stats(ctx).mistakes;
    limn_close_batch(ctx, __func__);
    limn_push_group(ctx, "scene");
    const bool ok = (state->has_stand_ins || create_stand_ins(state)) &&
                    (d.environment || (d.environment = limn_studio_environment(state, __func__))) && draw_view(&d);
    limn_pop_group(ctx);
    return ok || (limn_get_stats(ctx).mistakes == mistakes && limn_fail_frame(ctx));
}
