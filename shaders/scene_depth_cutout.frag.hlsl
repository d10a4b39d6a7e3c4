// The depth of a masked material.
#define LIMN_TIER 1
#include <limn/scene/surface.hlsli>

void main(LimnVaryings input) {
    if (limn_base_color(input).a < limn_material.alpha_cutoff) {
        discard;
    }
}
