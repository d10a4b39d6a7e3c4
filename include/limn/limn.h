// All of the library limn::limn. Live reload is a library of its own: see <limn/reload.h>.
#ifndef LIMN_H
#define LIMN_H

#include <SDL3/SDL.h>
#include <limn/app.h>
#include <limn/canvas.h>
#include <limn/clock.h>
#include <limn/gltf.h>
#include <limn/gpu.h>
#include <limn/image.h>
#include <limn/imm.h>
#include <limn/interop.h>
#include <limn/maths.h>
#include <limn/model2d.h>
#include <limn/particles.h>
#include <limn/replay.h>
#include <limn/scene.h>
#include <limn/text.h>

#endif
