// Sorting. Items go to plain memory, with an entry for each call, and are copied into batches in their final order.
#include "canvas/canvas.h"

typedef struct limn_sort_entry {
    limn_canvas_material material;
    limn_texture texture;
    limn_filter filter;
    uint32_t features;
    uint32_t first; // item; they reach to the next entry's first
    int32_t layer;
    limn_vec3 to_y;  // gives the y of a point (x, y, 1)
    uint32_t replay; // its index plus one, for an entry with no items
} limn_sort_entry;

typedef struct limn_sort_replay {
    limn_canvas_scope scope;
    limn_canvas_replay replay;
    uint32_t id;
    float alpha;
} limn_sort_replay;

typedef struct limn_sort_key {
    uint32_t words[2]; // the y, then the layer, as unsigned numbers that keep their order
    uint32_t entry;
} limn_sort_key;

void limn_free_sort(limn_canvas *canvas) {
    limn_free_stream(&canvas->sort.items);
    LIMN_ARRAY_FREE(&canvas->sort.entries);
    LIMN_ARRAY_FREE(&canvas->sort.replays);
    LIMN_ARRAY_FREE(&canvas->sort.keys);
}

void limn_abandon_sort(limn_canvas *canvas) {
    canvas->sort.serial = 0;
    limn_choose_streams(canvas);
}

void limn_begin_sort(limn_context *ctx, limn_sort_order order) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas) {
        return;
    }
    limn_canvas_sort *sort = &canvas->sort;
    if (sort->serial || (uint32_t)order > LIMN_SORT_BY_Y) {
        limn_report(ctx, __func__, "%s",
                    sort->serial ? "a sort is already open" : "the order is not one of the enum's");
        return;
    }
    limn_finish_batch(canvas, __func__);
    sort->serial = canvas->scope.serial;
    sort->order = order;
    sort->items.cursor = sort->items.base;
    sort->entries.count = sort->replays.count = 0;
    limn_choose_streams(canvas);
}

// The last entry's items have been written by now, so their features are known.
static void finish_entry(limn_canvas *canvas) {
    if (canvas->sort.entries.count > 0) {
        canvas->sort.entries.items[canvas->sort.entries.count - 1].features |= canvas->batch.window_features;
    }
    canvas->batch.window_features = 0;
}

static limn_sort_entry *add_entry(limn_canvas *canvas, const char *call) {
    limn_canvas_sort *sort = &canvas->sort;
    if (sort->serial != canvas->scope.serial) {
        limn_report(canvas->ctx, call, "a sort of another pass is open; call limn_end_sort first");
        return NULL;
    }
    finish_entry(canvas);
    limn_sort_entry *entry = LIMN_ARRAY_PUSH(&sort->entries);
    if (!entry) {
        limn_fail_canvas(canvas);
        return NULL;
    }
    const limn_transform2d *transform = &canvas->scope.state.transform;
    *entry = (limn_sort_entry){
        .first = limn_stream_offset(&sort->items) / (uint32_t)sizeof(limn_item),
        .layer = canvas->scope.state.sort_layer,
        .to_y = {transform->x_axis.y, transform->y_axis.y, transform->origin.y},
    };
    return entry;
}

bool limn_add_sort_entry(limn_canvas *canvas, const char *call, const limn_canvas_material *material,
                         const limn_item_request *request, limn_filter filter) {
    // No batch is open, so its first slot can tell the caller the texture's size.
    limn_canvas_texture *texture = &canvas->batch.draw.textures[0];
    texture->texture = request->texture;
    if (request->texture.id != 0 && !limn_measure_texture(canvas->ctx, call, texture)) {
        return false;
    }
    const size_t size = request->count * sizeof(limn_item);
    if (limn_stream_room(&canvas->sort.items) < size && !limn_grow_stream(&canvas->sort.items, size)) {
        return limn_fail_canvas(canvas);
    }
    limn_sort_entry *entry = add_entry(canvas, call);
    if (entry) {
        entry->material = *material;
        entry->texture = request->texture;
        entry->filter = filter;
    }
    return entry != NULL;
}

void limn_draw_whole(limn_context *ctx, const char *call, limn_canvas_replay replay, uint32_t id, float alpha) {
    limn_canvas *canvas = limn_current_canvas(ctx, call);
    if (!canvas) {
        return;
    }
    limn_canvas_sort *sort = &canvas->sort;
    if (canvas->recorder.recorded) {
        limn_report(ctx, call, "this cannot be part of a recording");
    } else if (!sort->serial) {
        replay(ctx, id, alpha);
    } else if (!LIMN_ARRAY_RESERVE(&sort->replays, sort->replays.count + 1)) {
        limn_fail_canvas(canvas);
    } else {
        limn_sort_entry *entry = add_entry(canvas, call);
        if (entry) {
            sort->replays.items[sort->replays.count++] = (limn_sort_replay){canvas->scope, replay, id, alpha};
            entry->replay = (uint32_t)sort->replays.count;
        }
    }
}

