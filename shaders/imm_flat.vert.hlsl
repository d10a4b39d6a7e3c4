#define IMM_FLAT
#include "imm.hlsli"
