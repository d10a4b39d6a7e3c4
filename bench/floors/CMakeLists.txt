# After a change to a shader, from the top of the checkout:
#   limn shaders build bench/shaders --prefix bench_shader_
#       --header bench/shaders/compiled/floor_shaders.h --source bench/shaders/compiled/floor_shaders.c
add_library(limn_floor_shaders OBJECT ../shaders/compiled/floor_shaders.c)
target_include_directories(limn_floor_shaders PUBLIC ../shaders/compiled "${PROJECT_SOURCE_DIR}/include")
set_target_properties(limn_floor_shaders PROPERTIES C_STANDARD 11 C_CLANG_TIDY "")

target_sources(limn-bench PRIVATE floors.c loop.c immediate.c canvas.c)
target_link_libraries(limn-bench PRIVATE limn_floor_shaders)

# stb_truetype's code comes with the text baseline.
if(LIMN_TEXT)
    target_sources(limn-bench PRIVATE text.c)
endif()
