// Node transforms and the bounds of scenes, worked out in doubles.
#include "gltf/space.h"

static transform local_transform(const limn_gltf_node *node) {
    if (node->matrix) {
        const float *m = node->matrix->m;
        return (transform){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}};
    }
    const double x = node->rotation.x, y = node->rotation.y, z = node->rotation.z, w = node->rotation.w;
    const double sx = node->scale.x, sy = node->scale.y, sz = node->scale.z;
    return (transform){{
        {sx * (1 - 2 * (y * y + z * z)), sx * 2 * (x * y + w * z), sx * 2 * (x * z - w * y)},
        {sy * 2 * (x * y - w * z), sy * (1 - 2 * (x * x + z * z)), sy * 2 * (y * z + w * x)},
        {sz * 2 * (x * z + w * y), sz * 2 * (y * z - w * x), sz * (1 - 2 * (x * x + y * y))},
        {node->translation.x, node->translation.y, node->translation.z},
    }};
}

static transform compose(const transform *outer, const transform *inner) {
    transform product;
    for (int column = 0; column < 4; column++) {
        const double *v = inner->columns[column];
        for (int row = 0; row < 3; row++) {
            product.columns[column][row] = outer->columns[0][row] * v[0] + outer->columns[1][row] * v[1] +
                                           outer->columns[2][row] * v[2] + (column == 3 ? outer->columns[3][row] : 0);
        }
    }
    return product;
}

static limn_mat4 to_matrix(const transform *from) {
    limn_mat4 matrix = {.m[15] = 1};
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++) {
            matrix.m[4 * column + row] = (float)from->columns[column][row];
        }
    }
    return matrix;
}

limn_mat4 limn_gltf_local_matrix(const limn_gltf_node *node) {
    const transform local = local_transform(node);
    return to_matrix(&local);
}

void limn_gltf_world_matrices(const limn_gltf *model, limn_mat4 *matrices) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        const uint32_t index = model->node_order[i], parent = model->nodes[index].parent;
        transform world = local_transform(&model->nodes[index]);
        if (parent != LIMN_GLTF_NONE) {
            const transform outer = local_transform(&(limn_gltf_node){.matrix = &matrices[parent]});
            world = compose(&outer, &world);
        }
        matrices[index] = to_matrix(&world);
    }
}

// A turned copy of a mesh that may reach past what has been found.
typedef struct rim_copy {
    transform world;
    uint32_t mesh;
    uint64_t shape; // equal for copies with the same points
} rim_copy;

typedef struct survey {
    const limn_gltf *model;
    extent *mesh_boxes, *accessor_boxes; // each is measured when first needed
    bool *mesh_known, *accessor_known;
    uint64_t *gathered_for; // by accessor: the last shape that took its points, plus one
    LIMN_ARRAY(rim_copy) rim;
    point_tree tree;
    extent found;
    bool rough, askew; // this pass looks at no points; one that does is needed
    // While one accessor's points are being moved:
    const limn_gltf_accessor *positions;
    const transform *world;
    extent parts[GLTF_MOST_PARTS];
} survey;

static void move_points(void *user, uint32_t first, uint32_t count, uint32_t part) {
    survey *job = user;
    extent moved = nothing;
    for (uint32_t done = 0, length; done < count; done += length) {
        limn_vec3 points[GLTF_BATCH];
        length = SDL_min(count - done, (uint32_t)GLTF_BATCH);
        limn_gltf_read_range(job->positions, first + done, length, GLTF_AS_FLOATS, 3, points, sizeof *points);
        include_moved_points(&moved, job->world, points, length);
    }
    job->parts[part] = moved;
}

