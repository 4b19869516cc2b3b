#include "physics/jolt/shapes.h"

#include "core/access.h"
#include "physics/mesh_triangles.h"
#include "scene/terrain/height_field_state.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::physics::jolt {
namespace {

using detail::HeightFieldState;

constexpr float least_scale = 1e-5F;
constexpr float least_half_size = 1e-3F;
constexpr float greatest_size = 1e7F;
/// Rounded edges are quicker to collide with.
constexpr float edge_radius = 0.01F;

ShapeRef checked(const JPH::Shape::ShapeResult& result) {
    if (result.HasError()) {
        throw Error(result.GetError().c_str());
    }
    return result.Get().GetPtr();
}

glm::vec3 lengths_of(const glm::mat3& stretch) {
    return {glm::length(stretch[0]), glm::length(stretch[1]), glm::length(stretch[2])};
}

glm::vec3 diagonal_of(const glm::mat3& stretch) {
    return {stretch[0].x, stretch[1].y, stretch[2].z};
}

bool is_sheared(const glm::mat3& stretch) {
    const glm::vec3 straightness = glm::abs(diagonal_of(stretch)) / lengths_of(stretch);
    return std::min({straightness.x, straightness.y, straightness.z}) < 1 - 1e-6F;
}

ShapeRef scaled(const ShapeRef& shape, const glm::vec3& scale) {
    const bool is_needed = shape != nullptr && glm::distance(scale, glm::vec3(1)) > 1e-6F;
    return is_needed ? checked(JPH::ScaledShapeSettings(shape, to_jolt(scale)).Create()) : shape;
}

ShapeRef capsule(float radius, float height) {
    radius = std::max(radius, least_half_size);
    const float half_shaft = (height / 2) - radius;
    return half_shaft > 0 ? checked(JPH::CapsuleShapeSettings(half_shaft, radius).Create())
                          : checked(JPH::SphereShapeSettings(radius).Create());
}

ShapeRef hull_of(const detail::MeshState& mesh, const glm::mat3& stretch) {
    JPH::Array<JPH::Vec3> points;
    for (const glm::vec3& position : mesh.positions) {
        points.push_back(to_jolt(stretch * position));
    }
    if (points.empty()) {
        return nullptr;
    }
    const JPH::Shape::ShapeResult exact = JPH::ConvexHullShapeSettings(points, 0).Create();
    if (exact.IsValid() && exact.Get()->GetInnerRadius() > least_half_size / 10) {
        return exact.Get().GetPtr();
    }
    // A flat hull would have no mass.
    JPH::Array<JPH::Vec3> thickened;
    for (const JPH::Vec3 point : points) {
        for (const JPH::Vec3 axis : {JPH::Vec3::sAxisX(), JPH::Vec3::sAxisY(), JPH::Vec3::sAxisZ()}) {
            thickened.push_back(point + axis * (5 * least_half_size));
            thickened.push_back(point - axis * (5 * least_half_size));
        }
    }
    return checked(JPH::ConvexHullShapeSettings(thickened, 0).Create());
}

ShapeRef mesh_shape(const detail::MeshState& mesh, const glm::mat3& stretch) {
    const bool mirrors = glm::determinant(stretch) < 0;
    JPH::TriangleList triangles;
    for_each_triangle(mesh, [&](const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
        triangles.emplace_back(to_jolt(stretch * a), to_jolt(stretch * (mirrors ? c : b)),
                               to_jolt(stretch * (mirrors ? b : c)));
    });
    // This welds the seams, so that nothing catches on them.
    const JPH::MeshShapeSettings settings(triangles);
    return settings.mIndexedTriangles.empty() ? nullptr : checked(settings.Create());
}

ShapeRef tile_of(const HeightFieldState& field, const glm::ivec2& tile) {
    const glm::ivec2 first = tile * HeightFieldState::tile_cells;
    const glm::ivec2 size = glm::min(field.data.size - first, HeightFieldState::tile_cells + 1);
    // Jolt's grids are square, and at least two blocks of two samples wide.
    const int side = std::max({size.x, size.y, 4});
    std::vector<float> samples(static_cast<std::size_t>(side) * side,
                               JPH::HeightFieldShapeConstants::cNoCollisionValue);
    for (int z = 0; z < size.y; ++z) {
        for (int x = 0; x < size.x; ++x) {
            samples[(z * side) + x] = field.height(first.x + x, first.y + z);
        }
    }
    const glm::vec3 scale(field.data.spacing, 1, field.data.spacing);
    return checked(JPH::HeightFieldShapeSettings(samples.data(), to_jolt(glm::vec3(first.x, 0, first.y) * scale),
                                                 to_jolt(scale), side)
                       .Create());
}

ShapeRef joined(const std::vector<ShapeRef>& pieces) {
    if (pieces.size() < 2) {
        return pieces.empty() ? nullptr : pieces.front();
    }
    JPH::StaticCompoundShapeSettings compound;
    for (std::uint32_t index = 0; index < pieces.size(); ++index) {
        compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), pieces[index], index);
    }
    return checked(compound.Create());
}

} // namespace

