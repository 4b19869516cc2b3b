#pragma once

#include "render/raster/capacity.h"
#include "render/raster/params.h"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::render {

enum class RasterOutput {
    ids,       ///< A visibility buffer.
    depth,     ///< Shadow maps.
    fragments, ///< Of see-through surfaces; only in compute.
    meshlets,  ///< Of shadow casters. The job only culls them.
};

/// The passes that draw the scene into some views. Call `cull`, `sort_triangles`, and then each rasteriser that the
/// mode uses. With occlusion culling a second round follows, which starts with `cull_postponed`.
class RasterJob {
public:
    /// Declares a pass's writes to the compute rasteriser's target.
    using Target = std::function<RasterTarget(graph::Pass&)>;
    /// Declares a pass's reads of a depth pyramid.
    using Occluders = std::function<DepthPyramid(graph::Pass&)>;

    /// `name` starts those of its passes. `mode` is not `automatic`.
    RasterJob(const FrameContext& frame, std::string_view name, RasterOutput output, RasterMode mode,
              std::span<const RasterView> views, RasterMemory& memory);

    /// The pass that clears the job's counters, which can clear its target too.
    [[nodiscard]] graph::Pass& clear_pass() const { return *clear_pass_; }
    [[nodiscard]] READS(RasterView) views() const { return views_; }
    [[nodiscard]] const graph::Buffer<Candidate>& candidates() const { return candidates_; }

    /// The queue of a list with this much room, whose demand `capacity` will hear of.
    graph::Buffer<Queue> add_queue(Capacity& capacity, std::size_t room);

    /// Postpones what `past` hides, if that is set.
    void cull(const Occluders& past = {});
    void cull_postponed(const Occluders& present);
    /// For a pass of the caller's own, with a group for each meshlet that culling has left.
    void
    for_each_bin(graph::Pass& pass,
                 const std::function<void(const Bin&, const MeshletList&, const graph::Buffer<Queue>&)>& visit) const;
    /// Drops hidden triangles, and draws small ones unless the mode is `hardware`.
    void sort_triangles(const Target& target);
    void draw_in_compute(const Target& target);
    /// `begin` gives the pass of draws its attachments.
    void draw_in_hardware(Size target_size, const std::function<void(graph::Pass&)>& begin);

private:
    /// The lists of a bin that holds instances.
    struct BinWork {
        const Bin* bin;
        std::size_t index;
        graph::Buffer<uint> large{};
        graph::Buffer<Queue> large_queue{};
        graph::Buffer<ScreenTriangle> triangles{};
        graph::Buffer<mat3> weights{};
        graph::Buffer<uvec2> tiles{};
    };

    void make_lists();
    [[nodiscard]] MeshletList meshlets_of(const BinWork& work, graph::Pass& pass) const;
    /// This round's, one for each bin.
    [[nodiscard]] graph::Buffer<Queue> visible_queues() const;
    [[nodiscard]] std::string named(std::string_view what) const;
    [[nodiscard]] graph::Pass& add_pass(std::string_view what) const;
    template <class T>
    [[nodiscard]] graph::Buffer<T> buffer(std::string_view what, std::size_t count) const {
        return frame_->graph.buffer<T>(named(what), count);
    }
    void scan_totals(std::string_view pass_name, const graph::Buffer<uint>& totals, const graph::Buffer<Queue>& sum,
                     std::size_t room) const;

    const FrameContext* frame_;
    std::string_view name_;
    RasterOutput output_;
    RasterMode mode_;
    RasterMemory* memory_;
    READS(RasterView) views_;
    uint view_count_;
    /// A sun's large casters mostly hide each other, and reading a texel costs less than an atomic on it.
    bool is_parallel_;
    std::vector<BinWork> bins_;
    graph::Pass* clear_pass_;

    struct WatchedList {
        Capacity* capacity;
        uint room;
    };
    /// Each bin's visible meshlets in each round, and then one queue for each watched list.
    graph::Buffer<Queue> queues_;
    std::shared_ptr<std::vector<WatchedList>> watched_;

    graph::Buffer<Candidate> candidates_;
    graph::Buffer<Queue> candidate_queue_;
    graph::Buffer<uint> bin_candidates_;
    graph::Buffer<uint> visible_;
    std::size_t round_ = 0;
    graph::Buffer<uint> postponed_;
    graph::Buffer<Queue> postponed_queue_;
    std::optional<graph::Buffer<uvec4>> survivors_;
    graph::Buffer<uint> hardware_triangles_;
};

} // namespace gloam::render
