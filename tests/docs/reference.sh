#!/bin/sh
# The committed reference is what the headers give, and it names every exported call.
set -eu
sh "$LIMN_SOURCE_DIR/tools/reference/generate.sh" .
if ! diff -u "$LIMN_SOURCE_DIR/docs/reference.md" reference.md || ! diff -ru "$LIMN_SOURCE_DIR/docs/reference" reference; then
    echo "The reference is stale: build the target 'reference'."
    exit 1
fi

for page in reference/*.md; do
    sed -n 's/^LIMN_API [^(]*[ *]\(limn_[a-z0-9_]*\)(.*/#\1)/p' "$LIMN_SOURCE_DIR/include/limn/$(basename "$page" .md).h"
done | sort -u >declared
grep -o '#limn_.*' reference.md | sort -u | comm -13 - declared >missing
cat missing
test -s declared
test ! -s missing
