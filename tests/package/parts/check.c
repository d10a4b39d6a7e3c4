#include <limn/shader_build.h>

int main(int argc, char **argv) {
    return !limn_check_shaders(argv[argc - 1]);
}
