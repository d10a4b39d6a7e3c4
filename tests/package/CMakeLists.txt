# Limn as its users get it. A sanitized library cannot be linked by a plain program.
if(LIMN_SANITIZE OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

find_program(LIMN_CCACHE ccache)
set(settings "CMAKE=${CMAKE_COMMAND}" "CPACK=${CMAKE_CPACK_COMMAND}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    "CC=${CMAKE_C_COMPILER}" "LIBDIR=${CMAKE_INSTALL_LIBDIR}" "SDL_PACKAGE=${SDL3_DIR}"
    "MESHOPTIMIZER_PACKAGE=${meshoptimizer_DIR}" "LOCAL_PREFIX=${LIMN_LOCAL_PREFIX}")
if(LIMN_CCACHE)
    list(APPEND settings "CMAKE_C_COMPILER_LAUNCHER=${LIMN_CCACHE}" "CMAKE_CXX_COMPILER_LAUNCHER=${LIMN_CCACHE}")
endif()

# The tests use every part.
if(LIMN_INSTALL AND LIMN_TOOLS AND LIMN_SHADER_TOOLS AND LIMN_TEXT AND LIMN_DRACO AND LIMN_WEBP)
    add_custom_target(test-package DEPENDS limn_tool)
    foreach(name install fetch)
        limn_add_command_test(package-${name} sh "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh")
        set_property(TEST package-${name} APPEND PROPERTY ENVIRONMENT ${settings})
        set_property(TEST package-${name} PROPERTY LABELS package)
    endforeach()
endif()
