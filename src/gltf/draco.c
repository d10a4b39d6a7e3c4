// KHR_draco_mesh_compression: decodes primitives, several at a time, into their accessors.
//
// The stream has the last word on counts, since exporters get the accessors' wrong.
#include "base/array.h"
#include "gltf/draco_stream.h"
#include "gltf/read.h"

// About what the library allocates while it works.
enum { WORKING_BYTES_PER_FACE = 64, WORKING_BYTES_PER_POINT = 32 };

typedef struct output {
    uint32_t accessor;
    uint32_t id; // of the attribute in the stream, or NONE for the indices
} output;

typedef struct task {
    uint32_t mesh, primitive, view;
    size_t first_output, output_count;
} task;

typedef struct plan {
    gltf_loader *loader;
    SDL_Mutex *mutex; // guards the loader's memory while tasks run
    LIMN_ARRAY(limn_gltf_accessor) accessors;
    LIMN_ARRAY(output) outputs;
    LIMN_ARRAY(task) tasks;
    uint32_t *filled_from; // for each of the file's accessors, one more than the view that fills it, or zero
    uint64_t promised;     // bytes counted against the limit from the streams' headers, until their true size is known
} plan;

// An accessor that another stream fills, or none at all, is replaced by a new one.
static bool claim(plan *work, uint32_t view, uint32_t *accessor, uint32_t id) {
    const limn_gltf *gltf = work->loader->gltf;
    if (*accessor != LIMN_GLTF_NONE && work->filled_from[*accessor] == view + 1) {
        return true;
    }
    if (*accessor != LIMN_GLTF_NONE && !work->filled_from[*accessor]) {
        work->filled_from[*accessor] = view + 1;
    } else {
        limn_gltf_accessor *added =
            limn_gltf_spend(work->loader, sizeof *added) ? LIMN_ARRAY_PUSH(&work->accessors) : NULL;
        if (!added) {
            return false;
        }
        *added = *accessor == LIMN_GLTF_NONE ? (limn_gltf_accessor){.name = ""} : gltf->accessors[*accessor];
        *accessor = (uint32_t)work->accessors.count - 1;
    }
    output *wanted = LIMN_ARRAY_PUSH(&work->outputs);
    if (wanted) {
        *wanted = (output){*accessor, id};
    }
    return wanted != NULL;
}

static bool plan_primitive(plan *work, limn_gltf_primitive *primitive, task job) {
    const limn_gltf_draco *draco = primitive->draco;
    const limn_gltf_view *view = &work->loader->gltf->views[draco->view];
    draco_counts counts;
    if (!limn_draco_peek(view->data, (size_t)view->size, &counts)) {
        return false;
    }
    job.view = draco->view;
    job.first_output = work->outputs.count;
    for (uint32_t i = 0; i < primitive->attributes.count; i++) {
        limn_gltf_attribute *attribute = gltf_writable(&primitive->attributes.items[i]);
        for (uint32_t k = 0; k < draco->attributes.count; k++) {
            const limn_gltf_attribute *packed = &draco->attributes.items[k];
            if (strcmp(packed->name, attribute->name) == 0 &&
                !claim(work, job.view, &attribute->accessor, packed->accessor)) {
                return false;
            }
        }
    }
    if (counts.faces) {
        primitive->mode = LIMN_GLTF_TRIANGLES;
        if (!claim(work, job.view, &primitive->indices, LIMN_GLTF_NONE)) {
            return false;
        }
    }
    job.output_count = work->outputs.count - job.first_output;
    if (job.output_count == 0) {
        return true;
    }
    const uint64_t working =
        (uint64_t)counts.faces * WORKING_BYTES_PER_FACE + (uint64_t)counts.points * WORKING_BYTES_PER_POINT;
    // The working memory must fit for now, and the indices and a position for each point for good.
    const uint64_t least = 12 * ((uint64_t)counts.faces + counts.points);
    if (!limn_gltf_spend(work->loader, working + least)) {
        return false;
    }
    work->loader->spent -= working;
    work->promised += least;
    task *added = LIMN_ARRAY_PUSH(&work->tasks);
    if (added) {
        *added = job;
    }
    return added != NULL;
}

