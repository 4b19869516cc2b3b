#include "render/sky/panorama.h"

#include "gpu/bindless.h"
#include "gpu/transfer.h"
#include "render/sky/blur.h"
#include "render/sky/equirect.h"
#include "render/sky/sun.h"

#include <algorithm>
#include <span>

namespace gloam::render {

Panorama::Panorama(gpu::Device& device, HdrImage image, bool takes_sun, Jobs& jobs, const Cache& cache) {
    record_.panorama_sampler = device.bindless().sampler({.wrap_u = TextureWrap::repeat});
    record_.backdrop = upload(device, image);
    sun_ = takes_sun ? take_sun(image) : std::nullopt;
    mean_ = static_cast<float>(mean_luminance(image));

    record_.panorama[0] = sun_ ? upload(device, image) : record_.backdrop;
    const std::vector<HdrImage> levels = blurred_levels(image, panorama_levels, jobs, cache);
    for (std::size_t level = 1; level < panorama_levels; ++level) {
        record_.panorama.at(level) = upload(device, levels[level - 1]);
    }
}

SampledImage Panorama::upload(gpu::Device& device, const HdrImage& image) {
    // Full floats: a sun is brighter than a half can be.
    std::vector<vec4> texels(image.pixels.size());
    std::ranges::transform(image.pixels, texels.begin(), [](const vec3& color) { return vec4(color, 1); });
    const gpu::Image& texture = *images_.emplace_back(std::make_unique<gpu::Image>(
        device, "panorama", gpu::ImageInfo{image.size, gpu::Format::rgba32f, gpu::ImageUse::texture}));
    device.transfer().upload(texture, std::as_bytes(std::span(texels)));
    device.transfer().limit_staging();
    return texture.sampled();
}

} // namespace gloam::render
