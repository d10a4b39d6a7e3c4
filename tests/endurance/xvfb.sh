#!/bin/sh
# xvfb.sh PROGRAM [ARGUMENT...]: runs it on an X server of its own. It writes in the current folder.
set -eu
command -v Xvfb >/dev/null || exit 77

rm -f display
mkfifo display
Xvfb -displayfd 3 -screen 0 640x480x24 -nolisten tcp -noreset 3>display 2>/dev/null &
server=$!
trap 'kill $server' EXIT
read -r number <display
DISPLAY=":$number" SDL_VIDEO_DRIVER=x11 "$@"
