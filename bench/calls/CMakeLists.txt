# Users' programs are stood in for by the shaders of the tests.
set(tests "${PROJECT_SOURCE_DIR}/tests")
add_library(limn_calls_shaders OBJECT
    "${tests}/shaders/compiled/test_shaders.c" "${tests}/canvas/shaders/compiled/canvas_test_shaders.c")
target_include_directories(limn_calls_shaders PUBLIC
    "${tests}/shaders/compiled" "${tests}/canvas/shaders/compiled" "${PROJECT_SOURCE_DIR}/include")
set_target_properties(limn_calls_shaders PROPERTIES C_STANDARD 11 C_CLANG_TIDY "")

target_sources(limn-bench PRIVATE calls.c canvas.c formats.c gpu.c immediate.c loading.c scene.c)
target_link_libraries(limn-bench PRIVATE limn_calls_shaders)

if(CMAKE_CXX_COMPILER_LOADED)
    target_sources(limn-bench PRIVATE formats.cpp)
    set_property(SOURCE calls.c TARGET_DIRECTORY limn-bench APPEND PROPERTY COMPILE_DEFINITIONS CALLS_FROM_CPP)
endif()
if(LIMN_TEXT)
    find_file(LIMN_TEST_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
        NO_DEFAULT_PATH)
    target_sources(limn-bench PRIVATE text.c)
    set_property(SOURCE text.c TARGET_DIRECTORY limn-bench APPEND PROPERTY
        COMPILE_DEFINITIONS "ARABIC_FONT=\"${LIMN_TEST_FONT}\"")
endif()
