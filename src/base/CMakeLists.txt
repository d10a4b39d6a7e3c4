limn_add_library(limn_base arena.c array.c error.c file.c parallel.c platform.c pool.c varyings.c)

# Shared like the rest, so that a process has one set of worker threads. Its calls are for Limn's other libraries.
if(BUILD_SHARED_LIBS)
    set_target_properties(limn_base PROPERTIES C_VISIBILITY_PRESET default WINDOWS_EXPORT_ALL_SYMBOLS ON)
endif()
