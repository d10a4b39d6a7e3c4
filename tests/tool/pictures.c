#include "pictures.h"

#include <limn/image.h>

silhouette read_silhouette(const char *path) {
    limn_image image;
    assert_ok(limn_load_image(path, NULL, &image));
    const uint32_t width = image.width, height = image.height;
    silhouette found = {width, height, width, width, height, height, 0, 0};
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            if (image.pixels[((size_t)y * width + x) * 4 + 3]) {
                found.covered++;
                found.left = SDL_min(found.left, x);
                found.right = SDL_min(found.right, width - 1 - x);
                found.top = SDL_min(found.top, y);
                found.bottom = SDL_min(found.bottom, height - 1 - y);
            }
        }
    }
    limn_free_image(&image);
    if (found.covered) {
        found.fill = 1 - SDL_min((float)(found.left + found.right) / (float)width,
                                 (float)(found.top + found.bottom) / (float)height);
    }
    return found;
}

limn_color read_pixel(const char *path, uint32_t x, uint32_t y) {
    limn_image image;
    assert_ok(limn_load_image(path, NULL, &image));
    const uint8_t *pixel = image.pixels + ((size_t)y * image.width + x) * 4;
    const limn_color color = LIMN_RGBA(pixel[0], pixel[1], pixel[2], pixel[3]);
    limn_free_image(&image);
    return color;
}

void assert_framed(const char *path, float least_fill) {
    const silhouette found = read_silhouette(path);
    if (!found.covered || found.fill < least_fill || SDL_min(found.left, found.right) < SDL_max(found.width / 40, 1) ||
        SDL_min(found.top, found.bottom) < SDL_max(found.height / 40, 1)) {
        fail_msg("%s fills %.2f of its picture, with margins of %u, %u, %u and %u", path, found.fill, found.left,
                 found.right, found.top, found.bottom);
    }
}

cJSON *next_status(char **text) {
    char *end = SDL_strchr(*text, '\n');
    assert_non_null(end);
    *end = '\0';
    cJSON *status = cJSON_ParseWithOpts(*text, NULL, true);
    if (!status) {
        fail_msg("this is not JSON: %s", *text);
    }
    *text = end + 1;
    return status;
}

const char *status_text(const cJSON *status, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(status, key));
    return text ? text : "";
}
