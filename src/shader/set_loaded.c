#include "shader/set.h"

#include "base/arena.h"

#include <SDL3/SDL.h>

typedef struct loaded {
    limn_shader_pack *pack;
    limn_arena arena;
} loaded;

static const limn_watched_shader *open_shader(void *self, const char *file, limn_stage stage) {
    loaded *l = self;
    const limn_watched_shader news = {.version = 1, .shader = limn_find_shader(l->pack, file), .message = ""};
    if (news.shader && news.shader->stage != stage) {
        SDL_SetError("%s is a shader of another stage", file);
        return NULL;
    }
    return news.shader ? limn_arena_copy(&l->arena, &news, 1, sizeof news) : NULL;
}

static void destroy(void *self) {
    loaded *l = self;
    limn_destroy_shader_pack(l->pack);
    limn_arena_free(&l->arena);
    SDL_free(l);
}

limn_shader_set *limn_load_shader_set(limn_context *ctx, const limn_shader_set_desc *desc) {
    if (!ctx) {
        SDL_InvalidParamError("ctx");
        return NULL;
    }
    limn_shader_pack *pack = limn_load_shader_pack(desc && desc->folder ? desc->folder : "");
    loaded *l = pack ? SDL_calloc(1, sizeof *l) : NULL;
    if (!l) {
        limn_destroy_shader_pack(pack);
        return NULL;
    }
    l->pack = pack;
    return limn_create_fed_set(ctx, &(limn_shader_feed){l, open_shader, NULL, destroy});
}
