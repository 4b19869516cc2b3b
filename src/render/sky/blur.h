#pragma once

// Convolves a panorama with GGX lobes. Far from a lobe's axis its light is summed in ever larger cells, each
// placed at the centre of its light, as Barnes and Hut do with masses. Unlike sampling, that leaves no
// speckles, however bright one texel is.

#include "core/cache.h"
#include "core/jobs.h"

#include <gloam/image.h>

#include <vector>

namespace gloam::render {

class PanoramaBlur {
public:
    explicit PanoramaBlur(const HdrImage& panorama);

    /// Seen head on. At roughness 1 the lobe is the cosine, and the result is irradiance over pi.
    [[nodiscard]] HdrImage blurred(float roughness, Size size, Jobs& jobs) const;

private:
    struct Cell {
        glm::vec3 light{0}; ///< Luminance times solid angle.
        float solid_angle = 0;
        glm::vec3 center{0};
        glm::vec3 center_of_light{0};
    };
    struct Sum;

    void add_cell(Sum& sum, std::size_t level, int x, int y) const;

    std::vector<BasicImage<Cell>> levels_; ///< The finest first.
};

/// The panorama at `level_count` evenly spaced roughnesses up to 1, without the first, which is itself.
std::vector<HdrImage> blurred_levels(const HdrImage& panorama, int level_count, Jobs& jobs, const Cache& cache);

} // namespace gloam::render
