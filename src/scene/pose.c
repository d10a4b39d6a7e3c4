// Sampling animations into a copy's nodes, materials, lights and cameras, and playing them.
#include "scene/tree.h"

#include <SDL3/SDL.h>

// sin(t * angle) / sin(angle), as a series in cos(angle) - 1 (Eberly, "A Fast and Accurate Algorithm for Computing
// SLERP"). Four terms are exact in floats for the small turns between keys.
static inline float slerp_weight(float t, float cosine) {
    const float x = cosine - 1;
    const float tt = t * t;
    const float last = 1 + (tt - 16) * (x * (1.0F / 36));
    return t * (1 + (tt - 1) * (x * (1.0F / 3)) *
                        (1 + (tt - 4) * (x * (1.0F / 10)) * (1 + (tt - 9) * (x * (1.0F / 21)) * last)));
}

static inline void slerp(const float *a, const float *b, float t, float *out) {
    const float dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    const float cosine = fabsf(dot);
    float from = slerp_weight(1 - t, cosine);
    float to = slerp_weight(t, cosine);
    if (cosine < 0.85F) {
        const float angle = acosf(cosine);
        from = sinf((1 - t) * angle) / sinf(angle);
        to = sinf(t * angle) / sinf(angle);
    }
    to = copysignf(to, dot);
    const float mixed[4] = {a[0] * from + b[0] * to, a[1] * from + b[1] * to, a[2] * from + b[2] * to,
                            a[3] * from + b[3] * to};
    SDL_memcpy(out, mixed, sizeof mixed);
}

static inline void mix(const clip_channel *channel, const float *a, const float *b, float t, uint32_t width,
                       float *out) {
    if (channel->path == LIMN_GLTF_PATH_ROTATION) {
        slerp(a, b, t, out);
        return;
    }
    for (uint32_t i = 0; i < width; i++) {
        out[i] = a[i] + (b[i] - a[i]) * t;
    }
}

// A clip at a time. It remembers the last search, since most channels of a clip share their times.
typedef struct clip_cursor {
    const clip_channel *channel, *end;
    float time;
    const float *times;
    uint32_t key; // the last at or before the time, or else the first
    float fraction, span;
} clip_cursor;

static void seek(clip_cursor *cursor) {
    const float *times = cursor->times = cursor->channel->times;
    const uint32_t count = cursor->channel->key_count;
    uint32_t key = 0;
    for (uint32_t left = count; left > 1; left -= left / 2) {
        key += times[key + left / 2] <= cursor->time ? left / 2 : 0;
    }
    const bool between = key + 1 < count && times[key] < cursor->time;
    cursor->key = key;
    cursor->span = between ? times[key + 1] - times[key] : 0;
    cursor->fraction = between ? (cursor->time - times[key]) / cursor->span : 0;
}

static void sample_cubic(const clip_cursor *cursor, const float *value, uint32_t width, float *out) {
    const size_t stride = cursor->channel->width;
    const float t = cursor->fraction;
    const float arrival = t * t * (3 - 2 * t);
    const float out_weight = cursor->span * t * (t - 1) * (t - 1);
    const float in_weight = cursor->span * t * t * (t - 1);
    for (uint32_t i = 0; i < width; i++) {
        out[i] = (1 - arrival) * value[i] + out_weight * value[stride + i] + in_weight * value[2 * stride + i] +
                 arrival * value[3 * stride + i];
    }
    if (cursor->channel->path == LIMN_GLTF_PATH_ROTATION) {
        glm_quat_normalize(out);
    }
}

// `width` floats of the cursor's channel, from number `first`.
LIMN_INLINE void sample(clip_cursor *cursor, uint32_t first, uint32_t width, float *out) {
    const clip_channel *channel = cursor->channel;
    if (channel->times != cursor->times) {
        seek(cursor);
    }
    const bool cubic = channel->interpolation == LIMN_GLTF_INTERPOLATE_CUBIC;
    const float *value = channel->values + (cubic ? 3 * (size_t)cursor->key + 1 : cursor->key) * channel->width + first;
    if (cursor->fraction == 0 || channel->interpolation == LIMN_GLTF_INTERPOLATE_STEP) {
        for (uint32_t i = 0; i < width; i++) {
            out[i] = value[i];
        }
    } else if (cubic) {
        sample_cubic(cursor, value, width, out);
    } else {
        mix(channel, value, value + channel->width, cursor->fraction, width, out);
    }
}

