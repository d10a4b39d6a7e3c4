// limn-bench as its users run it. Every workload must pass its own check; no time is judged.
#include "support/test.h"

#include <cJSON.h>

static void assert_positive(const cJSON *line, const char *key) {
    if (!(cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(line, key)) > 0)) {
        fail_msg("%s has no %s", cJSON_GetStringValue(line->child), key);
    }
}

static void check_line(const char *text, const char *name) {
    cJSON *line = cJSON_ParseWithOpts(text, NULL, true);
    assert_non_null(line);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(line, "name")), name);
    assert_positive(line, "limn_ms");
    const cJSON *baseline = cJSON_GetObjectItemCaseSensitive(line, "baseline");
    if (!cJSON_IsNull(baseline)) {
        assert_true(cJSON_IsString(baseline));
        assert_positive(line, "baseline_ms");
    }
    assert_true(cJSON_HasObjectItem(line, "limn_cpu_ms") == cJSON_HasObjectItem(line, "baseline_cpu_ms"));
    cJSON_Delete(line);
}

static void every_workload_passes_its_check(void **state) {
    (void)state;
    test_run list = test_run_program("limn-bench", "--list", NULL);
    test_run run = test_run_program("limn-bench", "--json", "--scale", "0.002", "--frames", "1", NULL);
    if (run.status != 0) {
        fail_msg("%s", run.errors);
    }
    char *rows = NULL, *lines = NULL;
    char *line = SDL_strtok_r(run.output, "\n", &lines);
    for (char *row = SDL_strtok_r(list.output, "\n", &rows); row; row = SDL_strtok_r(NULL, "\n", &rows)) {
        *SDL_strchr(row, ' ') = '\0';
        if (SDL_strcmp(row, "calls") == 0) {
            continue;
        }
        assert_non_null(line);
        check_line(line, row);
        line = SDL_strtok_r(NULL, "\n", &lines);
    }
    assert_null(line);
    test_free_run(&run);
    test_free_run(&list);
}

static void calls_prints_a_line_for_each_size(void **state) {
    (void)state;
    test_run run = test_run_program("limn-bench", "calls", "--json", "--task", "imm/axes", "--scale", "0.002", NULL);
    assert_int_equal(run.status, 0);
    assert_contains(run.output, "{\"name\":\"calls/imm/axes\",\"items\":1,");
    assert_contains(run.output, "{\"name\":\"calls/imm/axes\",\"items\":200,");
    assert_null(SDL_strstr(run.output, "calls/canvas"));
    test_free_run(&run);
}

static void wrong_usage_is_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"--json", "nonesuch", "nonesuch"}, {"--frames", "0", "--frames"}, {"--scale", "0", "--scale"}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        test_run run = test_run_program("limn-bench", cases[i][0], cases[i][1], NULL);
        assert_int_equal(run.status, 2);
        assert_string_equal(run.output, "");
        assert_contains(run.errors, cases[i][2]);
        test_free_run(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_workload_passes_its_check),
        cmocka_unit_test(calls_prints_a_line_for_each_size),
        cmocka_unit_test(wrong_usage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
