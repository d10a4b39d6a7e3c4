// All of Limn's drawing interface.
#ifndef LIMN_H
#define LIMN_H

#include <limn/canvas.h>
#include <limn/model2d.h>
#include <limn/particles.h>

#include <limn/app.h>
#include <limn/clock.h>
#include <limn/gpu.h>
#include <limn/imm.h>
#include <limn/maths.h>
#include <limn/replay.h>

#include <limn/gltf.h>
#include <limn/image.h>

#include <limn/interop.h>

#include <limn/scene.h>

#include <limn/text.h>

#endif
