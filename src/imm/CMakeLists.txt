target_sources(limn PRIVATE batch.c binding.c block.c expand.c format.c indices.c matrix.c pulled.c shapes.c state.c
    uniforms.c)
if(NOT LIMN_CHECKS)
    target_compile_definitions(limn PUBLIC LIMN_NO_CHECKS)
endif()
