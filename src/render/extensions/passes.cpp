#include "render/extensions/passes.h"

#include "core/files.h"
#include "render/extensions/params.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace gloam::render {
namespace {

static_assert(most_pass_inputs == detail::PassSource::most_inputs);

const detail::PassSource& source_of(const FrameExtension& extension) {
    return *extension.program->source().pass;
}

const std::filesystem::path& file_of(const FrameExtension& extension) {
    return extension.program->source().files.front();
}

Size scaled(Size size, float scale) {
    const auto side = [scale](int whole) { return static_cast<int>(std::ceil(static_cast<float>(whole) * scale)); };
    return {side(size.width), side(size.height)};
}

} // namespace

std::optional<std::string> find_fault_in_passes(std::span<const FrameExtension> extensions) {
    std::set<std::string_view> outputs;
    for (const FrameExtension& pass : extensions) {
        if (pass.is_pass() && !source_of(pass).output.empty() && !outputs.insert(source_of(pass).output).second) {
            return fmt::format("{}: another pass has the output '{}' too", display(file_of(pass)),
                               source_of(pass).output);
        }
    }
    for (const FrameExtension& pass : extensions) {
        for (const std::string& input : pass.is_pass() ? source_of(pass).inputs : std::vector<std::string>()) {
            if (!outputs.contains(input)) {
                return fmt::format("{}: no pass of the scene has the output '{}'", display(file_of(pass)), input);
            }
        }
    }
    return std::nullopt;
}

UserPasses::UserPasses(const FrameContext& frame) : frame_(&frame) {
    for (const FrameExtension& extension : frame.scene.extensions) {
        if (!extension.is_pass()) {
            continue;
        }
        if (const detail::PassSource& source = source_of(*passes_.emplace_back(&extension)); !source.output.empty()) {
            const Size whole = source.stage == detail::PassStage::lit ? frame.size : frame.picture_size;
            outputs_[source.output].images = frame.graph.image_history(
                "output " + source.output, {scaled(whole, source.scale), gpu::Format::rgba32f});
        }
    }
}

void UserPasses::run_on_radiance(const std::optional<GBuffer>& gbuffer, Radiance& radiance) {
    run(detail::PassStage::lit, gbuffer, radiance);
}

void UserPasses::run_on_picture(const std::optional<GBuffer>& gbuffer, graph::Image& picture) {
    Radiance color{picture, {}, 1};
    run(detail::PassStage::finished, gbuffer, color);
    picture = color.image;
}

void UserPasses::run(detail::PassStage stage, const std::optional<GBuffer>& gbuffer, Radiance& color) {
    graph::Graph& graph = frame_->graph;
    for (const FrameExtension* extension : passes_) {
        const detail::PassSource& source = source_of(*extension);
        if (source.stage != stage) {
            continue;
        }
        const bool is_color = source.output.empty();
        const graph::Image target = is_color ? graph.image("user's colour", graph.share(color.image)->info())
                                             : outputs_.at(source.output).images.current;
        graph::Pass& pass = graph.add_pass(display(file_of(*extension).filename()));
        RunPassParams params{.view = frame_->viewpoint.view(),
                             .scene = frame_->scene.record,
                             .gbuffer = gbuffer->read(pass),
                             .pre_exposure = color.pre_exposure.read(graph, pass),
                             .color = pass.read(color.image),
                             .target = pass.write(target),
                             .size = {target.size.width, target.size.height},
                             .material = extension->material,
                             .brightest = is_color ? color.brightest : 0};
        std::ranges::transform(source.inputs, params.inputs.begin(),
                               [&](const std::string& input) { return read(input, pass); });
        pass.dispatch(extension->program->only_shader(), params, graph::groups(target.size, tile_side));
        if (is_color) {
            color.image = target;
        } else {
            outputs_.at(source.output).is_written = true;
        }
    }
}

SampledImage UserPasses::read(std::string_view input, graph::Pass& pass) const {
    const auto& [images, is_written] = outputs_.at(input);
    if (is_written) {
        return pass.read(images.current);
    }
    return frame_->past && !images.is_new ? pass.read(images.previous) : SampledImage{};
}

} // namespace gloam::render
