#include "../draw.c"
