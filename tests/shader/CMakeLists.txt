if(NOT LIMN_SHADER_TOOLS OR NOT LIMN_TOOLS)
    return()
endif()

add_library(limn_shader_fixtures STATIC fixtures.c)
limn_configure(limn_shader_fixtures)
target_link_libraries(limn_shader_fixtures PUBLIC limn_test_support limn_shader)

# These link no GPU code.
foreach(name build check glsl hlsl)
    limn_add_test(shader-${name} SOURCES ${name}.c LIBRARIES limn_shader_fixtures)
endforeach()
target_compile_definitions(test-shader-build PRIVATE "C_COMPILER=\"${CMAKE_C_COMPILER}\"")
add_dependencies(test-shader-build limn_tool)

limn_add_test(shader-reload SOURCES reload.c LIBRARIES limn_shader_fixtures limn_reload limn_test_gpu)
limn_add_test(shader-play SOURCES play.c LIBRARIES limn_shader_fixtures limn_image)
add_dependencies(test-shader-play limn_tool)
limn_add_command_test(shader-window sh "${CMAKE_CURRENT_SOURCE_DIR}/window.sh" $<TARGET_FILE:limn_tool>)

find_program(LIMN_GLSLANG glslangValidator)
if(LIMN_GLSLANG AND TARGET example-reload)
    add_dependencies(test-example example-reload)
    limn_add_command_test(example-reload test-example example-reload)
endif()
limn_add_command_test(shader-cmake sh "${CMAKE_CURRENT_SOURCE_DIR}/cmake.sh" "${CMAKE_COMMAND}" "${CMAKE_CTEST_COMMAND}")

# Configure with clang and -DLIMN_SANITIZE=address,undefined,fuzzer-no-link.
if(LIMN_SANITIZE MATCHES "fuzzer-no-link")
    foreach(name manifest source spirv)
        add_executable(fuzz-shader-${name} fuzz_${name}.c)
        limn_configure(fuzz-shader-${name})
        target_include_directories(fuzz-shader-${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
        target_link_libraries(fuzz-shader-${name} PRIVATE limn_shader PkgConfig::LIMN_SHADER_LIBRARIES -fsanitize=fuzzer)
    endforeach()
endif()
