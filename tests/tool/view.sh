#!/bin/sh
# Drives `limn view` in a real window, on an X server of its own, and judges it by its screenshots.
set -eu
limn=$1
rm -f ./*.png
: >log

fail() {
    echo "failed: $*"
    cat log
    exit 1
}

all_but_first() { shift && "$@"; }

# eventually COMMAND...
eventually() {
    set -- $(($(date +%s) + 90)) "$@" # the deadline, kept where a nested call cannot change it
    until all_but_first "$@"; do
        [ "$(date +%s)" -lt "$1" ] || fail "$*"
        sleep 0.03
    done
}

# write_model COLOUR: a triangle, which its animation moves and its variant turns blue. Scene 1 is empty.
write_model() {
    printf '\0\0\200\277\0\0\200\277\0\0\0\0\0\0\200\77\0\0\200\277\0\0\0\0\0\0\0\0\0\0\200\77\0\0\0\0' >model.bin
    printf '\0\0\0\0\0\0\200\77\0\0\0\100' >>model.bin
    cat >model.gltf <<EOF
{"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_variants"],
 "extensions": {"KHR_materials_variants": {"variants": [{"name": "Blue"}]}},
 "scenes": [{"nodes": [0, 1]}, {}], "nodes": [{"mesh": 0}, {"camera": 1, "translation": [0, 0, 9]}],
 "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}},
             {"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1}}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
             "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
 "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [$1, 1]}},
               {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}}],
 "animations": [{"samplers": [{"input": 1, "output": 0}],
                 "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
               {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "SCALAR"}],
 "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"uri": "model.bin", "byteLength": 48}]}
EOF
}
write_model '1, 0, 0'

status=0
"$limn" view model.gltf 2>log || status=$?
[ $status = 1 ] && grep -q 'no display' log || fail "it should say that there is no display"
command -v Xvfb >/dev/null && command -v xdotool >/dev/null || exit 77

: >display
Xvfb -displayfd 3 -screen 0 400x300x24 -nolisten tcp -noreset 3>display 2>/dev/null &
server=$!
program=
trap 'kill $server $program' EXIT
eventually test -s display
export DISPLAY=":$(cat display)" SDL_VIDEO_DRIVER=x11 SDL_VIDEO_X11_XINPUT2=0

"$limn" view model.gltf --size 400x240 >log 2>&1 &
program=$!
find_window() { window=$(xdotool search --name 'model.gltf - Limn'); }
eventually find_window
xdotool windowfocus --sync "$window"

shots=0
shoot() {
    shots=$((shots + 1))
    shot=$(printf model-%03d.png $shots)
    xdotool key p
    eventually test -e "$shot"
}
shows() { shoot && cmp -s "$shot" "$1"; }
differs() { ! shows "$1"; }
at() { xdotool mousemove --window "$window" "$@"; }

# changes ACTION UNDO: the first alters the picture, and the second brings it back.
changes() {
    eval "$1"
    eventually differs "$home"
    eval "$2"
    eventually shows "$home"
}
keys() { changes "xdotool key $1" "xdotool key $2"; }

xdotool key a 0 # the rest pose
settled() { shoot && home=$shot && shows "$home"; }
eventually settled

keys w w
keys n n
keys m shift+m
keys v v
keys g g
keys t shift+t
keys e shift+e
keys b shift+b
keys c c # past the camera that no node carries
keys s s
keys 3 0
changes 'at 200 100 mousedown 1 mousemove_relative 40 20 mouseup 1' 'xdotool key 0'
changes 'at 200 100 mousedown 3 mousemove_relative 40 20 mouseup 3' 'xdotool key f'
with_ctrl() { at "$1" 100 keydown ctrl mousedown 1 mousemove --window "$window" "$2" 100 mouseup 1 keyup ctrl; }
changes 'with_ctrl 100 300' 'with_ctrl 300 100'
changes 'at 200 100 click 4' 'xdotool key f'
changes 'at 200 120 click 1' 'xdotool key Escape'

# Scrubbing to one place gives one picture, whatever came before.
xdotool key a space
at 155 207 click 1
shoot
scrubbed=$shot
at 180 207 click 1
differs "$scrubbed" || fail "scrubbing did nothing"
at 155 207 click 1
shows "$scrubbed" || fail "scrubbing does not repeat"
xdotool key a

changes "write_model '0, 1, 0'" "write_model '1, 0, 0'"
echo '{"asset": 7}' >model.gltf
eventually grep -q 'model.gltf: asset' log
shows "$home" || fail "a bad file took the last model away"
changes "write_model '0, 1, 0'" "write_model '1, 0, 0'"

# With nothing moving, it stops using the processor.
ticks() { cut -d ' ' -f 14,15 "/proc/$program/stat"; }
rests() { before=$(ticks) && sleep 0.5 && [ "$(ticks)" = "$before" ]; }
[ ! -e "/proc/$program/stat" ] || eventually rests

xdotool key q
wait "$program" || fail "its exit status"
program=
! grep -v -e '\.png$' -e '^limn view: model.gltf: ' log || fail "it complained"
