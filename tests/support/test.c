#include "support/test.h"

void test_assert_ok(bool succeeded, const char *call, const char *file, int line) {
    if (!succeeded) {
        print_error("%s failed: %s\n", call, SDL_GetError());
        _fail(file, line);
    }
}

void test_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !SDL_strstr(text, part)) {
        print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

// Windows ends the lines of standard output with "\r\n".
static void drop_returns(char *text) {
    char *kept = text;
    for (; *text; text++) {
        if (text[0] != '\r' || text[1] != '\n') {
            *kept++ = *text;
        }
    }
    *kept = '\0';
}

bool test_on_windows(void) {
    return SDL_strcmp(SDL_GetPlatform(), "Windows") == 0;
}

test_run test_run_program(const char *program, ...) {
    char path[1024];
    SDL_snprintf(path, sizeof path, "%s%s", SDL_GetBasePath(), program);
    const char *words[64] = {path};
    va_list arguments;
    va_start(arguments, program);
    for (size_t i = 1; (words[i] = va_arg(arguments, const char *)) != NULL; i++) {
        assert_true(i + 1 < SDL_arraysize(words));
    }
    va_end(arguments);

    SDL_IOStream *errors = SDL_IOFromFile("standard-error.txt", "wb");
    assert_ok(errors);
    const SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)words);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_POINTER, errors);
    SDL_Process *process = SDL_CreateProcessWithProperties(properties);
    SDL_DestroyProperties(properties);
    assert_ok(process);

    test_run run = {0};
    run.output = SDL_ReadProcess(process, NULL, &run.status);
    SDL_DestroyProcess(process);
    SDL_CloseIO(errors);
    run.errors = SDL_LoadFile("standard-error.txt", NULL);
    assert_ok(run.output && run.errors);
    drop_returns(run.output);
    drop_returns(run.errors);
    // Reports from the validation layer and the sanitizers must not hide in captured text.
    if (SDL_strstr(run.output, "Validation ") || SDL_strstr(run.errors, "Sanitizer")) {
        fail_msg("%s%s", run.output, run.errors);
    }
    return run;
}

void test_free_run(test_run *run) {
    SDL_free(run->output);
    SDL_free(run->errors);
}
