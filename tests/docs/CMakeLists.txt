if(CMAKE_CROSSCOMPILING OR NOT UNIX)
    return()
endif()

limn_add_command_test(docs-reference sh "${CMAKE_CURRENT_SOURCE_DIR}/reference.sh")
limn_add_command_test(docs-links sh "${CMAKE_CURRENT_SOURCE_DIR}/links.sh")

# The manual uses every library.
if(NOT LIMN_SHADER_TOOLS OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
endif()

set(link "")
set(third_party $<TARGET_LINKER_FILE:meshoptimizer::meshoptimizer> $<TARGET_LINKER_FILE:SDL3::SDL3>)
foreach(target limn_reload limn_shader limn limn_gltf limn_image limn_base)
    list(APPEND link $<TARGET_LINKER_FILE:${target}>)
    get_property(groups TARGET ${target} PROPERTY LIMN_MODULES)
    list(TRANSFORM groups REPLACE " .*" "")
    foreach(group IN LISTS groups)
        list(APPEND third_party ${${group}_LDFLAGS})
    endforeach()
endforeach()
if(LIMN_SANITIZE)
    list(APPEND link -fsanitize=${LIMN_SANITIZE})
endif()

add_custom_target(test-docs DEPENDS limn_reload)
limn_add_command_test(docs-headers sh "${CMAKE_CURRENT_SOURCE_DIR}/headers.sh")
limn_add_command_test(docs-snippets sh "${CMAKE_CURRENT_SOURCE_DIR}/snippets.sh" ${link} ${third_party})
get_target_property(sdl_headers SDL3::Headers INTERFACE_INCLUDE_DIRECTORIES)
list(GET sdl_headers 0 sdl_headers)
set_property(TEST docs-headers docs-snippets APPEND PROPERTY ENVIRONMENT
    "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}" "CPATH=${PROJECT_SOURCE_DIR}/include:${sdl_headers}")
