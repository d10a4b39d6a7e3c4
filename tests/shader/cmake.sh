#!/bin/sh
# A user's project with limn_add_shaders: only the named target compiles, and the test sees what is stale.
set -eu
cmake=$1 ctest=$2
command -v glslangValidator >/dev/null || exit 77

rm -rf 'my game' build
mkdir -p 'my game/my shaders'
cd 'my game'
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(game NONE)
enable_testing()
include("$LIMN_SOURCE_DIR/cmake/LimnShaders.cmake")
limn_add_shaders(art "my shaders" HEADER art.h PREFIX art_ PREAMBLE shared.h VERSION "450 core" FORMATS spirv msl)
END
echo '#define TINT vec4(1)' >shared.h
echo 'layout(location = 0) out vec4 color; void main() { color = TINT; }' >'my shaders/a.frag'
cd ..

passes() { "$ctest" --test-dir build -R art-check --no-tests=error >/dev/null 2>&1; }

"$cmake" -S 'my game' -B build -DLIMN_HOST_TOOL="$LIMN_PROGRAM_DIR/limn"
"$cmake" --build build
if passes; then exit 1; fi
"$cmake" --build build --target art
passes
grep -q art_a_frag_msl 'my game/art.h'
echo >>'my game/shared.h'
if passes; then exit 1; fi
