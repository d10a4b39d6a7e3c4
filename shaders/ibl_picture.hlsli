// Where a direction lies in an equirectangular picture.
float2 picture_uv(float3 direction) {
    const float pi = 3.14159265;
    return float2(0.5 + atan2(direction.z, direction.x) / (2 * pi), atan2(length(direction.xz), direction.y) / pi);
}
