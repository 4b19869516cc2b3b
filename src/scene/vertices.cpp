#include "scene/vertices.h"

#include <glm/geometric.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <span>
#include <string_view>

namespace gloam::detail {
namespace {

/// Numbers the used vertices in `remap` so that those equal in every stream share a number. Returns how many differ.
std::size_t number_distinct_vertices(const MeshData& mesh, std::span<const meshopt_Stream> streams,
                                     std::vector<std::uint32_t>& remap) {
    // meshoptimizer compares at most 16 streams, so each round refines the numbers of the round before.
    constexpr std::size_t streams_per_round = 15;
    std::vector<std::uint32_t> earlier;
    std::size_t count = 0;
    for (std::size_t first = 0; first < streams.size(); first += streams_per_round) {
        const auto added = streams.subspan(first, std::min(streams_per_round, streams.size() - first));
        std::vector<meshopt_Stream> round(added.begin(), added.end());
        if (first > 0) {
            earlier = remap;
            round.push_back({.data = earlier.data(), .size = sizeof(std::uint32_t), .stride = sizeof(std::uint32_t)});
        }
        count = meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(), remap.size(),
                                                 round.data(), round.size());
    }
    return count;
}

} // namespace

void weld_vertices(MeshData& mesh) {
    std::vector<meshopt_Stream> streams;
    for_each_attribute(mesh, [&]<class Value>(std::string_view, std::vector<Value>& values) {
        // Vertices are compared as bytes; adding 0 turns -0 into 0.
        for (Value& value : values) {
            value += Value(0);
        }
        if (!values.empty()) {
            streams.push_back({.data = values.data(), .size = sizeof(Value), .stride = sizeof(Value)});
        }
    });
    std::vector<std::uint32_t> remap(mesh.positions.size());
    const std::size_t count = number_distinct_vertices(mesh, streams, remap);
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

void duplicate_vertices(MeshData& mesh, const std::vector<std::uint32_t>& vertices) {
    for_each_attribute(mesh, [&](std::string_view, auto& values) {
        if (!values.empty()) {
            for (const std::uint32_t vertex : vertices) {
                values.push_back(values[vertex]);
            }
        }
    });
}

void append_vertices(MeshData& mesh, const MeshData& more) {
    std::vector<const void*> arrays;
    for_each_attribute(more, [&](std::string_view, const auto& values) { arrays.push_back(&values); });
    auto next = arrays.begin();
    for_each_attribute(mesh, [&]<class Array>(std::string_view, Array& values) {
        const auto& added = *static_cast<const Array*>(*next++);
        values.insert(values.end(), added.begin(), added.end());
    });
}

glm::dvec3 area_normal(const MeshData& mesh, std::size_t first_corner) {
    const glm::dvec3 a = mesh.positions[mesh.indices[first_corner]];
    const glm::dvec3 b = mesh.positions[mesh.indices[first_corner + 1]];
    const glm::dvec3 c = mesh.positions[mesh.indices[first_corner + 2]];
    return glm::cross(b - a, c - a);
}

} // namespace gloam::detail
