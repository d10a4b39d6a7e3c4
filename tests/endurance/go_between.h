// Stands between Limn and SDL, to make Limn's calls fail while SDL's own work goes on unharmed.
//
// It also keeps shaders and pipelines for the next context that asks for equal ones, since lavapipe takes far longer
// to compile them than these tests take to run. So all contexts must share the device of go_between_open. For the
// same reason it leaves out the draws that filter an environment, which is then black.
#ifndef LIMN_TEST_GO_BETWEEN_H
#define LIMN_TEST_GO_BETWEEN_H

#include <SDL3/SDL.h>

SDL_GPUDevice *go_between_open(void);
void go_between_close(void);

typedef enum fault {
    NO_FAULT,
    ONE_ALLOCATION,  // of memory, or of a GPU object
    ALL_ALLOCATIONS, // from that one on
    DEVICE_LOST,     // that call to acquire, submit or wait, and all after it
} fault;

// Has the `number`th call of that kind from now fail, counting from 1. Returns whether the last fault has struck.
bool go_between_fail(fault kind, int32_t number);

// Leaves out direct draws, which spares lavapipe from compiling their shaders, and validation from seeing them.
void go_between_skip_draws(bool skip);

// How many GPU objects and fences Limn has made and not released.
int32_t go_between_live_objects(void);

#endif
