limn_add_test(gpu-pixels SOURCES pixels.c quads.c LIBRARIES limn_test_gpu)
