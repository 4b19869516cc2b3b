#include "render/scene/gpu_scene.h"

#include "render/common/quality.h"
#include "render/scene/split_position.h"

#include <glm/geometric.hpp>

namespace gloam::render {

FrameScene GpuScene::update(detail::World& world, const Settings& settings, const glm::dvec3& eye) {
    instances_.refresh_materials(settings.material.anisotropy.value_or(by_quality(settings, 2, 8, 16)));
    world.take_changes([this](const detail::EntityChange& change) {
        if (change.mesh != nullptr && change.mesh->mesh) {
            instances_.set(change.index, *change.mesh, *change.matrix);
        } else {
            instances_.remove(change.index);
        }
        lights_.apply(change);
    });

    FrameScene scene;
    scene.record.eye = split(eye);
    instances_.upload(scene);
    lights_.upload(assets_->device(), scene);

    const SkySettings& sky = settings.sky;
    if (sky.mode == SkyMode::gradient && sky.default_sun && scene.suns.empty() && scene.light_count == 0) {
        scene.suns.push_back({.direction = glm::normalize(vec3(-0.35F, -1, -0.22F)), .color = {1, 0.95F, 0.88F}});
    }
    return scene;
}

} // namespace gloam::render
