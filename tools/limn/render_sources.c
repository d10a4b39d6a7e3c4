// Keeps pictures from replacing models' own files: duck.gltf often has a texture called duck.png.
#include "render.h"

#include "base/platform.h"
#include "paths.h"

#include <SDL3/SDL.h>

// A model reads only below its root, so it need not be opened unless the pictures go there too.
static bool may_read_from(const render_job *job, const char *real_folder) {
    char *own = SDL_strndup(job->path, (size_t)(path_name(job->path) - job->path));
    char *root = own ? limn_real_path(job->options->root ? job->options->root : *own ? own : ".") : NULL;
    const bool may = !root || SDL_strncmp(root, real_folder, SDL_strlen(root)) == 0;
    SDL_free(own);
    SDL_free(root);
    return may;
}

static bool add_sources(render_sources *sources, const render_job *job, const char *real_folder) {
    limn_gltf *gltf = limn_load_gltf(job->path, &(limn_gltf_options){.root = job->options->root});
    bool added = true;
    for (uint32_t i = 0; gltf && added && i < gltf->file_count; i++) {
        char *path = limn_real_path(gltf->files[i]);
        const bool at_risk = path && SDL_strcasecmp(path_extension(path), ".png") == 0 &&
                             SDL_strncmp(path, real_folder, SDL_strlen(real_folder)) == 0;
        added = LIMN_ARRAY_RESERVE(sources, sources->count + 1);
        if (added && at_risk) {
            sources->items[sources->count++] = path;
        } else {
            SDL_free(path);
        }
    }
    limn_free_gltf(gltf);
    return added;
}

bool render_find_sources(const render_job *jobs, size_t count, render_sources *sources) {
    if (count < 2) {
        return true;
    }
    char *folder = limn_real_path(jobs->options->out_dir);
    int pictures = 0;
    SDL_free((void *)(folder ? SDL_GlobDirectory(folder, "*.png", SDL_GLOB_CASEINSENSITIVE, &pictures) : NULL));
    bool found = folder != NULL;
    for (size_t i = 0; found && pictures > 0 && i < count; i++) {
        found = !may_read_from(&jobs[i], folder) || add_sources(sources, &jobs[i], folder);
    }
    SDL_free(folder);
    return found;
}

bool render_spares_sources(const render_sources *others, const limn_gltf *own, const char *output) {
    char *target = limn_real_path(output);
    bool spared = true;
    for (size_t i = 0; target && spared && i < others->count; i++) {
        spared = SDL_strcmp(others->items[i], target) != 0;
    }
    for (uint32_t i = 0; target && spared && i < own->file_count; i++) {
        char *source = limn_real_path(own->files[i]);
        spared = !source || SDL_strcmp(source, target) != 0;
        SDL_free(source);
    }
    SDL_free(target);
    return spared || SDL_SetError("its picture would replace %s, which is part of a model", output);
}

void render_free_sources(render_sources *sources) {
    for (size_t i = 0; i < sources->count; i++) {
        SDL_free(sources->items[i]);
    }
    LIMN_ARRAY_FREE(sources);
}
