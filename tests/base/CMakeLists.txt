limn_add_test(base SOURCES base.c LIBRARIES limn_base)
target_include_directories(test-base PRIVATE "${PROJECT_SOURCE_DIR}/src")