static const limn_item *items_of(const limn_canvas_sort *sort, size_t index, size_t *count) {
    const size_t first = sort->entries.items[index].first;
    const size_t end = index + 1 < sort->entries.count ? sort->entries.items[index + 1].first
                                                       : limn_stream_offset(&sort->items) / sizeof(limn_item);
    *count = end - first;
    return *count > 0 ? (const limn_item *)(const void *)sort->items.base + first : NULL;
}

static limn_sort_key make_key(const limn_canvas_sort *sort, uint32_t index) {
    const limn_sort_entry *entry = &sort->entries.items[index];
    limn_sort_key key = {{0, (uint32_t)entry->layer ^ 0x80000000u}, index};
    if (sort->order == LIMN_SORT_BY_Y) {
        size_t count;
        const limn_item *item = items_of(sort, index, &count);
        const float y = (item ? entry->to_y.x * item->x + entry->to_y.y * item->y : 0) + entry->to_y.z;
        uint32_t bits;
        memcpy(&bits, &y, sizeof bits);
        key.words[0] = y < 0 ? ~bits : bits | 0x80000000u;
    }
    return key;
}

// A radix sort, which keeps ties in order and skips the bytes that all keys share. Returns the half that holds them.
static const limn_sort_key *sort_keys(limn_sort_key *keys, limn_sort_key *spare, size_t count) {
    uint32_t differing[2] = {0, 0};
    for (size_t i = 1; i < count; i++) {
        differing[0] |= keys[i].words[0] ^ keys[0].words[0];
        differing[1] |= keys[i].words[1] ^ keys[0].words[1];
    }
    for (uint32_t byte = 0; byte < sizeof keys->words; byte++) {
        const uint32_t word = byte / 4, shift = byte % 4 * 8;
        if ((differing[word] >> shift & 255) == 0) {
            continue;
        }
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(keys[i].words[word] >> shift & 255) + 1]++;
        }
        for (size_t i = 1; i < 256; i++) {
            starts[i] += starts[i - 1];
        }
        for (size_t i = 0; i < count; i++) {
            spare[starts[keys[i].words[word] >> shift & 255]++] = keys[i];
        }
        limn_sort_key *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static void draw_entry(limn_canvas *canvas, const char *call, uint32_t index) {
    const limn_sort_entry *entry = &canvas->sort.entries.items[index];
    if (entry->replay) {
        const limn_sort_replay *held = &canvas->sort.replays.items[entry->replay - 1];
        const limn_canvas_scope scope = canvas->scope;
        canvas->scope = held->scope;
        held->replay(canvas->ctx, held->id, held->alpha);
        canvas->scope = scope;
        return;
    }
    limn_item_request request = {.texture = entry->texture};
    const limn_item *items = items_of(&canvas->sort, index, &request.count);
    const int32_t slot = items ? limn_join_batch(canvas, call, &entry->material, &request, entry->filter) : -1;
    if (slot < 0) {
        return;
    }
    const limn_item_span span = {canvas, (uint32_t)slot << LIMN_SLOT_SHIFT};
    for (size_t i = 0; i < request.count; i++) {
        limn_span_items(span)[i] = items[i];
        limn_span_items(span)[i].head = items[i].head | span.head;
    }
    limn_commit(span, request.count, entry->features);
}

// Sorted, the entries and their items are all over memory.
static void prefetch_entries(const limn_canvas_sort *sort, const limn_sort_key *keys, size_t count) {
    enum { AHEAD = 8 };
    if (count > 2 * (size_t)AHEAD) {
        const limn_sort_entry *later = &sort->entries.items[keys[2 * AHEAD].entry];
        const uintptr_t items =
            (uintptr_t)sort->items.base + sort->entries.items[keys[AHEAD].entry].first * sizeof(limn_item);
        LIMN_PREFETCH_WRITE(later);
        LIMN_PREFETCH_WRITE(&later[1].first);
        LIMN_PREFETCH_WRITE((const void *)items);
        LIMN_PREFETCH_WRITE((const void *)(items + sizeof(limn_item) - 1));
    }
}

void limn_end_sort(limn_context *ctx) {
    limn_canvas *canvas = limn_current_canvas(ctx, __func__);
    if (!canvas) {
        return;
    }
    limn_canvas_sort *sort = &canvas->sort;
    if (sort->serial != canvas->scope.serial) {
        limn_report(ctx, __func__, "there is no limn_begin_sort to match it in this pass");
        return;
    }
    finish_entry(canvas);
    limn_abandon_sort(canvas);
    canvas->features = 0; // each entry has its own state's
    const size_t count = sort->entries.count;
    if (count == 0) {
        return;
    }
    if (!LIMN_ARRAY_RESERVE(&sort->keys, 2 * count)) {
        limn_fail_canvas(canvas);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        sort->keys.items[i] = make_key(sort, i);
    }
    const limn_sort_key *keys = sort_keys(sort->keys.items, sort->keys.items + count, count);
    for (size_t i = 0; i < count; i++) {
        prefetch_entries(sort, keys + i, count - i);
        draw_entry(canvas, __func__, keys[i].entry);
    }
}
