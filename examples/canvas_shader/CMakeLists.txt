if(NOT LIMN_SHADER_TOOLS)
    return()
endif()

limn_add_program(example-canvas_shader main.c)
target_compile_definitions(example-canvas_shader PRIVATE SHADER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(example-canvas_shader PRIVATE limn::reload)
