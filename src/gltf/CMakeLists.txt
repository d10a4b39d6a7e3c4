limn_add_library(limn_gltf
    accessors.c animations.c asset.c buffers.c data_uri.c files.c fill.c images.c json.c load.c memory.c meshes.c
    meshopt.c nodes.c number.c parse.c point_tree.c pointer.c progress.c read.c schema.c schema_material.c skins.c
    space.c)
target_link_libraries(limn_gltf PRIVATE limn_image meshoptimizer::meshoptimizer)
target_compile_definitions(limn_gltf PRIVATE
    LIMN_GLTF_DRACO=$<BOOL:${LIMN_DRACO}> LIMN_GLTF_READS_WEBP=$<BOOL:${LIMN_WEBP}>)

if(NOT LIMN_DRACO)
    return()
endif()
limn_find_modules(LIMN_DRACO_LIBRARY FOR limn_gltf OPTION LIMN_DRACO MODULES draco DEBIAN libdraco-dev)
target_sources(limn_gltf PRIVATE draco.c)
target_link_libraries(limn_gltf PRIVATE ${LIMN_CXX_RUNTIME})

if(BUILD_SHARED_LIBS OR LIMN_SANITIZE OR NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR NOT CMAKE_OBJCOPY)
    target_sources(limn_gltf PRIVATE draco_stream.cpp)
    return()
endif()

# The wrapper's copies of inline C++ functions are global names. They are made local before it goes into the archive.
add_library(limn_draco_stream OBJECT draco_stream.cpp)
limn_configure(limn_draco_stream)
limn_strict_warnings(limn_draco_stream)
set_target_properties(limn_draco_stream PROPERTIES CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_include_directories(limn_draco_stream PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
target_compile_options(limn_draco_stream PRIVATE -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
target_link_libraries(limn_draco_stream PRIVATE PkgConfig::LIMN_DRACO_LIBRARY)
add_custom_command(OUTPUT draco_stream.o
    COMMAND "${CMAKE_OBJCOPY}" --remove-section=.group --wildcard --keep-global-symbol=limn_*
        $<TARGET_OBJECTS:limn_draco_stream> draco_stream.o
    DEPENDS limn_draco_stream $<TARGET_OBJECTS:limn_draco_stream>
    VERBATIM)
target_sources(limn_gltf PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/draco_stream.o")
