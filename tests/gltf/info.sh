#!/bin/sh
# `limn info` as a user runs it, and the kinds of file that only a shell makes easily.
set -eu
limn=$1

# expect STATUS TEXT ARGUMENT...
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    "$limn" info "$@" > output 2>&1 || status=$?
    if [ "$status" != "$wanted" ] || ! grep -qF -- "$text" output; then
        echo "limn info $*: wanted status $wanted and '$text', got $status:"
        cat output
        exit 1
    fi
}

# A triangle whose nine bytes of positions are in the file $1.
model() {
    cat > top/model/m.gltf <<END
{"asset": {"version": "2.0"}, "extensionsUsed": ["a\"b"], "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
 "bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"byteLength": 9, "uri": "$1"}]}
END
}

rm -rf top
mkdir -p top/model
printf '\1\2\3\4\5\6\7\10\11' | tee top/outside.bin > top/model/inside.bin
ln -s inside.bin top/model/near.bin
ln -s ../outside.bin top/model/far.bin
ln -s .. top/model/up
ln -s model top/alias
mkfifo top/model/pipe.bin

model near.bin
expect 0 '{"nodes":1,"meshes":1,"primitives":1,"materials":0,"textures":0,"skins":0,"animations":0,' --json top/model/m.gltf
expect 0 '"vertices":3,"triangles":1,"bounds":{"min":[1,2,3],"max":[7,8,9]},"extensions":["a\"b"]}' --json top/model/m.gltf
expect 0 'bounds      1, 2, 3 to 7, 8, 9' top/alias/m.gltf
for uri in far.bin up/outside.bin ../outside.bin; do
    model $uri
    expect 1 'widen the root (--root DIR' top/model/m.gltf
    expect 0 'triangles   1' top/model/m.gltf --root top
done
model pipe.bin
expect 1 'top/model/m.gltf: buffers[0]: "pipe.bin": not a regular file' top/model/m.gltf
expect 1 'pipe.bin: not a regular file' top/model/pipe.bin
expect 1 'missing.glb: No such file' missing.glb
expect 2 'limn info'
