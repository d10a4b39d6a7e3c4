# What install.sh and fetch.sh share. They work in a temporary folder outside the checkout.
set -eu
unset LD_LIBRARY_PATH LIMN_DEBUG
export MESA_SHADER_CACHE_DIR="$PWD" CMAKE_BUILD_PARALLEL_LEVEL="${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
# So that what one run compiled serves the next, in another folder.
export CCACHE_BASEDIR="$work" CCACHE_NOHASHDIR=1
cp -R "$LIMN_SOURCE_DIR/tests/package/consumer" "$LIMN_SOURCE_DIR/tests/package/parts" "$work"
cd "$work"
model=$work/consumer/triangle.gltf

fail() {
    echo "$*" >&2
    exit 1
}

# build SOURCE BUILD OPTION...
build() {
    source=$1 build=$2
    shift 2
    "$CMAKE" -S "$source" -B "$build" --no-warn-unused-cli "$@"
    "$CMAKE" --build "$build"
}

# install_and_move BUILD: leaves the package in $prefix, which is not where it was installed.
install_and_move() {
    "$CMAKE" --install "$1" --prefix "$work/first place" >/dev/null
    prefix="$work/my prefix"
    mv "$work/first place" "$prefix"
    # A package that carries no libraries from .deps leaves it to its user to say where they are.
    if [ ! -d "$prefix/$LIBDIR/limn" ]; then
        export SDL3_DIR="$SDL_PACKAGE" meshoptimizer_DIR="$MESHOPTIMIZER_PACKAGE"
        export PKG_CONFIG_PATH="$SDL_PACKAGE/../../pkgconfig:${PKG_CONFIG_PATH:-}"
    fi
}

check_exports() {
    for library in "$prefix/$LIBDIR"/liblimn*.a "$prefix/$LIBDIR"/liblimn*.so; do
        [ -e "$library" ] || continue
        case $library in
        *.a) nm --extern-only --defined-only "$library" ;;
        *) nm --dynamic --defined-only "$library" ;;
        esac
    done | awk 'NF == 3 { print $3 }' >symbols
    grep -qx limn_load_gltf symbols || fail "the libraries do not export limn_load_gltf"
    if grep -v '^limn_' symbols; then fail "the libraries export the names above"; fi
}

check_find_package() {
    build consumer found -DCMAKE_PREFIX_PATH="$prefix"
    found/draw-c "$model"
    found/cpp/draw-cpp "$model"
}

# with_pkg_config MODULE COMMAND...: pkg-config escapes spaces for a shell, as a makefile wants.
with_pkg_config() {
    flags=$(PKG_CONFIG_PATH="$prefix/$LIBDIR/pkgconfig:${PKG_CONFIG_PATH:-}" pkg-config --cflags --libs "$1")
    shift
    eval "\"\$@\" $flags"
}

check_pkg_config() {
    with_pkg_config limn "$CC" -o draw-c consumer/draw.c
    ./draw-c "$model"
    with_pkg_config limn "${CXX:-c++}" -o draw-cpp consumer/cpp/draw.cpp
    ./draw-cpp "$model"
    with_pkg_config limn-gltf "$CC" -o load parts/load.c
    ./load "$model"
    with_pkg_config limn-shader "$CC" -o check parts/check.c
    ./check "$LIMN_SOURCE_DIR/shaders"
}
