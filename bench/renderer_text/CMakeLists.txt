if(NOT LIMN_TEXT)
    set_source_files_properties(../text.c ../ui.c TARGET_DIRECTORY limn-bench PROPERTIES HEADER_FILE_ONLY ON)
    return()
endif()

# The library keeps its font to itself, so the baseline compiles the same bytes under another name.
set(font_source "${PROJECT_BINARY_DIR}/src/text/builtin_font.c")
set_source_files_properties("${font_source}" TARGET_DIRECTORY limn-bench PROPERTIES
    COMPILE_DEFINITIONS "limn_builtin_font=bench_font_file;limn_builtin_font_size=bench_font_file_size")
target_sources(limn-bench PRIVATE renderer_text.c "${font_source}")
target_include_directories(limn-bench SYSTEM PRIVATE "${LIMN_STB_INCLUDE_DIR}")
target_compile_definitions(limn-bench PRIVATE BENCH_HAS_TEXT)
