# A test for each program in examples/, so a new example needs nothing here.
if(NOT LIMN_EXAMPLES)
    return()
endif()

add_executable(test-example example.c)
limn_configure(test-example)
target_link_libraries(test-example PRIVATE limn_test_support limn)

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*.c")
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    if(TARGET example-${name})
        add_dependencies(test-example example-${name})
        limn_add_command_test(example-${name} test-example example-${name})
    endif()
endforeach()

add_dependencies(test-example example-existing_program)
limn_add_command_test(example-existing_program test-example example-existing_program)