static bool fail_in(const task *job) {
    return limn_prefix_error("meshes[%" SDL_PRIu32 "].primitives[%" SDL_PRIu32
                             "].extensions.KHR_draco_mesh_compression",
                             job->mesh, job->primitive);
}

static bool fill_output(plan *work, const draco_mesh *mesh, draco_counts counts, output wanted) {
    limn_gltf_accessor *accessor = &work->accessors.items[wanted.accessor];
    const bool is_indices = wanted.id == LIMN_GLTF_NONE;
    if (is_indices) {
        const bool narrow = counts.points < UINT16_MAX && accessor->component != LIMN_GLTF_U32;
        *accessor = (limn_gltf_accessor){.name = accessor->name,
                                         .extra = accessor->extra,
                                         .width = 1,
                                         .component = narrow ? LIMN_GLTF_U16 : LIMN_GLTF_U32};
    }
    accessor->count = is_indices ? 3 * counts.faces : counts.points;
    accessor->view = LIMN_GLTF_NONE;
    accessor->offset = 0;
    if (accessor->count == 0 || accessor->shape > LIMN_GLTF_VEC4) {
        return SDL_SetError(accessor->count ? "an attribute is a matrix" : "the stream is empty");
    }
    const uint64_t size = (uint64_t)accessor->count * gltf_element_size(accessor);
    SDL_LockMutex(work->mutex);
    void *out = limn_gltf_spend(work->loader, size) ? limn_gltf_alloc(work->loader, size) : NULL;
    work->loader->buffer_bytes += size;
    SDL_UnlockMutex(work->mutex);
    accessor->data = out;
    if (out && is_indices) {
        limn_draco_read_indices(mesh, accessor->component, out);
    }
    return out && (is_indices || limn_draco_read_attribute(mesh, wanted.id, accessor->component, accessor->width, out));
}

static bool decode_primitive(void *user, size_t index) {
    plan *work = user;
    const task *job = &work->tasks.items[index];
    const limn_gltf_view *view = &work->loader->gltf->views[job->view];
    draco_counts counts = {0};
    draco_mesh *mesh = limn_draco_decode(view->data, (size_t)view->size, &counts);
    bool decoded = mesh != NULL;
    for (size_t i = 0; decoded && i < job->output_count; i++) {
        decoded = fill_output(work, mesh, counts, work->outputs.items[job->first_output + i]);
    }
    limn_draco_free(mesh);
    return decoded || fail_in(job);
}

static bool decode_all(plan *work) {
    gltf_loader *loader = work->loader;
    limn_gltf *gltf = loader->gltf;
    work->mutex = SDL_CreateMutex();
    work->filled_from = limn_arena_calloc(&loader->scratch, gltf->accessor_count, sizeof *work->filled_from);
    if (!work->mutex || !work->filled_from || !LIMN_ARRAY_RESERVE(&work->accessors, gltf->accessor_count + (size_t)1)) {
        return false;
    }
    for (uint32_t i = 0; i < gltf->accessor_count; i++) {
        work->accessors.items[work->accessors.count++] = gltf->accessors[i];
    }
    for (uint32_t i = 0; i < gltf->mesh_count; i++) {
        for (uint32_t k = 0; k < gltf->meshes[i].primitive_count; k++) {
            limn_gltf_primitive *primitive = gltf_writable(&gltf->meshes[i].primitives[k]);
            const task job = {.mesh = i, .primitive = k};
            if (primitive->draco && !plan_primitive(work, primitive, job)) {
                return fail_in(&job);
            }
        }
    }
    loader->spent -= work->promised;
    if (!limn_gltf_run(loader, work->tasks.count, decode_primitive, work, GLTF_DECOMPRESSED)) {
        return false;
    }
    gltf->accessors = work->accessors.items;
    gltf->accessor_count = (uint32_t)work->accessors.count;
    work->accessors.items = NULL;
    return limn_gltf_hold(loader, gltf_writable(gltf->accessors), 0);
}

bool limn_gltf_decode_draco(gltf_loader *loader) {
    plan work = {.loader = loader};
    const bool decoded = decode_all(&work);
    SDL_DestroyMutex(work.mutex);
    LIMN_ARRAY_FREE(&work.accessors);
    LIMN_ARRAY_FREE(&work.outputs);
    LIMN_ARRAY_FREE(&work.tasks);
    return decoded;
}
