#include "render/voxels/voxeliser.h"

#include "generated/render_shaders.h"
#include "render/raster/job.h"
#include "render/raster/raster.h"
#include "render/voxels/params.h"

#include <glm/ext/matrix_transform.hpp>

#include <utility>

namespace gloam::render {
namespace {

/// The voxels, with what only their making needs.
struct Storage {
    Voxels voxels;
    graph::Buffer<FacePaint> paints{};
    graph::Buffer<uint> free_faces{};

    [[nodiscard]] FacePool pool(graph::Pass& pass) const {
        if (!voxels.faces) {
            return {};
        }
        const auto& [slots, faces, glows, queue] = *voxels.faces;
        return {pass.write(slots),
                pass.write(faces),
                pass.write(glows),
                pass.write(paints),
                pass.write(queue),
                pass.write(free_faces),
                static_cast<uint>(faces.count)};
    }
};

Storage acquire(graph::Graph& graph, std::size_t cascades, uint face_room) {
    bool is_new = false;
    const auto kept = [&]<class T>(std::string_view name, std::size_t count, T /*type*/) {
        const auto buffer = graph.kept_buffer<T>(name, count);
        is_new |= buffer.is_new;
        return buffer.handle;
    };
    // Starting anew whenever there are more faces would double the frame's time.
    const auto grown = [&]<class T>(std::string_view name, std::size_t count, T /*type*/) {
        const auto buffer = graph.growing_buffer<T>(name, count);
        is_new |= buffer.is_new;
        return buffer.handle;
    };
    const std::size_t bricks = cascades * bricks_per_cascade;
    Storage storage{{.blocks = kept("voxel blocks", bricks / 64, uvec2()),
                     .bricks = kept("voxel bricks", bricks, uvec2()),
                     .voxels = kept("voxels", bricks * 64, uvec2())}};
    if (face_room > 0) {
        storage.voxels.faces = {kept("face slots", bricks * 64 * 3, uint()), grown("faces", face_room, Face()),
                                grown("face glows", face_room, FaceGlow()), kept("face queue", 1, Queue())};
        storage.paints = graph.buffer<FacePaint>("face paints", face_room);
        storage.free_faces = grown("free faces", face_room + std::size_t{1}, uint());
    }
    storage.voxels.is_new = is_new;
    return storage;
}

void clear(graph::Graph& graph, const Storage& storage) {
    graph::Pass& pass = graph.add_pass("voxel clear");
    pass.fill(storage.voxels.blocks);
    pass.fill(storage.voxels.bricks);
    pass.fill(storage.voxels.voxels);
    if (storage.voxels.faces) {
        pass.fill(storage.voxels.faces->slots);
        pass.fill(storage.voxels.faces->queue);
        pass.fill(storage.free_faces);
    }
}

/// Takes in what lies within the box, which may be empty.
RasterView view_of(const FrameContext& frame, const Bounds& box, double voxel) {
    constexpr double error_in_voxels = 0.1;
    constexpr double stamp_side_in_voxels = 0.4;
    const Bounds whole = box.empty() ? Bounds{glm::dvec3(0), glm::dvec3(1)} : box;
    const glm::dvec3 scale = glm::dvec3(2, 2, 1) / whole.size();
    const glm::dvec3 offset = ((frame.viewpoint.eye() - whole.min) * scale) - glm::dvec3(1, 1, 0);
    RasterView view =
        make_raster_view(glm::scale(glm::translate(glm::dmat4(1), offset), scale), vec4(0), ivec2(0), ivec2(1),
                         {.error = static_cast<float>(error_in_voxels * voxel),
                          .least_distance = static_cast<float>(voxel * cascade_height / 2),
                          .stamp_side = static_cast<float>(stamp_side_in_voxels * voxel)});
    if (box.empty()) {
        view.planes[0] = {0, 0, 0, -endless_range};
    }
    return view;
}

/// The passes that make the stale bricks anew.
class Revoxelisation {
public:
    Revoxelisation(const FrameContext& frame, const Storage& storage, const StaleBricks& stale, RasterJob& job,
                   RasterMemory& memory)
        : frame_(&frame), storage_(&storage), job_(&job), stale_(frame.graph.constants<uint>(stale.list())),
          stale_count_(gpu::count_of(stale.list())), stale_bits_(frame.graph.constants<uint>(stale.bits())),
          touches_(frame.graph.buffer<Touch>("voxel touches", memory.touches.within(~0U))),
          touch_queue_(job.add_queue(memory.touches, touches_.count)),
          stamps_(frame.graph.buffer<uint>("voxel stamps", job.candidates().count)),
          stamp_queue_(job.add_queue(memory.candidates, stamps_.count)),
          foliage_(frame.graph.buffer<uint>("voxel foliage", stamps_.count)),
          foliage_queue_(job.add_queue(memory.candidates, foliage_.count)) {}

