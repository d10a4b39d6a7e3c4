// Copies the objects that changed to their places.

RWStructuredBuffer<uint4> changes : register(u0, space1); // five rows each, and then their places
RWStructuredBuffer<uint4> objects : register(u1, space1);

cbuffer Scatter : register(b0, space2) {
    uint count;
};

[numthreads(64, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID) {
    if (thread.x < count) {
        const uint place = changes[5 * count + thread.x / 4][thread.x % 4];
        [unroll] for (uint row = 0; row < 5; row++) {
            objects[5 * place + row] = changes[5 * thread.x + row];
        }
    }
}
