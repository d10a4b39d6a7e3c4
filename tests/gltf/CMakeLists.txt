add_library(limn_gltf_oracle STATIC oracle.c oracle_accessor.c)
limn_configure(limn_gltf_oracle)
target_link_libraries(limn_gltf_oracle PUBLIC limn_gltf)

# Configure with clang and -DLIMN_SANITIZE=address,undefined,fuzzer-no-link.
if(LIMN_SANITIZE MATCHES "fuzzer-no-link")
    target_compile_definitions(limn_gltf PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
    foreach(name load accessor draco)
        add_executable(fuzz-gltf-${name} fuzz_${name}.c)
        limn_configure(fuzz-gltf-${name})
        target_link_libraries(fuzz-gltf-${name} PRIVATE limn_gltf_oracle -fsanitize=fuzzer)
    endforeach()
endif()
