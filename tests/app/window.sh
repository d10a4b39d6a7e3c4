#!/bin/sh
# Drives the probe in a real window, on an X server of its own. It counts wake-ups and frames, and times nothing.
set -eu
probe=$1
command -v Xvfb >/dev/null && command -v xdotool >/dev/null || exit 77

fail() {
    echo "failed: $*"
    tail -n 20 log
    exit 1
}

# eventually COMMAND...
eventually() {
    tries=0
    until "$@" >/dev/null 2>&1; do
        [ $((tries += 1)) -lt 600 ] || fail "$*"
        sleep 0.05
    done
}

count() { grep -c "$1" log || true; }
reaches() { [ "$(count "$1")" -ge "$2" ]; }
await() { eventually reaches "$1" "${2:-1}"; }
await_polls() { await '^poll' $(($(count '^poll') + $1)); }
counters() { grep '^poll' log | tail -n 1; }

# Over some polls it draws nothing, takes no step, and wakes about once for each.
expect_sleep() {
    await_polls 4
    set -- $(counters)
    await_polls 6
    set -- "$@" $(counters)
    [ "${14}" = "$6" ] && [ "${16}" = "$8" ] || fail "it ran while it should sleep"
    [ $((${12} - $4)) -le $((3 * (${10} - $2))) ] || fail "it woke too often"
}

launch() {
    : >log
    "$probe" "$@" >>log 2>&1 &
    program=$!
    await '^frame'
    window=$(xdotool search --sync --name Probe)
    xdotool windowfocus --sync "$window"
}

finish() {
    xdotool key q
    await '^quit'
    wait "$program" || fail "its exit status"
    program=
    grep -v -e '^frame' -e '^poll' log
}

: >log
: >display
Xvfb -displayfd 3 -screen 0 640x480x24 -nolisten tcp -noreset 3>display 2>/dev/null &
server=$!
program=
trap 'kill $server $program' EXIT
eventually test -s display
export DISPLAY=":$(cat display)" SDL_VIDEO_DRIVER=x11 SDL_VIDEO_X11_XINPUT2=0

export LIMN_RECORD=window.replay
launch
unset LIMN_RECORD
await 'frame 160x120 scale 1'
xdotool key a a a
await 'pressed a' 3
await 'text a' 3
xdotool windowsize "$window" 300 200
await 'frame 300x200'
xdotool windowunmap "$window"
await '^hidden'
expect_sleep
frames=$(count '^frame')
xdotool windowmap --sync "$window" windowfocus --sync "$window"
await '^frame' $((frames + 5))
finish
[ "$(count 'pressed a')" = 3 ] || fail "a press was seen twice"
LIMN_FRAMES=100000 LIMN_REPLAY=window.replay "$probe" >log
[ "$(count 'pressed a')" = 3 ] || fail "the replay differs"

export SDL_VIDEO_X11_SCALING_FACTOR=2
launch demand
await 'frame 160x120 scale 2'
xdotool mousemove --window "$window" 100 60 click 1
await 'clicked 50 30'
expect_sleep
xdotool key t
await '^asking'
await '^woken'
expect_sleep
finish