ShapeRef Shapes::make(const Part& part) {
    const glm::vec3 lengths = lengths_of(part.stretch);
    if (std::min({lengths.x, lengths.y, lengths.z}) < least_scale) {
        return nullptr;
    }
    if (!(lengths.x + lengths.y + lengths.z + glm::length(part.pose.position) < greatest_size)) {
        throw Error("a collider's scale, and its distance from its body, must be below 10,000,000");
    }
    ShapeRef shape = centered(part);
    if (shape == nullptr) {
        return shape;
    }
    if (!(shape->GetLocalBounds().GetSize().Length() < greatest_size)) {
        throw Error("a collider must be smaller than 10,000 km");
    }
    if (part.pose == Pose()) {
        return shape;
    }
    const JPH::Vec3 position = to_jolt(glm::vec3(part.pose.position));
    return checked(JPH::RotatedTranslatedShapeSettings(position, to_jolt(part.pose.rotation), shape).Create());
}

ShapeRef Shapes::make(std::vector<Part>& parts) {
    std::vector<ShapeRef> pieces;
    for (Part& part : std::exchange(parts, {})) {
        if (ShapeRef piece = make(part); piece != nullptr) {
            pieces.push_back(std::move(piece));
            parts.push_back(std::move(part));
        }
    }
    return joined(pieces);
}

ShapeRef Shapes::centered(const Part& part) {
    const Collider& collider = part.collider;
    const glm::vec3 scale = lengths_of(part.stretch);
    switch (collider.shape) {
    case ColliderShape::box: {
        const JPH::Vec3 half = to_jolt(glm::max(collider.size * scale / 2.0F, least_half_size));
        return checked(JPH::BoxShapeSettings(half, std::min(edge_radius, half.ReduceMin() / 4)).Create());
    }
    case ColliderShape::sphere:
        return capsule(collider.radius * std::max({scale.x, scale.y, scale.z}), 0);
    case ColliderShape::capsule:
        return capsule(collider.radius * std::max(scale.x, scale.z), collider.height * scale.y);
    case ColliderShape::convex:
    case ColliderShape::mesh:
        return collider.mesh ? from_mesh(part) : nullptr;
    case ColliderShape::height_field:
        return collider.height_field
                   ? scaled(from_height_field(collider.height_field), scale * glm::sign(diagonal_of(part.stretch)))
                   : nullptr;
    }
    return nullptr;
}

ShapeRef Shapes::from_mesh(const Part& part) {
    const auto& mesh = detail::Access::state(part.collider.mesh);
    const bool is_hull = part.collider.shape == ColliderShape::convex;
    const auto build = is_hull ? hull_of : mesh_shape;
    // Jolt's tolerances are in metres, so a mesh in other units is not left to a scaled shape.
    const glm::vec3 scale = lengths_of(part.stretch);
    if (is_sheared(part.stretch) || std::max({scale.x, scale.y, scale.z}) > 20) {
        return build(*mesh, part.stretch);
    }
    Shared& known = shared(mesh);
    ShapeRef& shape = is_hull ? known.hull : known.whole;
    if (shape == nullptr) {
        shape = build(*mesh, glm::mat3(1));
    }
    return scaled(shape, diagonal_of(part.stretch));
}

ShapeRef Shapes::from_height_field(const HeightField& field) {
    const auto& state = detail::Access::state(field);
    Shared& known = shared(state);
    if (known.revision != state->revision) {
        known.tiles.resize(state->tile_revisions.size());
        for (int index = 0; std::cmp_less(index, known.tiles.size()); ++index) {
            if (state->tile_revisions[index] > known.revision) {
                known.tiles[index] = tile_of(*state, {index % state->tiles.x, index / state->tiles.x});
            }
        }
        known.whole = joined(known.tiles);
        known.revision = state->revision;
    }
    return known.whole;
}

Shapes::Shared& Shapes::shared(const std::weak_ptr<const void>& source) {
    if (shared_.size() >= next_sweep_) {
        std::erase_if(shared_, [](const auto& entry) { return entry.first.expired(); });
        next_sweep_ = (2 * shared_.size()) + 1;
    }
    return shared_[source];
}

} // namespace gloam::physics::jolt
