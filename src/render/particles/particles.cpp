// Particles are drawn in compute. Small additive ones are added with integer atomics. All others are sorted, and each
// tile then finds its own among them by the bits of its column and row, so there is no list that could overflow.

#include "render/particles/particles.h"

#include "generated/render_shaders.h"
#include "render/common/exposed.h"
#include "render/particles/looks.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::render {
namespace {

/// What TAA makes: the picture's size, with no jitter.
View steady_view(const FrameContext& frame) {
    View view = frame.viewpoint.view();
    const vec2 span = view.pixel_scale * vec2(view.size);
    view.size = {frame.picture_size.width, frame.picture_size.height};
    view.pixel_scale = span / vec2(view.size);
    view.pixel_offset = -span / 2.0F;
    return view;
}

/// The passes that draw particles, in their order.
class Drawing {
public:
    Drawing(const FrameContext& frame, const Lighting& lighting, const Looks& looks)
        : frame_(&frame), graph_(&frame.graph), lighting_(&lighting), looks_(&looks), room_(looks.groups.threads()),
          grid_{.tiles = graph::groups(frame.size, sprite_tile_side), .words = static_cast<uint>(room_ / 32)},
          queue_(graph_->buffer<Queue>("sprite queue", 1)), keys_(graph_->buffer<uint64_t>("sprite keys", room_)),
          are_sparks_(graph_->buffer<uint>("spark flags", room_)),
          smoke_(graph_->buffer<uint>("smoke grids", looks.smoke_cells + 1)),
          sprites_(graph_->buffer<Sprite>("sprites", room_)),
          lights_(graph_->buffer<SpriteLight>("sprite lights", looks.lit_count + 1)),
          boxes_(graph_->buffer<uvec2>("sprite boxes", room_)),
          masks_(graph_->buffer<uint>("sprite masks", std::size_t{grid_.tiles.x + grid_.tiles.y} * grid_.words)),
          cover_(frame.screen_image("particle cover", gpu::Format::rgba16f)) {}

    void list() const {
        graph::Pass& clear = graph_->add_pass("particles list");
        clear.fill(queue_);
        clear.fill(smoke_);
        graph::Pass& pass = graph_->add_pass("particles list");
        pass.dispatch(shaders::list_sprites,
                      ListSpritesParams{frame_->viewpoint.view(), looks_->crowd, pass.write(queue_), pass.write(keys_),
                                        pass.write(are_sparks_), pass.write(smoke_)},
                      in_rows(looks_->groups.count));
    }

    void sort() {
        auto other = graph_->buffer<uint64_t>("sprite keys", room_);
        graph::Pass& pass = graph_->add_pass("particles sort");
        const auto dispatch = [&](const gpu::Shader& shader, std::size_t run) {
            pass.dispatch(
                shader,
                SortSpritesParams{pass.read(queue_), pass.read(keys_), pass.write(other), static_cast<uint>(run)},
                queue_);
            std::swap(keys_, other);
        };
        dispatch(shaders::sort_sprites, 1);
        for (std::size_t run = particles_per_group; run < room_; run *= merged_runs) {
            pass.order_dispatches();
            dispatch(shaders::sort_sprites_merge, run);
        }
    }

    void light() const {
        graph::Pass& pass = graph_->add_pass("particles light");
        pass.dispatch(looks_->lit_count > 0 ? shaders::light_sprites_lit : shaders::light_sprites,
                      LightSpritesParams{.view = frame_->viewpoint.view(),
                                         .lighting = lighting_->read(*frame_, pass),
                                         .crowd = looks_->crowd,
                                         .grid = grid_,
                                         .queue = pass.read(queue_),
                                         .keys = pass.read(keys_),
                                         .smoke = pass.read(smoke_),
                                         .sprites = pass.write(sprites_),
                                         .lights = pass.write(lights_),
                                         .boxes = pass.write(boxes_),
                                         .masks = pass.write(masks_),
                                         .depth = pass.read(lighting_->visibility.depth)},
                      queue_);
    }

