#include "cloth/tailor.h"

#include "api/scene_state.h"
#include "core/access.h"
#include "render/scene/gpu_scene.h"
#include "support/download.h"

#include <cmath>

namespace gloam::test {
namespace {

std::shared_ptr<const detail::Drape> drape_of(const Scene& scene, const Entity& cloth) {
    return detail::Access::state(scene)->world.cloth_pose(detail::EntityId{cloth.id()}).second.drape;
}

} // namespace

Entity Tailor::add_cloth(const MeshData& mesh, const Cloth& cloth, const Transform& transform) {
    Entity entity = add(mesh, glowing(glm::vec3(1)), transform);
    entity.set(cloth);
    return entity;
}

void Tailor::pin(const Entity& cloth, const glm::dvec3& center, const glm::vec3& box) {
    scene.add(ClothPin{box}, {.position = center}).set_parent(cloth);
}

Entity Tailor::add_curtain(int side, const Cloth& cloth) {
    const Entity curtain = add_cloth(shapes::sheet({1, 1}, {side, side}), cloth);
    pin(curtain, {0, 0.5, 0}, {1, 0, 0});
    return curtain;
}

void Tailor::run(double seconds, double frame_rate, const std::function<void(double)>& before) {
    for (auto frames = std::lround(seconds * frame_rate); frames > 0; --frames) {
        if (before) {
            before(scene.time() + (1 / frame_rate));
        }
        scene.update(1 / frame_rate);
    }
}

Tailor::Points Tailor::masses(const Entity& cloth) {
    detail::SceneState& state = *detail::Access::state(scene);
    gpu::Device& device = state.engine->device();
    if (!state.gpu) {
        state.gpu = std::make_unique<render::GpuScene>(state.engine->assets());
    }
    graph::Graph graph(device, state.engine->jobs);
    graph.begin_frame();
    state.gpu->cloth().advance(graph, state.drapery, state.engine->jobs);
    graph.submit();
    graph.wait();

    const auto drape = drape_of(scene, cloth);
    Points points;
    for (const render::Mass& mass :
         download<render::Mass>(device, state.gpu->cloth().buffers(drape).masses, drape->start().size())) {
        points.push_back(drape->frame().origin + glm::dvec3(mass.position));
    }
    return points;
}

Tailor::Points Tailor::rest(const Entity& cloth) const {
    const detail::Pattern& pattern = *drape_of(scene, cloth)->pattern();
    Points points;
    for (const std::uint32_t vertex : pattern.weave.vertex_of_mass) {
        points.emplace_back(detail::Access::state(pattern.mesh)->positions[vertex]);
    }
    return points;
}

std::vector<std::array<glm::dvec3, 3>> Tailor::triangles(const Entity& cloth) {
    const Points now = masses(cloth);
    std::vector<std::array<glm::dvec3, 3>> all;
    for (std::size_t mass = 0; mass < now.size(); ++mass) {
        for (const glm::uvec2& others : drape_of(scene, cloth)->pattern()->weave.fans.of(mass)) {
            all.push_back({now[mass], now[others.x], now[others.y]});
        }
    }
    return all;
}

double Tailor::worst_stretch(const Entity& cloth) {
    const Points now = masses(cloth);
    const detail::Weave& weave = drape_of(scene, cloth)->pattern()->weave;
    double worst = 0;
    for (const detail::Spring& edge : std::span(weave.springs).first(weave.kind_ends.x)) {
        const double stretch = (glm::distance(now[edge.masses.x], now[edge.masses.y]) / edge.length) - 1;
        worst = std::isnan(stretch) ? stretch : std::max(worst, stretch);
    }
    return worst;
}

Bounds box_around(const Tailor::Points& points) {
    Bounds box;
    for (const glm::dvec3& point : points) {
        box.include(point);
    }
    return box;
}

} // namespace gloam::test