// Where a channel's floats go in a copy, or NULL. Visibility, which is no float there, goes to `spare`.
LIMN_INLINE float *driven_value(const scene_tree *scene, const scene_copy *copy, const clip_channel *channel,
                                float *spare) {
    const uint32_t target = channel->target;
    switch (channel->path) {
    case LIMN_GLTF_PATH_MATERIAL:
        return (float *)((char *)&copy->materials[target]->factors + channel->offset);
    case LIMN_GLTF_PATH_LIGHT:
        return (float *)((char *)&copy->lights[target] + channel->offset);
    case LIMN_GLTF_PATH_CAMERA:
        return (float *)((char *)&copy->cameras[target] + channel->offset);
    default:
        break;
    }
    const uint32_t slot = copy->nodes[target];
    if (!slot) {
        return NULL;
    }
    if (channel->path <= LIMN_GLTF_PATH_SCALE) {
        static const size_t members[] = {offsetof(limn_transform, position), offsetof(limn_transform, rotation),
                                         offsetof(limn_transform, scale)};
        return (float *)((char *)node_transform(&scene->nodes.items[slot]) + members[channel->path]);
    }
    scene_deformer *deformer = scene->details.items[slot].deformer;
    return channel->path == LIMN_GLTF_PATH_VISIBLE ? spare : deformer ? deformer->weights + channel->offset : NULL;
}

static void read_rest(const limn_gltf *gltf, const clip_channel *channel, uint32_t first, uint32_t width, float *out) {
    const uint32_t target = channel->target;
    const void *source;
    limn_transform transform;
    switch (channel->path) {
    case LIMN_GLTF_PATH_MATERIAL:
        source = (const char *)&gltf->materials[target] + channel->offset;
        break;
    case LIMN_GLTF_PATH_LIGHT:
        source = (const char *)&gltf->lights[target] + channel->offset;
        break;
    case LIMN_GLTF_PATH_CAMERA:
        source = (const char *)&gltf->cameras[target] + channel->offset;
        break;
    case LIMN_GLTF_PATH_WEIGHTS:
        source = gltf->nodes[target].weights + channel->offset;
        break;
    case LIMN_GLTF_PATH_VISIBLE:
        *out = gltf->nodes[target].visible;
        return;
    default: {
        const limn_gltf_node *node = &gltf->nodes[target];
        transform = (limn_transform){node->translation, node->rotation, node->scale};
        if (node->matrix) {
            const affine matrix = limn_affine_from_mat4(node->matrix);
            transform = limn_affine_decompose(&matrix);
        }
        const void *members[] = {&transform.position, &transform.rotation, &transform.scale};
        source = members[channel->path];
    }
    }
    SDL_memcpy(out, (const char *)source + first * sizeof(float), width * sizeof(float));
}

// A cursor that is NULL stands for the rest pose.
static void blend_channel(const limn_gltf *gltf, const clip_channel *channel, clip_cursor *cursors[2], float blend,
                          float *out) {
    enum { AT_ONCE = 16 };
    for (uint32_t first = 0; first < channel->width; first += AT_ONCE) {
        const uint32_t width = SDL_min(channel->width - first, AT_ONCE);
        float values[2][AT_ONCE] = {0};
        for (int side = 0; side < 2; side++) {
            if (cursors[side]) {
                sample(cursors[side], first, width, values[side]);
            } else {
                read_rest(gltf, channel, first, width, values[side]);
            }
        }
        mix(channel, values[0], values[1], blend, width, out + first);
    }
}

static inline void finish_channel(const scene_tree *scene, const scene_copy *copy, const clip_channel *channel,
                                  const float *value) {
    if (channel->path == LIMN_GLTF_PATH_VISIBLE) {
        uint32_t *flags = &scene->nodes.items[copy->nodes[channel->target]].flags;
        *flags = (*flags & ~(uint32_t)NODE_HIDDEN) | (*value >= 0.5F ? 0U : NODE_HIDDEN);
    } else if (channel->path == LIMN_GLTF_PATH_MATERIAL) {
        animated_material *own = copy->materials[channel->target];
        limn_set_material_factors(&own->material, &own->factors);
    }
}

static float looped(const scene_model *model, uint32_t animation, double time) {
    const double length = animation != NONE ? model->clips[animation].end : 0;
    return length > 0 ? (float)(time - length * floor(time / length)) : 0;
}

static clip_cursor open_clip(const scene_model *model, uint32_t animation, float time, bool loop) {
    if (animation == NONE) {
        return (clip_cursor){0};
    }
    const scene_clip *clip = &model->clips[animation];
    return (clip_cursor){.channel = clip->channels,
                         .end = clip->channels + clip->channel_count,
                         .time = loop ? looped(model, animation, time) : time};
}

static void apply_clip(const scene_tree *scene, const scene_copy *copy, clip_cursor cursor) {
    for (float spare; cursor.channel != cursor.end; cursor.channel++) {
        float *value = driven_value(scene, copy, cursor.channel, &spare);
        if (value) {
            sample(&cursor, 0, cursor.channel->width, value);
            finish_channel(scene, copy, cursor.channel, value);
        }
    }
}

