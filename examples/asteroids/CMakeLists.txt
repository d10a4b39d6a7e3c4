# The simulation needs only Limn's maths. It and the drawing are libraries, which the tests and limn-bench share.
function(asteroids_library name)
    add_library(${name} STATIC ${ARGN})
    limn_configure(${name})
    limn_strict_warnings(${name})
    target_include_directories(${name} PUBLIC .)
    target_link_libraries(${name} PUBLIC limn::limn)
endfunction()

asteroids_library(asteroids_sim
    sim/boss.c sim/bots.c sim/combat.c sim/enemies.c sim/game.c sim/ships.c sim/space.c sim/waves.c sim/world.c)
target_compile_options(asteroids_sim PRIVATE ${LIMN_EXACT_FLOAT_OPTIONS})

if(LIMN_TEXT)
    asteroids_library(asteroids_view
        view/backdrop.c view/bloom.c view/bodies.c view/effects.c view/figures.c view/screens.c view/view.c)
    target_link_libraries(asteroids_view PUBLIC asteroids_sim)

    limn_add_program(limn-asteroids main.c scores.c sound.c)
    target_link_libraries(limn-asteroids PRIVATE asteroids_view limn_cli)
endif()
