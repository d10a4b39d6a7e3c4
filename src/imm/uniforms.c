// The uniforms of users' programs, by name.
#include "imm/imm.h"

#include <math.h>

static const char *const matrix_names[] = {"limn_mvp", "limn_model_view", "limn_projection"};

static bool is_matrix(const limn_imm_uniform *uniform, size_t which) {
    return !uniform->is_block && uniform->size == sizeof(limn_mat4) && strcmp(uniform->name, matrix_names[which]) == 0;
}

static bool add_block(limn_imm_uniforms *uniforms, const limn_shader_block *block, limn_uniform_binding *binding) {
    uint8_t *data = limn_arena_calloc(&uniforms->arena, block->size, 1);
    *binding = (limn_uniform_binding){data, block->size};
    for (uint32_t i = 0; data && i <= block->field_count; i++) {
        const limn_shader_field field =
            i == 0 ? (limn_shader_field){block->name, 0, block->size} : block->fields[i - 1];
        limn_imm_uniform *uniform = &uniforms->items[uniforms->count++];
        *uniform = (limn_imm_uniform){.name = limn_arena_string(&uniforms->arena, field.name),
                                      .data = data + field.offset,
                                      .size = field.size,
                                      .members = i == 0 ? block->field_count : 0,
                                      .is_block = i == 0};
        if (!uniform->name) {
            return false;
        }
        for (size_t which = 0; which < SDL_arraysize(matrix_names); which++) {
            uniforms->has_matrices |= is_matrix(uniform, which);
        }
    }
    return data != NULL;
}

static bool reflect(limn_context *ctx, limn_imm_uniforms *uniforms) {
    const limn_shader *shaders[LIMN_FRAGMENT + 1];
    size_t count = 0;
    for (limn_stage stage = LIMN_VERTEX; stage <= LIMN_FRAGMENT; stage++) {
        shaders[stage] = limn_program_shader(ctx, uniforms->program, stage);
        for (uint32_t slot = 0; shaders[stage] && slot < shaders[stage]->block_count; slot++) {
            count += 1 + shaders[stage]->blocks[slot].field_count;
        }
    }
    uniforms->items = limn_arena_alloc(&uniforms->arena, count, sizeof *uniforms->items);
    bool added = uniforms->items != NULL;
    for (limn_stage stage = LIMN_VERTEX; stage <= LIMN_FRAGMENT; stage++) {
        for (uint32_t slot = 0; added && shaders[stage] && slot < shaders[stage]->block_count; slot++) {
            added = add_block(uniforms, &shaders[stage]->blocks[slot], &uniforms->blocks[stage][slot]);
        }
    }
    return added;
}

static void carry_values(limn_imm_uniforms *to, const limn_imm_uniforms *from) {
    for (limn_imm_uniform *uniform = to->items; uniform < to->items + to->count; uniform++) {
        for (size_t i = 0; !uniform->is_block && i < from->count; i++) {
            const limn_imm_uniform *old = &from->items[i];
            if (old->set && !old->is_block && old->size == uniform->size && strcmp(old->name, uniform->name) == 0) {
                memcpy(uniform->data, old->data, old->size);
                uniform->set = true;
            }
        }
    }
}

static bool follow_program(limn_context *ctx, limn_imm_uniforms *uniforms) {
    limn_imm_uniforms next = {.program = uniforms->program, .revision = limn_program_revision(ctx, uniforms->program)};
    if (next.revision == uniforms->revision) {
        return true;
    }
    if (!reflect(ctx, &next)) {
        limn_arena_free(&next.arena);
        return false;
    }
    carry_values(&next, uniforms);
    limn_arena_free(&uniforms->arena);
    *uniforms = next;
    return true;
}

// A binding whose program is gone never looks at its uniforms again.
void limn_imm_forget_uniforms(limn_imm_state *imm, bool all) {
    for (size_t i = imm->uniforms.count; i-- > 0;) {
        limn_imm_uniforms *uniforms = imm->uniforms.items[i];
        if (all || !limn_program_revision(imm->ctx, uniforms->program)) {
            limn_arena_free(&uniforms->arena);
            SDL_free(uniforms);
            imm->uniforms.items[i] = imm->uniforms.items[--imm->uniforms.count];
        }
    }
}

limn_imm_uniforms *limn_imm_get_uniforms(limn_imm_state *imm, limn_program program) {
    limn_imm_uniforms *uniforms = NULL;
    for (size_t i = 0; i < imm->uniforms.count && !uniforms; i++) {
        uniforms = imm->uniforms.items[i]->program.id == program.id ? imm->uniforms.items[i] : NULL;
    }
    if (!uniforms) {
        limn_imm_forget_uniforms(imm, false);
        uniforms = LIMN_ARRAY_RESERVE(&imm->uniforms, imm->uniforms.count + 1) ? SDL_calloc(1, sizeof *uniforms) : NULL;
        if (!uniforms) {
            return NULL;
        }
        uniforms->program = program;
        imm->uniforms.items[imm->uniforms.count++] = uniforms;
    }
    return follow_program(imm->ctx, uniforms) ? uniforms : NULL;
}

