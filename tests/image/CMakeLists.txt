limn_add_test(image SOURCES image.c samples.c
    LIBRARIES limn_image PkgConfig::LIMN_PNG_LIBRARIES PkgConfig::LIMN_TURBOJPEG)
if(LIMN_WEBP)
    target_link_libraries(test-image PRIVATE PkgConfig::LIMN_LIBWEBP)
    target_compile_definitions(test-image PRIVATE LIMN_HAS_WEBP)
endif()

# Configure with clang and -DLIMN_SANITIZE=address,undefined,fuzzer-no-link.
if(LIMN_SANITIZE MATCHES "fuzzer-no-link")
    add_executable(fuzz-image fuzz.c)
    limn_configure(fuzz-image)
    target_link_libraries(fuzz-image PRIVATE limn_image -fsanitize=fuzzer)
endif()
