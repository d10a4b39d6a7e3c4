limn_find_modules(LIMN_CMOCKA OPTION LIMN_TESTS MODULES cmocka DEBIAN libcmocka-dev)

add_library(limn_test_support STATIC support/disk.c support/memory.c support/test.c)
limn_configure(limn_test_support)
target_include_directories(limn_test_support PUBLIC . "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(limn_test_support PUBLIC PkgConfig::LIMN_CMOCKA)

# Tests that draw link this, in place of limn.
add_library(limn_test_gpu STATIC support/gpu.c)
limn_configure(limn_test_gpu)
target_link_libraries(limn_test_gpu PUBLIC limn_test_support limn)

# limn_add_command_test(NAME COMMAND...): runs in an empty folder of its own, with no display and the Vulkan
# validation layer on. Any validation message fails it, and exit status 77 reports a skip.
function(limn_add_command_test name)
    set(folder "${PROJECT_BINARY_DIR}/scratch/${name}")
    file(MAKE_DIRECTORY "${folder}")
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${folder}")
    set(environment
        SDL_VIDEO_DRIVER=offscreen SDL_AUDIO_DRIVER=dummy SDL_ASSERT=abort LIMN_DEBUG=1
        "LIMN_SOURCE_DIR=${PROJECT_SOURCE_DIR}" "LIMN_PROGRAM_DIR=${PROJECT_BINARY_DIR}"
        "XDG_RUNTIME_DIR=${folder}" "XDG_DATA_HOME=${folder}"
        "LSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/tests/support/leaks.txt':print_suppressions=0"
        UBSAN_OPTIONS=print_stacktrace=1)
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "${environment}"
        FAIL_REGULAR_EXPRESSION "VUID-;Validation (Error|Warning);Validation layers not found"
        SKIP_RETURN_CODE 77
        TIMEOUT 600)
endfunction()

# limn_add_test(NAME SOURCES FILE... LIBRARIES TARGET...): a cmocka program, built as test-NAME.
function(limn_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(test-${name} ${arg_SOURCES})
    limn_configure(test-${name})
    target_link_libraries(test-${name} PRIVATE limn_test_support ${arg_LIBRARIES})
    limn_add_command_test(${name} test-${name})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()

# limn_programs is everything outside this folder, so that the release build need not compile the tests again.
add_custom_target(limn_programs)
set(folders "${PROJECT_SOURCE_DIR}")
while(folders)
    list(POP_FRONT folders folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
    list(REMOVE_ITEM children "${CMAKE_CURRENT_SOURCE_DIR}")
    list(APPEND folders ${children})
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL "EXECUTABLE" OR target STREQUAL "limn_sample_file")
            add_dependencies(limn_programs ${target})
        endif()
    endforeach()
endwhile()
