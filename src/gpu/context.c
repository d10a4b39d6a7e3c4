#include <limn/base.h>
