// Round points and dashed lines. In pixels, `mark` holds a point's offset from its centre and its radius, or a line's
// axis (1 for x), dash, zero and period; it is zero for anything else.
float4 main(float4 color : TEXCOORD0, float4 mark : TEXCOORD1, float4 position : SV_Position) : SV_Target {
    float coverage = 1;
    if (mark.z > 0) {
        coverage = saturate(mark.z + 0.5 - length(mark.xy)) * saturate(2 * mark.z);
    } else if (mark.w > 0) {
        coverage = fmod(mark.x > 0.5 ? position.x : position.y, mark.w) < mark.y ? 1 : 0;
    }
    if (coverage == 0) {
        discard;
    }
    return color * coverage;
}
