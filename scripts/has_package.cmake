# Succeeds if the CMake package PACKAGE is installed, in VERSION or later, where the build would find it or in DEPS.
file(TO_CMAKE_PATH "$ENV{CMAKE_PREFIX_PATH}" prefixes)
foreach(prefix IN LISTS prefixes ITEMS /usr /usr/local /opt/homebrew "${DEPS}")
    file(GLOB version_files
        "${prefix}/lib*/cmake/${PACKAGE}/*Version.cmake" "${prefix}/lib/*/cmake/${PACKAGE}/*Version.cmake")
    foreach(version_file IN LISTS version_files)
        include("${version_file}")
        if(PACKAGE_VERSION VERSION_GREATER_EQUAL VERSION)
            return()
        endif()
    endforeach()
endforeach()
message(FATAL_ERROR "${PACKAGE} ${VERSION} is not installed")
