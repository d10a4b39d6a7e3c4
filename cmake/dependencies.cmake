# How libraries are found, and those that more than one folder uses. A folder finds those that are its own.

# scripts/setup puts what the system lacks here. It is searched after the system's own folders.
set(LIMN_LOCAL_PREFIX "${PROJECT_SOURCE_DIR}/.deps")
list(APPEND CMAKE_SYSTEM_PREFIX_PATH "${LIMN_LOCAL_PREFIX}")

# limn_require(FOUND WHAT ADVICE [OPTION]): stops unless the variable FOUND is true. OPTION is the one that needs it.
function(limn_require found what advice)
    if(NOT ${found})
        if(ARGN)
            set(otherwise " Or do without it: -D${ARGN}=OFF.")
        endif()
        message(FATAL_ERROR "Limn needs ${what}, which was not found. ${advice} If you have it in another place, "
            "add that to CMAKE_PREFIX_PATH.${otherwise} docs/install.md lists every library.")
    endif()
endfunction()

# limn_find_modules(NAME DEBIAN PACKAGE... MODULES MODULE... [OPTION NAME] [FOR TARGET]): makes PkgConfig::NAME of
# pkg-config's modules, each of which comes in the Debian package at the same place in the list. TARGET links it, and
# the installed package finds it again for those who link that library statically.
function(limn_find_modules name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "OPTION;FOR" "DEBIAN;MODULES")
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${arg_MODULES})
    if(NOT ${name}_FOUND)
        foreach(module package IN ZIP_LISTS arg_MODULES arg_DEBIAN)
            pkg_check_modules(LIMN_PROBE QUIET ${module})
            limn_require(LIMN_PROBE_FOUND "the pkg-config module ${module}" "On Debian, install ${package}." ${arg_OPTION})
        endforeach()
    endif()
    if(arg_FOR)
        target_link_libraries(${arg_FOR} PRIVATE PkgConfig::${name})
        list(JOIN arg_MODULES " " modules)
        set_property(TARGET ${arg_FOR} APPEND PROPERTY LIMN_MODULES "${name} ${modules}")
    endif()
endfunction()

find_package(PkgConfig QUIET)
limn_require(PKG_CONFIG_FOUND pkg-config "On Debian, install pkgconf.")

if(NOT TARGET SDL3::SDL3)
    find_package(SDL3 3.4 QUIET CONFIG)
    limn_require(SDL3_FOUND "SDL 3.4 or later" "scripts/setup fetches it.")
endif()
if(NOT TARGET meshoptimizer::meshoptimizer)
    # Its package takes any version that is asked for as exact.
    find_package(meshoptimizer QUIET CONFIG)
    if(meshoptimizer_VERSION VERSION_LESS 1.0)
        set(meshoptimizer_FOUND FALSE)
    endif()
    limn_require(meshoptimizer_FOUND "meshoptimizer 1.0 or later" "scripts/setup fetches it.")
endif()

find_path(LIMN_CGLM_INCLUDE_DIR cglm/cglm.h)
limn_require(LIMN_CGLM_INCLUDE_DIR cglm/cglm.h "On Debian, install libcglm-dev.")
find_path(LIMN_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
limn_require(LIMN_STB_INCLUDE_DIR stb_image.h "On Debian, install libstb-dev.")
find_library(LIMN_MATH_LIBRARY m)
