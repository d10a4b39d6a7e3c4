target_sources(limn-bench PRIVATE gltf.c input.c)
target_link_libraries(limn-bench PRIVATE limn_gltf)

# Without simdjson, the baseline only reads the file.
if(CMAKE_CXX_COMPILER_LOADED)
    find_package(simdjson QUIET CONFIG)
endif()
if(simdjson_FOUND)
    target_sources(limn-bench PRIVATE baseline.cpp)
    target_link_libraries(limn-bench PRIVATE simdjson::simdjson)
    target_compile_definitions(limn-bench PRIVATE LIMN_BENCH_SIMDJSON)
endif()
