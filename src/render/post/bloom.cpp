// Bloom is a sum of blurs, each twice as wide as the last. Every filter here sums to 1 for each pixel that it reads,
// and there is no threshold: light is moved, and never added.

#include "render/post/bloom.h"

#include "generated/render_shaders.h"
#include "render/post/params.h"

#include <algorithm>
#include <cmath>

namespace gloam::render {
namespace {

constexpr float octaves = 6;
/// Each holds this share of the last one's light, so glare falls almost as the cube of the angle, as it does in the
/// eye.
constexpr float decay = 0.6F;
/// The widest blur has this many texels from the picture's top to its bottom.
constexpr float fewest_rows = 8.4375F;

/// Eight texels along each axis, as pairs that one bilinear sample reads.
struct Kernel {
    int stride;
    vec4 weights; ///< From the middle outward.
};
constexpr Kernel quartering{first_glow_stride, {7, 5, 3, 1}};
constexpr Kernel halving{2, {35, 21, 7, 1}};

ExposedImage shrink(const FrameContext& frame, const ExposedImage& larger, const Kernel& kernel) {
    const ivec2 size = (larger.size() + kernel.stride - 1) / kernel.stride;
    const ExposedImage smaller = larger.successor(frame.graph, "glow", {size.x, size.y});
    const vec2 outer(kernel.weights.y, kernel.weights.w);
    const vec2 pairs = vec2(kernel.weights.x, kernel.weights.z) + outer;
    graph::Pass& pass = frame.graph.add_pass("bloom");
    pass.dispatch(shaders::shrink_glow,
                  ShrinkGlowParams{.source = larger.read(frame.graph, pass),
                                   .offsets = vec2(0.5F, 2.5F) + (outer / pairs),
                                   .weights = pairs / (2 * (pairs.x + pairs.y)),
                                   .size = size,
                                   .stride = static_cast<float>(kernel.stride),
                                   .result = pass.write(smaller.radiance.image)},
                  graph::groups(smaller.radiance.image.size, glow_group_side));
    return smaller;
}

} // namespace

graph::Image scatter_light(const FrameContext& frame, const ExposedImage& picture) {
    // The octaves follow the picture's height, so that bloom looks alike at any size. The first level takes those that
    // are too fine for it.
    const float widest = std::log2(static_cast<float>(picture.size().y) / first_glow_stride / fewest_rows);
    const auto share_up_to = [widest](float level) {
        return (1 - std::pow(decay, std::clamp(octaves + level - widest, 0.0F, octaves))) /
               (1 - std::pow(decay, octaves));
    };

    std::vector<ExposedImage> levels{shrink(frame, picture, quartering)};
    while (static_cast<float>(levels.size() - 1) < widest) {
        levels.push_back(shrink(frame, levels.back(), halving));
    }

    const graph::Image& first = levels.front().radiance.image;
    const graph::Image glow = frame.graph.image("summed glow", {first.size, gpu::Format::rgba16f});
    graph::Pass& pass = frame.graph.add_pass("bloom");
    SumGlowParams params{.size = size_of(first), .level_count = gpu::count_of(levels), .result = pass.write(glow)};
    float given = 0;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const float share = share_up_to(static_cast<float>(level)) - given;
        params.levels.at(level) = {pass.read(levels[level].radiance.image), share};
        given += share;
    }
    pass.dispatch(shaders::sum_glow, params, graph::groups(first.size, glow_group_side));
    return glow;
}

} // namespace gloam::render
