#!/bin/sh
# snippets.sh LIBRARY...: each C block of the manual compiles alone, and links if it has a main.
set -eu
rm -f ./*.c ./*.o
for page in "$LIMN_SOURCE_DIR"/*.md "$LIMN_SOURCE_DIR"/docs/*.md; do
    awk -v name="$(basename "$page" .md)" '
        /^ *```/ && file { close(file); file = ""; next }
        /^ *```c$/ { file = name "-" FNR ".c"; printf "#line %d \"%s\"\n", FNR + 1, FILENAME > file; next }
        file { print > file }' "$page"
done

"$CC" -std=c11 -c -Wall -Wpedantic -Werror -Wno-unused-function -Wno-unused-variable ./*.c
for program in $(grep -l '^int main(\|SDL_MAIN_USE_CALLBACKS' ./*.c); do
    echo "linking $program"
    "$CXX" -o program "${program%.c}.o" "$@"
done
rm program
