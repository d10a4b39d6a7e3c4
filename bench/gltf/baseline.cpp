#include "baseline.h"

#include <SDL3/SDL_error.h>
#include <cstring>
#include <simdjson.h>

bool gltf_parse_with_simdjson(const char *path) {
    simdjson::padded_string file;
    simdjson::error_code error = simdjson::padded_string::load(path).get(file);
    if (!error) {
        const char *json = file.data();
        auto size = static_cast<uint32_t>(file.size());
        if (size > 20 && std::memcmp(json, "glTF", 4) == 0) {
            std::memcpy(&size, json + 12, sizeof size);
            json += 20;
        }
        simdjson::dom::parser parser;
        error = parser.parse(json, size, false).error();
    }
    return !error || SDL_SetError("simdjson: %s", simdjson::error_message(error));
}
