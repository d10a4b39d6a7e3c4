if(NOT LIMN_SHADER_TOOLS)
    return()
endif()

limn_add_program(example-reload reload.c)
target_link_libraries(example-reload PRIVATE limn::reload)
target_compile_definitions(example-reload PRIVATE "SHADERS=\"${CMAKE_CURRENT_SOURCE_DIR}/shaders\"")
