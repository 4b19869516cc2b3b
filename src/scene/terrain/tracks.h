#pragma once

#include "scene/world.h"

#include <deque>
#include <map>
#include <span>
#include <vector>

namespace gloam::detail {

/// Where a character presses the grass down, or did. In the world.
struct Tread {
    glm::dvec3 foot;
    float radius;
    float strength = 1;
};

/// The places that characters have just passed, where grass has yet to rise again.
class Tracks {
public:
    struct Walker {
        EntityId id;
        Tread tread;
    };

    void follow(std::span<const Walker> walkers, double time);
    /// Where they stand, and then their tracks.
    [[nodiscard]] std::vector<Tread> treads(std::span<const Walker> walkers, double time) const;

private:
    struct Print {
        Tread tread;
        double time;
    };

    std::deque<Print> prints_;
    std::map<EntityId, Print> latest_;
};

} // namespace gloam::detail