// Sets job->positions, and returns their box, or NULL if the primitive has none.
static const extent *primitive_box(survey *job, const limn_gltf_primitive *primitive) {
    job->positions = limn_gltf_find(job->model, &primitive->attributes, LIMN_GLTF_POSITION, 0);
    if (!job->positions) {
        return NULL;
    }
    const ptrdiff_t index = job->positions - job->model->accessors;
    if (!job->accessor_known[index]) {
        const limn_gltf_box box = limn_gltf_accessor_bounds(job->positions);
        job->accessor_boxes[index] = (extent){{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
        job->accessor_known[index] = true;
    }
    return &job->accessor_boxes[index];
}

// Takes in a box where that is enough. False if the points inside it must be looked at.
static bool settle(survey *job, const extent *box) {
    if (!box || box->min[0] > box->max[0] || box->min[1] > box->max[1] || box->min[2] > box->max[2]) {
        return true;
    }
    bool tight;
    const extent moved = move_box(job->world, box, &tight);
    if (tight) {
        include(&job->found, &moved);
    } else if (job->rough) {
        // Some point is in the box, so the scene reaches at least its near sides.
        extent reached;
        memcpy(reached.min, moved.max, sizeof reached.min);
        memcpy(reached.max, moved.min, sizeof reached.max);
        include(&job->found, &reached);
        job->askew = true;
    }
    return tight || job->rough || contains(&job->found, &moved);
}

static bool add_mesh(survey *job, uint32_t index) {
    const limn_gltf_mesh *mesh = &job->model->meshes[index];
    if (!job->mesh_known[index]) {
        job->mesh_known[index] = true;
        job->mesh_boxes[index] = nothing;
        for (uint32_t i = 0; i < mesh->primitive_count; i++) {
            const extent *box = primitive_box(job, &mesh->primitives[i]);
            include(&job->mesh_boxes[index], box ? box : &nothing);
        }
    }
    if (settle(job, &job->mesh_boxes[index])) {
        return true;
    }
    rim_copy *copy = LIMN_ARRAY_PUSH(&job->rim);
    if (copy) {
        *copy = (rim_copy){*job->world, index, index};
    }
    // Exporters repeat a mesh to give it another material.
    if (copy && mesh->primitive_count == 1 && primitive_box(job, mesh->primitives)) {
        copy->shape = job->model->mesh_count + (uint64_t)(job->positions - job->model->accessors);
    }
    return copy != NULL;
}

static void add_points(survey *job, const rim_copy *copy) {
    const limn_gltf_mesh *mesh = &job->model->meshes[copy->mesh];
    job->world = &copy->world;
    if (settle(job, &job->mesh_boxes[copy->mesh])) {
        return;
    }
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        if (!settle(job, primitive_box(job, &mesh->primitives[i]))) {
            const uint32_t parts = limn_gltf_for_ranges(job->positions->count, 3 * sizeof(double), move_points, job);
            for (uint32_t part = 0; part < parts; part++) {
                include(&job->found, &job->parts[part]);
            }
        }
    }
}

// Empties the tree.
static bool add_trees(survey *job, const rim_copy *copies, size_t count) {
    if (!limn_gltf_build_tree(&job->tree)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        limn_gltf_include_moved_tree(&job->found, &copies[i].world, &job->tree);
    }
    job->tree.points.count = 0;
    return true;
}

// Takes the points a tree's worth at a time, which bounds the memory.
static bool add_many_copies(survey *job, const rim_copy *copies, size_t count) {
    enum { TREE_POINTS = 1 << 20 };
    const limn_gltf_mesh *mesh = &job->model->meshes[copies->mesh];
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        if (!primitive_box(job, &mesh->primitives[i])) {
            continue;
        }
        uint64_t *stamp = &job->gathered_for[job->positions - job->model->accessors];
        for (uint32_t done = 0, length; *stamp != copies->shape + 1 && done < job->positions->count; done += length) {
            const size_t held = job->tree.points.count;
            length = SDL_min(job->positions->count - done, TREE_POINTS - (uint32_t)held);
            if (!LIMN_ARRAY_RESERVE(&job->tree.points, held + length)) {
                return false;
            }
            limn_gltf_read_range(job->positions, done, length, GLTF_AS_FLOATS, 3, &job->tree.points.items[held],
                                 sizeof(limn_vec3));
            job->tree.points.count += length;
            if (job->tree.points.count == TREE_POINTS && !add_trees(job, copies, count)) {
                return false;
            }
        }
        *stamp = copies->shape + 1;
    }
    return add_trees(job, copies, count);
}

