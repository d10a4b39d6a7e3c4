// All of Limn's drawing interface.
#ifndef LIMN_H
#define LIMN_H

#include <limn/gpu.h>

#include <limn/image.h>

#include <limn/interop.h>

#include <limn/text.h>

#endif
