# Limn's own shaders. Their output is committed, so building Limn needs no shader compiler.

# A library of its own, so that clang-tidy is not run on the generated tables.
add_library(limn_shader_tables OBJECT compiled/shaders.c)
target_include_directories(limn_shader_tables PRIVATE "${PROJECT_SOURCE_DIR}/include")
set_target_properties(limn_shader_tables PROPERTIES
    C_STANDARD 11 C_CLANG_TIDY "" C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_sources(limn PRIVATE $<TARGET_OBJECTS:limn_shader_tables>)
target_include_directories(limn PRIVATE compiled)

include("${PROJECT_SOURCE_DIR}/cmake/LimnShaders.cmake")
if(PROJECT_IS_TOP_LEVEL AND LIMN_SHADER_TOOLS AND LIMN_TOOLS)
    enable_testing()
    limn_add_shaders(shaders . INCLUDE include HEADER compiled/shaders.h SOURCE compiled/shaders.c PREFIX limn_shader_)
endif()
