#define VALUE float4
#include "value.hlsli"
