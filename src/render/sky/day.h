#pragma once

// Where the sun, moon and stars stand. The moon keeps to the ecliptic, and to an even pace along it.

#include "render/common/shared.h"

#include <gloam/lights.h>
#include <gloam/sky.h>

namespace gloam::render {

/// Above the air.
inline constexpr float sun_lux = 128'000;

struct Day {
    Sun sun;
    Sun moon;
    mat3 to_stars;
};

/// These many seconds of the day after its hour. With no hour set it is midnight.
Day day_at(const DaySettings& day, double seconds);

} // namespace gloam::render
