#include "soak/frames.h"

#include "core/access.h"
#include "gpu/transfer.h"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace gloam::test {
namespace {

template <class Pixel>
std::vector<Pixel> room_for(const gpu::Image& image, Pixel value = {}) {
    return std::vector<Pixel>(std::size_t{image.extent().width} * image.extent().height, value);
}

template <class Pixel>
std::vector<Pixel> pixels_of(gpu::Device& device, const gpu::Image& image) {
    std::vector<Pixel> pixels = room_for<Pixel>(image);
    device.transfer().download(image, std::as_writable_bytes(std::span(pixels)));
    return pixels;
}

} // namespace

Frames::Frames(const Engine& engine, Size size)
    : device_(&detail::Access::state(engine)->device()), viewport_(detail::Access::state(engine)), size_(size) {}

void Frames::draw(const Scene& scene, const Camera& camera) {
    graph::Graph& graph = viewport_.graph();
    for (bool is_whole = false; !is_whole; is_whole = !viewport_.take_overflow()) {
        last_ = viewport_.begin_frame(scene, camera, size_);
        viewport_.submit();
        graph.wait();
    }
    images_.clear();
    for (std::uint32_t id = 0, count = graph.buffer<int>("after all others", 1).id; id < count; ++id) {
        images_.push_back(graph.share({id})); // null for a buffer
    }
}

std::vector<glm::vec3> Frames::radiance() const {
    const gpu::Image& image = *images_.at(last_.luminance.id);
    // A first frame has no exposure to go by.
    if (image.info().format == gpu::Format::rgba32f) {
        const auto floats = pixels_of<glm::vec4>(*device_, image);
        return {floats.begin(), floats.end()};
    }
    const auto halves = pixels_of<glm::uint64>(*device_, image);
    std::vector<glm::vec3> colors(halves.size());
    std::ranges::transform(halves, colors.begin(),
                           [](glm::uint64 bits) { return glm::vec3(glm::unpackHalf4x16(bits)); });
    return colors;
}

std::vector<glm::u8vec4> Frames::picture() const {
    return pixels_of<glm::u8vec4>(*device_, *images_.at(last_.picture.id));
}

int Frames::spoil(float value) {
    int count = 0;
    for (const std::shared_ptr<gpu::Image>& image : images_) {
        if (image && image->info().size == size_ && image->info().format == gpu::Format::rgba16f) {
            const std::vector pixels = room_for(*image, glm::packHalf4x16(glm::vec4(value)));
            device_->transfer().upload(*image, std::as_bytes(std::span(pixels)));
            ++count;
        }
    }
    return count;
}

} // namespace gloam::test
