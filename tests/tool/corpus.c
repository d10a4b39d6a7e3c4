// Every public file in $LIMN_GLTF_DIR, drawn small in one run of `limn render`.
#include "pictures.h"

enum { MAX_FILES = 1024, FIRST_FILE = 6 };

static const char *folder;

static bool has_nothing_to_draw(const char *path) {
    return SDL_strstr(path, "00_empty_scene") != NULL;
}

// Adds the files that a table's first column names.
static size_t add_files(char **words, size_t count, const char *prefix) {
    char path[1024];
    SDL_snprintf(path, sizeof path, "%s/%sexpected.tsv", folder, prefix);
    char *table = SDL_LoadFile(path, NULL), *rows = NULL;
    assert_ok(table);
    SDL_strtok_r(table, "\n", &rows);
    for (char *row; (row = SDL_strtok_r(NULL, "\n", &rows)) != NULL;) {
        assert_true(count + 1 < MAX_FILES);
        *SDL_strchr(row, '\t') = '\0';
        assert_true(SDL_asprintf(&words[count++], "%s/%s%s", folder, prefix, row) > 0);
    }
    SDL_free(table);
    return count;
}

static void check_status(const cJSON *status, const char *path, bool valid) {
    assert_string_equal(status_text(status, "model"), path);
    if (!valid) {
        assert_string_equal(status_text(status, "status"), "error");
        assert_contains(status_text(status, "error"), SDL_strrchr(path, '/') + 1);
    } else if (SDL_strcmp(status_text(status, "status"), "ok") != 0) {
        fail_msg("%s", status_text(status, "error"));
    } else if (has_nothing_to_draw(path)) {
        assert_int_equal(read_silhouette(status_text(status, "output")).covered, 0);
    } else {
        assert_framed(status_text(status, "output"), 0.5f);
    }
}

static void valid_files_are_framed_and_the_rest_refused(void **state) {
    (void)state;
    char program[1024];
    SDL_snprintf(program, sizeof program, "%slimn", SDL_GetBasePath());
    char *words[MAX_FILES] = {program, "render", "--size=80x64", "--out-dir=pictures", "--root", SDL_strdup(folder)};
    const size_t valid_end = add_files(words, FIRST_FILE, ""), end = add_files(words, valid_end, "invalid/");
    SDL_Process *process = SDL_CreateProcess((const char *const *)words, true);
    assert_ok(process);
    int exit_status;
    char *output = SDL_ReadProcess(process, NULL, &exit_status), *lines = output;
    SDL_DestroyProcess(process);
    assert_ok(output);
    for (size_t i = FIRST_FILE; i < end; i++) {
        cJSON *status = next_status(&lines);
        check_status(status, words[i], i < valid_end);
        cJSON_Delete(status);
        SDL_free(words[i]);
    }
    assert_string_equal(lines, "");
    assert_int_equal(exit_status, 1);
    SDL_free(words[FIRST_FILE - 1]);
    SDL_free(output);
}

int main(void) {
    folder = SDL_getenv("LIMN_GLTF_DIR");
    if (!folder) {
        return 77;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(valid_files_are_framed_and_the_rest_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
