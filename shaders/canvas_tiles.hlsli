// The tile painter: a draw's pieces, blended in their order into one picture by two dispatches.
//
// The first makes a mask for each column of tiles and each row, with a bit for each piece whose bounds reach it. The
// second has a group for each tile, whose pieces are those in both its masks. So no size depends on what is drawn.
//
// A tile takes its pieces one after another. If one has too many, the draw is left to triangles after all.
#include "canvas_pieces.hlsli"

[[vk::image_format("rgba16f")]] RWTexture2D<float4> picture : register(u0, space1);
RWStructuredBuffer<uint4> masks : register(u1, space1);
RWStructuredBuffer<uint4> draws : register(u2, space1); // indirect: of the picture, and then of the triangles

cbuffer tiling : register(b1, space2) {
    float2 picture_corner; // in the viewport
    uint2 tile_counts;
    uint piece_count, painting;
    float covering; // 1 to blend over, 0 to add
    uint most_in_tile;
    uint2 triangle_draw; // its vertices or indices, and its instances
    uint2 tiling_unused;
};

static const uint THREADS = LIMN_TILE_THREADS, WORDS = THREADS / 32;
static const uint SEARCHED = LIMN_TILE_BLOCK / THREADS / THREADS; // groups, by each thread at a time
// A tile is cut into 32 patches, each of which 32 threads paint together.
static const uint2 PATCH_SIZE = {8, 4}, PATCHES = LIMN_TILE_SIZE / PATCH_SIZE;
static const uint PATCHES_EACH = 32 / WORDS;
static const float MOST_HALF = 65504;

groupshared piece pieces[THREADS];
groupshared uint queue[THREADS];
groupshared uint found[THREADS];
groupshared uint patch_masks[32 * WORDS];

// Where one mask has the bits of a group's pieces. `lane` counts the columns and then the rows. A thread searches
// several groups in a row, so each lies beside the same one of the next thread.
uint mask_address(uint lane, uint group) {
    uint block = group / (SEARCHED * THREADS), searcher = group / SEARCHED % THREADS;
    return ((block * (tile_counts.x + tile_counts.y) + lane) * SEARCHED + group % SEARCHED) * THREADS + searcher;
}

// The first and the last of `count` cells that have the centre of a pixel in the bounds; the last is less if none has.
int4 cells_within(float4 bounds, uint2 cell_size, uint2 count) {
    float2 low = clamp(ceil(bounds.xy - 0.51), 0, cell_size * count);
    float2 high = clamp(floor(bounds.zw - 0.49), -1, cell_size * count - 1);
    return all(low <= high) ? int4(uint2(low) / cell_size, uint2(high) / cell_size) : int4(1, 1, 0, 0);
}

void choose_draw(bool of_triangles) {
    draws[0] = uint4(4, !of_triangles, 0, 0);
    draws[1] = uint4(of_triangles ? triangle_draw : 0, 0, 0);
    draws[2] = 0;
}

void make_masks(uint group, uint thread) {
    uint number = group * THREADS + thread;
    if (number == 0) {
        choose_draw(false);
    }
    float4 bounds;
    piece it = make_piece(min(number, piece_count - 1), picture_corner, bounds);
    int4 tiles = cells_within(bounds, LIMN_TILE_SIZE, tile_counts);
    if (number >= piece_count || it.per_area == 0) {
        tiles = int4(1, 1, 0, 0);
    }
    tiles.yw += tile_counts.x;
    queue[thread] = tiles.x | tiles.z << 16;
    found[thread] = tiles.y | tiles.w << 16;
    GroupMemoryBarrierWithGroupSync();

    for (uint lane = thread; lane < tile_counts.x + tile_counts.y; lane += THREADS) {
        uint4 bits = 0;
        for (uint bit = 0; bit < 32; bit++) {
            [unroll] for (uint word = 0; word < WORDS; word++) {
                uint span = lane < tile_counts.x ? queue[32 * word + bit] : found[32 * word + bit];
                bits[word] |= uint(lane >= (span & 0xffff) && lane <= span >> 16) << bit;
            }
        }
        masks[mask_address(lane, group)] = bits;
    }
}

uint4 pieces_in(uint2 tile, uint group) {
    uint4 both = masks[mask_address(tile.x, group)] & masks[mask_address(tile_counts.x + tile.y, group)];
    return group * THREADS < piece_count ? both : 0;
}

