add_library(limn_cli STATIC EXCLUDE_FROM_ALL cli/cli.c)
limn_configure(limn_cli)
limn_strict_warnings(limn_cli)
target_include_directories(limn_cli PUBLIC . "${PROJECT_SOURCE_DIR}/include")

if(LIMN_TOOLS)
    add_subdirectory(sample)
    add_subdirectory(limn)
endif()
