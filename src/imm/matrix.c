// The matrix stack.
#include "imm/imm.h"

#include <cglm/affine.h>
#include <cglm/cam.h>
#include <cglm/mat4.h>
#include <math.h>

// cglm's matrix has the same layout, but its functions take nothing const.
typedef union matrix {
    limn_mat4 limn;
    mat4 glm;
} matrix;

limn_mat4 limn_imm_projection(const limn_imm_state *imm, const limn_pass_info *pass) {
    if (!imm->matrices.pixels) {
        return imm->matrices.projection;
    }
    const float x = 2 * pass->scale / (float)SDL_max(pass->viewport.width, 1);
    const float y = -2 * pass->scale / (float)SDL_max(pass->viewport.height, 1);
    return (limn_mat4){{x, 0, 0, 0, 0, y, 0, 0, 0, 0, -0.5f, 0, -1, 1, 0.5f, 1}};
}

static limn_mat4 product(limn_mat4 left, limn_mat4 right) {
    matrix a = {left}, b = {right}, result;
    glm_mat4_mul(a.glm, b.glm, result.glm);
    return result.limn;
}

limn_mat4 limn_imm_mvp(const limn_imm_state *imm, const limn_pass_info *pass) {
    return product(limn_imm_projection(imm, pass), imm->matrices.model_view);
}

limn_mat4 limn_get_model_view(const limn_imm *imm) {
    return ((const limn_imm_state *)imm)->matrices.model_view;
}

limn_mat4 limn_get_projection(const limn_imm *imm) {
    const limn_imm_state *state = (const limn_imm_state *)imm;
    const limn_pass_info pass = state->ctx ? limn_current_pass(state->ctx) : (limn_pass_info){0};
    return limn_imm_projection(state, &pass);
}

// The matrices to change, or NULL after a mistake.
static limn_imm_matrices *change(limn_imm *imm, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (!limn_imm_may_change(state, call)) {
        return NULL;
    }
    state->matrices_changed = true;
    return &state->matrices;
}

// A matrix that is not finite would draw nothing, in silence. Zero times infinity is not a number either.
static limn_imm_matrices *change_to(limn_imm *imm, const limn_mat4 *value, const char *call) {
    limn_imm_matrices *matrices = change(imm, call);
    float sums[4] = {0};
    for (size_t i = 0; value && i < SDL_arraysize(value->m); i++) {
        sums[i % 4] += 0 * value->m[i];
    }
    if (matrices && (!value || isnan(sums[0] + sums[1] + sums[2] + sums[3]))) {
        limn_report(limn_imm_state_of(imm)->ctx, call, "the matrix is %s",
                    value ? "not finite: a range is empty, or an argument is not a number" : "NULL");
        return NULL;
    }
    return matrices;
}

void limn_push_matrix(limn_imm *imm, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (!limn_imm_may_change(state, call)) {
        return;
    }
    if (state->matrix_stack.count == LIMN_MAX_MATRIX_DEPTH) {
        limn_report(state->ctx, call, "more than %d matrices are pushed: is limn_pop_matrix missing?",
                    LIMN_MAX_MATRIX_DEPTH);
    } else {
        state->pushed_at = state->matrix_stack.count ? state->pushed_at : call;
        state->matrix_stack.items[state->matrix_stack.count++] = state->matrices;
    }
}

void limn_pop_matrix(limn_imm *imm, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    limn_imm_matrices *matrices = change(imm, call);
    if (matrices && state->matrix_stack.count == 0) {
        limn_report(state->ctx, call, "no matrix is pushed");
    } else if (matrices) {
        *matrices = state->matrix_stack.items[--state->matrix_stack.count];
    }
}

void limn_load_matrix(limn_imm *imm, const limn_mat4 *value, const char *call) {
    limn_imm_matrices *matrices = change_to(imm, value, call);
    if (matrices) {
        matrices->model_view = *value;
    }
}

void limn_load_identity(limn_imm *imm, const char *call) {
    const matrix identity = {.glm = GLM_MAT4_IDENTITY_INIT};
    limn_load_matrix(imm, &identity.limn, call);
}

void limn_multiply_matrix(limn_imm *imm, const limn_mat4 *value, const char *call) {
    limn_imm_matrices *matrices = change_to(imm, value, call);
    if (matrices) {
        matrices->model_view = product(matrices->model_view, *value);
    }
}

void limn_translate3f(limn_imm *imm, float x, float y, float z, const char *call) {
    matrix moved = {limn_get_model_view(imm)};
    glm_translate(moved.glm, (vec3){x, y, z});
    limn_load_matrix(imm, &moved.limn, call);
}

void limn_rotate3f(limn_imm *imm, float angle, float x, float y, float z, const char *call) {
    matrix turned = {limn_get_model_view(imm)};
    if (x != 0 || y != 0 || z != 0) {
        glm_rotate(turned.glm, angle, (vec3){x, y, z});
    }
    limn_load_matrix(imm, &turned.limn, call);
}

void limn_scale3f(limn_imm *imm, float x, float y, float z, const char *call) {
    matrix scaled = {limn_get_model_view(imm)};
    glm_scale(scaled.glm, (vec3){x, y, z});
    limn_load_matrix(imm, &scaled.limn, call);
}

void limn_look_at(limn_imm *imm, limn_vec3 eye, limn_vec3 target, limn_vec3 up, const char *call) {
    matrix view;
    glm_lookat((vec3){eye.x, eye.y, eye.z}, (vec3){target.x, target.y, target.z}, (vec3){up.x, up.y, up.z}, view.glm);
    if (glm_mat4_det(view.glm) != 0) {
        limn_multiply_matrix(imm, &view.limn, call);
    } else if (change(imm, call)) {
        limn_report(limn_imm_state_of(imm)->ctx, call, "the eye is at the target, or looks along `up`");
    }
}

void limn_pixel_projection(limn_imm *imm, const char *call) {
    limn_imm_matrices *matrices = change(imm, call);
    if (matrices) {
        matrices->pixels = true;
    }
}

void limn_load_projection(limn_imm *imm, const limn_mat4 *value, const char *call) {
    limn_imm_matrices *matrices = change_to(imm, value, call);
    if (matrices) {
        matrices->projection = *value;
        matrices->pixels = false;
    }
}

void limn_ortho(limn_imm *imm, float left, float right, float bottom, float top, float znear, float zfar,
                const char *call) {
    matrix projection;
    glm_ortho(left, right, bottom, top, znear, zfar, projection.glm);
    limn_load_projection(imm, &projection.limn, call);
}

void limn_frustum(limn_imm *imm, float left, float right, float bottom, float top, float znear, float zfar,
                  const char *call) {
    if (znear > 0 && zfar > 0) {
        matrix projection;
        glm_frustum(left, right, bottom, top, znear, zfar, projection.glm);
        limn_load_projection(imm, &projection.limn, call);
    } else if (change(imm, call)) {
        limn_report(limn_imm_state_of(imm)->ctx, call, "znear and zfar are %g and %g, and must be above 0",
                    (double)znear, (double)zfar);
    }
}

void limn_perspective(limn_imm *imm, float fov, float aspect, float znear, float zfar, const char *call) {
    if (fov > 0 && fov < GLM_PIf) {
        const float top = znear * tanf(fov / 2);
        limn_frustum(imm, -top * aspect, top * aspect, -top, top, znear, zfar, call);
    } else if (change(imm, call)) {
        limn_report(limn_imm_state_of(imm)->ctx, call,
                    "the angle is %g, and must be between 0 and pi: it is in radians", (double)fov);
    }
}
