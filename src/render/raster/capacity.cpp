#include "render/raster/capacity.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gloam::render {

uint Capacity::within(std::uint64_t bound) const {
    return static_cast<uint>(std::clamp<std::uint64_t>(bound, 1, size_));
}

bool Capacity::note_demand(uint demand, uint room) {
    // Growing early means that a moving camera seldom meets a full list.
    if (demand > size_ - (size_ / 4)) {
        size_ = static_cast<uint>(std::min<std::uint64_t>(std::uint64_t{demand} * 2, limit_));
    }
    if (demand > limit_) {
        excess_demand_ = demand;
    }
    return demand > room;
}

void Capacity::check() {
    if (const uint demand = std::exchange(excess_demand_, 0)) {
        throw Error(fmt::format("too much is in view: at least {} {}, where the limit is {}", demand, what_, limit_));
    }
}

void RasterMemory::check() {
    candidates.check();
    hardware_triangles.check();
    fragments.check();
    touches.check();
    large_triangles.check();
    faces.check();
    for (auto& [index, bin] : bins) {
        bin.triangles.check();
        bin.tiles.check();
    }
}

} // namespace gloam::render
