#include "gltf/draco_stream.h"

#include <SDL3/SDL_error.h>
#include <cstring>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct draco_mesh {
    std::unique_ptr<draco::PointCloud> points;
    const draco::Mesh *faces; // the same object, or null for a point cloud
};

namespace {

// No exception may reach the C callers.
template <typename Call> bool guarded(Call call) {
    try {
        return call();
    } catch (const std::bad_alloc &) {
        return SDL_OutOfMemory();
    } catch (const std::exception &) {
        return SDL_SetError("the compressed data is damaged");
    }
}

bool peek(draco::DecoderBuffer &buffer, draco_counts &counts) {
    draco::DracoHeader header;
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) {
        return false;
    }
    const auto version = static_cast<uint16_t>(DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor));
    buffer.set_bitstream_version(version);
    draco::GeometryMetadata metadata;
    if (version < DRACO_BITSTREAM_VERSION(2, 0) ||
        ((header.flags & METADATA_FLAG_MASK) && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))) {
        return false;
    }
    const bool early = version < DRACO_BITSTREAM_VERSION(2, 2);
    if (header.encoder_type == draco::POINT_CLOUD) {
        return buffer.Decode(&counts.points);
    }
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        return early ? buffer.Decode(&counts.faces) && buffer.Decode(&counts.points)
                     : draco::DecodeVarint(&counts.faces, &buffer) && draco::DecodeVarint(&counts.points, &buffer);
    }
    uint8_t traversal;
    uint32_t new_vertices;
    return buffer.Decode(&traversal) && (!early || draco::DecodeVarint(&new_vertices, &buffer)) &&
           draco::DecodeVarint(&counts.points, &buffer) && draco::DecodeVarint(&counts.faces, &buffer);
}

template <typename Component>
bool read_values(const draco::PointAttribute &attribute, draco::DataType type, uint32_t count, uint32_t width,
                 void *out) {
    const bool unchanged = attribute.data_type() == type && attribute.num_components() >= width;
    auto *values = static_cast<Component *>(out);
    for (uint32_t i = 0; i < count; i++, values += width) {
        const draco::AttributeValueIndex index = attribute.mapped_index(draco::PointIndex(i));
        if (index.value() >= attribute.size()) {
            return SDL_SetError("the compressed data is damaged");
        }
        if (unchanged) {
            for (uint32_t k = 0; k < width; k++) {
                std::memcpy(values + k, attribute.GetAddress(index) + k * sizeof *values, sizeof *values);
            }
        } else if (!attribute.ConvertValue<Component>(index, static_cast<int8_t>(width), values)) {
            return SDL_SetError("an attribute's values do not fit its accessor's componentType");
        }
    }
    return true;
}

template <typename Index> void read_faces(const draco::Mesh &mesh, void *out) {
    auto *indices = static_cast<Index *>(out);
    for (uint32_t i = 0; i < mesh.num_faces(); i++) {
        for (const draco::PointIndex &corner : mesh.face(draco::FaceIndex(i))) {
            *indices++ = static_cast<Index>(corner.value());
        }
    }
}

} // namespace

bool limn_draco_peek(const void *bytes, size_t size, draco_counts *counts) {
    *counts = {};
    return guarded([&] {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        return peek(buffer, *counts) || SDL_SetError("the data is not a Draco stream of version 2");
    });
}

draco_mesh *limn_draco_decode(const void *bytes, size_t size, draco_counts *counts) {
    draco_mesh *mesh = nullptr;
    guarded([&] {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        const auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
        auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
        if (!decoded.ok()) {
            return SDL_SetError("the compressed data is damaged: %s", decoded.status().error_msg());
        }
        mesh = new draco_mesh{std::move(decoded).value(), nullptr};
        if (type.value() == draco::TRIANGULAR_MESH) {
            mesh->faces = static_cast<const draco::Mesh *>(mesh->points.get());
        }
        *counts = {mesh->points->num_points(), mesh->faces ? mesh->faces->num_faces() : 0};
        return true;
    });
    return mesh;
}

bool limn_draco_read_attribute(const draco_mesh *mesh, uint32_t id, limn_gltf_component component, uint32_t width,
                               void *out) {
    const draco::PointAttribute *attribute = mesh->points->GetAttributeByUniqueId(id);
    if (!attribute) {
        return SDL_SetError("the stream has no attribute with the id %u", static_cast<unsigned>(id));
    }
    const uint32_t count = mesh->points->num_points();
    if (!attribute->buffer() || attribute->byte_stride() <= 0 ||
        attribute->buffer()->data_size() / static_cast<size_t>(attribute->byte_stride()) < attribute->size() ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < count)) {
        return SDL_SetError("the compressed data is damaged");
    }
    // Draco converts a stream's other types, and floats to integers, without looking whether the values are valid.
    const draco::DataType type = attribute->data_type();
    if ((type < draco::DT_INT8 || type > draco::DT_UINT32) &&
        (type != draco::DT_FLOAT32 || component != LIMN_GLTF_F32)) {
        return SDL_SetError("an attribute's type in the stream does not fit its accessor's componentType");
    }
    switch (component) {
    case LIMN_GLTF_I8:
        return read_values<int8_t>(*attribute, draco::DT_INT8, count, width, out);
    case LIMN_GLTF_U8:
        return read_values<uint8_t>(*attribute, draco::DT_UINT8, count, width, out);
    case LIMN_GLTF_I16:
        return read_values<int16_t>(*attribute, draco::DT_INT16, count, width, out);
    case LIMN_GLTF_U16:
        return read_values<uint16_t>(*attribute, draco::DT_UINT16, count, width, out);
    case LIMN_GLTF_U32:
        return read_values<uint32_t>(*attribute, draco::DT_UINT32, count, width, out);
    default:
        return read_values<float>(*attribute, draco::DT_FLOAT32, count, width, out);
    }
}

void limn_draco_read_indices(const draco_mesh *mesh, limn_gltf_component component, void *out) {
    if (component == LIMN_GLTF_U16) {
        read_faces<uint16_t>(*mesh->faces, out);
    } else {
        read_faces<uint32_t>(*mesh->faces, out);
    }
}

void limn_draco_free(draco_mesh *mesh) {
    delete mesh;
}
