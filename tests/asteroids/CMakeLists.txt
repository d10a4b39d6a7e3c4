if(NOT TARGET limn-asteroids)
    return()
endif()

limn_add_test(asteroids-rules SOURCES rules.c LIBRARIES asteroids_sim)
limn_add_test(asteroids-view SOURCES view.c LIBRARIES asteroids_view)
limn_add_test(asteroids-program SOURCES program.c "${PROJECT_SOURCE_DIR}/examples/asteroids/scores.c" LIBRARIES asteroids_sim)
add_dependencies(test-asteroids-program limn-asteroids)

get_target_property(sdl_headers SDL3::Headers INTERFACE_INCLUDE_DIRECTORIES)
list(GET sdl_headers 0 sdl_headers)
limn_add_command_test(asteroids-compilers
    sh "${CMAKE_CURRENT_SOURCE_DIR}/compilers.sh" $<TARGET_FILE:limn-asteroids> "${sdl_headers}")
if(UNIX AND EXISTS /dev/full)
    limn_add_command_test(asteroids-full-output
        sh -c "\"$0\" --bots --headless --ticks 1 2>&1 > /dev/full | grep -q 'cannot write'" $<TARGET_FILE:limn-asteroids>)
endif()
