if(NOT LIMN_SHADER_TOOLS)
    return()
endif()

# The files that users' shaders can include travel inside the library, so they are found wherever it is installed.
file(GLOB_RECURSE supplied CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/include/limn/*")
list(APPEND supplied "${PROJECT_SOURCE_DIR}/include/limn/shader_types.h")
add_custom_command(OUTPUT supplied.c
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${supplied}" -DOUTPUT=supplied.c -P "${CMAKE_CURRENT_SOURCE_DIR}/supplied.cmake"
    DEPENDS ${supplied} supplied.cmake
    VERBATIM)

limn_add_library(limn_shader
    bindings.c build.c check.c compile.c cross.c embed.c layout.c manifest_read.c manifest_write.c names.c pack.c reflect.c
    signature.c sources.c spirv.c text.c tools.c varyings.c watch.c "${CMAKE_CURRENT_BINARY_DIR}/supplied.c")
limn_find_modules(LIMN_SHADER_LIBRARIES FOR limn_shader OPTION LIMN_SHADER_TOOLS
    MODULES spirv-cross-c-shared libmd libcjson DEBIAN libspirv-cross-c-shared-dev libmd-dev libcjson-dev)
target_compile_definitions(limn_shader INTERFACE LIMN_SHADER_TOOLS)

# Apart, because it alone needs the GPU layer.
limn_add_library(limn_reload set.c set_live.c set_loaded.c)
target_link_libraries(limn_reload PUBLIC limn limn_shader)
