# A user's project that takes the loader, the shader tools and the command, and no GPU library.
cmake_minimum_required(VERSION 3.21)
project(parts C)
find_package(limn 0.1 REQUIRED COMPONENTS gltf shader tool)

add_executable(load load.c)
target_link_libraries(load PRIVATE limn::gltf)
add_executable(check check.c)
target_link_libraries(check PRIVATE limn::shader)

enable_testing()
limn_add_shaders(builtin "$ENV{LIMN_SOURCE_DIR}/shaders")
