if(NOT TARGET limn_tool)
    return()
endif()
foreach(part render corpus)
    limn_add_test(tool-${part} SOURCES ${part}.c pictures.c LIBRARIES limn_image PkgConfig::LIMN_CJSON)
    add_dependencies(test-tool-${part} limn_tool)
    if(TARGET limn_sample_file) # a cross build cannot run the program that writes it
        add_dependencies(test-tool-${part} limn_sample_file)
    endif()
endforeach()
limn_add_command_test(tool-view sh "${CMAKE_CURRENT_SOURCE_DIR}/view.sh" $<TARGET_FILE:limn_tool>)
# Its run of `limn render` is meant to fail, so a sanitizer's exit status would go unseen.
set_property(TEST tool-corpus APPEND PROPERTY FAIL_REGULAR_EXPRESSION "Sanitizer")
