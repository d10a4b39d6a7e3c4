#!/bin/sh
# Each public header compiles alone, with no warning, as C and as C++.
set -eu
rm -f ./*.c
for header in "$LIMN_SOURCE_DIR"/include/limn/*.h; do
    name=$(basename "$header" .h)
    # One that tells its reader to include another is a part of that one.
    head -n 1 "$header" | grep -q 'Include <limn/' || echo "#include <limn/$name.h>" >"$name.c"
done
"$CC" -std=c11 -fsyntax-only -Wall -Wextra -Wpedantic -Werror ./*.c
"$CXX" -std=c++11 -fsyntax-only -Wall -Wextra -Wpedantic -Werror -x c++ ./*.c
