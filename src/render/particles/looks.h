#pragma once

#include "render/particles/systems.h"

#include <limits>

namespace gloam::render {

/// How a frame's particles are drawn, and what that needs room for.
struct Looks {
    Looks(const FrameContext& frame, const ParticleSystems& systems);

    Crowd crowd{};
    ParticleGroups groups;
    std::size_t lit_count = 0;
    std::size_t smoke_cells = 0;
    bool has_sorted = false;
    // In cd/m2, of the additive ones: the peak of the dimmest emitter, and of all particles in one pixel.
    double dimmest = std::numeric_limits<double>::infinity();
    double brightest_sum = 0;

private:
    LookRecord add(const FrameContext& frame, const ParticleSystem& system);
};

} // namespace gloam::render
