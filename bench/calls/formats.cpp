#define CALLS_FORMATS calls_formats_cpp
#include "formats.h"
