#include "scene/vertices.h"

#include <glm/geometric.hpp>
#include <meshoptimizer.h>

#include <string_view>

namespace gloam::detail {

void weld_vertices(MeshData& mesh) {
    std::vector<meshopt_Stream> streams;
    for_each_attribute(mesh, [&]<class Value>(std::string_view, std::vector<Value>& values) {
        // Vertices are compared as bytes; adding 0 turns -0 into 0.
        for (Value& value : values) {
            value += 0.0F;
        }
        if (!values.empty()) {
            streams.push_back({.data = values.data(), .size = sizeof(Value), .stride = sizeof(Value)});
        }
    });
    std::vector<std::uint32_t> remap(mesh.positions.size());
    const std::size_t count = meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                                               remap.size(), streams.data(), streams.size());
    remap_vertices(mesh, remap, count);
    meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), remap.data());
}

void remap_vertices(MeshData& mesh, const std::vector<std::uint32_t>& remap, std::size_t new_count) {
    for_each_attribute(mesh, [&]<class Value>(std::string_view, std::vector<Value>& values) {
        if (!values.empty()) {
            std::vector<Value> moved(new_count);
            meshopt_remapVertexBuffer(moved.data(), values.data(), values.size(), sizeof(Value), remap.data());
            values = std::move(moved);
        }
    });
}

std::uint32_t duplicate_vertex(MeshData& mesh, std::uint32_t vertex) {
    for_each_attribute(mesh, [&](std::string_view, auto& values) {
        if (!values.empty()) {
            values.push_back(values[vertex]);
        }
    });
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

glm::dvec3 area_normal(const MeshData& mesh, std::size_t first_corner) {
    const glm::dvec3 a = mesh.positions[mesh.indices[first_corner]];
    const glm::dvec3 b = mesh.positions[mesh.indices[first_corner + 1]];
    const glm::dvec3 c = mesh.positions[mesh.indices[first_corner + 2]];
    return glm::cross(b - a, c - a);
}

} // namespace gloam::detail
