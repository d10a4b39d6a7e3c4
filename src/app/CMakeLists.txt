# For code whose floats must have the same bits on every build: the compiler may neither fuse nor reorder them.
if(MSVC)
    set(LIMN_EXACT_FLOAT_OPTIONS /fp:precise CACHE INTERNAL "")
else()
    set(LIMN_EXACT_FLOAT_OPTIONS -fno-fast-math -ffp-contract=off CACHE INTERNAL "")
endif()

target_sources(limn PRIVATE app.c clock.c input.c maths.c replay.c window.c)
set_source_files_properties(maths.c TARGET_DIRECTORY limn PROPERTIES COMPILE_OPTIONS "${LIMN_EXACT_FLOAT_OPTIONS}")
