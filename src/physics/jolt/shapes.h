#pragma once

#include "physics/jolt/common.h"

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <map>
#include <memory>
#include <vector>

namespace gloam::physics::jolt {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// Makes Jolt's shapes, and shares the costly ones for as long as their meshes and height fields live.
class Shapes {
public:
    /// In its body's space; null if it has no extent. Throws `Error` if Jolt refuses it.
    ShapeRef make(const Part& part);
    /// Likewise for several, of which it erases those with no extent. A piece's user data is its index in `parts`.
    ShapeRef make(std::vector<Part>& parts);

private:
    struct Shared {
        ShapeRef hull;
        ShapeRef whole;
        std::vector<ShapeRef> tiles;
        std::uint64_t revision = 0;
    };

    ShapeRef centered(const Part& part);
    ShapeRef from_mesh(const Part& part);
    ShapeRef from_height_field(const HeightField& field);
    Shared& shared(const std::weak_ptr<const void>& source);

    std::map<std::weak_ptr<const void>, Shared, std::owner_less<>> shared_;
    std::size_t next_sweep_ = 0;
};

} // namespace gloam::physics::jolt
