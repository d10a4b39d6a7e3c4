// A model's animations, as floats that are ready to sample.
#include "scene/model.h"

#include <SDL3/SDL.h>
#include <stdlib.h>

int limn_compare_channels(const void *left, const void *right) {
    const clip_channel *a = left;
    const clip_channel *b = right;
    const bool a_on_node = a->path <= LIMN_GLTF_PATH_VISIBLE;
    const bool b_on_node = b->path <= LIMN_GLTF_PATH_VISIBLE;
    const uint32_t keys[][2] = {
        {b_on_node, a_on_node}, {a->target, b->target}, {a->path, b->path},
        {a->offset, b->offset}, {a->width, b->width},
    };
    for (size_t i = 0; i < SDL_arraysize(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

typedef struct node_mark {
    uint32_t driven_by; // the number of the last clip that drives it, plus one
    uint32_t seen_by;   // likewise for the last search that passed it
    bool covered;       // what that search found: it is driven, or below a node that is
} node_mark;

typedef struct clip_reader {
    scene_model *model;
    const float **floats; // by accessor, so that curves share what the file shares
    node_mark *marks;
} clip_reader;

static const float *read_accessor(clip_reader *reader, uint32_t index) {
    const limn_gltf_accessor *accessor = &reader->model->gltf->accessors[index];
    const uint64_t size = (uint64_t)accessor->count * accessor->width * sizeof(float);
    if (!reader->floats[index] && limn_spend_on_model(reader->model, size, "animation keys")) {
        float *floats = limn_arena_alloc(&reader->model->arena, accessor->count, accessor->width * sizeof(float));
        if (floats) {
            limn_gltf_read_floats(accessor, floats, 0);
        }
        reader->floats[index] = floats;
    }
    return reader->floats[index];
}

// Remembers the answer along the way, so that a clip climbs past each node once.
static bool is_covered(const clip_reader *reader, uint32_t node, uint32_t stamp) {
    const limn_gltf_node *nodes = reader->model->gltf->nodes;
    node_mark *marks = reader->marks;
    uint32_t top = node;
    while (top != NONE && marks[top].driven_by != stamp && marks[top].seen_by != stamp) {
        top = nodes[top].parent;
    }
    const bool covered = top != NONE && (marks[top].driven_by == stamp || marks[top].covered);
    for (; node != top; node = nodes[node].parent) {
        marks[node].seen_by = stamp;
        marks[node].covered = covered;
    }
    return covered;
}

static void find_top_nodes(const clip_reader *reader, scene_clip *clip, uint32_t stamp) {
    uint32_t on_nodes = 0;
    while (on_nodes < clip->channel_count && clip->channels[on_nodes].path <= LIMN_GLTF_PATH_VISIBLE) {
        reader->marks[clip->channels[on_nodes++].target].driven_by = stamp;
    }
    for (uint32_t i = 0; i < on_nodes; i++) {
        const uint32_t node = clip->channels[i].target;
        if ((i == 0 || clip->channels[i - 1].target != node) &&
            !is_covered(reader, reader->model->gltf->nodes[node].parent, stamp)) {
            clip->top_nodes[clip->top_node_count++] = node;
        }
    }
}

static bool read_clip(clip_reader *reader, uint32_t index) {
    scene_model *model = reader->model;
    const limn_gltf_animation *animation = &model->gltf->animations[index];
    scene_clip *clip = &model->clips[index];
    *clip = (scene_clip){
        .channels = limn_arena_alloc(&model->arena, animation->channel_count, sizeof *clip->channels),
        .top_nodes = limn_arena_alloc(&model->arena, animation->channel_count, sizeof *clip->top_nodes),
        .end = animation->end,
    };
    if (!clip->channels || !clip->top_nodes) {
        return false;
    }
    for (uint32_t i = 0; i < animation->channel_count; i++) {
        const limn_gltf_channel *source = &animation->channels[i];
        const limn_gltf_curve *curve = &animation->curves[source->curve];
        if (source->target == NONE || source->width == 0) {
            continue;
        }
        const clip_channel channel = {
            .times = read_accessor(reader, curve->input),
            .values = read_accessor(reader, curve->output),
            .key_count = model->gltf->accessors[curve->input].count,
            .interpolation = curve->interpolation,
            .path = source->path,
            .target = source->target,
            .offset = source->offset,
            .width = source->width,
        };
        if (!channel.times || !channel.values) {
            return false;
        }
        if (channel.path == LIMN_GLTF_PATH_MATERIAL) {
            clip->drives_materials = model->animated_materials[channel.target] = true;
        }
        clip->channels[clip->channel_count++] = channel;
    }
    qsort(clip->channels, clip->channel_count, sizeof *clip->channels, limn_compare_channels);
    find_top_nodes(reader, clip, index + 1);
    return true;
}

bool limn_read_clips(scene_model *model) {
    const limn_gltf *gltf = model->gltf;
    model->clips = limn_arena_alloc(&model->arena, gltf->animation_count, sizeof *model->clips);
    model->animated_materials = limn_arena_calloc(&model->arena, (size_t)gltf->material_count + 1, sizeof(bool));
    clip_reader reader = {
        .model = model,
        .floats = (const float **)SDL_calloc(gltf->accessor_count, sizeof *reader.floats),
        .marks = SDL_calloc(gltf->node_count, sizeof *reader.marks),
    };
    bool ok = model->clips && model->animated_materials && reader.floats && reader.marks;
    for (uint32_t i = 0; ok && i < gltf->animation_count; i++) {
        ok = read_clip(&reader, i);
    }
    SDL_free((void *)reader.floats);
    SDL_free(reader.marks);
    return ok;
}
