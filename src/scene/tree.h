// A scene on the processor: its nodes, the copies of models among them, and the objects that they draw.
//
// Setters only mark what changed. limn_update_scene then walks the trees below the marks, on several threads if they
// are large: it poses a copy, moves its nodes and skins its meshes while they are in one core's cache. Lists that
// setters add to have their room reserved beforehand, so marking cannot fail.
#ifndef LIMN_SCENE_TREE_H
#define LIMN_SCENE_TREE_H

#include "scene/model.h"

typedef struct scene_copy scene_copy;
typedef struct scene_deformer scene_deformer;

enum {
    NODE_QUEUED = 1 << 0, // its slot is in the scene's list of moved nodes, which outlasts the node
    NODE_HAS_MATRIX = 1 << 1,
    NODE_HIDDEN = 1 << 2,
    NODE_UNSEEN = 1 << 3, // it or an ancestor is hidden
    NODE_MIRRORED = 1 << 4,
    NODE_JOINT = 1 << 5,
    NODE_DEFORMED = 1 << 6,
    NODE_OF_MODEL = 1 << 7,
    NODE_REBATCH = 1 << 8,    // its objects may belong in other batches
    NODE_ONE_OBJECT = 1 << 9, // whose matrix is the node's
    NODE_SHIFTED = 1 << 10,   // its slot is in the scene's list of shifted nodes
};

// What an update reads. Slot 0 is the parent of the nodes that have none, and as any other link it means none.
typedef struct scene_node {
    union {
        limn_transform transform;
        affine matrix;
    } local;
    uint32_t serial; // zero while the slot is free
    uint32_t flags;
    uint32_t parent, first_child;
    affine world;
    uint32_t next_sibling; // or the next free slot
    uint32_t first_object; // or NONE
    scene_copy *copy;
} scene_node;

typedef struct node_detail {
    scene_model *model;
    const scene_material *material; // in place of the model's
    scene_deformer *deformer;
    char *name;
    uint32_t previous_sibling; // the first child's is the last
    uint32_t index, mesh;      // in the model, or NONE
    uint32_t light;            // in the scene's list, or NONE
} node_detail;

typedef struct scene_object {
    uint32_t node;  // zero while the slot is free
    uint32_t next;  // of its node, or the next free slot; or NONE
    uint32_t batch; // or NONE
    uint32_t primitive;
    uint32_t instance; // or NONE
    bool queued;       // its slot is in the scene's list of changed objects
} scene_object;

// Objects that one instanced draw can take.
typedef struct scene_batch {
    centered_box box;
    const scene_primitive *primitive; // NULL while the slot is free
    const scene_material *material;
    uint32_t count;
    uint32_t next; // in its bucket, or the next free slot; or NONE
    bool mirrored, skinned;
    uint32_t first, visible; // its range of instances, while a view is being drawn
} scene_batch;

// The joints and morph weights of one node's mesh.
struct scene_deformer {
    const scene_mesh *mesh;
    const scene_skin *skin; // or NULL
    const scene_copy *copy;
    scene_deformer *next_skinned, **link; // in its copy, and what points here
    centered_box morphed_box;             // in the mesh's space
    centered_box skinned_box;             // in the world
    uint32_t node;
    uint32_t row; // of its first joint, in the scene's pose rows
    bool mirrored, queued;
    bool fresh; // the update has already worked it out
    float weights[];
};

typedef struct playback {
    double time;
    float speed;
    uint32_t animation;
    bool once;
} playback;

struct scene_copy {
    scene_model *model;
    scene_deformer *first_skinned;
    uint32_t root, variant;
    bool rearranged;     // some of its nodes have other parents now
    bool pose_is_queued; // it is in the scene's list of copies to pose
    limn_pose_desc pose;
    uint32_t applied[2]; // the animations that its nodes show, or NONE

    uint32_t playing_index; // in the scene's list, or NONE
    playback current, fading;
    float fade_left, fade_length;

    // Its own of what animations may change. Materials are copied when one first does.
    limn_gltf_light *lights;
    limn_gltf_camera *cameras;
    struct animated_material **materials;

    scene_copy *next; // while copies are being removed, or walked by an update
    uint32_t nodes[]; // by the model's node
};

typedef struct animated_material {
    scene_material material;
    limn_gltf_material factors;
} animated_material;

typedef struct scene_light {
    const limn_gltf_light *of_copy; // or NULL for `own`
    limn_gltf_light own;
    uint32_t node;
    bool no_shadow;
} scene_light;

// False if there is no memory.
#define ARRAY_APPEND(array, item)                                                                                      \
    (LIMN_ARRAY_RESERVE(array, (array)->count + 1) && ((array)->items[(array)->count++] = (item), true))

typedef LIMN_ARRAY(uint32_t) index_list;

typedef struct growing_buffer {
    limn_buffer buffer;
    size_t size;
} growing_buffer;

typedef struct sorted_object {
    float depth;
    uint32_t object;
} sorted_object;

