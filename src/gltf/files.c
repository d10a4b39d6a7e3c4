// Reading the model's bytes and its external files, which are confined to a root.
#include "gltf/loader.h"

enum { READ_CHUNK = 2 * LIMN_LARGE_PAGE, SMALLEST_MAPPED = 1 << 20 };

typedef struct external_file {
    const char *path;
    const uint8_t *bytes;
    uint64_t size;
} external_file;

typedef struct gltf_files {
    const char *folder; // where URIs start: empty, or ending in a separator
    const char *root;   // resolved
    external_file *items;
    size_t count;
    external_file **by_path; // open addressing, never more than half full
    size_t slot_count;
} gltf_files;

bool limn_gltf_read_source(const gltf_source *source, uint64_t offset, void *bytes, size_t size) {
    if (!source->bytes) {
        return limn_read_input(source->file, source->offset + offset, bytes, size);
    }
    memcpy(bytes, source->bytes + source->offset + offset, size);
    return true;
}

typedef struct chunked_read {
    const gltf_source *source;
    uint8_t *bytes;
} chunked_read;

static bool read_chunk(void *user, size_t index) {
    const chunked_read *job = user;
    const size_t offset = index * READ_CHUNK;
    const size_t size = SDL_min((size_t)job->source->size - offset, (size_t)READ_CHUNK);
    return limn_gltf_read_source(job->source, offset, job->bytes + offset, size);
}

const uint8_t *limn_gltf_retain(gltf_loader *loader, const gltf_source *source, float fraction) {
    if (source->bytes) {
        return source->bytes + source->offset;
    }
    if (loader->options.map_files && source->size >= SMALLEST_MAPPED && source->file->size <= SIZE_MAX / 2) {
        uint8_t *file = limn_map_input(source->file);
        return file && limn_gltf_hold(loader, file, (size_t)source->file->size) ? file + source->offset : NULL;
    }
    chunked_read job = {source, limn_gltf_alloc(loader, source->size)};
    const size_t chunks = (size_t)((source->size + READ_CHUNK - 1) / READ_CHUNK);
    return job.bytes && limn_gltf_run(loader, chunks, read_chunk, &job, fraction) ? job.bytes : NULL;
}

size_t limn_gltf_unescape_uri(char *text) {
    size_t length = 0;
    for (const char *p = text; *p; p++) {
        if (p[0] == '%' && gltf_hex(p + 1, 2) != GLTF_NOT_HEX) {
            text[length++] = (char)gltf_hex(p + 1, 2);
            p += 2;
        } else {
            text[length++] = *p;
        }
    }
    text[length] = 0;
    return length;
}

static bool is_separator(char character) {
#ifdef SDL_PLATFORM_WINDOWS
    return character == '/' || character == '\\';
#else
    return character == '/';
#endif
}

// How much of a path names its folder, the last separator included.
static size_t folder_length(const char *path, size_t length) {
    while (length && !is_separator(path[length - 1])) {
        length--;
    }
    return length;
}

static char *join(limn_arena *arena, const char *start, size_t start_length, const char *rest) {
    const size_t rest_size = strlen(rest) + 1;
    char *joined = limn_arena_alloc(arena, start_length + rest_size, 1);
    if (joined) {
        memcpy(joined, start, start_length);
        memcpy(joined + start_length, rest, rest_size);
    }
    return joined;
}

static const char *resolve(gltf_loader *loader, const char *path) {
    char *resolved = limn_real_path(*path ? path : ".");
    const char *copy = resolved ? limn_arena_string(&loader->scratch, resolved) : NULL;
    SDL_free(resolved);
    return copy;
}

static bool start_files(gltf_loader *loader) {
    limn_arena *scratch = &loader->scratch;
    const char *path = loader->path, *root = loader->options.root;
    if (!path && !root && !loader->options.read) {
        return SDL_SetError("a model in memory has no folder; set the option `root` or `read`");
    }
    const size_t most = (size_t)loader->gltf->buffer_count + loader->gltf->image_count;
    gltf_files files = {.slot_count = 2 * most};
    files.items = limn_arena_alloc(scratch, most, sizeof *files.items);
    files.by_path = limn_arena_calloc(scratch, files.slot_count, sizeof *files.by_path);
    if (loader->options.read) {
        files.folder = "";
    } else if (path) {
        files.folder = join(scratch, path, folder_length(path, strlen(path)), "");
    } else {
        files.folder = join(scratch, root, strlen(root), *root ? "/" : "");
    }
    if (!files.items || !files.by_path || !files.folder) {
        return false;
    }
    if (!loader->options.read) {
        files.root = resolve(loader, root ? root : files.folder);
        if (!files.root) {
            return limn_prefix_error("the root folder %s", root ? root : files.folder);
        }
    }
    loader->files = limn_arena_copy(scratch, &files, 1, sizeof files);
    return loader->files != NULL;
}

static bool may_read(const gltf_loader *loader, const char *resolved) {
    const char *root = loader->files->root;
    const size_t length = strlen(root);
    return loader->options.allow_parent_folders ||
           (strncmp(resolved, root, length) == 0 &&
            (is_separator(root[length - 1]) || is_separator(resolved[length]) || !resolved[length])) ||
           SDL_SetError("it leads outside the folder %s; to allow that, widen the root (--root DIR, or the option "
                        "`root`)",
                        root);
}

