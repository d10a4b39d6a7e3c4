# A user's project. C++ is enabled only in cpp/, so this folder is a C-only project.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(LIMN_URL)
    include(FetchContent)
    FetchContent_Declare(limn GIT_REPOSITORY "${LIMN_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(limn)
else()
    find_package(limn 0.1 REQUIRED)
endif()

add_executable(draw-c draw.c)
target_link_libraries(draw-c PRIVATE limn::limn)
add_subdirectory(cpp)
