// Brings world transforms, skins and batches up to date with what the setters marked.
#include "base/parallel.h"
#include "scene/tree.h"

#include <SDL3/SDL.h>

typedef struct split_work {
    range_task task;
    void *user;
    size_t count, parts;
} split_work;

static bool run_part(void *user, size_t part) {
    const split_work *split = user;
    split->task(split->user, (size_t)((uint64_t)split->count * part / split->parts),
                (size_t)((uint64_t)split->count * (part + 1) / split->parts));
    return true;
}

void limn_split_work(size_t count, size_t work, range_task task, void *user) {
    // The caller wakes the workers one by one, so the time is least when that and a part take equally long.
    enum { NANOSECONDS_TO_WAKE = 50000, MIN_PARTS = 3 };
    const size_t best = (size_t)sqrtf((float)work / NANOSECONDS_TO_WAKE);
    split_work split = {task, user, count, SDL_min(count, best)};
    if (split.parts < MIN_PARTS) {
        task(user, 0, count);
    } else {
        limn_parallel_for(split.parts, run_part, &split);
    }
}

// Keeps the marked nodes that have no marked ancestor. Their subtrees are apart, so threads can share them out.
static void keep_topmost(scene_tree *scene) {
    scene_node *nodes = scene->nodes.items;
    size_t kept = 0;
    for (size_t i = 0; i < scene->moved.count; i++) {
        const uint32_t slot = scene->moved.items[i];
        uint32_t above = nodes[slot].parent;
        while (above && !(nodes[above].flags & NODE_QUEUED)) {
            above = nodes[above].parent;
        }
        if (!nodes[slot].serial) {
            nodes[slot].flags &= ~(uint32_t)NODE_QUEUED;
        } else if (!above) {
            scene->moved.items[kept++] = slot;
        }
    }
    scene->moved.count = kept;
}

LIMN_INLINE void move_node(scene_node *node, const scene_node *parent) {
    node->world = node_in_world(node, parent);
    uint32_t flags = node->flags & ~(uint32_t)(NODE_QUEUED | NODE_UNSEEN);
    flags |= flags & NODE_HIDDEN ? NODE_UNSEEN : parent->flags & NODE_UNSEEN;
    if (node->first_object != NONE && affine_mirrors(&node->world) != ((flags & NODE_MIRRORED) != 0)) {
        flags = (flags ^ NODE_MIRRORED) | NODE_REBATCH;
    }
    node->flags = flags;
}

typedef struct moving {
    scene_tree *scene;
    SDL_AtomicInt touched_count;
} moving;

static void add_touched(moving *job, const uint32_t *slots, size_t count) {
    const int first = SDL_AddAtomicInt(&job->touched_count, (int)count);
    SDL_memcpy(job->scene->touched.items + first, slots, count * sizeof *slots);
}

// Their nodes are all below their roots, so a walk that passed a root has moved every joint.
static void skin_posed_copies(const scene_tree *scene, const scene_copy *posed) {
    for (; posed; posed = posed->next) {
        for (scene_deformer *skinned = posed->first_skinned; skinned; skinned = skinned->next_skinned) {
            limn_deform_mesh(scene, skinned);
            skinned->fresh = true;
        }
    }
}

static void move_range(void *user, size_t first, size_t end) {
    moving *job = user;
    scene_node *nodes = job->scene->nodes.items;
    const scene_copy *last_skeleton = NULL; // one joint speaks for its whole copy
    uint32_t touched[256];
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        const uint32_t root = job->scene->moved.items[i];
        scene_copy *posed = NULL;
        for (uint32_t slot = root; slot; slot = next_in_tree(nodes, root, slot)) {
            scene_node *node = &nodes[slot];
            if (node->copy && !(node->flags & NODE_OF_MODEL) && node->copy->pose_is_queued) {
                limn_pose_copy(job->scene, node->copy);
                node->copy->next = posed;
                posed = node->copy;
            }
            move_node(node, &nodes[node->parent]);
            const bool new_skeleton = node->flags & NODE_JOINT && node->copy != last_skeleton;
            last_skeleton = new_skeleton ? node->copy : last_skeleton;
            touched[count] = slot;
            count += new_skeleton || node->first_object != NONE;
            if (count == SDL_arraysize(touched)) {
                add_touched(job, touched, count);
                count = 0;
            }
        }
        skin_posed_copies(job->scene, posed);
    }
    add_touched(job, touched, count);
}

void limn_grow_scene_bounds(scene_tree *scene, uint32_t object) {
    object_record record;
    read_object(scene, object, &record);
    if (record.batch != NONE) {
        bounds_add_box(&scene->bounds, object_box(&record));
    }
    scene->bounds_credit -= scene->bounds_credit > 0;
}

static bool refresh_objects(scene_tree *scene, uint32_t slot) {
    const scene_node *node = &scene->nodes.items[slot];
    const bool ok = !(node->flags & NODE_REBATCH) || limn_rebatch_node(scene, slot);
    for (uint32_t index = node->first_object; index != NONE; index = scene->objects.items[index].next) {
        mark_changed(scene, index);
        if (scene->bounds_credit > 0) {
            limn_grow_scene_bounds(scene, index);
        }
    }
    return ok;
}

static void queue_deformer(scene_tree *scene, scene_deformer *deformer) {
    if (!deformer->queued) {
        deformer->queued = true;
        scene->to_deform.items[scene->to_deform.count++] = deformer;
    }
}

bool limn_update_scene(scene_tree *scene) {
    enum { NANOSECONDS_PER_NODE = 15, NANOSECONDS_PER_CHANNEL = 40 };
    const size_t channels = limn_begin_poses(scene);
    if (scene->moved.count == 0) {
        return true;
    }
    keep_topmost(scene);
    moving job = {.scene = scene};
    limn_split_work(scene->moved.count, scene->moved.count * NANOSECONDS_PER_NODE + channels * NANOSECONDS_PER_CHANNEL,
                    move_range, &job);
    scene->moved.count = 0;

    bool ok = true;
    const size_t touched_count = (size_t)SDL_GetAtomicInt(&job.touched_count);
    for (size_t i = 0; i < touched_count; i++) {
        const uint32_t slot = scene->touched.items[i];
        const scene_node *node = &scene->nodes.items[slot];
        if (node->flags & NODE_JOINT) {
            for (scene_deformer *skinned = node->copy->first_skinned; skinned; skinned = skinned->next_skinned) {
                queue_deformer(scene, skinned);
            }
        }
        if (node->flags & NODE_DEFORMED) {
            queue_deformer(scene, scene->details.items[slot].deformer);
        } else {
            ok &= refresh_objects(scene, slot);
        }
    }
    limn_deform(scene);
    for (size_t i = 0; i < scene->to_deform.count; i++) {
        scene->to_deform.items[i]->queued = scene->to_deform.items[i]->fresh = false;
        ok &= refresh_objects(scene, scene->to_deform.items[i]->node);
    }
    scene->to_deform.count = 0;
    return ok;
}
