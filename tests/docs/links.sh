#!/bin/sh
# Each relative link in the manual leads to a file, and to a heading or an anchor if it names one.
set -eu
cd "$LIMN_SOURCE_DIR"
awk '
    FNR == 1 { fenced = 0; folder = FILENAME; sub(/[^\/]*$/, "", folder); known[FILENAME] }
    /^ *```/ { fenced = !fenced }
    fenced { next }
    /^#+ / {
        slug = tolower($0)
        sub(/^#+ /, "", slug)
        gsub(/[^a-z0-9 _-]/, "", slug)
        gsub(/ /, "-", slug)
        known[FILENAME "#" slug]
    }
    {
        for (rest = $0; match(rest, /id="[^"]*"/); rest = substr(rest, RSTART + RLENGTH)) {
            known[FILENAME "#" substr(rest, RSTART + 4, RLENGTH - 5)]
        }
        gsub(/`[^`]*`/, "")
        for (rest = $0; match(rest, /\]\([^) ]+|src="[^"]*/); rest = substr(rest, RSTART + RLENGTH)) {
            target = substr(rest, RSTART, RLENGTH)
            sub(/^(\]\(|src=")/, "", target)
            if (target ~ /^[a-z]+:/) continue
            target = (target ~ /^#/ ? FILENAME : folder) target
            while (sub(/[^\/.]+\/\.\.\//, "", target)) {}
            links[target] = FILENAME ":" FNR
        }
    }
    END {
        for (target in links) {
            if (target in known) continue
            path = target
            sub(/#.*/, "", path)
            if (path in known || path !~ /^[A-Za-z0-9_.\/-]+$/ || system("test -e ./" path)) {
                print links[target] ": there is no " target
                broken = 1
            }
        }
        exit broken
    }' *.md docs/*.md docs/*/*.md
