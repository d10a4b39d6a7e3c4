// Loads what a build wrote.
#include "shader/compile.h"
#include "shader/manifest.h"

#include <SDL3/SDL.h>
#include <string.h>

struct limn_shader_pack {
    limn_arena arena;
    limn_manifest manifest;
};

bool limn_is_signed_dxil(const limn_bytecode *dxil) {
    enum { DIGEST_START = 4, DIGEST_SIZE = 16 };
    // No digest is all zeros, and the marks for "not validated" and "preview" are also one byte repeated.
    return dxil->size > DIGEST_START + DIGEST_SIZE && memcmp(dxil->data, "DXBC", DIGEST_START) == 0 &&
           memcmp(dxil->data + DIGEST_START, dxil->data + DIGEST_START + 1, DIGEST_SIZE - 1) != 0;
}

static bool load_format(limn_arena *arena, const char *folder, limn_manifest_entry *entry,
                        limn_bytecode_format format) {
    const char *path = limn_bytecode_path(arena, folder, entry->shader.name, format);
    if (!path) {
        return false;
    }
    // MSL is text, whose line ends a checkout may have changed.
    size_t size = 0;
    const char *data = format == LIMN_MSL ? limn_read_text(arena, path) : limn_read_bytes(arena, path, &size);
    if (!data) {
        return false;
    }
    const limn_bytecode code = {(const uint8_t *)data, format == LIMN_MSL ? strlen(data) : size,
                                limn_format_entries[format]};
    if (format == LIMN_DXIL && !limn_is_signed_dxil(&code)) {
        return SDL_SetError("%s is unsigned DXIL, which Direct3D 12 refuses", path);
    }
    const limn_digest digest = limn_digest_of(code.data, code.size);
    entry->shader.code[format] = code;
    return limn_same_digest(&digest, &entry->outputs[format]) ||
           SDL_SetError("%s was altered after it was built", path);
}

bool limn_load_bytecode(limn_arena *arena, const limn_shader_settings *settings, limn_manifest_entry *entry) {
    for (limn_bytecode_format format = 0; format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        if (settings->formats >> format & 1 && !load_format(arena, settings->folder, entry, format)) {
            return false;
        }
    }
    return true;
}

limn_shader_pack *limn_load_shader_pack(const char *folder) {
    if (!folder) {
        SDL_InvalidParamError("folder");
        return NULL;
    }
    limn_shader_pack *pack = SDL_calloc(1, sizeof *pack);
    bool loaded = pack && limn_read_manifest(&pack->arena, folder, &pack->manifest);
    for (uint32_t i = 0; loaded && i < pack->manifest.count; i++) {
        loaded = limn_load_bytecode(&pack->arena, &pack->manifest.settings, &pack->manifest.entries[i]);
    }
    if (!loaded) {
        limn_destroy_shader_pack(pack);
        return NULL;
    }
    return pack;
}

void limn_destroy_shader_pack(limn_shader_pack *pack) {
    if (pack) {
        limn_arena_free(&pack->arena);
        SDL_free(pack);
    }
}

const limn_shader *limn_find_shader(const limn_shader_pack *pack, const char *name) {
    if (!pack || !name) {
        SDL_InvalidParamError(pack ? "name" : "pack");
        return NULL;
    }
    limn_arena arena = {0};
    limn_source_name parsed;
    const limn_manifest_entry *entry = NULL;
    if (limn_parse_source_name(&arena, name, LIMN_STAGE_IS_NAMED, &parsed)) {
        entry = limn_find_manifest_entry(&pack->manifest, parsed.shader);
        if (!entry) {
            SDL_SetError("%s has no compiled shader %s", pack->manifest.settings.folder, parsed.shader);
        }
    }
    limn_arena_free(&arena);
    return entry ? &entry->shader : NULL;
}
