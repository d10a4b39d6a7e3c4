target_sources(limn-bench PRIVATE renderer_text.c)
target_include_directories(limn-bench SYSTEM PRIVATE "${LIMN_STB_INCLUDE_DIR}")
set_source_files_properties(renderer_text.c TARGET_DIRECTORY limn-bench PROPERTIES
    COMPILE_DEFINITIONS "BENCH_FONT=\"${LIMN_FONT}\"")
