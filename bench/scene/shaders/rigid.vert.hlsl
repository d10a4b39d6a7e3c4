#define MATRICES 1
#include "place.hlsli"

Varyings main(float3 position : POSITION, float3 normal : NORMAL) {
    return place(matrix_at(0), position, normal);
}