// Walks both clips' sorted channels together. What only one of them drives is blended with its value at rest.
static void apply_blend(const scene_tree *scene, const scene_copy *copy, clip_cursor a, clip_cursor b, float blend) {
    while (a.channel != a.end || b.channel != b.end) {
        const int order = a.channel == a.end   ? 1
                          : b.channel == b.end ? -1
                                               : limn_compare_channels(a.channel, b.channel);
        clip_cursor *cursors[2] = {order <= 0 ? &a : NULL, order >= 0 ? &b : NULL};
        const clip_channel *channel = order <= 0 ? a.channel : b.channel;
        float spare;
        float *value = driven_value(scene, copy, channel, &spare);
        if (value) {
            blend_channel(copy->model->gltf, channel, cursors, blend, value);
            finish_channel(scene, copy, channel, value);
        }
        for (int side = 0; side < 2; side++) {
            if (cursors[side]) {
                cursors[side]->channel++;
            }
        }
    }
}

static uint32_t second_animation(const limn_pose_desc *pose) {
    return pose->blend > 0 ? pose->blend_animation : NONE;
}

void limn_pose_copy(const scene_tree *scene, scene_copy *copy) {
    const limn_pose_desc *pose = &copy->pose;
    for (int side = 0; side < 2; side++) {
        const uint32_t old = copy->applied[side];
        if (old != NONE && old != pose->animation && old != second_animation(pose)) {
            apply_blend(scene, copy, (clip_cursor){0}, open_clip(copy->model, old, 0, false), 0);
        }
    }
    const clip_cursor first = open_clip(copy->model, pose->animation, pose->time, pose->loop);
    if (pose->blend > 0) {
        const clip_cursor other = open_clip(copy->model, pose->blend_animation, pose->blend_time, pose->loop);
        apply_blend(scene, copy, first, other, fminf(pose->blend, 1));
    } else {
        apply_clip(scene, copy, first);
    }
    copy->applied[0] = pose->animation;
    copy->applied[1] = second_animation(pose);
    copy->pose_is_queued = false;
}

static void mark_driven(scene_tree *scene, const scene_copy *copy, uint32_t animation) {
    if (animation == NONE) {
        return;
    }
    const scene_clip *clip = &copy->model->clips[animation];
    const uint32_t count = copy->rearranged ? copy->model->gltf->node_count : clip->top_node_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = copy->nodes[copy->rearranged ? i : clip->top_nodes[i]];
        if (slot) {
            mark_moved(scene, slot);
        }
    }
}

static void pose_now(scene_tree *scene, scene_copy *copy) {
    const uint32_t before[2] = {copy->applied[0], copy->applied[1]};
    limn_pose_copy(scene, copy);
    for (int side = 0; side < 2; side++) {
        mark_driven(scene, copy, copy->applied[side]);
        mark_driven(scene, copy, before[side] != copy->applied[side] ? before[side] : NONE);
    }
}

void limn_apply_poses(scene_tree *scene) {
    for (size_t i = 0; i < scene->to_pose.count; i++) {
        pose_now(scene, scene->to_pose.items[i]);
    }
    scene->to_pose.count = 0;
}

size_t limn_begin_poses(scene_tree *scene) {
    enum { NODES_PER_CHANNEL = 8 };
    size_t channels = 0;
    for (size_t i = 0; i < scene->to_pose.count; i++) {
        scene_copy *copy = scene->to_pose.items[i];
        const size_t count = copy->pose.animation != NONE ? copy->model->clips[copy->pose.animation].channel_count : 0;
        if (copy->rearranged || count * NODES_PER_CHANNEL < copy->model->gltf->node_count) {
            pose_now(scene, copy);
        } else {
            mark_moved(scene, copy->root);
            channels += count;
        }
    }
    scene->to_pose.count = 0;
    return channels;
}

// Checks an animation's number, and gives the copy its own of the materials that it drives.
static bool prepare_animation(scene_tree *scene, const char *call, scene_copy *copy, uint32_t animation) {
    const scene_model *model = copy->model;
    if (animation == NONE) {
        return true;
    }
    if (animation >= model->gltf->animation_count) {
        return limn_report(scene->state->ctx, call, "animation %u was asked for, but the model has %u", animation,
                           model->gltf->animation_count);
    }
    const scene_clip *clip = &model->clips[animation];
    if (!clip->drives_materials) {
        return true;
    }
    if (!copy->materials) {
        copy->materials = (animated_material **)SDL_calloc(model->gltf->material_count, sizeof *copy->materials);
    }
    bool ok = copy->materials != NULL;
    bool added = false;
    for (uint32_t i = 0; ok && i < clip->channel_count; i++) {
        const uint32_t target = clip->channels[i].target;
        if (clip->channels[i].path == LIMN_GLTF_PATH_MATERIAL && !copy->materials[target]) {
            animated_material *own = copy->materials[target] = SDL_malloc(sizeof *own);
            ok = own != NULL;
            if (own) {
                *own = (animated_material){model->materials[target], model->gltf->materials[target]};
                own->material.serial = ++scene->state->material_serial;
                added = true;
            }
        }
    }
    if (added) {
        limn_rebatch_copy(scene, copy);
    }
    return ok;
}

