# After a change to a shader, from the top of the checkout:
#   limn shaders build bench/scene/shaders --prefix bench_shader_
#       --header bench/scene/shaders/compiled/scene_shaders.h --source bench/scene/shaders/compiled/scene_shaders.c
add_library(limn_bench_scene_shaders OBJECT shaders/compiled/scene_shaders.c)
target_include_directories(limn_bench_scene_shaders PUBLIC shaders/compiled "${PROJECT_SOURCE_DIR}/include")
set_target_properties(limn_bench_scene_shaders PROPERTIES C_STANDARD 11 C_CLANG_TIDY "")

find_library(LIMN_STB_LIBRARY stb REQUIRED)
target_sources(limn-bench PRIVATE baseline.c city.c crowd.c model_file.c open.c)
target_include_directories(limn-bench SYSTEM PRIVATE "${LIMN_STB_INCLUDE_DIR}")
target_link_libraries(limn-bench PRIVATE limn_bench_scene_shaders PkgConfig::LIMN_TURBOJPEG "${LIMN_STB_LIBRARY}")
