target_sources(limn PRIVATE
    affine.c brdf.c camera.c clips.c copy.c cull.c deform.c draw.c environment.c geometry.c lights.c material.c mesh.c
    model.c morph.c node.c objects.c pipelines.c pose.c query.c scene.c solids.c state.c surfaces.c textures.c update.c)
target_link_libraries(limn PUBLIC limn_gltf)
