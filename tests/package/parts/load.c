#include <limn/gltf.h>

int main(int argc, char **argv) {
    limn_gltf *model = limn_load_gltf(argv[argc - 1], NULL);
    const bool right = model && model->mesh_count == 1;
    limn_free_gltf(model);
    return !right;
}
