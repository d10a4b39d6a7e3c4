add_library(limn_scene_test_shaders OBJECT shaders/compiled/test_shaders.c)
target_include_directories(limn_scene_test_shaders PUBLIC shaders/compiled "${PROJECT_SOURCE_DIR}/include")
set_target_properties(limn_scene_test_shaders PROPERTIES C_STANDARD 11 C_CLANG_TIDY "")

pkg_check_modules(LIMN_CJSON REQUIRED IMPORTED_TARGET libcjson)
limn_add_test(scene
    SOURCES animation.c editing.c lights.c limits.c materials.c solids.c stage.c
        "${PROJECT_SOURCE_DIR}/bench/scene/model_file.c"
    LIBRARIES limn_test_gpu limn_scene_test_shaders PkgConfig::LIMN_CJSON)
target_include_directories(test-scene PRIVATE "${PROJECT_SOURCE_DIR}/bench/scene")

# All 19 scenarios take 40 seconds under the sanitizers, so that build draws three.
add_executable(test-scene-fidelity fidelity.c)
limn_configure(test-scene-fidelity)
target_link_libraries(test-scene-fidelity PRIVATE limn_test_support limn::limn)
if(LIMN_SANITIZE)
    set(scenarios CesiumMan GlamVelvetSofa TransmissionRoughnessTest)
endif()
limn_add_command_test(scene-fidelity test-scene-fidelity . ${scenarios})
set_tests_properties(scene-fidelity PROPERTIES LABELS release)

if(TARGET limn_tool AND LIMN_SHADER_TOOLS)
    limn_add_command_test(scene-bench-shaders limn_tool shaders check "${PROJECT_SOURCE_DIR}/bench/scene/shaders")
    limn_add_shaders(scene-test-shaders shaders PREFIX test_shader_
        HEADER shaders/compiled/test_shaders.h SOURCE shaders/compiled/test_shaders.c)
endif()