// A file that is missing outside the root gets the same error as one that is there, so that errors tell nothing.
static void explain_missing(gltf_loader *loader, char *path) {
    char cause[256];
    SDL_utf8strlcpy(cause, SDL_GetError(), sizeof cause);
    char *nearest = NULL;
    for (size_t length = SDL_min(strlen(path), 4096); length && !nearest;) {
        length = folder_length(path, length - 1);
        path[length] = 0;
        nearest = limn_real_path(length ? path : ".");
    }
    if (!nearest || may_read(loader, nearest)) {
        SDL_SetError("%s", cause);
    }
    SDL_free(nearest);
}

static bool climbs_out(const char *path) {
    for (int64_t depth = 0; *path; path += *path == '/') {
        const size_t length = strcspn(path, "/");
        if (length == 2 && memcmp(path, "..", 2) == 0) {
            depth--;
        } else {
            depth += length > 1 || (length == 1 && *path != '.');
        }
        if (depth < 0) {
            return true;
        }
        path += length;
    }
    return false;
}

// Some exporters write names raw, and then "%20" is three characters of the name.
static char *find_file(gltf_loader *loader, const char *decoded, const char *raw) {
    const char *folder = loader->files->folder;
    char *path = join(&loader->scratch, folder, strlen(folder), decoded);
    if (!path || raw == decoded || SDL_GetPathInfo(path, NULL)) {
        return path;
    }
    char *literal = join(&loader->scratch, folder, strlen(folder), raw);
    return !literal || SDL_GetPathInfo(literal, NULL) ? literal : path;
}

// The path to read for a URI, or NULL if there is none that the model may read.
static const char *locate(gltf_loader *loader, const char *uri) {
    char *relative = limn_arena_string(&loader->scratch, uri);
    if (!relative) {
        return NULL;
    }
    const size_t length = limn_gltf_unescape_uri(relative);
    if (length == 0 || length != strlen(relative)) {
        SDL_SetError("not a file name");
        return NULL;
    }
    const bool escaped = length != strlen(uri);
    for (char *slash = relative; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    const size_t scheme = strspn(relative, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    if (*relative == '/' || (SDL_isalpha(*relative) && relative[scheme] == ':')) {
        SDL_SetError("absolute paths and schemes other than data: are refused");
        return NULL;
    }
    if (loader->options.read) {
        if (!loader->options.allow_parent_folders && climbs_out(relative)) {
            SDL_SetError("it leads outside the model's folder; to allow that, set the option `allow_parent_folders`");
            return NULL;
        }
        return relative;
    }
    char *path = find_file(loader, relative, escaped ? uri : relative);
    const char *resolved = path ? resolve(loader, path) : NULL;
    if (path && !resolved) {
        explain_missing(loader, path);
    }
    return resolved && may_read(loader, resolved) ? resolved : NULL;
}

static bool read_external(gltf_loader *loader, external_file *external, float fraction) {
    if (loader->options.read) {
        size_t size = 0;
        void *bytes = loader->options.read(loader->options.user, external->path, &size);
        external->bytes = bytes;
        external->size = size;
        return bytes && limn_gltf_hold(loader, bytes, 0);
    }
    limn_input_file file;
    if (!limn_open_input(external->path, &file)) {
        return false;
    }
    external->size = file.size;
    external->bytes = limn_gltf_retain(loader, &(gltf_source){.file = &file, .size = file.size}, fraction);
    limn_close_input(&file);
    return external->bytes != NULL;
}

static const external_file *read_once(gltf_loader *loader, const char *path, float fraction) {
    gltf_files *files = loader->files;
    size_t slot = SDL_murmur3_32(path, strlen(path), 0) % files->slot_count;
    for (; files->by_path[slot]; slot = (slot + 1) % files->slot_count) {
        if (strcmp(files->by_path[slot]->path, path) == 0) {
            return files->by_path[slot];
        }
    }
    external_file *external = &files->items[files->count];
    external->path = limn_arena_string(&loader->model->arena, path);
    if (!external->path || !read_external(loader, external, fraction)) {
        return NULL;
    }
    loader->buffer_bytes += external->size;
    loader->input_bytes += external->size;
    files->count++;
    return files->by_path[slot] = external;
}

bool limn_gltf_fetch(gltf_loader *loader, const char *uri, const uint8_t **bytes, uint64_t *size, float fraction) {
    const char *path = loader->files || start_files(loader) ? locate(loader, uri) : NULL;
    const external_file *external = path ? read_once(loader, path, fraction) : NULL;
    if (!external) {
        return limn_prefix_error("\"%.300s\"", uri);
    }
    *bytes = external->bytes;
    *size = external->size;
    return limn_gltf_report(loader, fraction);
}

bool limn_gltf_list_files(gltf_loader *loader) {
    const size_t external_count = loader->files ? loader->files->count : 0;
    const char **paths = gltf_alloc_small(loader, (external_count + 1) * sizeof *paths);
    if (!paths) {
        return false;
    }
    uint32_t count = 0;
    if (loader->path && (paths[count++] = limn_arena_string(&loader->model->arena, loader->path)) == NULL) {
        return false;
    }
    for (size_t i = 0; i < external_count; i++) {
        paths[count++] = loader->files->items[i].path;
    }
    loader->gltf->files = paths;
    loader->gltf->file_count = count;
    return true;
}
