target_sources(limn PRIVATE
    batch.c canvas.c delaunay.c draws.c layers.c lines.c mesh.c models.c particles.c recording.c shapes.c sort.c
    sprites.c state.c thinning.c tiles.c triangulate.c view.c)
