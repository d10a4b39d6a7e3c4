# How Limn's libraries and programs are compiled.

if(LIMN_SANITIZE)
    add_compile_options(-fsanitize=${LIMN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${LIMN_SANITIZE})
    add_library(limn_keep_loaded OBJECT tests/support/keep_loaded.c)
endif()
if(LIMN_TIDY)
    find_program(LIMN_CLANG_TIDY clang-tidy REQUIRED)
    set(CMAKE_C_CLANG_TIDY "${LIMN_CLANG_TIDY}" --quiet --extra-arg=-fno-caret-diagnostics)
    set(CMAKE_CXX_CLANG_TIDY ${CMAKE_C_CLANG_TIDY})
endif()

# What every target shares: ISO C11, SDL, cglm with SDL_GPU's depth range, and the maths library.
function(limn_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF CXX_STANDARD 17)
    target_include_directories(${target} SYSTEM PRIVATE "${LIMN_CGLM_INCLUDE_DIR}")
    target_compile_definitions(${target} PRIVATE
        CGLM_FORCE_DEPTH_ZERO_TO_ONE CGLM_ALL_UNALIGNED SDL_DISABLE_ANALYZE_MACROS)
    target_compile_options(${target} PRIVATE $<$<BOOL:${MSVC}>:/utf-8>)
    target_link_libraries(${target} PUBLIC SDL3::SDL3 $<$<BOOL:${LIMN_MATH_LIBRARY}>:m>)
    get_target_property(type ${target} TYPE)
    if(LIMN_SANITIZE AND type STREQUAL "EXECUTABLE")
        target_link_libraries(${target} PRIVATE limn_keep_loaded)
    endif()
endfunction()

function(limn_strict_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wundef -Wformat=2 -Wcast-qual
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${LIMN_WERROR}>:-Werror>)
endfunction()

# limn_add_library(NAME SOURCE...): limn_gltf is limn::gltf to users, and limn is limn::limn.
function(limn_add_library target)
    add_library(${target} ${ARGN})
    string(REGEX REPLACE "^limn_" "" export_name ${target})
    add_library(limn::${export_name} ALIAS ${target})
    limn_configure(${target})
    limn_strict_warnings(${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${export_name}
        C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON
        DEFINE_SYMBOL LIMN_BUILDING_DLL
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    # Hidden visibility does not reach the instances of the C++ library's templates.
    if(BUILD_SHARED_LIBS AND APPLE)
        target_link_options(${target} PRIVATE LINKER:-exported_symbol,_limn_*)
    elseif(BUILD_SHARED_LIBS AND UNIX)
        target_link_options(${target} PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
    endif()
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE "${PROJECT_SOURCE_DIR}/src")
    if(NOT target STREQUAL "limn_base")
        target_link_libraries(${target} PRIVATE limn_base)
    endif()
endfunction()

# limn_add_program(NAME SOURCE...)
function(limn_add_program target)
    add_executable(${target} ${ARGN})
    limn_configure(${target})
    limn_strict_warnings(${target})
endfunction()
