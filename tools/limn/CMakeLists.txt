# Every C file in this folder and below is part of the `limn` command.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
limn_add_program(limn_tool ${sources})
set_target_properties(limn_tool PROPERTIES OUTPUT_NAME limn EXPORT_NAME tool PDB_NAME limn_tool)
add_executable(limn::tool ALIAS limn_tool)
limn_find_modules(LIMN_CJSON OPTION LIMN_TOOLS MODULES libcjson DEBIAN libcjson-dev)
target_include_directories(limn_tool PRIVATE . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(limn_tool PRIVATE limn_cli limn_sample limn_base PkgConfig::LIMN_CJSON
    limn $<TARGET_NAME_IF_EXISTS:limn_gltf> $<TARGET_NAME_IF_EXISTS:limn_reload>)