typedef struct scene_tree {
    scene_state *state;
    limn_scene handle;
    uint64_t triangles, max_triangles;

    LIMN_ARRAY(scene_node) nodes;
    LIMN_ARRAY(node_detail) details;
    uint32_t free_node, node_count;
    index_list moved;   // nodes whose subtrees must be updated
    index_list touched; // what the update found below those: nodes with objects, and joints
    LIMN_ARRAY(scene_light) lights;

    LIMN_ARRAY(scene_copy *) to_pose, playing;

    LIMN_ARRAY(scene_deformer *) to_deform;
    LIMN_ARRAY(limn_vec4) pose_rows;
    uint32_t deformer_count;
    size_t dead_rows, first_changed_row, last_changed_row; // the last is one past, and zero for none

    LIMN_ARRAY(scene_object) objects;
    uint32_t free_object, object_count;
    index_list changed; // objects that the GPU's copy lacks
    index_list shifted; // nodes of one object, of which it lacks only the matrix

    LIMN_ARRAY(scene_batch) batches;
    index_list buckets;
    uint32_t free_batch, batch_count;
    LIMN_ARRAY(scene_batch *) order; // the batches that are not sorted by depth, with equal state together
    index_list unordered;            // the objects of the other batches
    bool order_is_stale, unordered_is_stale;
    uint32_t material_revision;
    bool has_unordered, blends;

    limn_bounds bounds; // holds every object, while `bounds_credit` lasts
    size_t bounds_credit;
    bool bounds_hold_shifted; // the view that is being drawn has added the shifted nodes

    growing_buffer gpu_objects, gpu_changes, gpu_instances, gpu_commands, gpu_rows;
    bool objects_are_on_gpu;
    index_list visible;
    LIMN_ARRAY(sorted_object) sorted;
} scene_tree;

// A node's id holds its scene's slot, its own, and a serial number that no recent node of the context shares.
enum { NODE_SLOT_BITS = 24, NODE_SERIAL_BITS = 28 };

typedef struct node_place {
    scene_tree *scene; // NULL if there is no such node
    uint32_t slot;
} node_place;

static inline limn_node node_handle(const scene_tree *scene, uint32_t slot) {
    const uint64_t place = (uint64_t)(scene->handle.id & LIMN_POOL_SLOT_MASK) << NODE_SLOT_BITS | slot;
    return (limn_node){slot ? place << NODE_SERIAL_BITS | scene->nodes.items[slot].serial : 0};
}

// A stale handle is a mistake, unless `call` is NULL.
LIMN_INLINE node_place find_node(limn_context *ctx, const char *call, limn_node node) {
    const scene_state *state = find_scene_state(ctx);
    const uint64_t scene_slot = node.id >> (NODE_SLOT_BITS + NODE_SERIAL_BITS);
    const uint32_t slot = (uint32_t)(node.id >> NODE_SERIAL_BITS) & ((1U << NODE_SLOT_BITS) - 1);
    const uint32_t serial = (uint32_t)node.id & ((1U << NODE_SERIAL_BITS) - 1);
    scene_tree *scene =
        state && scene_slot < state->scenes.slots.count ? state->scenes.slots.items[scene_slot].object : NULL;
    if (LIMN_LIKELY(scene && serial && slot < scene->nodes.count && scene->nodes.items[slot].serial == serial)) {
        return (node_place){scene, slot};
    }
    if (call) {
        limn_report(ctx, call, node.id ? "the node's handle is stale" : "the node's handle is zero");
    }
    return (node_place){0};
}

static inline void mark_moved(scene_tree *scene, uint32_t slot) {
    scene_node *node = &scene->nodes.items[slot];
    if (!(node->flags & NODE_QUEUED)) {
        node->flags |= NODE_QUEUED;
        scene->moved.items[scene->moved.count++] = slot;
    }
}

static inline void mark_changed(scene_tree *scene, uint32_t object) {
    if (scene->objects_are_on_gpu && !scene->objects.items[object].queued) {
        scene->objects.items[object].queued = true;
        scene->changed.items[scene->changed.count++] = object;
    }
}

// A node may lie across three cache lines. `slot` need not be one that exists.
static inline void prefetch_node(const scene_tree *scene, uint32_t slot) {
    const uintptr_t node = (uintptr_t)scene->nodes.items + slot * sizeof(scene_node);
    LIMN_PREFETCH_WRITE((const void *)node);
    LIMN_PREFETCH_WRITE((const void *)(node + sizeof(scene_node) / 2));
    LIMN_PREFETCH_WRITE((const void *)(node + sizeof(scene_node) - 1));
}

enum { NODES_AHEAD = 8 };

// For a node whose world matrix is up to date, and which is as visible and as mirrored as it was.
static inline void mark_shifted(scene_tree *scene, scene_node *node, uint32_t slot) {
    if (!(node->flags & NODE_SHIFTED)) {
        node->flags |= NODE_SHIFTED;
        // Programs tend to go through their nodes at an even pace, in strides too long for the processor to follow.
        if (scene->shifted.count >= NODES_AHEAD) {
            prefetch_node(scene, 2 * slot - scene->shifted.items[scene->shifted.count - NODES_AHEAD]);
        }
        scene->shifted.items[scene->shifted.count++] = slot;
    }
}

