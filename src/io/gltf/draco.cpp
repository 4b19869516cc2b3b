#include "io/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace gloam::io::gltf {
namespace {

// A flat grid compresses to almost nothing, so no ratio is safe for small meshes. Large ones need bytes to show.
constexpr std::size_t max_unproven_triangles = std::size_t{1} << 22U;
constexpr std::size_t max_triangles_per_byte = 64;

[[noreturn]] void fail_damaged() {
    throw Error("the compressed data is truncated or damaged");
}

draco::DecoderBuffer open_stream(ByteView bytes) {
    draco::DecoderBuffer stream;
    stream.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size(), DRACO_BITSTREAM_VERSION(2, 2));
    return stream;
}

std::uint32_t take_count(draco::DecoderBuffer& stream) {
    std::uint32_t count = 0;
    if (!draco::DecodeVarint(&count, &stream)) {
        fail_damaged();
    }
    return count;
}

/// The library takes memory for the counts in the header before it reads what follows.
void check_header(ByteView bytes, std::size_t triangle_count, std::size_t vertex_count) {
    draco::DecoderBuffer stream = open_stream(bytes);
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) {
        fail_damaged();
    }
    if (header.version_major != 2 || header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH) {
        throw Error("this is not a triangle mesh in version 2.2 of Draco's format, which glTF requires");
    }
    if (draco::GeometryMetadata metadata; (header.flags & METADATA_FLAG_MASK) != 0 &&
                                          !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) {
        fail_damaged();
    }
    const bool is_sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
    if (std::uint8_t traversal = 0; !is_sequential && !stream.Decode(&traversal)) {
        fail_damaged();
    }
    std::size_t vertices = take_count(stream);
    std::size_t triangles = take_count(stream);
    if (is_sequential) {
        std::swap(vertices, triangles);
    }
    if (triangles > triangle_count || vertices > std::max(vertex_count, 3 * triangles)) {
        throw Error(fmt::format("holds {} triangles and {} vertices, but the accessors give {} and {}", triangles,
                                vertices, triangle_count, vertex_count));
    }
    if (std::max(triangles, vertices) > std::max(max_unproven_triangles, max_triangles_per_byte * bytes.size())) {
        fail_damaged();
    }
}

Component component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return Component::i8;
    case draco::DT_UINT8:
        return Component::u8;
    case draco::DT_INT16:
        return Component::i16;
    case draco::DT_UINT16:
        return Component::u16;
    case draco::DT_UINT32:
        return Component::u32;
    case draco::DT_FLOAT32:
        return Component::f32;
    default:
        throw Error("the attribute has a type of number that glTF does not");
    }
}

} // namespace

DracoMesh::DracoMesh(ByteView bytes, std::size_t triangle_count, std::size_t vertex_count) {
    check_header(bytes, triangle_count, vertex_count);
    draco::DecoderBuffer stream = open_stream(bytes);
    try {
        auto result = draco::Decoder().DecodeMeshFromBuffer(&stream);
        if (!result.ok()) {
            fail_damaged();
        }
        mesh_ = std::move(result).value();
    } catch (const std::logic_error&) {
        fail_damaged();
    }
}

DracoMesh::~DracoMesh() = default;

std::vector<std::uint32_t> DracoMesh::indices(std::size_t vertex_count) const {
    std::vector<std::uint32_t> indices;
    indices.reserve(std::size_t{3} * mesh_->num_faces());
    for (std::uint32_t face = 0; face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex point : mesh_->face(draco::FaceIndex(face))) {
            if (point.value() >= vertex_count) {
                fail_damaged();
            }
            indices.push_back(point.value());
        }
    }
    return indices;
}

void DracoMesh::fill(Accessor& accessor, std::uint64_t id) const {
    const draco::PointAttribute* const attribute =
        std::in_range<std::uint32_t>(id) ? mesh_->GetAttributeByUniqueId(static_cast<std::uint32_t>(id)) : nullptr;
    if (attribute == nullptr || attribute->num_components() != accessor.width()) {
        throw Error(fmt::format("the compressed data has no attribute {} of {} numbers", id, accessor.width()));
    }
    const Component component = component_of(attribute->data_type());
    const std::size_t size = size_of(component) * attribute->num_components();
    if (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh_->num_points()) {
        fail_damaged();
    }
    Bytes bytes(size * mesh_->num_points());
    for (std::uint32_t point = 0; point < mesh_->num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute->size()) {
            fail_damaged();
        }
        std::memcpy(&bytes[point * size], attribute->GetAddress(value), size);
    }
    accessor.replace_data(std::move(bytes), component);
}

} // namespace gloam::io::gltf
