// The subcommands of `limn`. Each gets the command line from its own name onwards.
#ifndef LIMN_COMMANDS_H
#define LIMN_COMMANDS_H

#include "cli/cli.h"

cli_status command_view(int argc, char **argv);
cli_status command_render(int argc, char **argv);
cli_status command_info(int argc, char **argv);
cli_status command_shaders(int argc, char **argv);
cli_status command_play(int argc, char **argv);

#endif
