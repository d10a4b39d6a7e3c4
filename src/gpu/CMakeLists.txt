target_sources(limn PRIVATE context.c)
