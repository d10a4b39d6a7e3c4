#define IMM_TEXTURE
#include "imm.hlsli"
