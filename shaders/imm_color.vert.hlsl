#include "imm.hlsli"
