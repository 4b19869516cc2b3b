#include "render/common/frame_context.h"

#include "render/common/quality.h"
#include "render/common/table.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <numbers>

namespace gloam::render {

static_assert(table_side % tile_side == 0);

glm::dmat4 FrameContext::to_clip_of(const PastFrame& earlier) const {
    return glm::translate(glm::dmat4(earlier.to_clip), viewpoint.eye() - earlier.eye);
}

float FrameContext::footprint() const {
    if (anti_aliasing == AntiAliasing::taa) {
        return 0.5F * static_cast<float>(size.height) / static_cast<float>(picture_size.height);
    }
    return std::max(1 / std::sqrt(static_cast<float>(samples)), 0.5F);
}

float FrameContext::noise_phase() const {
    if (anti_aliasing == AntiAliasing::taa) {
        return static_cast<float>(glm::fract(number / std::numbers::phi));
    }
    return static_cast<float>(sample) / static_cast<float>(samples);
}

float FrameContext::adaptation() const {
    const double lag = settings.post.adaptation;
    if (!past || lag == 0) {
        return 1;
    }
    // The camera goes on adapting while the scene is paused.
    constexpr double usual_seconds = 1.0 / 60;
    return static_cast<float>(1 - std::exp(-(time == past->time ? usual_seconds : std::abs(time - past->time)) / lag));
}

float FrameContext::lod_error() const {
    return settings.lod.error.value_or(by_quality(settings, 2.0F, 1.0F, 0.5F));
}

bool FrameContext::has_soft_shadows() const {
    const ShadowFilter filter = settings.shadows.filter;
    return filter == ShadowFilter::automatic ? by_quality(settings, false, true, true) : filter == ShadowFilter::pcss;
}

/// Together, the lights that have no range leave out 0.5% of the light that is everywhere.
float FrameContext::negligible_lux() const {
    vec3 everywhere = settings.lights.ambient;
    if (settings.sky.lighting) {
        everywhere += glm::min(scene.sky.zenith, glm::min(scene.sky.horizon, scene.sky.ground));
    }
    const float lux = std::numbers::pi_v<float> * std::min({everywhere.r, everywhere.g, everywhere.b});
    return 0.005F * lux / static_cast<float>(std::max(scene.rangeless_light_count, 1U));
}

graph::Image FrameContext::table(std::string_view name, const gpu::Shader& shader) const {
    const Size side{table_side, table_side};
    const graph::Kept<graph::Image> image = graph.kept_image(name, {side, gpu::Format::rgba16f});
    if (image.is_new) {
        graph::Pass& pass = graph.add_pass(std::string(name));
        pass.dispatch(shader, TableParams{pass.write(image.handle)}, graph::groups(side, tile_side));
    }
    return image.handle;
}

} // namespace gloam::render
