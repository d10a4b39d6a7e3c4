#!/bin/sh
# shaders.sh LIMN: each shader in the manual builds with only the includes that the tool supplies. HLSL needs DXC.
set -eu
rm -rf glsl hlsl
mkdir glsl hlsl
for page in "$LIMN_SOURCE_DIR"/*.md "$LIMN_SOURCE_DIR"/docs/*.md; do
    awk -v name="$(basename "$page" .md)" '
        /^ *```/ && language {
            stage = text ~ /limn\/expand|gl_Position/ ? "vert" : "frag"
            printf "%s", text > (language "/" name "_" FNR "." stage "." language)
            language = text = ""
            next
        }
        /^ *```[gh]lsl$/ { language = substr($1, 4); next }
        language { text = text $0 "\n" }' "$page"
done

"$1" shaders build glsl --formats spirv,msl
if ! command -v dxc >/dev/null; then
    echo "skipped: DXC is not installed"
    exit 77
fi
"$1" shaders build hlsl
