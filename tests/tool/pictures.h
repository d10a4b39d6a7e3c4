// Reading what `limn render` wrote.
#ifndef LIMN_TEST_PICTURES_H
#define LIMN_TEST_PICTURES_H

#include "support/test.h"

#include <cJSON.h>

// Where a picture is not transparent.
typedef struct silhouette {
    uint32_t width, height;            // of the picture
    uint32_t left, right, top, bottom; // clear pixels at each side
    uint32_t covered;                  // pixels
    float fill;                        // the larger of its shares of the picture's width and height
} silhouette;

silhouette read_silhouette(const char *path);
limn_color read_pixel(const char *path, uint32_t x, uint32_t y);

// Fails unless it is large, and clear of every edge.
void assert_framed(const char *path, float least_fill);

// Parses the next line of `*text` and steps past it.
cJSON *next_status(char **text);
// "" if it has no such member.
const char *status_text(const cJSON *status, const char *key);

#endif
