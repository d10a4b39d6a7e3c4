// Reporting mistakes.
#include "gpu/context.h"

#include <SDL3/SDL_log.h>
#include <string.h>

// A mistake in a loop would otherwise be logged sixty times a second.
static void log_once(limn_context *ctx, const char *text) {
    const uint32_t hash = SDL_murmur3_32(text, strlen(text), 0);
    for (uint32_t i = 0; i < ctx->logged_count; i++) {
        if (ctx->logged[i] == hash) {
            return;
        }
    }
    if (ctx->logged_count < LIMN_LOGGED_MISTAKES) {
        ctx->logged[ctx->logged_count++] = hash;
        SDL_LogError(SDL_LOG_CATEGORY_APPLICATION, "%s%s", text,
                     ctx->logged_count == LIMN_LOGGED_MISTAKES ? " (further mistakes are not logged)" : "");
        if (ctx->failed_load[0]) {
            SDL_LogError(SDL_LOG_CATEGORY_APPLICATION, "before that, a load had failed: %s", ctx->failed_load);
            ctx->failed_load[0] = '\0';
        }
    }
}

void limn_note_failed_load(limn_context *ctx) {
    SDL_utf8strlcpy(ctx->failed_load, SDL_GetError(), sizeof ctx->failed_load);
}

bool limn_report_mistake(limn_context *ctx, const char *call, const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char name[1024];
    SDL_strlcpy(name, call, sizeof name);
    limn_mistake mistake = {.call = name, .message = message};
    char *place = strchr(name, '@');
    char *line = place ? strrchr(place, ':') : NULL;
    if (line) {
        *place = *line = '\0';
        mistake.file = place + 1;
        mistake.line = SDL_atoi(line + 1);
    }

    char text[sizeof name + sizeof message + 16];
    if (mistake.file) {
        SDL_snprintf(text, sizeof text, "%s:%d: %s: %s", mistake.file, (int)mistake.line, name, message);
    } else {
        SDL_snprintf(text, sizeof text, "%s: %s", name, message);
    }
    ctx->stats.mistakes++;
    if (ctx->mistake_handler) {
        ctx->mistake_handler(ctx->mistake_user, &mistake);
    } else {
        log_once(ctx, text);
    }
    return SDL_SetError("%s", text);
}

void limn_set_mistake_handler(limn_context *ctx, limn_mistake_handler handler, void *user) {
    ctx->mistake_handler = handler;
    ctx->mistake_user = user;
}

void *limn_require(limn_context *ctx, const char *call, const limn_pool *pool, uint32_t id, const char *kind) {
    void *object = limn_pool_find(pool, id);
    if (!object) {
        limn_report(ctx, call, "the %s handle is %s", kind, id ? "stale: its object was destroyed" : "zero");
    }
    return object;
}

bool limn_fail_frame(limn_context *ctx) {
    if (!ctx->failure[0]) {
        SDL_utf8strlcpy(ctx->failure, SDL_GetError()[0] ? SDL_GetError() : "the device failed", sizeof ctx->failure);
    }
    return false;
}
