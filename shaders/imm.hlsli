// The vertex shader of immediate mode's built-in programs. It reads vertices of any format from a storage buffer, so
// that an index can also name a corner of a line or point, and all primitives share one triangle list.
// The numbers here are those of src/imm/pulled.h.
#include <limn/expand.hlsli>

ByteAddressBuffer vertices : register(t0, space0);
StructuredBuffer<float4> states : register(t1, space0);

cbuffer Batch : register(b0, space1) {
    uint base;   // the byte where vertex 0 starts
    uint stride; // in bytes
    uint corner_bits;
    uint first_state;
    uint4 inputs; // position, colour, UV or normal, and the state's number: an offset, and a layout above bit 8
    float2 pixel; // its size in clip space
    float winding;
    uint effect;
};

static const uint ABSENT = 0, FLOAT4 = 4, UNORM8 = 5, SNORM8 = 6, UNORM16X2 = 7, SNORM16X2 = 8, SNORM16X4 = 10;
static const uint LINE_START = 1, LINE_END = 2, POINT_BOTTOM = 3, POINT_TOP = 4, LOOP_START = 5, LOOP_END = 6;
static const uint PLANAR = 1, LIGHTING = 2, ROUND = 4, DASHED = 8, MULTISAMPLED = 16;

float2 shorts(uint word, bool is_signed) {
    const uint2 raised = uint2(word << 16, word);
    return is_signed ? max(float2(int2(raised) >> 16) / 32767, -1) : float2(raised >> 16) / 65535;
}

float4 fetch(uint vertex, uint input) {
    const uint at = vertex + (input & 255), layout = input >> 8;
    const uint word = vertices.Load(at);
    float4 value = float4(asfloat(word), 0, 0, 1);
    [branch] if (layout <= FLOAT4) {
        [branch] if (layout > 1) {
            value.y = asfloat(vertices.Load(at + 4));
        }
        [branch] if (layout > 2) {
            value.z = asfloat(vertices.Load(at + 8));
            value.w = layout > 3 ? asfloat(vertices.Load(at + 12)) : 1;
        }
    } else if (layout == UNORM8) {
        value = float4(word >> uint4(0, 8, 16, 24) & 255) / 255;
    } else if (layout == SNORM8) {
        value = max(float4(int4(word << uint4(24, 16, 8, 0)) >> 24) / 127, -1);
    } else {
        const bool is_signed = layout == SNORM16X2 || layout == SNORM16X4;
        value.xy = shorts(word, is_signed);
        [branch] if (layout > SNORM16X2) {
            value.zw = shorts(vertices.Load(at + 4), is_signed);
        }
    }
    return value;
}

float4 project(uint vertex, float4x4 columns) {
    const float4 position = fetch(vertex, inputs.x);
    return mul((effect & PLANAR) != 0 ? float4(position.xy, 0, 1) : position, columns);
}

struct Output {
#ifdef IMM_FLAT
    nointerpolation
#endif
    float4 color : TEXCOORD0;
#if defined(IMM_TEXTURE)
    float2 uv : TEXCOORD1;
#elif defined(IMM_MARKS)
    float4 mark : TEXCOORD1; // see imm_marks.frag
#endif
    float4 position : SV_Position;
};

Output main(uint index : SV_VertexID) {
    const uint role = corner_bits != 0 ? (index >> 1 & 7) : 0;
    uint vertex = base + (index >> corner_bits) * stride;
    uint other = role == LINE_START ? vertex + stride : vertex - stride;
    [branch] if (role >= LOOP_START) {
        // The slot after a loop's last vertex holds their count.
        const uint first = vertex - vertices.Load(vertex) * stride, last = other;
        vertex = role == LOOP_START ? last : first;
        other = role == LOOP_START ? first : last;
    }
    uint state = first_state;
    [branch] if (inputs.w != ABSENT) {
        state = vertices.Load(vertex + (inputs.w & 255));
    }
    const float4x4 columns = float4x4(states[state], states[state + 1], states[state + 2], states[state + 3]);

    Output output;
    output.position = project(vertex, columns);
    output.color = 1;
    [branch] if (inputs.y != ABSENT) {
        output.color = fetch(vertex, inputs.y);
        output.color.rgb *= output.color.a;
    }
#if defined(IMM_TEXTURE)
    output.uv = fetch(vertex, inputs.z).xy;
#elif defined(IMM_MARKS)
    output.mark = 0;
#elif !defined(IMM_FLAT)
    [branch] if ((effect & LIGHTING) != 0) {
        const float3 normal = mul(fetch(vertex, inputs.z).xyz, float3x3(states[state + 5].xyz, states[state + 6].xyz, states[state + 7].xyz));
        const float4 light = states[state + 8];
        output.color.rgb *= lerp(light.w, 1, saturate(dot(normal, light.xyz) / max(length(normal), 1e-30)));
    }
#endif

    [branch] if (role != 0) {
        const float4 sizes = states[state + 4]; // in pixels: a line, a point, a dash, and a dash with its gap
        const float side = (index & 1) != 0 ? winding : -winding;
        float4 expansion, other_position = 0;
        [branch] if (role == POINT_BOTTOM || role == POINT_TOP) {
            float radius = sizes.y / 2;
            expansion.xy = float2(side, role == POINT_TOP ? 1 : -1);
#ifdef IMM_MARKS
            if ((effect & ROUND) != 0) {
                output.mark = float4(expansion.xy * (radius + 0.5), radius, 0);
                radius += 0.5;
            }
#endif
            expansion.zw = radius * pixel;
        } else {
            other_position = project(other, columns);
            expansion = float4(side, sizes.x <= 1 && (effect & MULTISAMPLED) == 0 ? 0.5 : 0, sizes.x / 2 * pixel);
#ifdef IMM_MARKS
            if ((effect & DASHED) != 0) {
                const float2 along = abs(limn_line_direction(output.position, other_position, pixel));
                output.mark = float4(along.x >= along.y ? 1 : 0, sizes.z, 0, sizes.w);
            }
#endif
        }
        output.position = limn_expand(output.position, other_position, expansion);
    }
    return output;
}
