#include "render/post/lut.h"

#include "gpu/transfer.h"

#include <span>

namespace gloam::render {
namespace {

LutTable upload(gpu::Device& device, const detail::Lut::Table& table, const gpu::Buffer& buffer, std::size_t first) {
    if (table.side == 0) {
        return {};
    }
    device.transfer().upload(buffer, first * sizeof(vec3), std::as_bytes(std::span(table.colors)));
    const vec3 scale = static_cast<float>(table.side - 1) / (table.high - table.low);
    return {.colors = buffer.address<const vec3>() + first,
            .scale = scale,
            .offset = -table.low * scale,
            .side = table.side};
}

} // namespace

void LoadedLut::update(gpu::Device& device, const PostSettings& settings, Loader load) {
    const std::filesystem::path wanted = settings.grading.enabled ? settings.lut : "";
    if (wanted.empty()) {
        *this = {};
    } else if (wanted != source_) {
        const detail::Lut lut = load(wanted);
        const std::size_t curve_count = lut.curves.colors.size();
        colors_ = std::make_unique<gpu::Buffer>(device, "LUT", (curve_count + lut.cube.colors.size()) * sizeof(vec3));
        record_ = {upload(device, lut.curves, *colors_, 0), upload(device, lut.cube, *colors_, curve_count)};
        source_ = wanted;
    }
}

} // namespace gloam::render
