# Limn's own shaders. Their output is committed, so building Limn needs no shader compiler.

# A library of its own, so that clang-tidy is not run on the generated tables.
add_library(limn_shader_tables OBJECT compiled/shaders.c)
target_include_directories(limn_shader_tables PRIVATE "${PROJECT_SOURCE_DIR}/include")
set_target_properties(limn_shader_tables PROPERTIES
    C_STANDARD 11 C_CLANG_TIDY "" C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_sources(limn PRIVATE $<TARGET_OBJECTS:limn_shader_tables>)
target_include_directories(limn PRIVATE compiled)
