#include "base/file.h"
#include "cli/cli.h"
#include "sample/sample.h"

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

int main(int argc, char **argv) {
    const cli_command command = {"limn-sample", "OUT.glb", "Writes the model that 'limn view' opens with.", NULL, 1, 1};
    cli_status status;
    if (cli_parse(&command, &argc, argv, &status)) {
        size_t size;
        void *bytes = sample_generate(&size);
        status = bytes && limn_write_file(argv[0], bytes, size) ? CLI_DONE : cli_failure(command.name);
        SDL_free(bytes);
    }
    SDL_Quit();
    return (int)status;
}
