#include "model_file.h"

model_file model_begin(void) {
    model_file file = {cJSON_Parse("{\"asset\":{\"version\":\"2.0\"},\"scene\":0}"), SDL_IOFromDynamicMem(), false};
    file.failed = !file.json || !file.binary;
    return file;
}

int model_add(model_file *file, const char *array, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = SDL_strchr(quote, '\''));) {
        *quote = '"';
    }
    cJSON *items = cJSON_GetObjectItemCaseSensitive(file->json, array);
    items = items ? items : cJSON_AddArrayToObject(file->json, array);
    file->failed = file->failed || !items || !cJSON_AddItemToArray(items, cJSON_Parse(text));
    return cJSON_GetArraySize(items) - 1;
}

static void write_bytes(model_file *file, const void *bytes, size_t size) {
    file->failed = file->failed || SDL_WriteIO(file->binary, bytes, size) != size;
}

// Of the last `size` bytes that were written.
static int end_view(model_file *file, size_t size) {
    const int offset = (int)SDL_TellIO(file->binary) - (int)size;
    write_bytes(file, &(uint32_t){0}, -size % 4);
    return model_add(file, "bufferViews", "{'buffer':0,'byteOffset':%d,'byteLength':%d}", offset, (int)size);
}

int model_add_view(model_file *file, const void *bytes, size_t size) {
    write_bytes(file, bytes, size);
    return end_view(file, size);
}

int model_add_accessor(model_file *file, const void *elements, size_t stride, size_t count, uint32_t width,
                       limn_gltf_component component) {
    const bool floats = component == LIMN_GLTF_F32;
    const size_t size = width * (floats ? sizeof(float) : sizeof(uint16_t));
    for (size_t i = 0; i < count; i++) {
        write_bytes(file, (const char *)elements + i * stride, size);
    }
    char range[256] = "";
    if (floats && width <= 3) {
        const limn_gltf_box box = limn_gltf_accessor_bounds(&(limn_gltf_accessor){.data = elements,
                                                                                  .count = (uint32_t)count,
                                                                                  .component = component,
                                                                                  .shape = (limn_gltf_shape)(width - 1),
                                                                                  .stride = (uint16_t)stride,
                                                                                  .width = (uint8_t)width});
        if (width == 1) {
            SDL_snprintf(range, sizeof range, ",'min':[%.9f],'max':[%.9f]", box.min.x, box.max.x);
        } else if (width == 3) {
            SDL_snprintf(range, sizeof range, ",'min':[%.9f,%.9f,%.9f],'max':[%.9f,%.9f,%.9f]", box.min.x, box.min.y,
                         box.min.z, box.max.x, box.max.y, box.max.z);
        }
    }
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    return model_add(file, "accessors", "{'bufferView':%d,'componentType':%d,'count':%d,'type':'%s'%s}",
                     end_view(file, size * count), (int)component, (int)count, types[width], range);
}

static bool write_glb(SDL_IOStream *out, const char *json, const void *binary, uint32_t binary_size) {
    const uint32_t length = (uint32_t)SDL_strlen(json);
    const uint32_t padded = (length + 3) & ~3U;
    return SDL_IOprintf(out, "glTF") && SDL_WriteU32LE(out, 2) && SDL_WriteU32LE(out, 28 + padded + binary_size) &&
           SDL_WriteU32LE(out, padded) && SDL_IOprintf(out, "JSON%s%.*s", json, (int)(padded - length), "   ") &&
           SDL_WriteU32LE(out, binary_size) && SDL_WriteIO(out, "BIN", 4) &&
           SDL_WriteIO(out, binary, binary_size) == binary_size;
}

bool model_save(model_file *file, const char *path) {
    const uint32_t size = (uint32_t)SDL_TellIO(file->binary);
    const int nodes = cJSON_GetArraySize(cJSON_GetObjectItemCaseSensitive(file->json, "nodes"));
    model_add(file, "scenes", "{'nodes':[%d]}", nodes - 1);
    model_add(file, "buffers", "{'byteLength':%u}", size);
    char *json = file->failed ? NULL : cJSON_PrintUnformatted(file->json);
    SDL_IOStream *out = json && path ? SDL_IOFromFile(path, "wb") : NULL;
    const void *binary =
        SDL_GetPointerProperty(SDL_GetIOProperties(file->binary), SDL_PROP_IOSTREAM_DYNAMIC_MEMORY_POINTER, NULL);
    bool ok = out && write_glb(out, json, binary, size);
    ok = out && SDL_CloseIO(out) && ok;
    cJSON_free(json);
    cJSON_Delete(file->json);
    SDL_CloseIO(file->binary);
    return ok || (file->failed && SDL_SetError("the model could not be generated"));
}
