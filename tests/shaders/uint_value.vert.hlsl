#define VALUE uint4
#include "value.hlsli"
