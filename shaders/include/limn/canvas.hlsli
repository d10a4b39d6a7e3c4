// For a fragment shader that limn_set_canvas_program draws with. Include this, and define one function:
//
//     #include <limn/canvas.hlsli>
//
//     float4 limn_shade(limn_pixel pixel) {
//         return float4(pixel.color.a - pixel.color.rgb, pixel.color.a);
//     }
//
// It returns a premultiplied colour, to which the canvas then applies the item's smooth edge and its clip.
// canvas_paint.hlsli lists what a limn_pixel holds. Uniform blocks start at register(b0, space3), and textures of your
// own at register(t8, space2) and register(s8, space2).
#ifndef LIMN_CANVAS_HLSLI
#define LIMN_CANVAS_HLSLI

#include "canvas_interface.hlsli"

#define LIMN_TEXTURE(slot)                                                                                             \
    Texture2D limn_texture##slot : register(t##slot, space2);                                                          \
    SamplerState limn_sampler##slot : register(s##slot, space2);

#if LIMN_HAS(LIMN_HAS_SPRITES | LIMN_HAS_GLYPHS)
#define LIMN_SAMPLE(slot, texcoord) limn_texture##slot.Sample(limn_sampler##slot, texcoord)
LIMN_TEXTURE(0)
#if LIMN_HAS(LIMN_HAS_SLOTS)
LIMN_TEXTURE(1) LIMN_TEXTURE(2) LIMN_TEXTURE(3) LIMN_TEXTURE(4) LIMN_TEXTURE(5) LIMN_TEXTURE(6) LIMN_TEXTURE(7)
#else
#define LIMN_ONE_TEXTURE
#endif
#endif

#include "canvas_paint.hlsli"

static uint limn_head;

// The texture of the sprite, glyph, model or layer being drawn.
float4 limn_sample(float2 texcoord) {
    return limn_sample_item(limn_head, texcoord);
}

float4 limn_shade(limn_pixel pixel);

float4 main(limn_interface input) : SV_Target {
    limn_fragment item = (limn_fragment)0;
#define VARYING(interpolation, type, name, number) item.name = input.name;
#include "canvas_varyings.hlsli"
#undef VARYING
    if (LIMN_IS_PACKED) {
        limn_unpack_item(item);
    }
    limn_head = item.head;
    limn_pixel pixel;
    float coverage = limn_paint(item, input.position.xy, pixel);
    return limn_for_target(item.head, limn_shade(pixel)) * coverage;
}

#endif
