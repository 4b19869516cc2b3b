#pragma once

// The queries of `Backend`.

#include "physics/jolt/bodies.h"

namespace gloam::physics::jolt {

std::optional<Found<Hit>> cast_ray(const Bodies& bodies, const glm::dvec3& from, const glm::dvec3& to,
                                   const Sight& sight);
std::optional<Found<Hit>> cast_shape(const Bodies& bodies, const JPH::Shape& shape, const Pose& from,
                                     const glm::dvec3& to, const Sight& sight);
/// In rising order, each once. `place` is in Jolt's space.
std::vector<EntityId> find_overlaps(const Bodies& bodies, const JPH::Shape& shape, JPH::Mat44Arg place,
                                    const Sight& sight);
std::vector<Triangle> find_triangles(const Bodies& bodies, const Bounds& box, const Sight& sight);
/// In the shape's own space.
std::vector<Triangle> all_triangles(const JPH::Shape& shape);

/// How far the top of `ground` lies above a point; nothing if it is neither above nor below.
std::optional<float> depth_below(const JPH::TransformedShape& ground, JPH::Vec3Arg point);

} // namespace gloam::physics::jolt
