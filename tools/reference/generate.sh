#!/bin/sh
# generate.sh FOLDER: writes FOLDER/reference.md and FOLDER/reference/*.md from the public headers.
set -eu
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1/reference"
cd "$1"
rm -f reference/*.md

# A header that tells its reader to include another is a part of that one.
set --
for header in "$here"/../../include/limn/*.h; do
    head -n 1 "$header" | grep -q 'Include <limn/' || set -- "$@" "$header"
done
awk -f "$here/reference.awk" writing=0 "$@" writing=1 "$@"
