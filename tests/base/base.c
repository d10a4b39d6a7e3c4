#include "base/arena.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/pool.h"
#include "support/test.h"

#include <sys/stat.h>

static void arena_keeps_what_was_written(void **state) {
    (void)state;
    enum { COUNT = 2000 };
    static uint8_t *blocks[COUNT];
    limn_arena arena = {0};
    for (size_t i = 0; i < COUNT; i++) {
        blocks[i] = limn_arena_alloc(&arena, i * 7 % 3001, 1);
        assert_int_equal((uintptr_t)blocks[i] % 8, 0);
        SDL_memset(blocks[i], (int)(i & 255), i * 7 % 3001);
    }
    for (size_t i = 1; i < COUNT; i++) {
        assert_int_equal(blocks[i][0], i & 255);
        assert_int_equal(blocks[i][i * 7 % 3001 - 1], i & 255);
    }
    assert_null(limn_arena_alloc(&arena, SIZE_MAX / 2, 4));
    limn_arena_free(&arena);
}

static void a_stale_id_never_finds_a_later_object(void **state) {
    (void)state;
    limn_pool pool = {0};
    uint32_t first, id;
    assert_ok(limn_pool_add(&pool, 8, &first));
    limn_pool_remove(&pool, first);
    for (int i = 0; i < 10000; i++) {
        const void *object = limn_pool_add(&pool, 8, &id);
        assert_ptr_equal(limn_pool_find(&pool, id), object);
        assert_null(limn_pool_find(&pool, first));
        assert_null(limn_pool_find(&pool, 0));
        limn_pool_remove(&pool, id);
    }
    limn_pool_free(&pool);
}

static bool add_index(void *sum, size_t index) {
    SDL_AddAtomicInt(sum, (int)index);
    return true;
}

static bool run_inner_loop(void *sum, size_t index) {
    (void)index;
    return limn_parallel_for(100, add_index, sum);
}

static bool fail_from_five(void *unused, size_t index) {
    (void)unused;
    return index < 5 || SDL_SetError("task %d", (int)index);
}

static void loops_nest_and_report_the_first_failure(void **state) {
    (void)state;
    SDL_AtomicInt sum = {0};
    assert_ok(limn_parallel_for(50, run_inner_loop, &sum));
    assert_int_equal(SDL_GetAtomicInt(&sum), 50 * 4950);
    assert_false(limn_parallel_for(1000, fail_from_five, NULL));
    assert_string_equal(SDL_GetError(), "task 5");
}

static void a_failed_write_names_the_file(void **state) {
    (void)state;
    assert_ok(limn_write_file("né w.txt", "old", 3));
    assert_ok(limn_write_file("né w.txt", "new", 3));
    char *text = SDL_LoadFile("né w.txt", NULL);
    assert_string_equal(text, "new");
    SDL_free(text);
    assert_false(limn_write_file("missing/file.txt", "x", 1));
    assert_error("cannot write missing/file.txt: ");
    assert_null(SDL_strstr(SDL_GetError(), ".part"));
}

static void a_file_keeps_its_permissions_and_may_have_a_long_name(void **state) {
    (void)state;
#ifndef _WIN32
    char name[256] = "";
    SDL_memset(name, 'n', sizeof name - 1);
    assert_ok(limn_write_file(name, "old", 3));
    assert_int_equal(chmod(name, 0640), 0);
    assert_ok(limn_write_file(name, "newer", 5));
    struct stat status;
    assert_int_equal(stat(name, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_int_equal(status.st_size, 5);
    assert_ok(SDL_RemovePath(name));
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_keeps_what_was_written),
        cmocka_unit_test(a_stale_id_never_finds_a_later_object),
        cmocka_unit_test(loops_nest_and_report_the_first_failure),
        cmocka_unit_test(a_file_keeps_its_permissions_and_may_have_a_long_name),
        cmocka_unit_test(a_failed_write_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
