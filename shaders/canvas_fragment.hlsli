// The canvas's own fragment shader, for the features of LIMN_TIER.
#include <limn/canvas.hlsli>

float4 limn_shade(limn_pixel pixel) {
    return pixel.color;
}
