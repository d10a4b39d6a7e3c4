#!/bin/sh
# Runs `limn play` in a real window, on an X server of its own, and reads the screen's pixels as the shader is edited.
set -eu
limn=$1
for program in Xvfb xdotool glslangValidator; do
    command -v $program >/dev/null || exit 77
done

# eventually COMMAND...
eventually() {
    tries=0
    until "$@" >/dev/null 2>&1; do
        [ $((tries += 1)) -lt 1200 ] || { echo "failed: $*"; cat log; exit 1; }
        sleep 0.05
    done
}

# The screen is 200 by 200 pixels of four bytes, which end the file. shows X Y "BB GG RR"
shows() {
    [ "$(tail -c $(((200 * (200 - $2) - $1) * 4)) Xvfb_screen0 | od -An -N3 -tx1)" = " $3" ]
}

save() {
    printf 'layout(set = 3, binding = 0) uniform U { vec2 size; vec2 mouse; };
layout(location = 0) out vec4 color;\nvoid main() { color = vec4(%s, 1); }\n' "$1" >new
    mv new a.frag
}

rm -f display
: >log
Xvfb -displayfd 3 -screen 0 200x200x24 -fbdir . -nolisten tcp -nocursor 3>display 2>/dev/null &
started=$!
trap 'kill $started 2>/dev/null || :' EXIT
eventually test -s display
export DISPLAY=":$(cat display)" SDL_VIDEO_DRIVER=x11

save 'oops'
"$limn" play a.frag --size 200x200 >log 2>&1 &
player=$!
started="$player $started"
eventually shows 2 2 "00 00 57"

save '0, size.x / 200, 0'
eventually shows 2 2 "00 ff 00"

save 'oops'
eventually shows 2 2 "00 19 57"
eventually shows 100 198 "00 ff 00"

save 'mouse / 255, 0'
xdotool mousemove 32 64
eventually shows 100 198 "00 40 20"

xdotool key Escape
wait $player
cat log
[ "$(grep -c "a.frag:3: 'oops'" log)" = 2 ]
