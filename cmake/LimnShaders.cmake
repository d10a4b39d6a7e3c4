# limn_add_shaders(NAME FOLDER [HEADER file] [SOURCE file] [PREFIX name] [FORMATS spirv dxil msl]
#                  [PREAMBLE file] [VERSION version] [INCLUDE folder])
#
# Adds the target NAME, which runs `limn shaders build` with the options of the same names, and the test NAME-check,
# which runs `limn shaders check`. The target is built only when asked for, so the ordinary build needs no shader
# compiler. Relative paths start at the current source folder.
#
# The program is the one that comes with Limn's targets. A cross build sets LIMN_HOST_TOOL to one that the host can run.
function(limn_add_shaders name folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "HEADER;SOURCE;PREFIX;PREAMBLE;VERSION;INCLUDE" "FORMATS")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "limn_add_shaders: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    endif()

    if(LIMN_HOST_TOOL)
        set(tool "${LIMN_HOST_TOOL}")
    elseif(TARGET limn_tool)
        set(tool limn_tool)
    elseif(TARGET limn::tool)
        set(tool limn::tool)
    else()
        find_program(LIMN_HOST_TOOL limn)
        if(NOT LIMN_HOST_TOOL)
            message(FATAL_ERROR "limn_add_shaders needs the limn program: turn LIMN_TOOLS on, or set LIMN_HOST_TOOL")
        endif()
        set(tool "${LIMN_HOST_TOOL}")
    endif()

    list(JOIN arg_FORMATS "," arg_FORMATS)
    set(options "")
    foreach(option HEADER SOURCE PREFIX FORMATS PREAMBLE VERSION INCLUDE)
        if(NOT "${arg_${option}}" STREQUAL "")
            string(TOLOWER "--${option}" flag)
            list(APPEND options "${flag}=${arg_${option}}")
        endif()
    endforeach()

    add_custom_target(${name} COMMAND "${tool}" shaders build ${options} -- "${folder}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
    add_test(NAME ${name}-check COMMAND "${tool}" shaders check -- "${folder}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
