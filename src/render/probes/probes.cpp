#include "render/probes/probes.h"

#include "generated/render_shaders.h"
#include "render/common/aside.h"
#include "render/probes/params.h"

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

namespace gloam::render {
namespace {

using Placement = Placed<ReflectionProbe>;

constexpr std::size_t most_probes = 8;

glm::dvec3 position_of(const Placement& probe) {
    return probe.matrix[3];
}

/// From the box that spans -1 to 1.
glm::dmat3 axes_of(const Placement& probe) {
    return glm::scale(probe.matrix, glm::dvec3(probe.component.size) / 2.0);
}

double volume_of(const Placement& probe) {
    return std::abs(glm::determinant(axes_of(probe)));
}

/// The smallest first, as those are nearest to what they serve.
std::vector<Placement> nearest_probes(const FrameContext& frame) {
    std::vector<Placement> probes = frame.scene.reflection_probes;
    std::erase_if(probes, [](const Placement& probe) { return !(volume_of(probe) > 0); });
    std::ranges::stable_sort(probes, {}, [&](const Placement& probe) {
        const Bounds box = Bounds{glm::dvec3(-0.5), glm::dvec3(0.5)}.transformed(
            glm::scale(probe.matrix, glm::dvec3(probe.component.size)));
        return glm::distance(glm::clamp(frame.viewpoint.eye(), box.min, box.max), frame.viewpoint.eye());
    });
    probes.resize(std::min(probes.size(), most_probes));
    std::ranges::sort(probes, {}, [](const Placement& probe) { return std::pair(volume_of(probe), probe.entity); });
    return probes;
}

void take_picture(const FrameContext& main, const Lighting& lighting, const Placement& probe, uint face,
                  const graph::Buffer<uvec2>& texels, const ReflectionProbes::Draw& draw) {
    const int resolution = probe.component.resolution;
    const Size size{resolution, resolution};
    const glm::dvec3 eye = position_of(probe);
    glm::dvec3 ahead(0);
    glm::dvec3 up(0);
    ahead[static_cast<int>(face / 2)] = face % 2 == 0 ? 1 : -1;
    up[static_cast<int>(((face / 2) + 1) % 3)] = 1;
    const auto near_plane = static_cast<float>(std::cbrt(volume_of(probe)) / 1000);
    const Viewpoint viewpoint({eye, eye + ahead, up, {.fov = 90, .near_plane = near_plane}}, size, glm::dvec2(0),
                              main.scene.bounds);
    draw_aside(main, lighting, viewpoint, "reflection probe", [&](const FrameContext& frame, Lighting& its) {
        const graph::Image radiance = draw(frame, its);
        graph::Pass& pass = main.graph.add_pass("store");
        pass.dispatch(shaders::store_face,
                      StoreFaceParams{viewpoint.view(), pass.write(texels), pass.read(radiance),
                                      pass.read(its.visibility.depth), face},
                      frame.screen_tiles());
    });
}

} // namespace

void ReflectionProbes::update(const FrameContext& frame, Lighting& lighting, const Draw& draw) {
    const std::vector<Placement> probes = nearest_probes(frame);
    const auto live =
        static_cast<uint>(std::ranges::count_if(probes, [](const Placement& it) { return it.component.is_live; }));
    turn_ = (turn_ + 1) % std::max(live * cube_faces, 1U);
    const std::map<std::uint64_t, glm::dvec3> before = std::exchange(taken_, {});
    std::vector<ProbePictures> pictures;
    for (uint live_faces = 0; const Placement& probe : probes) {
        const int resolution = probe.component.resolution;
        const auto side = static_cast<std::size_t>(resolution);
        const auto texels = frame.graph.kept_buffer<uvec2>(fmt::format("probe {} of {}", probe.entity, resolution),
                                                           cube_faces * side * side);
        const glm::dmat3 to_box = glm::inverse(axes_of(probe));
        // A live one catches up with a small move within six frames.
        const double allowed_move = probe.component.is_live ? 0.5 : 0;
        const auto last = before.find(probe.entity);
        const bool is_stale = texels.is_new || last == before.end() ||
                              glm::length(to_box * (last->second - position_of(probe))) > allowed_move;
        for (uint face = 0; face < cube_faces; ++face) {
            const bool has_turn = probe.component.is_live && live_faces++ == turn_ && !frame.is_still;
            if (is_stale || has_turn) {
                take_picture(frame, lighting, probe, face, texels.handle, draw);
            }
        }
        taken_[probe.entity] = position_of(probe);
        pictures.push_back(
            {{.to_box = to_box, .position = position_of(probe) - frame.viewpoint.eye(), .resolution = resolution},
             texels.handle});
    }
    lighting.reflection_probes = std::move(pictures);
}

} // namespace gloam::render
