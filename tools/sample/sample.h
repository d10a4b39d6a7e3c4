// The sample model: an orrery in brass, lacquer, velvet and glass, generated from nothing but this folder's code.
#ifndef LIMN_SAMPLE_H
#define LIMN_SAMPLE_H

#include <stddef.h>

// The bytes of a .glb file, to SDL_free, or NULL with the error set. Any thread may call it.
void *sample_generate(size_t *size);

#endif
