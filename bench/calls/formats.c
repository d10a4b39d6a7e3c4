#define CALLS_FORMATS calls_formats
#include "formats.h"
