#include "shader/set.h"

#include "base/array.h"
#include "shader/layout.h"

#include <SDL3/SDL.h>
#include <limn/app.h>

enum { STAGES = LIMN_COMPUTE + 1 };

typedef struct set_program {
    limn_program handle;
    const limn_watched_shader *sources[STAGES];
    const limn_shader *fixed[STAGES];
    const limn_struct_layout *layouts;
    uint32_t layout_count;
    uint32_t versions; // the sum of the sources' versions when they were last looked at
    limn_program_status status;
    char *link_error; // what status.message points to, if each source compiled but the program did not
} set_program;

struct limn_shader_set {
    limn_context *ctx;
    limn_shader_feed feed;
    LIMN_ARRAY(set_program) programs;
};

limn_shader_set *limn_create_fed_set(limn_context *ctx, const limn_shader_feed *feed) {
    limn_shader_set *set = SDL_calloc(1, sizeof *set);
    if (!set) {
        feed->destroy(feed->self);
        return NULL;
    }
    set->ctx = ctx;
    set->feed = *feed;
    return set;
}

void limn_destroy_shader_set(limn_shader_set *set) {
    if (!set) {
        return;
    }
    for (size_t i = 0; i < set->programs.count; i++) {
        limn_destroy_program(set->ctx, set->programs.items[i].handle);
        SDL_free(set->programs.items[i].link_error);
    }
    LIMN_ARRAY_FREE(&set->programs);
    set->feed.destroy(set->feed.self);
    SDL_free(set);
}

static bool check_layout(const limn_shader *const shaders[STAGES], const limn_struct_layout *layout) {
    const limn_shader *last = NULL;
    bool found = false;
    for (int stage = 0; stage < STAGES; stage++) {
        last = shaders[stage] ? shaders[stage] : last;
        if (shaders[stage] && layout->block && limn_find_block(shaders[stage], layout->block)) {
            found = true;
            if (!limn_check_layout(shaders[stage], layout)) {
                return false;
            }
        }
    }
    return found || limn_check_layout(last, layout);
}

static bool link_program(limn_context *ctx, const set_program *program, const limn_shader *const shaders[STAGES]) {
    for (uint32_t i = 0; i < program->layout_count; i++) {
        if (!check_layout(shaders, &program->layouts[i])) {
            return false;
        }
    }
    const limn_program_desc desc = {
        .vertex = shaders[LIMN_VERTEX], .fragment = shaders[LIMN_FRAGMENT], .compute = shaders[LIMN_COMPUTE]};
    return limn_replace_program(ctx, program->handle, &desc);
}

static void set_broken(set_program *program, const char *message) {
    program->status.state = program->status.generation ? LIMN_PROGRAM_OUTDATED : LIMN_PROGRAM_FAILED;
    program->status.message = message;
}

// Returns whether anything changed.
static bool refresh(limn_context *ctx, set_program *program) {
    const limn_shader *shaders[STAGES];
    const char *broken = NULL;
    uint32_t versions = 0;
    for (int stage = 0; stage < STAGES; stage++) {
        const limn_watched_shader *source = program->sources[stage];
        if (source && source->version == 0) {
            return false;
        }
        shaders[stage] = source ? source->shader : program->fixed[stage];
        versions += source ? source->version : 0;
        broken = source && !source->shader && !broken ? source->message : broken;
    }
    if (versions == program->versions) {
        return false;
    }
    program->versions = versions;
    SDL_free(program->link_error);
    program->link_error = NULL;
    if (broken) {
        set_broken(program, broken);
    } else if (link_program(ctx, program, shaders)) {
        program->status = (limn_program_status){LIMN_PROGRAM_READY, "", program->status.generation + 1};
    } else {
        program->link_error = SDL_strdup(SDL_GetError());
        set_broken(program, program->link_error ? program->link_error : "Out of memory");
        SDL_LogError(SDL_LOG_CATEGORY_APPLICATION, "%s", program->status.message);
    }
    return true;
}

static bool check_stages(const limn_program_files *files) {
    const int vertex = !!files->vertex + !!files->vertex_shader;
    const int fragment = !!files->fragment + !!files->fragment_shader;
    const bool graphics = vertex == 1 && fragment == 1 && (files->vertex || files->fragment);
    if (files->compute ? vertex || fragment : !graphics) {
        return SDL_SetError("limn_program_files needs a compute file, or else one vertex and one fragment shader, of "
                            "which at least one is a file");
    }
    return files->layouts || !files->layout_count || SDL_SetError("limn_program_files.layouts is NULL");
}

limn_program limn_add_program(limn_shader_set *set, const limn_program_files *files) {
    const limn_program none = {0};
    if (!set || !files) {
        SDL_InvalidParamError(set ? "files" : "set");
        return none;
    }
    if (!check_stages(files) || !LIMN_ARRAY_RESERVE(&set->programs, set->programs.count + 1)) {
        return none;
    }
    set_program program = {
        .fixed = {files->vertex_shader, files->fragment_shader},
        .layouts = files->layouts,
        .layout_count = files->layout_count,
        .status = {.state = LIMN_PROGRAM_COMPILING, .message = ""},
    };
    const char *names[STAGES] = {files->vertex, files->fragment, files->compute};
    const char *label = NULL;
    for (limn_stage stage = LIMN_VERTEX; stage <= LIMN_COMPUTE; stage++) {
        if (names[stage]) {
            label = names[stage];
            program.sources[stage] = set->feed.open(set->feed.self, names[stage], stage);
            if (!program.sources[stage]) {
                return none;
            }
        }
    }
    program.handle = limn_create_program(set->ctx, &(limn_program_desc){.label = label});
    if (program.handle.id) {
        refresh(set->ctx, &program);
        set->programs.items[set->programs.count++] = program;
    }
    return program.handle;
}

static bool update(limn_shader_set *set, bool wait) {
    if (!set->feed.collect || !set->feed.collect(set->feed.self, wait)) {
        return false;
    }
    bool changed = false;
    for (size_t i = 0; i < set->programs.count; i++) {
        changed = refresh(set->ctx, &set->programs.items[i]) || changed;
    }
    return changed;
}

static bool is_compiling(const limn_shader_set *set) {
    for (size_t i = 0; i < set->programs.count; i++) {
        if (set->programs.items[i].status.state == LIMN_PROGRAM_COMPILING) {
            return true;
        }
    }
    return false;
}

bool limn_update_shader_set(limn_shader_set *set) {
    if (!set || !limn_is_headless(set->ctx) || !is_compiling(set)) {
        return set && update(set, false);
    }
    // A simulated clock would outrun the compiler, and nobody is there to mend a shader.
    if (!limn_wait_for_shader_set(set)) {
        limn_fail(set->ctx);
    }
    return true;
}

bool limn_wait_for_shader_set(limn_shader_set *set) {
    if (!set) {
        return SDL_InvalidParamError("set");
    }
    update(set, true);
    for (size_t i = 0; i < set->programs.count; i++) {
        const limn_program_status *status = &set->programs.items[i].status;
        if (status->state != LIMN_PROGRAM_READY) {
            // The watcher puts off a shader only when it has no memory for it.
            return *status->message ? SDL_SetError("%s", status->message) : SDL_OutOfMemory();
        }
    }
    return true;
}

limn_program_status limn_get_program_status(const limn_shader_set *set, limn_program program) {
    for (size_t i = 0; set && i < set->programs.count; i++) {
        if (set->programs.items[i].handle.id == program.id) {
            return set->programs.items[i].status;
        }
    }
    return (limn_program_status){.state = LIMN_PROGRAM_UNKNOWN, .message = ""};
}
