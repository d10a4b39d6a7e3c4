#include "fixtures.h"

static char folder[256];

char *run_program(const char *const *arguments) {
    SDL_Process *process = SDL_CreateProcess(arguments, true);
    int status = 1;
    char *output = process ? SDL_ReadProcess(process, NULL, &status) : NULL;
    SDL_DestroyProcess(process);
    if (status != 0) {
        SDL_free(output);
        return NULL;
    }
    return output;
}

bool has_program(const char *program) {
    char *output = run_program((const char *[]){program, "--version", NULL});
    const bool found = output != NULL;
    SDL_free(output);
    return found;
}

static SDL_EnumerationResult remove_tree(void *user, const char *parent, const char *name) {
    char path[1024];
    SDL_snprintf(path, sizeof path, "%s%s", parent, name);
    SDL_EnumerateDirectory(path, remove_tree, user);
    SDL_RemovePath(path);
    return SDL_ENUM_CONTINUE;
}

void use_folder(const char *name) {
    SDL_strlcpy(folder, name, sizeof folder);
    remove_tree(NULL, "", name);
    assert_ok(SDL_CreateDirectory(name));
}

const char *in_folder(const char *file) {
    static char paths[8][512];
    static size_t next;
    char *path = paths[next++ % SDL_arraysize(paths)];
    SDL_snprintf(path, sizeof paths[0], "%s%s%s", folder, *file ? "/" : "", file);
    return path;
}

void put_bytes(const char *file, const void *bytes, size_t size) {
    assert_ok(SDL_SaveFile(in_folder(file), bytes, size));
}

void put(const char *file, const char *text) {
    put_bytes(file, text, SDL_strlen(text));
}

char *get(const char *file, size_t *size) {
    char *bytes = SDL_LoadFile(in_folder(file), size);
    assert_ok(bytes);
    return bytes;
}

bool exists(const char *file) {
    return SDL_GetPathInfo(in_folder(file), NULL);
}

void replace_in(const char *file, const char *old, const char *replacement) {
    char *text = get(file, NULL), *changed;
    assert_contains(text, old);
    const char *at = SDL_strstr(text, old);
    SDL_asprintf(&changed, "%.*s%s%s", (int)(at - text), text, replacement, at + SDL_strlen(old));
    put(file, changed);
    SDL_free(changed);
    SDL_free(text);
}

static SDL_EnumerationResult add_checksum(void *user, const char *parent, const char *name) {
    char path[1024];
    SDL_snprintf(path, sizeof path, "%s%s", parent, name);
    size_t size;
    void *bytes = SDL_LoadFile(path, &size);
    *(uint32_t *)user += SDL_crc32(SDL_crc32(0, name, SDL_strlen(name)), bytes, size);
    SDL_free(bytes);
    return SDL_ENUM_CONTINUE;
}

uint32_t output_checksum(void) {
    uint32_t sum = 0;
    assert_ok(SDL_EnumerateDirectory(in_folder("compiled"), add_checksum, &sum));
    return sum;
}

bool build_folder(uint32_t formats, limn_shader_build_stats *stats) {
    return limn_build_shaders(&(limn_shader_build_desc){.folder = folder, .options.formats = formats}, stats);
}

static void validate_spirv(void) {
    char **files = has_program("spirv-val") ? SDL_GlobDirectory(folder, "compiled/*.spv", 0, NULL) : NULL;
    for (char **file = files; file && *file; file++) {
        char *output = run_program((const char *[]){"spirv-val", "--target-env", "vulkan1.0", in_folder(*file), NULL});
        assert_non_null(output);
        SDL_free(output);
    }
    SDL_free((void *)files);
}

limn_shader_pack *build_pack(uint32_t formats) {
    assert_ok(build_folder(formats, NULL));
    validate_spirv();
    limn_shader_pack *pack = limn_load_shader_pack(folder);
    assert_ok(pack);
    return pack;
}

void assert_refused(const refusal *cases, size_t count, uint32_t formats) {
    use_folder("refused");
    for (size_t i = 0; i < count; i++) {
        put(cases[i].file, cases[i].source);
    }
    assert_false(build_folder(formats, NULL));
    char *errors = SDL_strdup(SDL_GetError());
    for (size_t i = 0; i < count; i++) {
        assert_contains(errors, in_folder(cases[i].file));
        const char *start = SDL_strstr(errors, in_folder(cases[i].file));
        const char *end = SDL_strchr(start, '\n');
        char *line = SDL_strndup(start, end ? (size_t)(end - start) : SDL_strlen(start));
        assert_contains(line, cases[i].part);
        assert_contains(line, cases[i].other_part);
        SDL_free(line);
    }
    SDL_free(errors);
    assert_false(exists("compiled"));
}
