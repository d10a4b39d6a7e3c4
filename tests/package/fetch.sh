#!/bin/sh
# A project that fetches Limn by git and builds it shared, and then those shared libraries installed.
. "$(dirname "$0")/common.sh"

# A repository of the sources as they are now, whoever owns the checkout and whatever kind it is.
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export GIT_CONFIG_GLOBAL=/dev/null
git init -q -b main origin
(cd "$LIMN_SOURCE_DIR" && cp -R CMakeLists.txt LICENSE NOTICES.md cmake include shaders src tools "$work/origin")
git -C origin -c core.compression=0 add .
git -C origin -c user.name=test -c user.email=test@example.invalid commit -q -m sources

build consumer fetched -DLIMN_URL="file://$work/origin" -DBUILD_SHARED_LIBS=ON -DLIMN_INSTALL=ON \
    -DCMAKE_INSTALL_LIBDIR="$LIBDIR" -DSDL3_DIR="$SDL_PACKAGE" -Dmeshoptimizer_DIR="$MESHOPTIMIZER_PACKAGE"
fetched/draw-c "$model"
fetched/cpp/draw-cpp "$model"

install_and_move fetched
rm -rf fetched
check_exports
check_find_package
check_pkg_config
