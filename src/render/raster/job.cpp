#include "render/raster/job.h"

#include "generated/render_shaders.h"
#include "render/common/unseen.h"

#include <algorithm>

namespace gloam::render {
namespace {

/// The variants of the shaders that touch pixels.
struct PixelShaders {
    const gpu::Shader* triangles;
    const gpu::Shader* tiles;
    const gpu::Shader* vertex;
    const gpu::Shader* fragment;
};

bool is_of_casters(RasterOutput output) {
    return output == RasterOutput::depth || output == RasterOutput::meshlets;
}

bool draws(RasterOutput output, const Bin& bin) {
    return bin.instances.count > 0 &&
           (is_of_casters(output) || (output == RasterOutput::fragments) == is_see_through(bin.kind));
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

/// The code for sway doubles the registers, so that half as many meshlets are in flight.
const gpu::Shader& filling_shader(const FrameScene& scene, RasterOutput output, const Bin& bin) {
    const gpu::Shader* const shader = pixel_shaders(output, bin).triangles;
    if (scene.record.sway_limit == 0 && shader == &shaders::triangles_ids) {
        return shaders::triangles_ids_no_sway;
    }
    return scene.record.sway_limit == 0 && shader == &shaders::triangles_depth ? shaders::triangles_depth_no_sway
                                                                               : *shader;
}

constexpr std::size_t most_rounds = 2;
/// Candidates, sightings, the postponed, and the fragments or each round's triangles for the hardware.
constexpr std::size_t queues_per_job = 3 + most_rounds;
/// Visible meshlets, and three lists of the compute rasteriser.
constexpr std::size_t queues_per_bin = 4 * most_rounds;
/// Clipping makes no more of one triangle.
constexpr std::uint64_t most_clipped_pieces = 6;

/// A thread that fills a larger triangle saves work, but keeps the pass waiting. That pays only in a sea of leaves.
int small_area(RasterOutput output, const Bin& bin) {
    constexpr std::uint64_t many_triangles = 200'000;
    return tests_alpha(output, bin) && bin.triangles >= many_triangles ? 256 : 64;
}

uint room_of(const auto& list) {
    return static_cast<uint>(list.count);
}

} // namespace

RasterJob::RasterJob(const FrameContext& frame, std::string_view name, RasterOutput output, RasterMode mode,
                     std::span<const RasterView> views, RasterMemory& memory)
    : frame_(&frame), name_(name), output_(output), mode_(mode), memory_(&memory), views_(frame.graph.constants(views)),
      view_count_(gpu::count_of(views)), is_parallel_(!views.empty() && views.front().eye.w == 0),
      clear_pass_(&add_pass("clear")),
      queues_(buffer<Queue>("queues", queues_per_job + (queues_per_bin * frame.scene.bins.size()))),
      watched_(std::make_shared<std::vector<WatchedList>>()) {
    for (std::size_t index = 0; index < frame.scene.bins.size(); ++index) {
        if (draws(output, frame.scene.bins[index])) {
            bins_.push_back({&frame.scene.bins[index], index});
        }
    }
    clear_pass_->fill(queues_);
    frame.graph.read_back<Queue>(queues_, [&memory, watched = watched_, bins = most_rounds * frame.scene.bins.size()](
                                              std::span<const Queue> queues) {
        memory.visible_meshlets = 0;
        for (const Queue& visible : queues.first(bins)) {
            memory.visible_meshlets += visible.count;
        }
        for (std::size_t queue = bins; const WatchedList& list : *watched) {
            memory.overflowed |= list.capacity->note_demand(queues[queue++].count, list.room);
        }
    });
    make_lists();
}

void RasterJob::make_lists() {
    std::uint64_t meshlets = 0;
    std::uint64_t triangles = 0;
    for (BinWork& work : bins_) {
        meshlets += work.bin->meshlets * view_count_;
        triangles += work.bin->triangles * view_count_;
        if (mode_ != RasterMode::hardware && output_ != RasterOutput::meshlets) {
            const RasterMemory::BinLists& lists = memory_->bins[work.index];
            const uint room = lists.triangles.within(work.bin->triangles * view_count_ * most_clipped_pieces);
            work.large = buffer<uint>("large triangles", room);
            work.triangles = buffer<ScreenTriangle>("screen triangles", room);
            work.weights = buffer<mat3>("corner weights", tests_alpha(output_, *work.bin) ? room : 0);
            work.tiles = buffer<uvec2>("tiles", lists.tiles.within(~0U));
        }
    }
    const uint room = memory_->candidates.within(meshlets);
    candidates_ = buffer<Candidate>("candidates", room + std::size_t{1}).from(1);
    candidate_queue_ = add_queue(memory_->candidates, room);
    bin_candidates_ = buffer<uint>("first candidates of bins", frame_->scene.bins.size());
    visible_ = buffer<uint>("visible meshlets", room);
    postponed_ = buffer<uint>("postponed meshlets", output_ == RasterOutput::ids ? room : 0);
    postponed_queue_ = add_queue(memory_->candidates, room);
    if (mode_ != RasterMode::compute) {
        survivors_ = buffer<uvec4>("survivors", room);
        hardware_triangles_ = buffer<uint>("hardware triangles", memory_->hardware_triangles.within(triangles));
    }
}

void RasterJob::cull(const Occluders& past) {
    const FrameScene& scene = frame_->scene;
    const bool is_shadow = is_of_casters(output_);
    const uint tested_flags = is_shadow ? instance_casts_shadows : instance_is_see_through;
    const uint culls = frame_->settings.raster.culling ? 1 : 0;
    std::vector<uint> bin_instances(scene.bins.size());
    for (const BinWork& work : bins_) {
        bin_instances[work.index] = work.bin->instances.first;
    }

    constexpr uint enough_threads = 1U << 16U;
    const uint lanes = std::clamp(enough_threads / std::max(scene.instance_count, 1U), 1U, view_count_);
    const uint threads = scene.instance_count * lanes;
    const uint groups = graph::groups(threads, scan_size).x;
    const auto firsts = buffer<uint>("first candidates", std::size_t{groups} * scan_size);
    const auto totals = buffer<uint>("candidate totals", groups);
    const uint room = room_of(candidates_);
    const uint later_sightings = view_count_ > lanes ? room : 0;
    const auto sightings = buffer<Sighting>("sightings", std::size_t{threads} + later_sightings);
    graph::Pass& instances = add_pass("cull");
    instances.dispatch(
        shaders::cull_instances,
        CullInstancesParams{.scene = scene.record,
                            .views = views_,
                            .firsts = instances.write(firsts),
                            .group_totals = instances.write(totals),
                            .sightings = instances.write(sightings),
                            .sighting_queue = instances.write(add_queue(memory_->candidates, later_sightings)),
                            .sighting_capacity = later_sightings,
                            .view_count = view_count_,
                            .lanes = lanes,
                            .thread_count = threads,
                            .tested_flags = tested_flags | (output_ == RasterOutput::depth ? 0 : instance_is_unseen),
                            .wanted_flags = output_ == RasterOutput::ids ? 0 : tested_flags,
                            .culls = culls},
        in_rows(groups));
    scan_totals("cull", totals, candidate_queue_, room);

    graph::Pass& pass = add_pass("cull");
    pass.dispatch(shaders::cull_meshlets,
                  CullMeshletsParams{.scene = scene.record,
                                     .views = views_,
                                     .firsts = pass.read(firsts),
                                     .group_firsts = pass.read(totals),
                                     .sightings = pass.read(sightings),
                                     .bin_instances = frame_->graph.constants<uint>(bin_instances),
                                     .candidate_queue = pass.read(candidate_queue_),
                                     .candidates = pass.write(candidates_),
                                     .bin_candidates = pass.write(bin_candidates_),
                                     .visible = pass.write(visible_),
                                     .visible_queues = pass.write(visible_queues()),
                                     .survivors = survivors_ ? pass.write(*survivors_) : WRITES(uvec4){},
                                     .pyramid = past ? past(pass) : DepthPyramid{},
                                     .postponed = pass.write(postponed_),
                                     .postponed_queue = pass.write(postponed_queue_),
                                     .lanes = lanes,
                                     .group_count = groups,
                                     .capacity = room,
                                     .culls = culls,
                                     .is_shadow = is_shadow ? 1U : 0U},
                  candidate_queue_);
}

void RasterJob::cull_postponed(const Occluders& present) {
    ++round_;
    graph::Pass& pass = add_pass("cull");
    pass.dispatch(shaders::cull_postponed,
                  CullPostponedParams{.scene = frame_->scene.record,
                                      .views = views_,
                                      .pyramid = present(pass),
                                      .candidates = pass.read(candidates_),
                                      .bin_candidates = pass.read(bin_candidates_),
                                      .postponed = pass.read(postponed_),
                                      .postponed_queue = pass.read(postponed_queue_),
                                      .visible = pass.write(visible_),
                                      .visible_queues = pass.write(visible_queues()),
                                      .capacity = room_of(visible_)},
                  postponed_queue_);
}

void RasterJob::for_each_bin(
    graph::Pass& pass,
    const std::function<void(const Bin&, const MeshletList&, const graph::Buffer<Queue>&)>& visit) const {
    for (const BinWork& work : bins_) {
        visit(*work.bin, meshlets_of(work, pass), visible_queues().from(work.index));
    }
}

MeshletList RasterJob::meshlets_of(const BinWork& work, graph::Pass& pass) const {
    return {pass.read(visible_), pass.read(bin_candidates_.from(work.index)),
            pass.read(visible_queues().from(work.index))};
}

void RasterJob::sort_triangles(const Target& target) {
    graph::Pass& pass = add_pass("triangles");
    for (BinWork& work : bins_) {
        TrianglesParams params{.scene = frame_->scene.record,
                               .views = views_,
                               .candidates = pass.read(candidates_),
                               .meshlets = meshlets_of(work, pass),
                               .is_shadow = output_ == RasterOutput::depth ? 1U : 0U,
                               .small_area = small_area(output_, *work.bin)};
        if (survivors_) {
            params.survivors = pass.write(*survivors_);
        }
        if (mode_ != RasterMode::hardware) {
            params.large_capacity = room_of(work.large);
            work.large_queue = add_queue(memory_->bins[work.index].triangles, work.large.count);
            params.large = pass.write(work.large);
            params.large_queue = pass.write(work.large_queue);
            params.target = target(pass);
        }
        pass.dispatch(mode_ == RasterMode::hardware ? work.bin->shader(shaders::triangles)
                                                    : filling_shader(frame_->scene, output_, *work.bin),
                      params, visible_queues().from(work.index));
    }
}

void RasterJob::draw_in_compute(const Target& target) {
    graph::Pass& setup = add_pass("setup");
    graph::Pass& fill = add_pass("tiles");
    for (const BinWork& work : bins_) {
        RasterMemory::BinLists& lists = memory_->bins[work.index];
        const auto tile_queue = add_queue(lists.tiles, work.tiles.count);
        setup.dispatch(work.bin->shader(shaders::setup),
                       SetupParams{.scene = frame_->scene.record,
                                   .views = views_,
                                   .candidates = setup.read(candidates_),
                                   .large = setup.read(work.large),
                                   .large_queue = setup.read(work.large_queue),
                                   .triangles = setup.write(work.triangles),
                                   .weights = work.weights.count > 0 ? setup.write(work.weights) : WRITES(mat3){},
                                   .triangle_queue = setup.write(add_queue(lists.triangles, work.triangles.count)),
                                   .tiles = setup.write(work.tiles),
                                   .tile_queue = setup.write(tile_queue),
                                   .triangle_capacity = room_of(work.triangles),
                                   .tile_capacity = room_of(work.tiles)},
                       work.large_queue);
        fill.dispatch(*pixel_shaders(output_, *work.bin).tiles,
                      TilesParams{.scene = frame_->scene.record,
                                  .candidates = fill.read(candidates_),
                                  .triangles = fill.read(work.triangles),
                                  .weights = fill.read(work.weights),
                                  .tiles = fill.read(work.tiles),
                                  .tile_queue = fill.read(tile_queue),
                                  .target = target(fill),
                                  .tile_capacity = room_of(work.tiles),
                                  .looks_first = is_parallel_ ? 1U : 0U},
                      tile_queue);
    }
}

void RasterJob::draw_in_hardware(Size target_size, const std::function<void(graph::Pass&)>& begin) {
    const graph::Buffer<uint>& list = hardware_triangles_;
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
                                         .survivors = listing.write(*survivors_),
                                         .candidate_queue = listing.read(candidate_queue_),
                                         .group_firsts = listing.read(totals),
                                         .bin_candidates = listing.read(bin_candidates_),
                                         .ids = listing.write(list),
                                         .draws = listing.write(draws),
                                         .candidate_capacity = room_of(candidates_),
                                         .capacity = room_of(list)},
                     candidate_queue_);