    [[nodiscard]] graph::Image blend(const Radiance& radiance) const {
        graph::Pass& pass = graph_->add_pass("particles blend");
        pass.dispatch(shaders::blend_sprites,
                      BlendSpritesParams{.view = frame_->viewpoint.view(),
                                         .lighting = lighting_->read(*frame_, pass),
                                         .grid = grid_,
                                         .looks = looks_->crowd.looks,
                                         .queue = pass.read(queue_),
                                         .sprites = pass.read(sprites_),
                                         .lights = pass.read(lights_),
                                         .boxes = pass.read(boxes_),
                                         .masks = pass.read(masks_),
                                         .pre_exposure = radiance.pre_exposure.read(*graph_, pass),
                                         .depth = pass.read(lighting_->visibility.depth),
                                         .behind = pass.read(radiance.image),
                                         .color = pass.write(radiance.image),
                                         .cover = pass.write(cover_),
                                         .brightest = radiance.brightest},
                      uvec3(grid_.tiles, 1));
        return cover_;
    }

    [[nodiscard]] Sparks splat() const {
        const View target =
            frame_->anti_aliasing == AntiAliasing::taa ? steady_view(*frame_) : frame_->viewpoint.view();
        // The dimmest sparks keep 24 bits, unless all sparks in one pixel would then need more than 63.
        const double unit = std::max({std::ldexp(looks_->dimmest, -24), std::ldexp(looks_->brightest_sum, -63), 1e-20});
        const Sparks sparks{
            graph_->buffer<uint>("spark sums", std::size_t{6} * uvec2(target.size).x * uvec2(target.size).y),
            {target.size.x, target.size.y},
            static_cast<float>(unit)};
        graph_->add_pass("particles clear").fill(sparks.sums);
        graph::Pass& pass = graph_->add_pass("particles splat");
        pass.dispatch(shaders::splat_sparks,
                      SplatSparksParams{.view = frame_->viewpoint.view(),
                                        .lighting = lighting_->read(*frame_, pass),
                                        .crowd = looks_->crowd,
                                        .are_sparks = pass.read(are_sparks_),
                                        .sums = pass.write(sparks.sums),
                                        .target = target,
                                        .depth = pass.read(lighting_->visibility.depth),
                                        .cover = looks_->has_sorted ? pass.read(cover_) : SampledImage{},
                                        .units_per_nit = 1 / sparks.nits_per_unit},
                      in_rows(looks_->groups.count));
        return sparks;
    }

private:
    const FrameContext* frame_;
    graph::Graph* graph_;
    const Lighting* lighting_;
    const Looks* looks_;
    std::size_t room_;
    SpriteGrid grid_;
    graph::Buffer<Queue> queue_;
    graph::Buffer<uint64_t> keys_;
    graph::Buffer<uint> are_sparks_;
    graph::Buffer<uint> smoke_;
    graph::Buffer<Sprite> sprites_;
    graph::Buffer<SpriteLight> lights_;
    graph::Buffer<uvec2> boxes_;
    graph::Buffer<uint> masks_;
    graph::Image cover_;
};

} // namespace

Radiance DrawnParticles::with_sparks(const FrameContext& frame, const Radiance& behind) const {
    if (!sparks) {
        return behind;
    }
    const Size extent = behind.image.size;
    const bool fits_halves = behind.brightest <= brightest_exposed;
    Radiance result = behind;
    result.image = frame.graph.image("sparkling", {extent, fits_halves ? gpu::Format::rgba16f : gpu::Format::rgba32f});
    graph::Pass& pass = frame.graph.add_pass("particles add");
    pass.dispatch(shaders::add_sparks,
                  AddSparksParams{.sums = pass.read(sparks->sums),
                                  .pre_exposure = behind.pre_exposure.read(frame.graph, pass),
                                  .size = {extent.width, extent.height},
                                  .sums_size = {sparks->size.width, sparks->size.height},
                                  .behind = pass.read(behind.image),
                                  .color = pass.write(result.image),
                                  .nits_per_unit = sparks->nits_per_unit,
                                  .brightest = behind.brightest},
                  graph::groups(extent, tile_side));
    return result;
}

DrawnParticles draw_particles(const FrameContext& frame, const Lighting& lighting, const Radiance& radiance) {
    const ParticleSystems* systems = frame.scene.particles;
    if (systems == nullptr || systems->all().empty()) {
        return {};
    }
    const Looks looks(frame, *systems);
    Drawing drawing(frame, lighting, looks);
    drawing.list();
    drawing.sort();
    drawing.light();
    return {drawing.blend(radiance), looks.brightest_sum > 0 ? std::optional(drawing.splat()) : std::nullopt};
}

} // namespace gloam::render
