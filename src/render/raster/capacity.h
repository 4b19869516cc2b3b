#pragma once

#include "render/common/frame_context.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

namespace gloam::render {

/// The room in a list that the GPU fills. It grows ahead of what finished frames have asked for.
class Capacity {
public:
    Capacity(std::string_view what, uint initial, uint limit) : what_(what), size_(initial), limit_(limit) {}

    /// The room to give a list that cannot need more than `bound`.
    [[nodiscard]] uint within(std::uint64_t bound) const;
    /// True if a frame with `room` lost some of its `demand`.
    bool note_demand(uint demand, uint room);
    /// Throws `Error`, once, if a demand was more than the list can ever hold.
    void check();

private:
    std::string_view what_;
    uint size_;
    uint limit_;
    uint excess_demand_ = 0;
};

/// What one kind of raster job carries from frame to frame.
struct RasterMemory {
    struct BinLists {
        Capacity triangles{"large triangles", 1U << 17U, 1U << 25U};
        Capacity tiles{"tiles of large triangles", 1U << 18U, 1U << 27U};
    };

    Capacity candidates{"meshlets", 1U << 20U, 1U << (32 - triangle_bits)};
    Capacity hardware_triangles{"triangles for the hardware rasteriser", 1U << 21U, 1U << 28U};
    Capacity fragments{"pixels of see-through surfaces", 1U << 21U, 1U << 27U};
    Capacity touches{"triangles in the voxels of gi.mode", 1U << 20U, 1U << 27U};
    Capacity large_triangles{"large triangles in voxels", 1U << 16U, 1U << 24U};
    Capacity faces{"faces of voxels", 1U << 18U, (1U << 22U) - 1};
    std::map<std::size_t, BinLists> bins;
    std::optional<PastFrame> pyramid_view; ///< Whose depths the kept pyramid holds.
    bool overflowed = false;
    std::uint64_t visible_meshlets = 0;

    /// Calls `check` on each list.
    void check();
};

} // namespace gloam::render
