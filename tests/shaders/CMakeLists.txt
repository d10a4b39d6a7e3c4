# Shaders of the GPU and immediate-mode tests. Their output is committed, so the tests need no compiler.
add_library(limn_test_shaders STATIC compiled/test_shaders.c)
target_include_directories(limn_test_shaders PUBLIC compiled "${PROJECT_SOURCE_DIR}/include")
set_target_properties(limn_test_shaders PROPERTIES C_CLANG_TIDY "")
if(TARGET limn_shader AND TARGET limn_tool)
    limn_add_shaders(test-shaders . INCLUDE ../../shaders/include
        HEADER compiled/test_shaders.h SOURCE compiled/test_shaders.c PREFIX test_)
endif()