    void run(RasterMemory& memory) const {
        visit_stale(shaders::stale_bricks_clear);
        job_->cull();
        find_touches(memory.large_triangles);
        fill(false);
        visit_stale(shaders::stale_bricks_sum);
        if (storage_->voxels.faces) {
            visit_stale(shaders::stale_bricks_cover);
            fill(true);
            graph::Pass& pass = frame_->graph.add_pass("voxel paint");
            pass.dispatch(shaders::finish_faces, StaleBricksParams{.pool = storage_->pool(pass)},
                          storage_->voxels.faces->queue);
        }
    }

private:
    void visit_stale(const gpu::Shader& shader) const {
        const Voxels& voxels = storage_->voxels;
        graph::Pass& pass = frame_->graph.add_pass("voxel bricks");
        pass.dispatch(shader,
                      StaleBricksParams{.voxels = voxels.record,
                                        .stale = stale_,
                                        .blocks = {pass.write(voxels.blocks).value},
                                        .bricks = pass.write(voxels.bricks),
                                        .cells = pass.write(voxels.voxels),
                                        .pool = storage_->pool(pass),
                                        .stale_count = stale_count_},
                      in_rows(stale_count_));
    }

    void find_touches(Capacity& capacity) const {
        const auto large = frame_->graph.buffer<LargeTriangle>("voxel large triangles", capacity.within(~0U));
        const auto large_queue = job_->add_queue(capacity, large.count);
        const auto params_for = [&](graph::Pass& pass) {
            return FindTouchesParams{.voxels = storage_->voxels.record,
                                     .scene = frame_->scene.record,
                                     .list = {pass.write(touches_), pass.write(touch_queue_), stale_bits_,
                                              static_cast<uint>(touches_.count), static_cast<uint>(large.count),
                                              pass.write(large), pass.write(large_queue)},
                                     .candidates = pass.read(job_->candidates())};
        };
        graph::Pass& pass = frame_->graph.add_pass("voxel triangles");
        job_->for_each_bin(pass, [&](const Bin& bin, const MeshletList& meshlets, const graph::Buffer<Queue>& queue) {
            FindTouchesParams params = params_for(pass);
            params.meshlets = meshlets;
            params.stamps = pass.write(stamps_);
            params.stamp_queue = pass.write(stamp_queue_);
            params.foliage = pass.write(foliage_);
            params.foliage_queue = pass.write(foliage_queue_);
            pass.dispatch(bin.shader(shaders::find_touches), params, queue);
        });
        graph::Pass& second = frame_->graph.add_pass("voxel triangles");
        second.dispatch(shaders::find_touches_large, params_for(second), large_queue);
    }

    void fill(bool paints) const {
        const FrameScene& scene = frame_->scene;
        graph::Pass& pass = frame_->graph.add_pass(paints ? "voxel paint" : "voxel mark");
        FillVoxelsParams params{.view = frame_->viewpoint.view(),
                                .voxels = storage_->voxels.read(pass),
                                .scene = scene.record,
                                .candidates = pass.read(job_->candidates()),
                                .touches = pass.read(touches_),
                                .stamps = pass.read(stamps_),
                                .stale_bits = stale_bits_,
                                .footprint = 1};
        if (paints) {
            params.paints = pass.write(storage_->paints);
        } else {
            params.cells = {pass.write(storage_->voxels.voxels).value};
        }
        const auto dispatch = [&](const gpu::Shader& shader, const graph::Buffer<Queue>& queue, std::size_t capacity) {
            params.queue = pass.read(queue);
            params.capacity = static_cast<uint>(capacity);
            params.instances = scene.standard_instances();
            pass.dispatch(shader, params, queue);
            for (const Bin& bin : scene.bins) {
                if (bin.program != nullptr && bin.instances.count > 0) {
                    params.instances = bin.instances;
                    pass.dispatch(bin.shader(shader), params, queue);
                }
            }
        };
        dispatch(paints ? shaders::fill_voxels_paint : shaders::fill_voxels, touch_queue_, touches_.count);
        dispatch(paints ? shaders::stamp_voxels_paint : shaders::stamp_voxels, stamp_queue_, stamps_.count);
        if (scene.has(is_cutout)) {
            params.stamps = pass.read(foliage_);
            dispatch(paints ? shaders::speck_voxels_paint : shaders::speck_voxels, foliage_queue_, foliage_.count);
        }
    }

