#!/bin/sh
# This build, installed and packed.
. "$(dirname "$0")/common.sh"

install_and_move "$LIMN_PROGRAM_DIR"
check_exports
check_find_package
check_pkg_config

if grep -rlF -e "$LIMN_SOURCE_DIR" -e "first place" "$prefix/$LIBDIR/cmake" "$prefix/$LIBDIR/pkgconfig" ||
    ldd "$prefix/bin/limn" | grep -F -e "$LOCAL_PREFIX" -e "not found"; then
    fail "the package depends on where it was built or installed"
fi
"$prefix/bin/limn" info "$model" --json | grep -q '"triangles":[[:space:]]*1,'

# The loader and the shader tools, on a system that lacks the text libraries.
cat >no-text <<'END'
#!/bin/sh
case $* in *freetype* | *harfbuzz* | *fribidi* | *unibreak*) exit 1 ;; esac
exec pkg-config "$@"
END
chmod +x no-text
build parts alone -DCMAKE_PREFIX_PATH="$prefix" -DPKG_CONFIG_EXECUTABLE="$work/no-text"
alone/load "$model"
alone/check "$LIMN_SOURCE_DIR/shaders"
if ldd alone/load alone/check | grep -E 'harfbuzz|liblimn\.so'; then fail "a part links the GPU library"; fi
"$CMAKE" --build alone --target test

"$CPACK" --config "$LIMN_PROGRAM_DIR/CPackConfig.cmake" -B "$work/packed" >/dev/null
tar -tzf packed/limn-*.tar.gz | grep -v '/$' | cut -d/ -f2- | sort >archived
(cd "$prefix" && find . ! -type d | cut -d/ -f2- | sort) | diff archived -
grep -q NOTICES.md archived
