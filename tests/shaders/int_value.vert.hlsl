#define VALUE int4
#include "value.hlsli"
