limn_add_test(canvas
    SOURCES main.c lines.c memory.c models.c order.c painters.c particles.c shapes.c sprites.c state.c
    LIBRARIES limn_test_gpu limn_canvas_test_shaders)
target_compile_definitions(test-canvas PRIVATE $<$<BOOL:${LIMN_TEXT}>:LIMN_TEST_TEXT>)

add_library(limn_canvas_test_shaders OBJECT shaders/compiled/canvas_test_shaders.c)
target_include_directories(limn_canvas_test_shaders PUBLIC shaders/compiled "${PROJECT_SOURCE_DIR}/include")
set_target_properties(limn_canvas_test_shaders PROPERTIES C_STANDARD 11 C_CLANG_TIDY "")

if(LIMN_SHADER_TOOLS AND LIMN_TOOLS)
    limn_add_shaders(canvas-test-shaders shaders PREFIX test_shader_
        HEADER shaders/compiled/canvas_test_shaders.h SOURCE shaders/compiled/canvas_test_shaders.c)
endif()

if(TARGET example-canvas_shader)
    limn_add_command_test(example-canvas_shader test-example example-canvas_shader)
    if(LIMN_TOOLS)
        limn_add_shaders(canvas-example-shaders "${PROJECT_SOURCE_DIR}/examples/canvas_shader")
    endif()
endif()