    graph::Pass& pass = add_pass("hardware");
    begin(pass);
    const DrawParams params{frame_->scene.record,
                            views_,
                            pass.read(candidates_),
                            pass.read(list),
                            ivec2(target_size.width, target_size.height),
                            mode_ == RasterMode::split ? 1U : 0U};
    for (const BinWork& work : bins_) {
        const PixelShaders shaders = pixel_shaders(output_, *work.bin);
        pass.draw(*shaders.vertex, shaders.fragment, params, draws.from(work.index));
    }
}

graph::Buffer<Queue> RasterJob::visible_queues() const {
    return queues_.from(round_ * frame_->scene.bins.size());
}

std::string RasterJob::named(std::string_view what) const {
    return std::string(name_).append(" ").append(what);
}

graph::Pass& RasterJob::add_pass(std::string_view what) const {
    return frame_->graph.add_pass(named(what));
}

graph::Buffer<Queue> RasterJob::add_queue(Capacity& capacity, std::size_t room) {
    watched_->push_back({&capacity, static_cast<uint>(room)});
    return queues_.from((most_rounds * frame_->scene.bins.size()) + watched_->size() - 1);
}

void RasterJob::scan_totals(std::string_view pass_name, const graph::Buffer<uint>& totals,
                            const graph::Buffer<Queue>& sum, std::size_t room) const {
    graph::Pass& pass = add_pass(pass_name);
    pass.dispatch(shaders::scan_totals,
                  ScanTotalsParams{pass.write(totals), pass.write(sum), room_of(totals), static_cast<uint>(room)},
                  uvec3(1));
}

} // namespace gloam::render
