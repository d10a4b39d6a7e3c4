limn_add_library(limn_gltf
    accessors.c animations.c asset.c buffers.c data_uri.c files.c fill.c images.c json.c load.c memory.c meshes.c
    meshopt.c nodes.c number.c parse.c pointer.c progress.c read.c schema.c schema_material.c skins.c space.c)
find_package(meshoptimizer 1.0 REQUIRED CONFIG)
target_link_libraries(limn_gltf PRIVATE limn_image meshoptimizer::meshoptimizer)
target_compile_definitions(limn_gltf PRIVATE
    LIMN_GLTF_DRACO=$<BOOL:${LIMN_DRACO}> LIMN_GLTF_READS_WEBP=$<BOOL:${LIMN_WEBP}>)

if(LIMN_DRACO)
    pkg_check_modules(LIMN_DRACO_LIBRARY REQUIRED IMPORTED_TARGET GLOBAL draco)
    target_sources(limn_gltf PRIVATE draco.c draco_stream.cpp)
    target_link_libraries(limn_gltf PRIVATE PkgConfig::LIMN_DRACO_LIBRARY)
endif()
