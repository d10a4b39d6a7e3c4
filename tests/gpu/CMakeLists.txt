limn_add_test(gpu SOURCES main.c buffers.c interop.c lifetime.c mistakes.c pixels.c quads.c
    LIBRARIES limn_test_gpu limn_test_shaders)
