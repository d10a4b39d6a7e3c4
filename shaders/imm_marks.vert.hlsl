#define IMM_MARKS
#include "imm.hlsli"
