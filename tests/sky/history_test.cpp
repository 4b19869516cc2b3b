// No input makes a NaN, so this drives the clouds' passes itself and plants one.

#include "gpu/transfer.h"
#include "render/sky/clouds.h"
#include "render/sky/sky.h"
#include "support/validation.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace gloam::test {
namespace {

constexpr std::uint16_t half_nan = 0x7E00;
constexpr std::uint16_t half_exponent = 0x7C00;

TEST(CloudHistory, LosesANanInTheNextFrame) {
    Log log{fail_on_message};
    Jobs jobs{2};
    gpu::Device device(gpu::choose_adapter("", true, log), {});
    graph::Graph graph(device, jobs);
    const Settings settings{.quality = Quality::low, .clouds = {.coverage = 0.5F}};
    const Size size{64, 64};
    const render::Viewpoint viewpoint({.eye = {0, 0, 0}, .target = {0, 1, -1}}, size, {}, {});
    render::FrameScene scene;
    render::add_sky(scene, settings, nullptr, {}, viewpoint.eye());
    render::Clouds clouds;

    const auto draw = [&] {
        graph.begin_frame();
        const render::FrameContext frame{.graph = graph,
                                         .adapter = device.adapter(),
                                         .settings = settings,
                                         .scene = scene,
                                         .viewpoint = viewpoint,
                                         .size = size,
                                         .past = render::PastFrame{viewpoint.eye(), viewpoint.view().to_clip, 0}};
        const graph::Image depth = frame.screen_image("depth", gpu::Format::r32f);
        const std::vector<float> sky_only(frame.pixel_count());
        device.transfer().upload(*graph.share(depth), std::as_bytes(std::span(sky_only)));
        const render::CloudImages images = clouds.update(frame, {.weights = render::sky_table(frame)}, depth);
        std::array histories{graph.share(images.dome), graph.share(images.view->color)};
        graph.submit();
        graph.wait();
        return histories;
    };
    const auto halves_of = [&](const gpu::Image& image) {
        std::vector<std::uint16_t> halves(std::size_t{4} * image.extent().width * image.extent().height);
        device.transfer().download(image, std::as_writable_bytes(std::span(halves)));
        return halves;
    };

    for (const auto& history : draw()) {
        std::vector<std::uint16_t> halves = halves_of(*history);
        std::fill_n(halves.begin() + (4 * ((5 * history->info().size.width) + 5)), 4, half_nan);
        device.transfer().upload(*history, std::as_bytes(std::span(halves)));
    }
    for (const auto& history : draw()) {
        EXPECT_TRUE(std::ranges::none_of(halves_of(*history),
                                         [](std::uint16_t half) { return (half & half_exponent) == half_exponent; }));
    }
}

} // namespace
} // namespace gloam::test
