# Each C file here is a whole program, built as example-NAME. Larger examples have a folder and a list of their own.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    limn_add_program(example-${name} "${source}")
    target_link_libraries(example-${name} PRIVATE limn::limn)
endforeach()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
