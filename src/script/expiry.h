#pragma once

#include "scene/world.h"

#include <map>

namespace gloam::script {

/// Destroys spent emitters and decals in steps. Left to frames, when they go would depend on the frame rate, and with
/// it the IDs by which physics orders all later entities.
class Expiry {
public:
    void step(detail::World& world, double time, double seconds);

private:
    struct Life {
        double start;
        double last_birth;
    };

    std::map<detail::EntityId, Life> emitters_;
};

} // namespace gloam::script
