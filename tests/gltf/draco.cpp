// Draco streams, made by the library's own encoder.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <string>

// After the C++ library, whose names cmocka's macros would replace.
#include "models.h"

namespace {

// Two triangles that make the unit square. A vertex's colour is 255 times its position.
std::vector<char> encode_square(draco::MeshEncoderMethod method, draco::DataType color_type = draco::DT_UINT8) {
    const float positions[][3] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    const uint8_t colors[][3] = {{0, 0, 0}, {255, 0, 0}, {255, 255, 0}, {0, 255, 0}};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, color_type);
    for (uint32_t i = 0; i < 2; i++) {
        builder.SetAttributeValuesForFace(0, draco::FaceIndex(i), positions[0], positions[i + 1], positions[i + 2]);
        builder.SetAttributeValuesForFace(1, draco::FaceIndex(i), colors[0], colors[i + 1], colors[i + 2]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    assert_true(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return *buffer.buffer();
}

// The accessors' counts are wrong. Primitive 1 has no indices and a view of its own; 2 shares all with 0.
std::string members(size_t size, int color_id) {
    const std::string view = "{'buffer':0,'byteLength':" + std::to_string(size) + "}";
    std::string text =
        "'extensionsRequired':['KHR_draco_mesh_compression'],'bufferViews':[" + view + "," + view +
        "],"
        "'accessors':[{'componentType':5126,'type':'VEC3','count':9},{'componentType':5121,'type':'VEC3',"
        "'count':9,'normalized':true},{'componentType':5121,'type':'SCALAR','count':3}],'meshes':[{'primitives':[";
    for (int i = 0; i < 3; i++) {
        text += i == 1 ? "{" : "{'indices':2,";
        text += "'attributes':{'POSITION':0,'COLOR_0':1},'extensions':{'KHR_draco_mesh_compression':{'bufferView':";
        text += std::to_string(i % 2) + ",'attributes':{'POSITION':0,'COLOR_0':" + std::to_string(color_id);
        text += i < 2 ? "}}}}," : "}}}}]}]";
    }
    return text;
}

void check_square(const limn_gltf *model, const limn_gltf_primitive *primitive) {
    assert_true(primitive->vertex_count == 4 && primitive->index_count == 6);
    float positions[4][3], colors[4][3];
    uint32_t indices[2][3];
    limn_gltf_read_floats(limn_gltf_find(model, &primitive->attributes, LIMN_GLTF_POSITION, 0), positions, 0);
    limn_gltf_read_floats(limn_gltf_find(model, &primitive->attributes, LIMN_GLTF_COLOR, 0), colors, 0);
    limn_gltf_read_integers(&model->accessors[primitive->indices], indices, 0);
    assert_memory_equal(positions, colors, sizeof colors);
    for (const uint32_t *face : indices) {
        const float *a = positions[face[0]], *b = positions[face[1]], *c = positions[face[2]];
        assert_true((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) == 1);
    }
}

void streams_decode(void ** /*state*/) {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const std::vector<char> stream = encode_square(method);
        limn_gltf *model = load_members(members(stream.size(), 1).c_str(), stream.data(), stream.size(), nullptr);
        assert_ok(model);
        assert_int_equal(model->accessor_count, 6);
        for (size_t i = 0; i < 3; i++) {
            check_square(model, &model->meshes->primitives[i]);
        }
        limn_free_gltf(model);
    }
}

void bad_streams_are_refused(void ** /*state*/) {
    std::vector<char> stream = encode_square(draco::MESH_EDGEBREAKER_ENCODING);
    must_refuse(members(stream.size(), 7).c_str(), stream.data(), stream.size(), "no attribute with the id 7");
    for (size_t size = 0; size < stream.size(); size++) {
        must_refuse(members(size, 1).c_str(), stream.data(), size,
                    "primitives[0].extensions.KHR_draco_mesh_compression: ");
    }
    const size_t face_count_at = 13;
    stream.insert(stream.begin() + face_count_at, 4, '\xFF');
    must_refuse(members(stream.size(), 1).c_str(), stream.data(), stream.size(), "limits.max_decoded_bytes");
}

// Bytes of 255 as booleans, and floats for an accessor of bytes.
void types_that_do_not_convert_are_refused(void ** /*state*/) {
    const char *const cause = "type in the stream does not fit";
    const std::vector<char> booleans = encode_square(draco::MESH_SEQUENTIAL_ENCODING, draco::DT_BOOL);
    must_refuse(members(booleans.size(), 1).c_str(), booleans.data(), booleans.size(), cause);
    const std::vector<char> floats = encode_square(draco::MESH_SEQUENTIAL_ENCODING);
    must_refuse(members(floats.size(), 0).c_str(), floats.data(), floats.size(), cause);
}

void every_failed_allocation_is_an_error(void ** /*state*/) {
    const std::vector<char> stream = encode_square(draco::MESH_EDGEBREAKER_ENCODING);
    size_t size;
    uint8_t *bytes = make_glb(members(stream.size(), 1).c_str(), stream.data(), stream.size(), &size);
    const std::vector<uint8_t> glb(bytes, bytes + size);
    SDL_free(bytes);
    fail_each_allocation(
        [](const void *user) {
            const auto *file = static_cast<const std::vector<uint8_t> *>(user);
            limn_gltf *model = limn_load_gltf_memory(file->data(), file->size(), nullptr);
            const bool loaded = model != nullptr;
            limn_free_gltf(model);
            return loaded;
        },
        &glb);
}

} // namespace

int run_draco_tests(void) {
    const CMUnitTest compressed[] = {cmocka_unit_test(streams_decode), cmocka_unit_test(bad_streams_are_refused),
                                     cmocka_unit_test(types_that_do_not_convert_are_refused),
                                     cmocka_unit_test(every_failed_allocation_is_an_error)};
    return cmocka_run_group_tests(compressed, nullptr, nullptr);
}
