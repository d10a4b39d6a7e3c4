// docs/loop.md describes the format.
#include "base/array.h"
#include "base/error.h"
#include "base/file.h"

#include <SDL3/SDL.h>
#include <errno.h>
#include <limn/clock.h>
#include <limn/replay.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAGIC "LIMNPLAY"

enum {
    VERSION = 1,
    MAGIC_SIZE = 8,
    HEADER_SIZE = 32,
    BLOCK_HEADER_SIZE = 12,
    WORD_COUNT = 199, // in one step's input
    CHANGE_SIZE = 5,
    MAX_STEP_SIZE = 1 + WORD_COUNT * CHANGE_SIZE,
    MAX_FILE_SIZE = 1 << 30,
    BLOCK_NS = 500000000,
};

_Static_assert(LIMN_KEY_COUNT + 24 + LIMN_MOUSE_BUTTON_COUNT + LIMN_MAX_PADS * (28 + LIMN_PAD_BUTTON_COUNT) + 12 ==
                   WORD_COUNT * 4,
               "another layout of the input is another version of the format");

static uint32_t get32(const uint8_t *from) {
    uint32_t value;
    SDL_memcpy(&value, from, sizeof value);
    return SDL_Swap32LE(value);
}

static uint64_t get64(const uint8_t *from) {
    return get32(from) | (uint64_t)get32(from + 4) << 32;
}

static void put32(uint8_t *to, uint32_t value) {
    value = SDL_Swap32LE(value);
    SDL_memcpy(to, &value, sizeof value);
}

static void put64(uint8_t *to, uint64_t value) {
    put32(to, (uint32_t)value);
    put32(to + 4, (uint32_t)(value >> 32));
}

// A header's last four bytes are the checksum of the others.
static void seal(uint8_t *header, size_t size) {
    put32(header + size - 4, SDL_crc32(0, header, size - 4));
}

static bool is_sealed(const uint8_t *header, size_t size) {
    return get32(header + size - 4) == SDL_crc32(0, header, size - 4);
}

// ## The stored form of a limn_input, written once for both directions

typedef struct copier {
    uint8_t *stored;
    bool storing;
} copier;

static void copy_bytes(copier *copy, uint8_t *bytes, size_t count) {
    SDL_memcpy(copy->storing ? copy->stored : bytes, copy->storing ? bytes : copy->stored, count);
    copy->stored += count;
}

static void copy_float(copier *copy, float *value) {
    float stored = SDL_SwapFloatLE(*value);
    copy_bytes(copy, (uint8_t *)&stored, sizeof stored);
    stored = SDL_SwapFloatLE(stored);
    *value = isfinite(stored) ? stored : 0;
}

static void copy_vec2(copier *copy, limn_vec2 *value) {
    copy_float(copy, &value->x);
    copy_float(copy, &value->y);
}

static void copy_input(copier copy, limn_input *input) {
    copy_bytes(&copy, input->keys, LIMN_KEY_COUNT);
    copy_vec2(&copy, &input->mouse.position);
    copy_vec2(&copy, &input->mouse.motion);
    copy_vec2(&copy, &input->mouse.wheel);
    copy_bytes(&copy, input->mouse.buttons, LIMN_MOUSE_BUTTON_COUNT);
    for (limn_pad *pad = input->pads; pad < input->pads + LIMN_MAX_PADS; pad++) {
        copy_vec2(&copy, &pad->left_stick);
        copy_vec2(&copy, &pad->right_stick);
        copy_float(&copy, &pad->left_trigger);
        copy_float(&copy, &pad->right_trigger);
        copy_bytes(&copy, pad->buttons, LIMN_PAD_BUTTON_COUNT);
        uint8_t connected[4] = {pad->connected};
        copy_bytes(&copy, connected, sizeof connected);
        pad->connected = connected[0] != 0;
    }
    copy_vec2(&copy, &input->screen);
    copy_float(&copy, &input->scale);
}

static bool check_step(uint64_t step_ns) {
    return (step_ns >= LIMN_MIN_STEP_NS && step_ns <= LIMN_MAX_STEP_NS) ||
           SDL_SetError("a step of %" SDL_PRIu64 " ns is not from %d to %d", step_ns, LIMN_MIN_STEP_NS,
                        LIMN_MAX_STEP_NS);
}

// ## Recording

struct limn_recorder {
    SDL_IOStream *file;
    char *path;
    uint64_t step_ns, unwritten_ns, file_size;
    LIMN_ARRAY(uint8_t) block; // room for its header, then its steps
    uint8_t words[WORD_COUNT][4];
    bool failed;
};

