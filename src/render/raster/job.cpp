#include "render/raster/job.h"

#include "generated/render_shaders.h"

#include <algorithm>
#include <array>

namespace gloam::render {
namespace {

/// The variants of the shaders that touch pixels.
struct PixelShaders {
    const gpu::Shader* triangles;
    const gpu::Shader* tiles;
    const gpu::Shader* vertex;
    const gpu::Shader* fragment;
};

bool draws(RasterOutput output, const Bin& bin) {
    return bin.instances.count > 0 &&
           (output == RasterOutput::depth || (output == RasterOutput::fragments) == is_see_through(bin.kind));
}

bool tests_alpha(RasterOutput output, const Bin& bin) {
    return is_see_through(bin.kind) ? output == RasterOutput::depth : is_cutout(bin.kind);
}

PixelShaders standard_shaders(RasterOutput output, const Bin& bin) {
    using namespace shaders;
    const bool cuts = tests_alpha(output, bin);
    if (output == RasterOutput::fragments) {
        return {&triangles_fragments, &tiles_fragments, nullptr, nullptr};
    }
    if (output == RasterOutput::ids) {
        return cuts ? PixelShaders{&triangles_ids_cutout, &tiles_ids_cutout, &draw_vert_ids_cutout,
                                   &draw_frag_ids_cutout}
                    : PixelShaders{&triangles_ids, &tiles_ids, &draw_vert_ids, &draw_frag_ids};
    }
    return cuts ? PixelShaders{&triangles_depth_cutout, &tiles_depth_cutout, &draw_vert_depth_cutout,
                               &draw_frag_depth_cutout}
                : PixelShaders{&triangles_depth, &tiles_depth, &draw_vert_depth, nullptr};
}

PixelShaders pixel_shaders(RasterOutput output, const Bin& bin) {
    const auto own = [&bin](const gpu::Shader* standard) {
        return standard != nullptr ? &bin.shader(*standard) : nullptr;
    };
    const PixelShaders standard = standard_shaders(output, bin);
    return {own(standard.triangles), own(standard.tiles), own(standard.vertex), own(standard.fragment)};
}

/// Candidates, and the hardware's triangles or the fragments.
constexpr std::size_t queues_per_job = 2;
/// Visible meshlets, and three lists of the compute rasteriser.
constexpr std::size_t queues_per_bin = 4;
/// Clipping makes no more of one triangle.
constexpr std::uint64_t most_clipped_pieces = 6;

uint room_of(const auto& list) {
    return static_cast<uint>(list.count);
}

} // namespace

RasterJob::RasterJob(const FrameContext& frame, RasterOutput output, RasterMode mode, std::span<const RasterView> views,
                     RasterMemory& memory)
    : frame_(&frame), output_(output), mode_(mode), memory_(&memory), views_(frame.graph.constants(views)),
      view_count_(gpu::count_of(views)), clear_pass_(&add_pass("clear")),
      queues_(buffer<Queue>("queues", queues_per_job + (queues_per_bin * frame.scene.bins.size()))),
      watched_(std::make_shared<std::vector<WatchedList>>()) {
    for (std::size_t index = 0; index < frame.scene.bins.size(); ++index) {
        if (draws(output, frame.scene.bins[index])) {
            bins_.push_back({&frame.scene.bins[index], index});
        }
    }
    clear_pass_->fill(queues_);
    frame.graph.read_back<Queue>(
        queues_, [&memory, watched = watched_, bins = frame.scene.bins.size()](std::span<const Queue> queues) {
            memory.visible_meshlets = 0;
            for (const Queue& visible : queues.first(bins)) {
                memory.visible_meshlets += visible.count;
            }
            for (std::size_t queue = bins; const WatchedList& list : *watched) {
                memory.overflowed |= list.capacity->note_demand(queues[queue++].count, list.room);
            }
        });
}

void RasterJob::cull() {
    const FrameScene& scene = frame_->scene;
    const bool is_shadow = output_ == RasterOutput::depth;
    const uint tested_flags = is_shadow ? instance_casts_shadows : instance_is_see_through;
    const uint culls = frame_->settings.raster.culling ? 1 : 0;
    std::vector<uint> bin_instances(scene.bins.size());
    std::uint64_t meshlets = 0;
    for (const BinWork& work : bins_) {
        bin_instances[work.index] = work.bin->instances.first;
        meshlets += work.bin->meshlets;
    }

    const uint groups = graph::groups(std::size_t{scene.instance_count} * view_count_, scan_size).x;
    const auto firsts = buffer<uint>("first candidates", std::size_t{groups} * scan_size);
    const auto totals = buffer<uint>("candidate totals", groups);
    graph::Pass& instances = add_pass("cull");
    instances.dispatch(shaders::cull_instances,
                       CullInstancesParams{.scene = scene.record,
                                           .views = views_,
                                           .firsts = instances.write(firsts),
                                           .group_totals = instances.write(totals),
                                           .view_count = view_count_,
                                           .instance_count = scene.instance_count,
                                           .tested_flags = tested_flags,
                                           .wanted_flags = output_ == RasterOutput::ids ? 0 : tested_flags,
                                           .culls = culls},
                       in_rows(groups));

    const uint room = memory_->candidates.within(meshlets * view_count_);
    candidates_ = buffer<Candidate>("candidates", room);
    candidate_queue_ = add_queue(memory_->candidates, room);
    bin_candidates_ = buffer<uint>("first candidates of bins", frame_->scene.bins.size());
    visible_ = buffer<uint>("visible meshlets", room);
    if (mode_ != RasterMode::compute) {
        survivors_ = buffer<uvec4>("survivors", room);
    }
    scan_totals("cull", totals, candidate_queue_, room);

    graph::Pass& pass = add_pass("cull");
    pass.dispatch(shaders::cull_meshlets,
                  CullMeshletsParams{.scene = scene.record,
                                     .views = views_,
                                     .firsts = pass.read(firsts),
                                     .group_firsts = pass.read(totals),
                                     .bin_instances = frame_->graph.constants<uint>(bin_instances),
                                     .candidate_queue = pass.read(candidate_queue_),
                                     .candidates = pass.write(candidates_),
                                     .bin_candidates = pass.write(bin_candidates_),
                                     .visible = pass.write(visible_),
                                     .visible_queues = pass.write(queues_),
                                     .survivors = survivors_ ? pass.write(*survivors_) : WRITES(uvec4){},
                                     .view_count = view_count_,
                                     .group_count = groups,
                                     .capacity = room,
                                     .culls = culls,
                                     .is_shadow = is_shadow ? 1U : 0U},
                  candidate_queue_);
}

void RasterJob::sort_triangles(const Target& target) {
    graph::Pass& pass = add_pass("triangles");
    for (BinWork& work : bins_) {
        TrianglesParams params{.scene = frame_->scene.record,
                               .views = views_,
                               .candidates = pass.read(candidates_),
                               .first_candidate = pass.read(bin_candidates_.from(work.index)),
                               .visible = pass.read(visible_),
                               .visible_queue = pass.read(queues_.from(work.index)),
                               .is_shadow = output_ == RasterOutput::depth ? 1U : 0U};
        if (survivors_) {
            params.survivors = pass.write(*survivors_);
        }
        if (mode_ != RasterMode::hardware) {
            Capacity& capacity = memory_->bins[work.index].triangles;
            params.large_capacity = capacity.within(work.bin->triangles * view_count_ * most_clipped_pieces);
            work.large = buffer<uint>("large triangles", params.large_capacity);
            work.large_queue = add_queue(capacity, params.large_capacity);
            params.large = pass.write(work.large);
            params.large_queue = pass.write(work.large_queue);
            params.target = target(pass);
        }
        pass.dispatch(mode_ == RasterMode::hardware ? work.bin->shader(shaders::triangles)
                                                    : *pixel_shaders(output_, *work.bin).triangles,
                      params, queues_.from(work.index));
    }
}

void RasterJob::draw_in_compute(const Target& target) {
    graph::Pass& setup = add_pass("setup");
    graph::Pass& fill = add_pass("tiles");
    for (const BinWork& work : bins_) {
        RasterMemory::BinLists& lists = memory_->bins[work.index];
        const auto triangles = buffer<ScreenTriangle>("screen triangles", work.large.count);
        const auto tiles = buffer<uvec2>("tiles", lists.tiles.within(~0U));
        const auto tile_queue = add_queue(lists.tiles, tiles.count);
        const bool cuts = tests_alpha(output_, *work.bin);
        const auto weights = buffer<mat3>("corner weights", cuts ? triangles.count : 0);
        setup.dispatch(work.bin->shader(shaders::setup),
                       SetupParams{.scene = frame_->scene.record,
                                   .views = views_,
                                   .candidates = setup.read(candidates_),
                                   .large = setup.read(work.large),
                                   .large_queue = setup.read(work.large_queue),
                                   .triangles = setup.write(triangles),
                                   .weights = cuts ? setup.write(weights) : WRITES(mat3){},
                                   .triangle_queue = setup.write(add_queue(lists.triangles, triangles.count)),
                                   .tiles = setup.write(tiles),
                                   .tile_queue = setup.write(tile_queue),
                                   .triangle_capacity = room_of(triangles),
                                   .tile_capacity = room_of(tiles)},
                       work.large_queue);
        fill.dispatch(*pixel_shaders(output_, *work.bin).tiles,
                      TilesParams{.scene = frame_->scene.record,
                                  .candidates = fill.read(candidates_),
                                  .triangles = fill.read(triangles),
                                  .weights = fill.read(weights),
                                  .tiles = fill.read(tiles),
                                  .tile_queue = fill.read(tile_queue),
                                  .target = target(fill),
                                  .tile_capacity = room_of(tiles)},
                      tile_queue);
    }
}

void RasterJob::draw_in_hardware(const graph::Image& depth, const std::optional<graph::Image>& ids) {
    std::uint64_t triangles = 0;
    for (const BinWork& work : bins_) {
        triangles += work.bin->triangles;
    }
    const auto list = buffer<uint>("hardware triangles", memory_->hardware_triangles.within(triangles * view_count_));
    const auto totals = buffer<uint>("survivor totals", graph::groups(candidates_.count, scan_size).x);
    const auto draws = buffer<DrawArguments>("draws", frame_->scene.bins.size());
    clear_pass_->fill(totals);
    clear_pass_->fill(draws);

    graph::Pass& count = add_pass("list");
    count.dispatch(shaders::count_survivors,
                   CountSurvivorsParams{count.read(*survivors_), count.read(candidate_queue_), count.write(totals),
                                        room_of(candidates_)},
                   candidate_queue_);
    scan_totals("list", totals, add_queue(memory_->hardware_triangles, list.count), list.count);
    graph::Pass& listing = add_pass("list");
    listing.dispatch(shaders::list_survivors,
                     ListSurvivorsParams{.scene = frame_->scene.record,
                                         .candidates = listing.read(candidates_),
                                         .survivors = listing.read(*survivors_),
                                         .candidate_queue = listing.read(candidate_queue_),
                                         .group_firsts = listing.read(totals),
                                         .bin_candidates = listing.read(bin_candidates_),
                                         .ids = listing.write(list),
                                         .draws = listing.write(draws),
                                         .candidate_capacity = room_of(candidates_),
                                         .capacity = room_of(list)},
                     candidate_queue_);

    graph::Pass& pass = add_pass("hardware");
    pass.render_to(depth, ids);
    const DrawParams params{frame_->scene.record,
                            views_,
                            pass.read(candidates_),
                            pass.read(list),
                            ivec2(depth.size.width, depth.size.height),
                            mode_ == RasterMode::split ? 1U : 0U};
    for (const BinWork& work : bins_) {
        const PixelShaders shaders = pixel_shaders(output_, *work.bin);
        pass.draw(*shaders.vertex, shaders.fragment, params, draws.from(work.index));
    }
}

std::string RasterJob::named(std::string_view what) const {
    constexpr std::array prefixes{"view ", "shadow ", "see-through "};
    return std::string(prefixes.at(static_cast<std::size_t>(output_))).append(what);
}

graph::Pass& RasterJob::add_pass(std::string_view what) const {
    return frame_->graph.add_pass(named(what));
}

graph::Buffer<Queue> RasterJob::add_queue(Capacity& capacity, std::size_t room) {
    watched_->push_back({&capacity, static_cast<uint>(room)});
    return queues_.from(frame_->scene.bins.size() + watched_->size() - 1);
}

void RasterJob::scan_totals(std::string_view pass_name, const graph::Buffer<uint>& totals,
                            const graph::Buffer<Queue>& sum, std::size_t room) const {
    graph::Pass& pass = add_pass(pass_name);
    pass.dispatch(shaders::scan_totals,
                  ScanTotalsParams{pass.write(totals), pass.write(sum), room_of(totals), static_cast<uint>(room)},
                  uvec3(1));
}

} // namespace gloam::render