static int compare_shapes(const void *left, const void *right) {
    const rim_copy *a = left, *b = right;
    return (a->shape > b->shape) - (a->shape < b->shape);
}

static bool add_rim(survey *job) {
    enum { COPIES_WORTH_A_TREE = 48 };
    rim_copy *copies = job->rim.items;
    if (job->rim.count >= COPIES_WORTH_A_TREE) {
        SDL_qsort(copies, job->rim.count, sizeof *copies, compare_shapes);
    }
    for (size_t first = 0, end = 0; first < job->rim.count; first = end) {
        while (end < job->rim.count && copies[end].shape == copies[first].shape) {
            end++;
        }
        if (end - first < COPIES_WORTH_A_TREE) {
            for (size_t i = first; i < end; i++) {
                add_points(job, &copies[i]);
            }
        } else if (!add_many_copies(job, &copies[first], end - first)) {
            return false;
        }
    }
    return true;
}

typedef struct visit {
    transform world;
    const limn_gltf_node *node;
    uint32_t next_child;
} visit;

static bool add_scene(survey *job, const limn_gltf_scene *scene) {
    const limn_gltf_node top = {.children = scene->nodes, .child_count = scene->node_count};
    LIMN_ARRAY(visit) path = {0};
    bool has_room = LIMN_ARRAY_RESERVE(&path, 2);
    if (has_room) {
        path.items[path.count++] = (visit){{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, &top, 0};
    }
    while (has_room && path.count) {
        visit *parent = &path.items[path.count - 1];
        if (parent->next_child == parent->node->child_count) {
            path.count--;
            continue;
        }
        const limn_gltf_node *node = &job->model->nodes[parent->node->children[parent->next_child++]];
        const transform local = local_transform(node);
        path.items[path.count] = (visit){compose(&parent->world, &local), node, 0};
        job->world = &path.items[path.count++].world;
        has_room =
            (node->mesh == LIMN_GLTF_NONE || add_mesh(job, node->mesh)) && LIMN_ARRAY_RESERVE(&path, path.count + 1);
    }
    LIMN_ARRAY_FREE(&path);
    return has_room;
}

// After a rough pass, only meshes at the rim of the scene have their points moved, whatever order they come in.
static bool measure_scene(survey *job, const limn_gltf_scene *scene) {
    job->rough = true;
    const bool done = add_scene(job, scene);
    job->rough = false;
    return done && (!job->askew || (add_scene(job, scene) && add_rim(job)));
}

bool limn_gltf_scene_bounds(const limn_gltf *model, uint32_t scene, double min[3], double max[3]) {
    if (scene != LIMN_GLTF_NONE && scene >= model->scene_count) {
        return SDL_SetError("scene %" SDL_PRIu32 " does not exist; the model has %" SDL_PRIu32, scene,
                            model->scene_count);
    }
    limn_arena scratch = {0};
    survey job = {.model = model, .found = nothing};
    job.mesh_boxes = limn_arena_alloc(&scratch, model->mesh_count, sizeof(extent));
    job.accessor_boxes = limn_arena_alloc(&scratch, model->accessor_count, sizeof(extent));
    job.mesh_known = limn_arena_calloc(&scratch, model->mesh_count, sizeof(bool));
    job.accessor_known = limn_arena_calloc(&scratch, model->accessor_count, sizeof(bool));
    job.gathered_for = limn_arena_calloc(&scratch, model->accessor_count, sizeof(uint64_t));
    const bool done = job.gathered_for && job.mesh_boxes && job.accessor_boxes && job.mesh_known &&
                      job.accessor_known && (scene == LIMN_GLTF_NONE || measure_scene(&job, &model->scenes[scene]));
    limn_arena_free(&scratch);
    LIMN_ARRAY_FREE(&job.rim);
    LIMN_ARRAY_FREE(&job.tree.points);
    LIMN_ARRAY_FREE(&job.tree.branches);
    memcpy(min, job.found.min, sizeof job.found.min);
    memcpy(max, job.found.max, sizeof job.found.max);
    return done;
}