static bool fail_recorder(limn_recorder *recorder) {
    recorder->failed = true;
    return limn_prefix_error("cannot record to %s", recorder->path);
}

// Out of this process, where its crash cannot lose them. SDL_FlushIO also waits for the disk, which can cost a frame.
static bool hand_over(SDL_IOStream *stream) {
    FILE *file = SDL_GetPointerProperty(SDL_GetIOProperties(stream), SDL_PROP_IOSTREAM_STDIO_FILE_POINTER, NULL);
    if (!file) {
        return SDL_FlushIO(stream);
    }
    return fflush(file) == 0 || SDL_SetError("%s", strerror(errno));
}

static bool write_through(limn_recorder *recorder, const uint8_t *bytes, size_t size) {
    recorder->file_size += size;
    if (recorder->file_size > MAX_FILE_SIZE) {
        return SDL_SetError("a replay holds at most 1 GiB");
    }
    return SDL_WriteIO(recorder->file, bytes, size) == size && hand_over(recorder->file);
}

static bool write_block(limn_recorder *recorder) {
    uint8_t *block = recorder->block.items;
    const size_t size = recorder->block.count - BLOCK_HEADER_SIZE;
    put32(block, (uint32_t)size);
    put32(block + 4, SDL_crc32(0, block + BLOCK_HEADER_SIZE, size));
    seal(block, BLOCK_HEADER_SIZE);
    recorder->block.count = BLOCK_HEADER_SIZE;
    recorder->unwritten_ns = 0;
    return write_through(recorder, block, BLOCK_HEADER_SIZE + size) || fail_recorder(recorder);
}

static void free_recorder(limn_recorder *recorder) {
    LIMN_ARRAY_FREE(&recorder->block);
    SDL_free(recorder->path);
    SDL_free(recorder);
}

limn_recorder *limn_create_recorder(const char *path, uint64_t seed, uint64_t step_ns) {
    step_ns = step_ns ? step_ns : LIMN_DEFAULT_STEP_NS;
    if (!path) {
        SDL_InvalidParamError("path");
        return NULL;
    }
    limn_recorder *recorder = check_step(step_ns) ? SDL_calloc(1, sizeof *recorder) : NULL;
    if (!recorder) {
        return NULL;
    }
    uint8_t header[HEADER_SIZE] = MAGIC;
    put32(header + MAGIC_SIZE, VERSION);
    put64(header + 12, seed);
    put64(header + 20, step_ns);
    seal(header, HEADER_SIZE);

    recorder->step_ns = step_ns;
    recorder->path = SDL_strdup(path);
    // An earlier recording is replaced only once the disk has shown that it has room.
    if (recorder->path && LIMN_ARRAY_RESERVE(&recorder->block, BLOCK_HEADER_SIZE) &&
        limn_write_file(path, header, HEADER_SIZE)) {
        recorder->block.count = BLOCK_HEADER_SIZE;
        recorder->file_size = HEADER_SIZE;
        recorder->file = SDL_IOFromFile(path, "ab");
    }
    if (recorder->file) {
        return recorder;
    }
    limn_prefix_error("cannot record to %s", path);
    free_recorder(recorder);
    return NULL;
}

static bool check_recorder(const limn_recorder *recorder) {
    return !recorder->failed || SDL_SetError("the recording to %s has failed", recorder->path);
}

bool limn_record_step(limn_recorder *recorder, const limn_input *input) {
    if (!check_recorder(recorder)) {
        return false;
    }
    if (!LIMN_ARRAY_RESERVE(&recorder->block, recorder->block.count + MAX_STEP_SIZE)) {
        return fail_recorder(recorder);
    }
    uint8_t words[WORD_COUNT][4];
    limn_input source = *input;
    copy_input((copier){.stored = (uint8_t *)words, .storing = true}, &source);

    uint8_t *step = recorder->block.items + recorder->block.count, *change = step + 1;
    for (size_t i = 0; i < WORD_COUNT; i++) {
        if (get32(words[i]) != get32(recorder->words[i])) {
            change[0] = (uint8_t)i;
            SDL_memcpy(change + 1, words[i], 4);
            change += CHANGE_SIZE;
        }
    }
    *step = (uint8_t)((change - step) / CHANGE_SIZE);
    SDL_memcpy(recorder->words, words, sizeof words);
    recorder->block.count += (size_t)(change - step);
    recorder->unwritten_ns += recorder->step_ns;
    return recorder->unwritten_ns + recorder->step_ns <= BLOCK_NS || write_block(recorder);
}

