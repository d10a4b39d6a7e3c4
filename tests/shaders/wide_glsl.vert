#version 450
#include <limn/expand.glsl>

layout(set = 1, binding = 0) uniform Camera {
    mat4 limn_mvp;
};
layout(location = 0) in vec4 pos;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 limn_other_pos;
layout(location = 3) in vec4 limn_expansion;
layout(location = 0) out vec4 passed_color;

void main() {
    passed_color = color;
    gl_Position = limn_expand(limn_mvp * pos, limn_mvp * limn_other_pos, limn_expansion);
}