    const FrameContext* frame_;
    const Storage* storage_;
    RasterJob* job_;
    READS(uint) stale_;
    uint stale_count_;
    READS(uint) stale_bits_;
    graph::Buffer<Touch> touches_;
    graph::Buffer<Queue> touch_queue_;
    graph::Buffer<uint> stamps_;
    graph::Buffer<Queue> stamp_queue_;
    graph::Buffer<uint> foliage_;
    graph::Buffer<Queue> foliage_queue_;
};

} // namespace

Voxels Voxeliser::update(const FrameContext& frame, const glm::dvec3& center, bool needs_faces, RasterMemory& memory) {
    const std::vector<VoxelWindow> before = std::exchange(windows_, place_windows(frame, center, windows_));
    const uint face_room = needs_faces ? memory.faces.within(~0U) : 0;
    Storage storage = acquire(frame.graph, windows_.size(), face_room);
    Voxels& voxels = storage.voxels;
    voxels.is_new |= before.size() != windows_.size() || before[0].voxel != windows_[0].voxel;

    const glm::dvec3& eye = frame.viewpoint.eye();
    const double thickening = windows_.back().voxel;
    voxels.record = {.low = frame.scene.solid_bounds.min - thickening - eye,
                     .high = frame.scene.solid_bounds.max + thickening - eye,
                     .cascade_count = gpu::count_of(windows_)};
    for (std::size_t cascade = 0; cascade < windows_.size(); ++cascade) {
        voxels.record.cascades[cascade] = windows_[cascade].record(eye);
        voxels.first_voxels[cascade] = windows_[cascade].first;
    }
    if (voxels.is_new) {
        clear(frame.graph, storage);
    }

    const CasterLog& log = *frame.scene.caster_log;
    auto changes = log.since(std::exchange(log_mark_, log.end()));
    if (changes) {
        std::erase_if(*changes, std::mem_fn(&CasterChange::is_of_sway));
    }
    voxels.has_edits = !changes || !changes->empty();
    const StaleBricks stale = find_stale(frame, before, changes, voxels.is_new);
    bricks_voxelised_ = stale.list().size();
    voxels.has_changed = voxels.is_new || bricks_voxelised_ > 0;
    if (bricks_voxelised_ == 0) {
        return voxels;
    }
    std::vector<RasterView> views;
    views.reserve(windows_.size());
    for (const VoxelWindow& window : windows_) {
        views.push_back(view_of(frame, stale.box_of(views.size()), window.voxel));
    }
    // Plants are voxelised at rest, so the wind makes nothing stale.
    FrameScene calm = frame.scene;
    calm.record.sway_limit = 0;
    const FrameContext at_rest{frame.graph, frame.adapter, frame.settings, calm, frame.viewpoint, frame.size};
    RasterJob job(at_rest, "voxel", RasterOutput::meshlets, RasterMode::compute, views, memory);
    Revoxelisation(at_rest, storage, stale, job, memory).run(memory);
    if (voxels.faces) {
        frame.graph.read_back<Queue>(voxels.faces->queue, [&memory, face_room](std::span<const Queue> queue) {
            memory.overflowed |= memory.faces.note_demand(queue[0].count, face_room);
        });
    }
    return voxels;
}

void Voxeliser::forget() {
    windows_.clear();
    bricks_voxelised_ = 0;
}

StaleBricks Voxeliser::find_stale(const FrameContext& frame, std::span<const VoxelWindow> before,
                                  const std::optional<std::vector<CasterChange>>& changes, bool is_new) const {
    StaleBricks stale(windows_);
    for (std::size_t cascade = 0; cascade < windows_.size(); ++cascade) {
        if (is_new) {
            stale.add_changed(cascade, frame.scene.solid_bounds);
            continue;
        }
        stale.add_scrolled(cascade, before[cascade]);
        if (!changes) {
            stale.add_changed(cascade, {glm::dvec3(-endless_range), glm::dvec3(endless_range)});
            continue;
        }
        for (const CasterChange& change : *changes) {
            stale.add_changed(cascade, change.box);
        }
    }
    return stale;
}

} // namespace gloam::render
