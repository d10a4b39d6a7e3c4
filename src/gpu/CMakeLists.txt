target_sources(limn PRIVATE
    bind.c blanks.c buffer.c commands.c compute.c context.c draw.c formats.c frame.c mistake.c pass.c picture.c
    pipeline.c program.c quad.c replay.c sampler.c slice.c stream.c target.c texture.c texture_transfer.c)
