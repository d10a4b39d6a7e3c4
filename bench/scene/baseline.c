#include "baseline.h"

#include "scene_shaders.h"

int add_scene_material(model_file *file, limn_vec4 paint) {
    return model_add(
        file, "materials",
        "{'pbrMetallicRoughness':{'baseColorFactor':[%f,%f,%f,1],'metallicFactor':0,'roughnessFactor':%f}}", paint.x,
        paint.y, paint.z, paint.w);
}

int add_scene_mesh(model_file *file, const scene_geometry *geometry, int material, bool skinned) {
    const scene_vertex *v = geometry->vertices;
    const size_t count = geometry->vertex_count;
    const int positions = model_add_accessor(file, &v->position, sizeof *v, count, 3, LIMN_GLTF_F32);
    const int normals = model_add_accessor(file, &v->normal, sizeof *v, count, 3, LIMN_GLTF_F32);
    const int indices =
        model_add_accessor(file, geometry->indices, sizeof(uint16_t), geometry->index_count, 1, LIMN_GLTF_U16);
    char skin[64] = "";
    if (skinned) {
        const int joints = model_add_accessor(file, v->joints, sizeof *v, count, 4, LIMN_GLTF_U16);
        const int weights = model_add_accessor(file, v->weights, sizeof *v, count, 4, LIMN_GLTF_F32);
        SDL_snprintf(skin, sizeof skin, ",'JOINTS_0':%d,'WEIGHTS_0':%d", joints, weights);
    }
    return model_add(file, "meshes",
                     "{'primitives':[{'attributes':{'POSITION':%d,'NORMAL':%d%s},'indices':%d,'material':%d}]}",
                     positions, normals, skin, indices, material);
}

limn_scene create_sunlit_scene(limn_context *ctx) {
    const limn_scene scene = limn_create_scene(ctx, NULL);
    const limn_node_desc sun = {.transform.rotation = limn_aim_rotation((limn_vec3){-0.36F, -0.8F, -0.48F}),
                                .light = {.type = LIMN_DIRECTIONAL_LIGHT, .intensity = SDL_PI_F}};
    return scene.id && limn_add_node(ctx, scene, &sun).id ? scene : (limn_scene){0};
}

void draw_sunlit_scene(limn_context *ctx, limn_scene scene, const limn_camera *camera) {
    limn_draw_scene(ctx, scene, &(limn_view_desc){.camera = *camera, .no_environment = true});
}

static SDL_GPUShader *load_shader(SDL_GPUDevice *device, const limn_shader *shader) {
    const SDL_GPUShaderFormat accepted = SDL_GetGPUShaderFormats(device);
    const SDL_GPUShaderFormat format = accepted & SDL_GPU_SHADERFORMAT_SPIRV  ? SDL_GPU_SHADERFORMAT_SPIRV
                                       : accepted & SDL_GPU_SHADERFORMAT_DXIL ? SDL_GPU_SHADERFORMAT_DXIL
                                                                              : SDL_GPU_SHADERFORMAT_MSL;
    const limn_bytecode *code = &shader->code[format == SDL_GPU_SHADERFORMAT_SPIRV  ? LIMN_SPIRV
                                              : format == SDL_GPU_SHADERFORMAT_DXIL ? LIMN_DXIL
                                                                                    : LIMN_MSL];
    return SDL_CreateGPUShader(device, &(SDL_GPUShaderCreateInfo){code->size, code->data, code->entry, format,
                                                                  (SDL_GPUShaderStage)shader->stage,
                                                                  .num_uniform_buffers = shader->block_count});
}

bool open_scene_baseline(limn_context *ctx, scene_baseline *baseline, const scene_geometry *geometry, bool skinned) {
    static const SDL_GPUVertexAttribute attributes[] = {
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(scene_vertex, position)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(scene_vertex, normal)},
        {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_USHORT4, offsetof(scene_vertex, joints)},
        {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(scene_vertex, weights)},
    };
    SDL_GPUDevice *device = baseline->device = limn_sdl_device(ctx);
    const SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = load_shader(device, skinned ? &bench_shader_skinned_vert : &bench_shader_rigid_vert),
        .fragment_shader = load_shader(device, &bench_shader_sunlit_frag),
        .vertex_input_state = {&(SDL_GPUVertexBufferDescription){.pitch = sizeof(scene_vertex)}, 1, attributes,
                               skinned ? 4 : 2},
        .rasterizer_state = {.cull_mode = SDL_GPU_CULLMODE_BACK, .enable_depth_clip = true},
        .depth_stencil_state = {.compare_op = SDL_GPU_COMPAREOP_LESS,
                                .enable_depth_test = true,
                                .enable_depth_write = true},
        .target_info = {.color_target_descriptions =
                            &(SDL_GPUColorTargetDescription){.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM},
                        .num_color_targets = 1,
                        .depth_stencil_format = limn_depth_format(ctx),
                        .has_depth_stencil_target = true},
    };
    baseline->pipeline =
        info.vertex_shader && info.fragment_shader ? SDL_CreateGPUGraphicsPipeline(device, &info) : NULL;
    SDL_ReleaseGPUShader(device, info.vertex_shader);
    SDL_ReleaseGPUShader(device, info.fragment_shader);
    const limn_buffer_desc vertices = {.size = geometry->vertex_count * sizeof(scene_vertex),
                                       .data = geometry->vertices};
    const limn_buffer_desc indices = {
        .size = geometry->index_count * sizeof(uint16_t), .usage = LIMN_INDEX_BUFFER, .data = geometry->indices};
    baseline->vertices.buffer = limn_sdl_buffer(ctx, limn_create_buffer(ctx, &vertices));
    baseline->indices.buffer = limn_sdl_buffer(ctx, limn_create_buffer(ctx, &indices));
    return baseline->pipeline && baseline->vertices.buffer && baseline->indices.buffer;
}

static void draw_baseline(void *user, const limn_callback_info *info) {
    const scene_baseline *baseline = user;
    const struct {
        limn_mat4 to_clip;
        limn_vec3 eye;
        float unused;
    } view = {limn_view_projection_matrix(&baseline->camera, (float)BENCH_WIDTH / BENCH_HEIGHT), baseline->camera.eye,
              0};
    SDL_BindGPUGraphicsPipeline(info->pass, baseline->pipeline);
    SDL_BindGPUVertexBuffers(info->pass, 0, &baseline->vertices, 1);
    SDL_BindGPUIndexBuffer(info->pass, &baseline->indices, SDL_GPU_INDEXELEMENTSIZE_16BIT);
    SDL_PushGPUVertexUniformData(info->commands, 0, &view, sizeof view);
    baseline->draw(baseline->user, info);
}

void record_scene_baseline(limn_context *ctx, scene_baseline *baseline) {
    limn_add_callback(ctx, &(limn_callback_desc){draw_baseline, baseline, .depth = true});
}

void close_scene_baseline(scene_baseline *baseline) {
    if (baseline->pipeline) {
        SDL_ReleaseGPUGraphicsPipeline(baseline->device, baseline->pipeline);
    }
}
