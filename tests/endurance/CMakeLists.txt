if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

add_library(limn_test_mix STATIC assets.c mix.c)
limn_configure(limn_test_mix)
target_link_libraries(limn_test_mix PUBLIC limn_test_gpu limn_test_shaders)
target_compile_definitions(limn_test_mix PRIVATE $<$<BOOL:${LIMN_TEXT}>:LIMN_TEST_TEXT>)

# limn_add_endurance_test(NAME SOURCES FILE... LIBRARIES TARGET...): test-endurance-NAME, run with a display.
function(limn_add_endurance_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(test-endurance-${name} ${arg_SOURCES})
    limn_configure(test-endurance-${name})
    target_link_libraries(test-endurance-${name} PRIVATE ${arg_LIBRARIES})
    limn_add_command_test(endurance-${name}
        sh "${CMAKE_CURRENT_SOURCE_DIR}/xvfb.sh" $<TARGET_FILE:test-endurance-${name}>)
    # Lavapipe would spend most of the time optimising shaders that each draw a few pixels.
    # ASan keeps its signal handler, which tells where a crash was, from cmocka.
    set_property(TEST endurance-${name} APPEND PROPERTY ENVIRONMENT GALLIVM_PERF=nopt ASAN_OPTIONS=handle_segv=2)
endfunction()

find_program(LIMN_GLSLANG glslangValidator)
if(LIMN_SHADER_TOOLS AND LIMN_GLSLANG)
    limn_add_endurance_test(soak SOURCES soak.c LIBRARIES limn_test_mix limn_reload)
    limn_add_test(endurance-disk SOURCES disk.c LIBRARIES limn limn_shader)
endif()

# The linker sends Limn's calls to SDL through go_between.c, which it can do only for static libraries.
if(BUILD_SHARED_LIBS)
    return()
endif()
add_library(limn_test_go_between OBJECT go_between.c)
limn_configure(limn_test_go_between)
target_link_libraries(limn_test_go_between PUBLIC limn_test_mix)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS go_between.c)
file(STRINGS go_between.c wrapped REGEX "^[A-Z_]+.SDL_")
foreach(line IN LISTS wrapped)
    string(REGEX MATCH "SDL_[A-Za-z]+" name "${line}")
    target_link_options(limn_test_go_between INTERFACE LINKER:--wrap=${name})
endforeach()

limn_add_endurance_test(failures SOURCES failures.c LIBRARIES limn_test_go_between)
limn_add_endurance_test(random
    SOURCES random.c dice.c calls_gpu.c calls_imm.c calls_canvas.c calls_scene.c
    LIBRARIES limn_test_go_between limn_canvas_test_shaders)