static bool queue_pose(scene_tree *scene, scene_copy *copy, const limn_pose_desc *pose) {
    if (!copy->pose_is_queued) {
        if (!ARRAY_APPEND(&scene->to_pose, copy)) {
            return false;
        }
        copy->pose_is_queued = true;
    }
    copy->pose = *pose;
    return true;
}

void limn_stop_playing(scene_tree *scene, scene_copy *copy) {
    if (copy->playing_index != NONE) {
        scene_copy *last = scene->playing.items[--scene->playing.count];
        scene->playing.items[copy->playing_index] = last;
        last->playing_index = copy->playing_index;
        copy->playing_index = NONE;
    }
}

bool limn_set_pose(limn_context *ctx, limn_node copy, const limn_pose_desc *desc) {
    desc = desc ? desc : &(const limn_pose_desc){.animation = NONE};
    scene_tree *scene;
    scene_copy *found = limn_find_copy(ctx, __func__, copy, &scene);
    if (!found || !prepare_animation(scene, __func__, found, desc->animation) ||
        !prepare_animation(scene, __func__, found, second_animation(desc)) || !queue_pose(scene, found, desc)) {
        return false;
    }
    limn_stop_playing(scene, found);
    return true;
}

static float playback_time(const scene_model *model, const playback *play) {
    return play->once ? (float)play->time : looped(model, play->animation, play->time);
}

static bool queue_playback(scene_tree *scene, scene_copy *copy) {
    return queue_pose(scene, copy,
                      &(limn_pose_desc){
                          .animation = copy->current.animation,
                          .time = playback_time(copy->model, &copy->current),
                          .blend = copy->fade_left > 0 ? copy->fade_left / copy->fade_length : 0,
                          .blend_animation = copy->fading.animation,
                          .blend_time = playback_time(copy->model, &copy->fading),
                      });
}

bool limn_play_animation(limn_context *ctx, limn_node copy, const limn_play_desc *desc) {
    desc = desc ? desc : &(const limn_play_desc){0};
    scene_tree *scene;
    scene_copy *found = limn_find_copy(ctx, __func__, copy, &scene);
    if (!found) {
        return false;
    }
    const uint32_t animation =
        desc->name ? limn_find_animation(ctx, found->model->handle, desc->name) : desc->animation;
    if (desc->name && animation == NONE) {
        return limn_report(ctx, __func__, "the model has no animation named '%s'", desc->name);
    }
    if (!prepare_animation(scene, __func__, found, animation)) {
        return false;
    }
    if (found->playing_index == NONE) {
        if (!ARRAY_APPEND(&scene->playing, found)) {
            return false;
        }
        found->playing_index = (uint32_t)scene->playing.count - 1;
        const limn_pose_desc *held = &found->pose;
        found->current = (playback){.time = held->time, .animation = held->animation, .once = !held->loop};
    }
    found->fading = found->current;
    found->current = (playback){desc->time, desc->speed != 0 ? desc->speed : 1, animation, desc->once};
    found->fade_left = found->fade_length = desc->fade;
    return queue_playback(scene, found);
}

static bool has_finished(const scene_copy *copy) {
    const playback *play = &copy->current;
    if (copy->fade_left > 0 || play->animation == NONE) {
        return !(copy->fade_left > 0);
    }
    return play->once && (play->speed > 0 ? play->time >= copy->model->clips[play->animation].end : play->time <= 0);
}

uint32_t limn_advance_scene(limn_context *ctx, limn_scene scene, float seconds) {
    scene_tree *found = SCENE_LOOKUP(ctx, __func__, scene, scene);
    if (!found) {
        return 0;
    }
    for (size_t i = 0; i < found->playing.count;) {
        scene_copy *copy = found->playing.items[i];
        copy->current.time += (double)seconds * copy->current.speed;
        copy->fading.time += (double)seconds * copy->fading.speed;
        copy->fade_left -= fabsf(seconds);
        if (!queue_playback(found, copy)) {
            limn_fail_frame(ctx);
        }
        if (has_finished(copy)) {
            limn_stop_playing(found, copy);
        } else {
            i++;
        }
    }
    return (uint32_t)found->playing.count;
}
