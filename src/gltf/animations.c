// Checks that times can be searched, and that each channel's curve has the values that its target takes.
#include "gltf/read.h"

#include <float.h>

static float time_of(const limn_gltf_accessor *input, uint32_t key) {
    float time;
    limn_gltf_read_range(input, key, 1, GLTF_AS_FLOATS, 1, &time, sizeof time);
    return time;
}

static bool check_times(gltf_loader *loader, uint32_t index) {
    const limn_gltf_accessor *input = &loader->gltf->accessors[index];
    if (loader->facts[index].times_seen) {
        return true;
    }
    loader->facts[index].times_seen = true;
    if (!limn_gltf_expect_shape(loader->gltf, index, LIMN_GLTF_SCALAR) ||
        !limn_gltf_scan(loader, (uint64_t)input->count * input->stride)) {
        return false;
    }
    float previous = -FLT_MAX;
    for (uint32_t done = 0, length; done < input->count; done += length) {
        float times[GLTF_BATCH];
        length = SDL_min(input->count - done, (uint32_t)GLTF_BATCH);
        limn_gltf_read_range(input, done, length, GLTF_AS_FLOATS, 1, times, sizeof *times);
        for (uint32_t i = 0; i < length; i++) {
            if (!(times[i] >= previous && times[i] <= FLT_MAX)) {
                return SDL_SetError("the time of key %" SDL_PRIu32 " is not finite, or is before the one it follows",
                                    done + i);
            }
            previous = times[i];
        }
    }
    return true;
}

static bool find_target(const limn_gltf *gltf, limn_gltf_channel *channel) {
    if (channel->path == LIMN_GLTF_PATH_OTHER && channel->pointer) {
        if (!limn_gltf_resolve_pointer(gltf, channel)) {
            return limn_prefix_error("target.extensions.KHR_animation_pointer.pointer");
        }
    } else if (channel->path == LIMN_GLTF_PATH_OTHER || channel->target == LIMN_GLTF_NONE) {
        channel->width = 0;
    } else if (channel->path == LIMN_GLTF_PATH_WEIGHTS) {
        channel->width = gltf->nodes[channel->target].weight_count;
    } else {
        channel->width = channel->path == LIMN_GLTF_PATH_ROTATION ? 4 : 3;
    }
    if (channel->width == 0) {
        *channel = (limn_gltf_channel){
            channel->extra, channel->pointer, channel->curve, LIMN_GLTF_PATH_OTHER, LIMN_GLTF_NONE, 0, 0};
    }
    return true;
}

// An error starts with the key of the member at fault.
static bool check_channel(const limn_gltf *gltf, const limn_gltf_animation *animation, limn_gltf_channel *channel) {
    if (channel->curve >= animation->curve_count) {
        return SDL_SetError("sampler: sampler %" SDL_PRIu32 " does not exist; the animation has %" SDL_PRIu32,
                            channel->curve, animation->curve_count);
    }
    if (!find_target(gltf, channel)) {
        return false;
    }
    if (channel->path == LIMN_GLTF_PATH_OTHER) {
        return true;
    }
    const limn_gltf_curve *curve = &animation->curves[channel->curve];
    const limn_gltf_accessor *output = &gltf->accessors[curve->output];
    const bool is_weights = channel->path == LIMN_GLTF_PATH_WEIGHTS;
    if (!limn_gltf_expect_shape(gltf, curve->output,
                                is_weights ? LIMN_GLTF_SCALAR : (limn_gltf_shape)(channel->width - 1))) {
        return limn_prefix_error("sampler: its output");
    }
    const uint32_t keys = gltf->accessors[curve->input].count;
    const uint64_t per_key =
        (uint64_t)(is_weights ? channel->width : 1) * (curve->interpolation == LIMN_GLTF_INTERPOLATE_CUBIC ? 3 : 1);
    return (output->count % per_key == 0 && output->count / per_key == keys) ||
           SDL_SetError("sampler: its output count is %" SDL_PRIu32 ", but should be %" SDL_PRIu64
                        " for each of its input's %" SDL_PRIu32 " keys",
                        output->count, per_key, keys);
}

static bool check_animation(gltf_loader *loader, limn_gltf_animation *animation) {
    for (uint32_t i = 0; i < animation->curve_count; i++) {
        if (!check_times(loader, animation->curves[i].input)) {
            return limn_prefix_error("samplers[%" SDL_PRIu32 "].input", i);
        }
        const limn_gltf_accessor *input = &loader->gltf->accessors[animation->curves[i].input];
        const float start = time_of(input, 0), end = time_of(input, input->count - 1);
        animation->start = i ? SDL_min(animation->start, start) : start;
        animation->end = i ? SDL_max(animation->end, end) : end;
    }
    for (uint32_t i = 0; i < animation->channel_count; i++) {
        if (!check_channel(loader->gltf, animation, gltf_writable(&animation->channels[i]))) {
            return limn_gltf_fail_within("channels[%" SDL_PRIu32 "]", i);
        }
    }
    return true;
}

bool limn_gltf_check_animations(gltf_loader *loader) {
    for (uint32_t i = 0; i < loader->gltf->animation_count; i++) {
        if (!check_animation(loader, gltf_writable(&loader->gltf->animations[i]))) {
            return limn_gltf_fail_within("animations[%" SDL_PRIu32 "]", i);
        }
    }
    return true;
}
