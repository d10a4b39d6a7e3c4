if(NOT LIMN_TEXT)
    limn_add_test(text SOURCES disabled.c LIBRARIES limn)
    return()
endif()

# For Hebrew, Arabic and emoji. The tests that need these skip without them.
find_file(LIMN_TEST_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
find_file(LIMN_TEST_EMOJI NotoColorEmoji.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/noto noto
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
limn_add_test(text SOURCES main.c drawing.c fonts.c layout.c LIBRARIES limn PkgConfig::LIMN_TEXT_LIBRARIES)
target_compile_definitions(test-text PRIVATE "BUILTIN_FONT=\"${LIMN_FONT}\"" "SECOND_FONT=\"${LIMN_TEST_FONT}\""
    "EMOJI_FONT=\"${LIMN_TEST_EMOJI}\"")

# Configure with clang and -DLIMN_SANITIZE=address,undefined,fuzzer-no-link.
if(LIMN_SANITIZE MATCHES "fuzzer-no-link")
    add_executable(fuzz-text-lookups fuzz_lookups.c "${PROJECT_SOURCE_DIR}/src/text/lookups.c")
    limn_configure(fuzz-text-lookups)
    target_include_directories(fuzz-text-lookups PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(fuzz-text-lookups PRIVATE PkgConfig::LIMN_TEXT_LIBRARIES -fsanitize=fuzzer)
endif()
