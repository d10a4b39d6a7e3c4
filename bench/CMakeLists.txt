limn_find_modules(LIMN_CJSON OPTION LIMN_BENCH MODULES libcjson DEBIAN libcjson-dev)

# All that bench.h declares, which the tests link too.
add_library(limn_bench_harness STATIC
    harness/drawing.c harness/pictures.c harness/run.c harness/spawn.c harness/timing.c)
limn_configure(limn_bench_harness)
limn_strict_warnings(limn_bench_harness)
target_include_directories(limn_bench_harness PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(limn_bench_harness PUBLIC limn limn_base PkgConfig::LIMN_CJSON)

# Every C file in this folder is part of limn-bench.
file(GLOB sources CONFIGURE_DEPENDS *.c)
limn_add_program(limn-bench harness/main.c ${sources})
target_link_libraries(limn-bench PRIVATE limn_bench_harness limn_cli
    $<TARGET_NAME_IF_EXISTS:limn_gltf> $<TARGET_NAME_IF_EXISTS:limn_reload>)

# Workloads that need more libraries have a folder of their own, which adds to the limn-bench target.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
