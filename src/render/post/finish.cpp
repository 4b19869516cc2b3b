#include "render/post/finish.h"

#include "generated/render_shaders.h"
#include "render/post/bloom.h"
#include "render/post/colors.h"
#include "render/post/exposure.h"
#include "render/post/flare.h"

#include <tuple>

namespace gloam::render {
namespace {

static_assert(tone_mapper_agx == static_cast<uint>(ToneMapper::agx));
static_assert(tone_mapper_neutral == static_cast<uint>(ToneMapper::neutral));
static_assert(tone_mapper_aces == static_cast<uint>(ToneMapper::aces));

GradingRecord grading_record(const GradingSettings& grading) {
    const auto controls = [](const GradingSettings& of) {
        return std::tuple(of.temperature, of.tint, of.contrast, of.saturation, of.lift, of.gamma, of.gain);
    };
    if (!grading.enabled || controls(grading) == controls({})) {
        return {};
    }
    return {.balance = white_balance(grading.temperature, grading.tint),
            .lift = grading.lift,
            .inverse_gamma = 1.0F / grading.gamma,
            .gain = grading.gain,
            .contrast = grading.contrast,
            .saturation = grading.saturation,
            .is_on = 1};
}

} // namespace

void finish_picture(const FrameContext& frame, const ExposedImage& source, const graph::Image& depth,
                    const LutRecord& lut, const graph::Image& picture) {
    const PostSettings& post = frame.settings.post;
    const bool is_shown = frame.sample + 1 == frame.samples;
    const bool flares = is_shown && post.flare.enabled && post.flare.strength > 0;
    const bool blooms = is_shown && post.bloom.enabled && post.bloom.strength > 0;
    const std::optional<Flare> flare = flares ? measure_flare(frame, source, depth) : std::nullopt;
    const auto glow = blooms ? std::optional(scatter_light(frame, source)) : std::nullopt;
    const bool is_aces = post.tone_mapper == ToneMapper::aces;

    graph::Pass& pass = frame.graph.add_pass("tone map");
    // lavapipe loads from an address even in a branch that is not taken.
    const READS(vec4) nothing = frame.graph.constants<vec4>(std::array{vec4(0)});
    pass.dispatch(shaders::tone_map,
                  ToneMapParams{.source = source.read(frame.graph, pass),
                                .flare = flare ? flare->read(pass) : FlareRecord{.glare = nothing},
                                .lut = lut,
                                .grading = grading_record(post.grading),
                                .to_aces = is_aces ? to_aces() : mat3(1),
                                .from_aces = is_aces ? from_aces() : mat3(1),
                                .glow = glow ? pass.read(*glow) : SampledImage{},
                                .bloom = glow ? post.bloom.strength : 0,
                                .night = night_strength(frame.settings),
                                .tone_mapper = static_cast<uint>(post.tone_mapper),
                                .dithers = post.dither ? 1U : 0U,
                                .picture = pass.write(picture)},
                  graph::groups(picture.size, tile_side));
}

} // namespace gloam::render
