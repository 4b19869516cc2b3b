#pragma once

#include "render/stage.h"

#include <string>
#include <vector>

namespace gloam::test {

/// A dark scene with GI, seen from within any room at the origin.
class Rooms : public Stage {
public:
    Rooms();

    /// Six slabs around a space of this size: -x, +x, -y, +y, -z and +z. They are children of `house`.
    std::vector<Entity> add_room(const glm::dvec3& inside, double thickness, const Material& material,
                                 const glm::dvec3& center = {});
    Entity add_slab(const Bounds& box, const Material& material);

    /// Of the green channel of a still.
    double mean_luminance(int frames = 2);
    /// Of one real-time frame, in which 1 cd/m2 is white.
    std::vector<double> live_luminances();
    double live_luminance();

    Entity house = scene.add();
};

/// Emits 1 and reflects `albedo`, so that a closed room of it settles at 1 / (1 - albedo).
Material glowing_wall(float albedo, float emission = 1);

std::string mode_name(const testing::TestParamInfo<GiMode>& test);

} // namespace gloam::test