// The node after `slot` in the tree below `root`, parents first, or zero.
static inline uint32_t next_in_tree(const scene_node *nodes, uint32_t root, uint32_t slot) {
    if (nodes[slot].first_child) {
        return nodes[slot].first_child;
    }
    while (slot != root && !nodes[slot].next_sibling) {
        slot = nodes[slot].parent;
    }
    return slot != root ? nodes[slot].next_sibling : 0;
}

LIMN_INLINE affine node_in_world(const scene_node *node, const scene_node *parent) {
    const affine local = node->flags & NODE_HAS_MATRIX ? node->local.matrix : affine_compose(&node->local.transform);
    return affine_multiply(&parent->world, &local);
}

// Lets a node's translation, rotation and scale be set one by one.
static inline limn_transform *node_transform(scene_node *node) {
    if (LIMN_UNLIKELY(node->flags & NODE_HAS_MATRIX)) {
        const limn_transform transform = limn_affine_decompose(&node->local.matrix);
        node->local.transform = transform;
        node->flags &= ~(uint32_t)NODE_HAS_MATRIX;
    }
    return &node->local.transform;
}

// scene.c
void limn_release_scene(scene_tree *scene);
void limn_forget_in_scenes(scene_state *state, const scene_model *model, const scene_material *material);

// node.c

// What the handles in a limn_node_desc stand for.
typedef struct node_parts {
    scene_tree *scene;
    scene_model *model;
    const scene_material *material;
    uint32_t parent;
} node_parts;

bool limn_resolve_node_desc(limn_context *ctx, const char *call, limn_scene scene, const limn_node_desc *desc,
                            node_parts *parts);
uint32_t limn_new_described_node(const node_parts *parts, const limn_node_desc *desc);
uint32_t limn_new_node(scene_tree *scene, uint32_t parent); // zero on failure
void limn_remove_tree(scene_tree *scene, uint32_t root);
scene_light *limn_give_light(scene_tree *scene, uint32_t slot);

// copy.c
scene_copy *limn_find_copy(limn_context *ctx, const char *call, limn_node node, scene_tree **scene);
void limn_rebatch_copy(scene_tree *scene, const scene_copy *copy);
void limn_free_copy(scene_copy *copy);

// objects.c
bool limn_attach_mesh(scene_tree *scene, uint32_t slot, uint32_t mesh, const scene_skin *skin);
void limn_detach_mesh(scene_tree *scene, uint32_t slot);
bool limn_rebatch_node(scene_tree *scene, uint32_t slot);
bool limn_order_batches(scene_tree *scene);
void limn_read_placed_object(const scene_tree *scene, const scene_object *object, object_record *record);

// The record's batch is NONE, and the rest unset, if the object is not drawn.
LIMN_INLINE void read_object(const scene_tree *scene, uint32_t index, object_record *record) {
    const scene_object *object = &scene->objects.items[index];
    const scene_node *node = &scene->nodes.items[object->node];
    record->batch = node->flags & NODE_UNSEEN ? NONE : object->batch;
    if (record->batch == NONE) {
        return;
    }
    if (node->flags & NODE_DEFORMED || object->instance != NONE) {
        limn_read_placed_object(scene, object, record);
        return;
    }
    const centered_box box = scene->batches.items[object->batch].box;
    record->matrix = node->world;
    record->center = box.center;
    record->extent = box.extent;
    record->pose = 0;
}

// cull.c: orders the `sorted` list by rising depth.
void limn_sort_objects(scene_tree *scene);

// deform.c
bool limn_add_deformer(scene_tree *scene, uint32_t slot, const scene_mesh *mesh, const scene_skin *skin);
void limn_remove_deformer(scene_tree *scene, uint32_t slot);
void limn_deform_mesh(const scene_tree *scene, scene_deformer *deformer);
void limn_deform(scene_tree *scene);

// pose.c
void limn_apply_poses(scene_tree *scene);

// Leaves the copies that animate most of their nodes to limn_pose_copy, and marks their roots. Returns their channels.
size_t limn_begin_poses(scene_tree *scene);
void limn_pose_copy(const scene_tree *scene, scene_copy *copy);
void limn_stop_playing(scene_tree *scene, scene_copy *copy);

// update.c

// False if memory ran out, which leaves some objects undrawn until the next update.
bool limn_update_scene(scene_tree *scene);

// Makes the scene's bounds hold an object, which uses up one of their credit.
void limn_grow_scene_bounds(scene_tree *scene, uint32_t object);

// Calls `task` for ranges that cover 0 to `count`, on several threads if `work`, in nanoseconds, is worth that.
typedef void (*range_task)(void *user, size_t first, size_t end);
void limn_split_work(size_t count, size_t work, range_task task, void *user);

#endif