bool limn_imm_complete_uniforms(limn_imm_state *imm, limn_imm_uniforms *uniforms, const char *call) {
    const limn_pass_info *pass = &imm->batch.pass;
    for (limn_imm_uniform *uniform = uniforms->items; uniform < uniforms->items + uniforms->count; uniform++) {
        for (size_t which = 0; uniforms->has_matrices && which < SDL_arraysize(matrix_names); which++) {
            if (is_matrix(uniform, which)) {
                const limn_mat4 matrix = which == 0   ? limn_imm_mvp(imm, pass)
                                         : which == 1 ? imm->matrices.model_view
                                                      : limn_imm_projection(imm, pass);
                memcpy(uniform->data, &matrix, sizeof matrix);
                uniform->set = true;
            }
        }
        if (!uniform->set && !uniform->is_block) {
            return limn_report(imm->ctx, call, "the uniform '%s' has no value: set it with limn_uniform",
                               uniform->name);
        }
    }
    return true;
}

static void set_builtin_uniform(limn_imm_state *imm, const char *name, const void *data, size_t size,
                                const char *call) {
    float channels[4] = {0, 0, 0, 1};
    if (strcmp(name, "color") != 0 || (size != sizeof(limn_vec3) && size != sizeof(limn_vec4))) {
        limn_report(imm->ctx, call, "a built-in program's one uniform is 'color', of three or four floats");
        return;
    }
    memcpy(channels, data, size);
    limn_color color = 0;
    for (int i = 0; i < 4; i++) {
        color |= (limn_color)(fminf(fmaxf(channels[i], 0), 1) * 255 + 0.5f) << 8 * i;
    }
    limn_uniform_color(&imm->head, color, call);
}

static bool set_value(limn_imm_state *imm, limn_imm_uniform *uniform, const void *data, size_t size, const char *call) {
    if (uniform->is_block ? !limn_fits_block(&(limn_shader_block){.size = uniform->size}, size)
                          : size != uniform->size) {
        return limn_report(imm->ctx, call, "the uniform '%s' has %u bytes, but was given %zu", uniform->name,
                           uniform->size, size);
    }
    if (memcmp(uniform->data, data, uniform->size) != 0) {
        limn_imm_close_batch(imm, call);
        memcpy(uniform->data, data, uniform->size);
    }
    for (uint32_t i = 0; i <= uniform->members; i++) {
        uniform[i].set = true;
    }
    return true;
}

void limn_uniform(limn_imm *imm, const char *name, const void *data, size_t size, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (!limn_imm_may_change(state, call) || state->bind_failed) {
        return;
    }
    limn_imm_binding *binding = state->binding;
    if (!binding || !name || !data) {
        limn_report(state->ctx, call,
                    binding ? "the name or the data is NULL" : "no program is bound: call limn_bind_program first");
        return;
    }
    if (binding->pulled) {
        set_builtin_uniform(state, name, data, size, call);
        return;
    }
    // A program that has never compiled has no uniforms to tell a wrong name by.
    if (!limn_imm_relink(state, binding, call) || !limn_program_shader(state->ctx, binding->program, LIMN_VERTEX)) {
        return;
    }
    bool found = false;
    for (size_t i = 0; i < binding->uniforms->count; i++) {
        limn_imm_uniform *uniform = &binding->uniforms->items[i];
        if (strcmp(uniform->name, name) == 0) {
            found = true;
            if (!set_value(state, uniform, data, size, call)) {
                return;
            }
        }
    }
    if (!found) {
        limn_report(state->ctx, call, "the program has no uniform named '%s'", name);
    }
}

void limn_uniform1i(limn_imm *imm, const char *name, int32_t x, const char *call) {
    limn_uniform(imm, name, &x, sizeof x, call);
}

void limn_uniform1f(limn_imm *imm, const char *name, float x, const char *call) {
    limn_uniform(imm, name, &x, sizeof x, call);
}

void limn_uniform2f(limn_imm *imm, const char *name, float x, float y, const char *call) {
    limn_uniform(imm, name, &(limn_vec2){x, y}, sizeof(limn_vec2), call);
}

void limn_uniform3f(limn_imm *imm, const char *name, float x, float y, float z, const char *call) {
    limn_uniform(imm, name, &(limn_vec3){x, y, z}, sizeof(limn_vec3), call);
}

void limn_uniform4f(limn_imm *imm, const char *name, float x, float y, float z, float w, const char *call) {
    limn_uniform(imm, name, &(limn_vec4){x, y, z, w}, sizeof(limn_vec4), call);
}
