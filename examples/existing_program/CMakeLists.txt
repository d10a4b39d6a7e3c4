limn_add_program(example-existing_program main.c)
target_link_libraries(example-existing_program PRIVATE limn::limn)
