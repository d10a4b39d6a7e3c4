// Run it in an empty folder. It tries each input as a file, then as the steps of a block with right checksums.
#include <SDL3/SDL.h>
#include <limn/replay.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void play(void) {
    limn_replay *replay = limn_load_replay("fuzz.replay");
    uint64_t steps = 0;
    while (replay && limn_replay_step(replay)) {
        steps++;
    }
    if (replay && steps != limn_describe_replay(replay).steps) {
        abort();
    }
    limn_free_replay(replay);
}

static void write_sealed(SDL_IOStream *file, const void *bytes, size_t size) {
    SDL_WriteIO(file, bytes, size);
    SDL_WriteU32LE(file, SDL_crc32(0, bytes, size));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SDL_SaveFile("fuzz.replay", data, size);
    play();

    const uint8_t header[28] = {'L', 'I', 'M', 'N', 'P', 'L', 'A', 'Y', 1, [22] = 1};
    const uint32_t block[] = {SDL_Swap32LE((uint32_t)size), SDL_Swap32LE(SDL_crc32(0, data, size))};
    SDL_IOStream *file = SDL_IOFromFile("fuzz.replay", "wb");
    write_sealed(file, header, sizeof header);
    write_sealed(file, block, sizeof block);
    SDL_WriteIO(file, data, size);
    SDL_CloseIO(file);
    play();
    return 0;
}
