limn_add_library(limn_base STATIC arena.c array.c error.c file.c parallel.c platform.c pool.c)
