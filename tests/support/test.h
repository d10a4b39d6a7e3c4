// What every test includes: cmocka, and helpers that need no GPU.
#ifndef LIMN_TEST_H
#define LIMN_TEST_H

#include <SDL3/SDL.h>
#include <limn/base.h>
#include <setjmp.h>
#include <stdarg.h>

LIMN_BEGIN_DECLS

#include <cmocka.h>

// Fails with SDL's error if `result` is false, NULL or zero.
#define assert_ok(result) test_assert_ok(!!(result), #result, __FILE__, __LINE__)
#define assert_contains(text, part) test_assert_contains((text), (part), __FILE__, __LINE__)
#define assert_error(part) assert_contains(SDL_GetError(), part)

void test_assert_ok(bool succeeded, const char *call, const char *file, int line);
void test_assert_contains(const char *text, const char *part, const char *file, int line);

// Counts what goes through SDL_malloc and its kin. Call it first in main.
void test_watch_memory(void);
int32_t test_live_allocations(void);
int32_t test_total_allocations(void);
// Makes the `number`th allocation from now fail, counting from 1; zero cancels that. Returns whether the failure
// asked for by the previous call has happened.
bool test_fail_allocation(int32_t number);

// Fills the disk: no file can grow past this size, until a call with SIZE_MAX. Print nothing in between, since the
// output may be a file. Skips the test except on Linux.
void test_limit_files(size_t bytes);

typedef struct test_run {
    int status;
    char *output, *errors; // what it wrote to standard output and to standard error
} test_run;

// Runs one of the build's programs, such as test_run_program("limn", "info", path, NULL).
test_run test_run_program(const char *program, ...);
void test_free_run(test_run *run);

LIMN_END_DECLS

bool test_on_windows(void);

#endif
