if(NOT LIMN_TEXT)
    target_sources(limn PRIVATE disabled.c)
    set_source_files_properties(disabled.c TARGET_DIRECTORY limn PROPERTIES
        COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/wd4100,-Wno-unused-parameter>)
    return()
endif()

limn_find_modules(LIMN_TEXT_LIBRARIES FOR limn OPTION LIMN_TEXT
    MODULES freetype2 harfbuzz>=4 fribidi>=1 libunibreak
    DEBIAN libfreetype-dev libharfbuzz-dev libfribidi-dev libunibreak-dev)

# Roboto from any distribution's package, or else another font whose licence allows embedding it.
set(font_roots /usr/share/fonts /usr/local/share/fonts /Library/Fonts "$ENV{HOME}/Library/Fonts"
    "$ENV{HOME}/.local/share/fonts" "$ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts" "$ENV{WINDIR}/Fonts")
find_file(LIMN_FONT
    NAMES Roboto-Regular.ttf NotoSans-Regular.ttf DejaVuSans.ttf LiberationSans-Regular.ttf
    PATHS ${font_roots} ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH}
    PATH_SUFFIXES
        truetype/roboto/unhinted/RobotoTTF google-roboto roboto TTF truetype truetype/noto noto google-noto
        truetype/dejavu dejavu dejavu-sans-fonts truetype/liberation liberation share/fonts share/fonts/TTF
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
    DOC "The TrueType or OpenType file that is embedded as the built-in font")
if(NOT EXISTS "${LIMN_FONT}")
    message(FATAL_ERROR "There is no font to embed (LIMN_FONT is ${LIMN_FONT}). Install Roboto (fonts-roboto-unhinted "
        "on Debian), give -DLIMN_FONT=/path/to/font.ttf, or build without text: -DLIMN_TEXT=OFF.")
endif()

# Written while configuring, and only when the font differs, so that it needs no host tool and no build rule.
set(font_source "${CMAKE_CURRENT_BINARY_DIR}/builtin_font.c")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${LIMN_FONT}")
file(SHA256 "${LIMN_FONT}" font_hash)
if(NOT font_hash STREQUAL LIMN_FONT_HASH OR NOT EXISTS "${font_source}")
    file(READ "${LIMN_FONT}" bytes HEX)
    string(REPEAT "." 64 line)
    string(REGEX REPLACE "${line}" "\\0\n" bytes "${bytes}")
    string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${bytes}")
    file(WRITE "${font_source}" "#include <stddef.h>\nconst unsigned char limn_builtin_font[] = {\n${bytes}};\n"
        "const size_t limn_builtin_font_size = sizeof limn_builtin_font;\n")
    set(LIMN_FONT_HASH ${font_hash} CACHE INTERNAL "Of the font that was last embedded")
endif()

target_sources(limn PRIVATE atlas.c cache.c draw.c font.c layout.c lookups.c measure.c plain.c raster.c shape.c
    state.c "${font_source}")
