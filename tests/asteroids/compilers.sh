#!/bin/sh
# Builds the simulation alone with each compiler at each level, and holds its hash against the game's own.
set -eu
game=$1 sdl_headers=$2 root=$LIMN_SOURCE_DIR
command -v gcc >/dev/null && command -v clang >/dev/null || exit 77

expected=$("$game" --bots --headless --seed 5 --wave 9 --ticks 6000 | tail -n 1)
for compiler in gcc clang; do
    for level in -O0 "-O2 -march=native"; do
        # shellcheck disable=SC2086
        $compiler -std=c11 $level -ffp-contract=off -I"$root/include" -I"$sdl_headers" -I"$root/examples/asteroids" \
            "$root"/examples/asteroids/sim/*.c "$root/src/app/maths.c" "$root/tests/asteroids/alone.c" -lm -o alone
        hash=$(./alone)
        echo "$compiler $level: $hash"
        [ "$hash" = "$expected" ] || { echo "the game's is $expected"; exit 1; }
    done
done
