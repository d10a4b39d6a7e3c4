// What passes from the canvas's vertex shaders to its fragment shaders.
#include "canvas_layout.h"

#ifndef LIMN_TIER
#define LIMN_TIER LIMN_HAS_ALL
#endif
#define LIMN_HAS(features) ((LIMN_TIER & (features)) != 0u)

struct limn_interface {
#define VARYING(interpolation, type, name, number) interpolation type name : TEXCOORD##number;
#include "canvas_varyings.hlsli"
#undef VARYING
    float4 position : SV_Position;
};

float2 limn_unpack_halves(uint halves) {
    return f16tof32(uint2(halves, halves >> 16));
}

#include "canvas_item.hlsli"
#include "canvas_packing.hlsli"
