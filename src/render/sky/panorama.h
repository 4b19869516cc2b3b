#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "gpu/image.h"
#include "render/common/sky.h"

#include <gloam/image.h>
#include <gloam/lights.h>

#include <memory>
#include <optional>
#include <vector>

namespace gloam::render {

/// An image of the sky on the GPU, prepared to light the scene.
class Panorama {
public:
    Panorama(gpu::Device& device, HdrImage image, bool takes_sun, Jobs& jobs, const Cache& cache);

    /// Not yet turned or scaled, like the rest.
    [[nodiscard]] const SkyRecord& record() const { return record_; }
    /// Its light is not in the record's.
    [[nodiscard]] const std::optional<Sun>& sun() const { return sun_; }
    /// Without the sun.
    [[nodiscard]] float mean() const { return mean_; }

private:
    SampledImage upload(gpu::Device& device, const HdrImage& image);

    std::vector<std::unique_ptr<gpu::Image>> images_;
    SkyRecord record_{};
    std::optional<Sun> sun_;
    float mean_ = 0;
};

} // namespace gloam::render
