// Copies the objects that changed, and the matrices of those that only moved, to their places.

RWStructuredBuffer<uint4> changes : register(u0, space1); // records of five rows, matrices of three, and their places
RWStructuredBuffer<uint4> objects : register(u1, space1);

cbuffer Scatter : register(b0, space2) {
    uint records, matrices;
};

[numthreads(64, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
    if (thread.x >= records + matrices) {
        return;
    }
    const uint place = changes[5 * records + 3 * matrices + thread.x / 4][thread.x % 4];
    const uint first = 3 * thread.x + 2 * min(thread.x, records);
    const uint rows = place == 0xFFFFFFFF ? 0 : thread.x < records ? 5 : 3;
    for (uint row = 0; row < rows; row++) {
        objects[5 * place + row] = changes[first + row];
    }
}
