// What `limn shaders build` and `limn play` share.
#ifndef LIMN_TOOL_SHADERS_H
#define LIMN_TOOL_SHADERS_H

// The rows of a cli_option table that fill the limn_shader_options at `o`.
// clang-format off
#define SHADER_OPTIONS(o)                                                                                              \
    {.name = "--preamble", CLI_TEXT, (void *)&(o)->preamble, "FILE", "read this before every source"},                 \
    {.name = "--version", CLI_TEXT, (void *)&(o)->version, "VERSION", "for GLSL with no #version (default: 450)"},     \
    {.name = "--include", CLI_TEXT, (void *)&(o)->include_folder, "DIR", "another folder to search for includes"},     \
    {.name = "--dxc", CLI_TEXT, (void *)&(o)->dxc, "PROGRAM", "default: on PATH or in the Vulkan SDK"},                \
    {.name = "--glslang", CLI_TEXT, (void *)&(o)->glslang, "PROGRAM", "default: on PATH or in the Vulkan SDK"}
// clang-format on

#endif