// Readies the thread's piece of the queue, and marks it in each patch that it may touch.
void place_piece(float2 origin, uint thread) {
    float4 bounds;
    piece it = make_piece(queue[thread], origin, bounds);
    pieces[thread] = it;
    int4 patches = cells_within(bounds, PATCH_SIZE, PATCHES);
    for (int y = patches.y; y <= patches.w && it.per_area > 0; y++) {
        for (int x = patches.x; x <= patches.z; x++) {
            if (may_touch(it, (float2(x, y) + 0.5) * PATCH_SIZE, 0.5 * PATCH_SIZE - 0.49)) {
                InterlockedOr(patch_masks[(y * PATCHES.x + x) * WORDS + thread / 32], 1u << thread % 32);
            }
        }
    }
}

// Each thread keeps one pixel of each of its patches. Neighbouring patches go to different threads, to share the work.
uint patch_of(uint thread, uint turn) {
    return turn * PATCHES.x + (thread / 32 + turn) % PATCHES.x;
}

uint2 pixel_of(uint thread, uint patch) {
    return uint2(patch % PATCHES.x, patch / PATCHES.x) * PATCH_SIZE +
           uint2(thread % PATCH_SIZE.x, thread % 32 / PATCH_SIZE.x);
}

float4 paint_patch(float4 color, float2 origin, uint thread, uint patch) {
    float2 p = pixel_of(thread, patch) + 0.5;
    [loop] for (uint word = 0; word < WORDS; word++) {
        [loop] for (uint bits = patch_masks[patch * WORDS + word]; bits != 0; bits &= bits - 1) {
            float4 over = paint_piece(pieces[32 * word + firstbitlow(bits)], p, p + origin + viewport_corner);
            color = over + color * (1 - covering * over.a);
        }
    }
    return color;
}

void paint_tile(uint2 tile, uint thread) {
    float2 origin = picture_corner + tile * LIMN_TILE_SIZE;
    float4 colors[PATCHES_EACH];
    [unroll] for (uint cleared = 0; cleared < PATCHES_EACH; cleared++) {
        colors[cleared] = 0;
    }
    uint in_tile = 0;
    for (uint block = 0; block < piece_count; block += LIMN_TILE_BLOCK) {
        // Each thread counts the pieces in its words, which gives each piece its rank in the tile.
        uint first_group = block / THREADS + SEARCHED * thread, own = 0, words_left = 0;
        [unroll] for (uint group = 0; group < SEARCHED; group++) {
            uint4 counts = countbits(pieces_in(tile, first_group + group));
            own += counts.x + counts.y + counts.z + counts.w;
            uint4 filled = min(counts, 1) << uint4(0, 1, 2, 3);
            words_left |= (filled.x | filled.y | filled.z | filled.w) << WORDS * group;
        }
        found[thread] = own;
        GroupMemoryBarrierWithGroupSync();
        uint rank = 0, total = 0;
        for (uint other = 0; other < THREADS; other++) {
            rank += other < thread ? found[other] : 0;
            total += found[other];
        }
        GroupMemoryBarrierWithGroupSync();

        in_tile += total;
        if (in_tile > most_in_tile) {
            if (thread == 0) {
                choose_draw(true);
            }
            return;
        }

        uint end = rank + own, current_word = 0, bits = 0;
        for (uint done = 0; done < total; done += THREADS) {
            for (; rank < min(end, done + THREADS); rank++, bits &= bits - 1) {
                if (bits == 0) {
                    current_word = WORDS * first_group + firstbitlow(words_left);
                    words_left &= words_left - 1;
                    bits = pieces_in(tile, current_word / WORDS)[current_word % WORDS];
                }
                queue[rank - done] = 32 * current_word + firstbitlow(bits);
            }
            patch_masks[thread] = 0;
            GroupMemoryBarrierWithGroupSync();
            if (done + thread < total) {
                place_piece(origin, thread);
            }
            GroupMemoryBarrierWithGroupSync();
            [unroll] for (uint turn = 0; turn < PATCHES_EACH; turn++) {
                colors[turn] = paint_patch(colors[turn], origin, thread, patch_of(thread, turn));
            }
            GroupMemoryBarrierWithGroupSync();
        }
    }
    [unroll] for (uint stored = 0; stored < PATCHES_EACH; stored++) {
        picture[tile * LIMN_TILE_SIZE + pixel_of(thread, patch_of(thread, stored))] = min(colors[stored], MOST_HALF);
    }
}

[numthreads(LIMN_TILE_THREADS, 1, 1)]
void main(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) {
    if (painting) {
        paint_tile(group.xy, thread);
    } else {
        make_masks(group.x, thread);
    }
}
