#include "scores.h"

#include <SDL3/SDL.h>

#define FORMAT "limn-asteroids 1 %d %d %d"

void update_high_scores(high_scores *scores, const game *g) {
    if (g->menu.screen == SCREEN_TITLE || g->menu.screen == SCREEN_CLOSED) {
        scores->beaten = false;
    } else if (g->world.now.score > scores->best[g->menu.mode]) {
        scores->best[g->menu.mode] = g->world.now.score;
        scores->beaten = true;
    }
}

// To SDL_free, or NULL.
static char *score_path(const char *ending) {
    char *folder = SDL_GetPrefPath("Limn", "Asteroids"), *path = NULL;
    if (folder) {
        SDL_asprintf(&path, "%sscores%s", folder, ending);
    }
    SDL_free(folder);
    return path;
}

// Takes the file's scores where they are higher. False if there is a file that cannot be understood.
static bool merge_file(high_scores *scores, const char *path) {
    if (!SDL_GetPathInfo(path, NULL)) {
        return true;
    }
    char *text = SDL_LoadFile(path, NULL);
    const char *start = text ? SDL_strstr(text, "limn-asteroids") : NULL; // an editor may add a byte-order mark
    int best[MODE_COUNT];
    const bool read = start && SDL_sscanf(start, FORMAT, &best[0], &best[1], &best[2]) == MODE_COUNT;
    for (size_t i = 0; read && i < MODE_COUNT; i++) {
        scores->best[i] = SDL_max(scores->best[i], best[i]);
    }
    SDL_free(text);
    return read || SDL_SetError("%s is damaged, or from a newer release; delete it to start again", path);
}

void load_high_scores(high_scores *scores) {
    char *path = score_path(".txt");
    if (!path || !merge_file(scores, path)) {
        SDL_Log("Cannot read the high scores: %s", SDL_GetError());
    }
    SDL_free(path);
}

// It merges first, for another game that is running, and renames, so that a failure leaves the old file whole.
void save_high_scores(high_scores *scores) {
    char *path = score_path(".txt"), *draft = score_path(".new");
    bool saved = path && draft && merge_file(scores, path);
    if (saved) {
        // A full disk shows only as the file is closed, which SDL_SaveFile would overlook.
        SDL_IOStream *file = SDL_IOFromFile(draft, "wb");
        const int32_t *best = scores->best;
        saved = file && SDL_IOprintf(file, FORMAT "\n", (int)best[0], (int)best[1], (int)best[2]) > 0;
        saved = file && SDL_CloseIO(file) && saved && SDL_RenamePath(draft, path);
    }
    if (!saved) {
        SDL_Log("Cannot save the high scores: %s", SDL_GetError());
    }
    SDL_free(path);
    SDL_free(draft);
}