bool limn_finish_recorder(limn_recorder *recorder) {
    if (!recorder) {
        return true;
    }
    // An empty block marks the end.
    bool done =
        check_recorder(recorder) && (recorder->unwritten_ns == 0 || write_block(recorder)) && write_block(recorder);
    if (!SDL_CloseIO(recorder->file)) {
        done = fail_recorder(recorder);
    }
    free_recorder(recorder);
    return done;
}

// ## Replaying

struct limn_replay {
    limn_replay_info info;
    uint8_t *bytes; // the file; once checked, its steps with nothing between them
    size_t cursor, end;
    uint8_t words[WORD_COUNT][4];
    limn_input input;
};

static bool read_header(limn_replay *replay, size_t size) {
    const uint8_t *header = replay->bytes;
    if (size < MAGIC_SIZE + 4 || SDL_memcmp(header, MAGIC, MAGIC_SIZE) != 0) {
        return SDL_SetError("not a Limn replay");
    }
    const uint32_t version = get32(header + MAGIC_SIZE);
    if (version > VERSION) {
        return SDL_SetError("the replay has format version %" SDL_PRIu32 ", from a newer Limn; this one reads up to %d",
                            version, VERSION);
    }
    if (version == 0 || size < HEADER_SIZE || !is_sealed(header, HEADER_SIZE)) {
        return SDL_SetError("the replay's header is damaged");
    }
    replay->info.seed = get64(header + 12);
    replay->info.step_ns = get64(header + 20);
    return check_step(replay->info.step_ns);
}

static bool count_steps(const uint8_t *bytes, size_t size, uint64_t *steps) {
    size_t at = 0;
    while (at < size) {
        const size_t end = at + 1 + (size_t)bytes[at] * CHANGE_SIZE;
        for (at++; at < end; at += CHANGE_SIZE) {
            if (end > size || bytes[at] >= WORD_COUNT) {
                return false;
            }
        }
        ++*steps;
    }
    return true;
}

static bool damaged(size_t at) {
    return SDL_SetError("the replay is damaged in the block at byte %" SDL_PRIu64, (uint64_t)at);
}

// A file that just stops, even inside a block, is what a crash leaves.
static bool read_blocks(limn_replay *replay, size_t file_size) {
    size_t at = HEADER_SIZE;
    while (file_size - at >= BLOCK_HEADER_SIZE) {
        const uint8_t *header = replay->bytes + at, *steps = header + BLOCK_HEADER_SIZE;
        const size_t size = get32(header), left = file_size - at - BLOCK_HEADER_SIZE;
        if (!is_sealed(header, BLOCK_HEADER_SIZE)) {
            return damaged(at);
        }
        if (size == 0) {
            return left == 0 || damaged(at);
        }
        if (size > left) {
            break;
        }
        if (get32(header + 4) != SDL_crc32(0, steps, size) || !count_steps(steps, size, &replay->info.steps)) {
            return damaged(at);
        }
        SDL_memmove(replay->bytes + replay->end, steps, size);
        replay->end += size;
        at += BLOCK_HEADER_SIZE + size;
    }
    replay->info.cut_short = true;
    return true;
}

static uint8_t *load_file(const char *path, size_t *size) {
    SDL_PathInfo file;
    if (!SDL_GetPathInfo(path, &file)) {
        return NULL;
    }
    if (file.type != SDL_PATHTYPE_FILE || file.size > MAX_FILE_SIZE) {
        SDL_SetError("a replay is a plain file of at most 1 GiB");
        return NULL;
    }
    return SDL_LoadFile(path, size);
}

limn_replay *limn_load_replay(const char *path) {
    limn_replay *replay = SDL_calloc(1, sizeof *replay);
    size_t size = 0;
    if (replay) {
        replay->bytes = load_file(path, &size);
    }
    if (replay && replay->bytes && read_header(replay, size) && read_blocks(replay, size)) {
        return replay;
    }
    limn_prefix_error("%s", path ? path : "limn_load_replay");
    limn_free_replay(replay);
    return NULL;
}

void limn_free_replay(limn_replay *replay) {
    if (replay) {
        SDL_free(replay->bytes);
        SDL_free(replay);
    }
}

limn_replay_info limn_describe_replay(const limn_replay *replay) {
    return replay->info;
}

const limn_input *limn_replay_step(limn_replay *replay) {
    if (replay->cursor == replay->end) {
        return NULL;
    }
    for (uint8_t changes = replay->bytes[replay->cursor++]; changes > 0; changes--) {
        const uint8_t *change = replay->bytes + replay->cursor;
        SDL_memcpy(replay->words[change[0]], change + 1, 4);
        replay->cursor += CHANGE_SIZE;
    }
    copy_input((copier){.stored = (uint8_t *)replay->words}, &replay->input);
    return &replay->input;
}
