// The table of how much light a surface reflects from an even environment, by the cosine of the view's angle (across)
// and by roughness (down). Red and green are GGX's factors of the reflectance head on and at grazing angles (Karis,
// "Real Shading in Unreal Engine 4"); blue is the albedo of sheen. Its first and last texels hold 0 and 1.
#include "scene/state.h"

enum { TABLE_SIZE = 32, SAMPLES = 256 };

typedef struct half_vector {
    float x, z; // the view lies in this plane
} half_vector;

// Smith's height-correlated term, divided by 4 n.l n.v.
static float ggx_visibility(float n_v, float n_l, float alpha) {
    const float a2 = alpha * alpha;
    return 0.5F / (n_l * sqrtf(n_v * n_v * (1 - a2) + a2) + n_v * sqrtf(n_l * n_l * (1 - a2) + a2));
}

static limn_vec2 integrate_ggx(const half_vector *samples, float n_v, float alpha) {
    const float sine = sqrtf(1 - n_v * n_v);
    limn_vec2 sum = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const float v_h = sine * samples[i].x + n_v * samples[i].z;
        const float n_l = 2 * v_h * samples[i].z - n_v;
        if (n_l > 0) {
            const float weight = 4 * ggx_visibility(n_v, n_l, alpha) * n_l * v_h / (samples[i].z * SAMPLES);
            const float fresnel = glm_pow2(glm_pow2(1 - v_h)) * (1 - v_h);
            sum = (limn_vec2){sum.x + weight * (1 - fresnel), sum.y + weight * fresnel};
        }
    }
    return sum;
}

enum { LAMBDA_STEPS = 64 };

// The fit of Conty and Kulla, "Production Friendly Microfacet Sheen BRDF", as KHR_materials_sheen gives it.
static float sheen_exponent(float x, float alpha) {
    const float t = glm_pow2(1 - alpha);
    return glm_lerp(21.5473F, 25.3245F, t) /
               (1 + glm_lerp(3.82987F, 3.32435F, t) * powf(x, glm_lerp(0.19823F, 0.16801F, t))) +
           glm_lerp(-1.97760F, -1.27393F, t) * x + glm_lerp(-4.32054F, -4.85967F, t);
}

static float sheen_lambda(float cosine, float alpha) {
    return expf(cosine < 0.5F ? sheen_exponent(cosine, alpha)
                              : 2 * sheen_exponent(0.5F, alpha) - sheen_exponent(1 - cosine, alpha));
}

static float integrate_sheen(const half_vector *samples, const float *lambdas, float n_v, float alpha) {
    const float sine = sqrtf(1 - n_v * n_v);
    const float view_lambda = sheen_lambda(n_v, alpha);
    float sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float v_h = sine * samples[i].x + n_v * samples[i].z;
        const float n_l = 2 * v_h * samples[i].z - n_v;
        if (n_l > 0) {
            const float light_lambda = lambdas[(int)(SDL_min(n_l, 0.999F) * LAMBDA_STEPS)];
            sum += v_h / ((1 + view_lambda + light_lambda) * n_v * samples[i].z * SAMPLES);
        }
    }
    return SDL_min(sum, 1);
}

static void fill_row(uint16_t texels[][4], float roughness) {
    const float alpha = roughness * roughness;
    const float sheen_alpha = fmaxf(alpha, 0.005F);
    half_vector ggx[SAMPLES];
    half_vector sheen[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const float share = ((float)i + 0.5F) / SAMPLES;
        const float around = cosf((float)i * 2.39996323F); // the golden angle
        const float z2 = (1 - share) / (1 + (alpha * alpha - 1) * share);
        ggx[i] = (half_vector){sqrtf(fmaxf(1 - z2, 0)) * around, sqrtf(z2)};
        const float radius = powf(share, sheen_alpha / (2 * sheen_alpha + 1));
        sheen[i] = (half_vector){radius * around, sqrtf(1 - radius * radius)};
    }
    float lambdas[LAMBDA_STEPS];
    for (int i = 0; i < LAMBDA_STEPS; i++) {
        lambdas[i] = sheen_lambda(((float)i + 0.5F) / LAMBDA_STEPS, sheen_alpha);
    }
    for (int x = 0; x < TABLE_SIZE; x++) {
        const float n_v = fmaxf((float)x / (TABLE_SIZE - 1), 0.005F);
        const limn_vec2 factors = integrate_ggx(ggx, n_v, alpha);
        const float excess = fmaxf(factors.x + factors.y, 1);
        texels[x][0] = half_of(factors.x / excess);
        texels[x][1] = half_of(factors.y / excess);
        texels[x][2] = half_of(integrate_sheen(sheen, lambdas, n_v, sheen_alpha));
        texels[x][3] = 0;
    }
}

limn_texture limn_create_brdf_table(limn_context *ctx) {
    uint16_t texels[TABLE_SIZE][TABLE_SIZE][4];
    for (int y = 0; y < TABLE_SIZE; y++) {
        fill_row(texels[y], (float)y / (TABLE_SIZE - 1));
    }
    return limn_create_texture(ctx, &(limn_texture_desc){.width = TABLE_SIZE,
                                                         .height = TABLE_SIZE,
                                                         .format = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
                                                         .pixels = texels,
                                                         .label = "BRDF table"});
}
