// A frame that uses every drawing module. Like a careless program, it goes on after a call fails.
#ifndef LIMN_TEST_MIX_H
#define LIMN_TEST_MIX_H

#include "support/gpu.h"

#include <limn/limn.h>

typedef struct mix {
    bool own_environment; // in place of the studio
    bool failed;          // some call returned a failure
    limn_texture picture, painted;
    limn_buffer numbers, products;
    limn_target target;
    limn_program paint, quad, tinted;
    limn_pipeline pipeline;
    limn_model2d outline;
    limn_particles sparks;
    limn_recording recording;
    limn_font font;
    limn_model puppet;
    limn_material material;
    limn_environment environment;
    limn_scene scene;
    limn_node visitor;
} mix;

// Programs are apart from the rest because they are slow to make.
void mix_create_programs(limn_context *ctx, mix *m);
void mix_destroy_programs(limn_context *ctx, mix *m);
void mix_create(limn_context *ctx, mix *m);
void mix_destroy(limn_context *ctx, mix *m);

// Inside a pass of about 64 by 64. What it draws, and how much, depends on `frame`.
void mix_draw(limn_context *ctx, mix *m, uint32_t frame);

#endif
