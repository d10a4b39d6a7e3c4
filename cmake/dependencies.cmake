# Libraries that more than one folder uses. A folder finds those that are its own.

# scripts/setup puts what the system lacks here. It is searched after the system's own folders.
if(PROJECT_IS_TOP_LEVEL)
    list(APPEND CMAKE_SYSTEM_PREFIX_PATH "${PROJECT_SOURCE_DIR}/.deps")
endif()

find_package(PkgConfig REQUIRED)
if(NOT TARGET SDL3::SDL3)
    find_package(SDL3 3.4 REQUIRED CONFIG)
endif()
find_path(LIMN_CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
find_library(LIMN_MATH_LIBRARY m)
