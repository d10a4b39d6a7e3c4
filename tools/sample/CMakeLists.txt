# The sample model. `limn view` generates it in memory, and the build writes it to sample.glb.
add_library(limn_sample STATIC glb.c orrery.c paint.c shapes.c)
limn_configure(limn_sample)
limn_strict_warnings(limn_sample)
target_include_directories(limn_sample PUBLIC .. "${PROJECT_SOURCE_DIR}/include" PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(limn_sample SYSTEM PRIVATE "${LIMN_STB_INCLUDE_DIR}")
target_link_libraries(limn_sample PRIVATE limn_base limn_image)

if(NOT CMAKE_CROSSCOMPILING)
    limn_add_program(limn-sample main.c)
    target_include_directories(limn-sample PRIVATE "${PROJECT_SOURCE_DIR}/src")
    target_link_libraries(limn-sample PRIVATE limn_sample limn_cli limn_base)
    add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/sample.glb"
        COMMAND limn-sample "${PROJECT_BINARY_DIR}/sample.glb" DEPENDS limn-sample VERBATIM)
    add_custom_target(limn_sample_file ALL DEPENDS "${PROJECT_BINARY_DIR}/sample.glb")
endif()
