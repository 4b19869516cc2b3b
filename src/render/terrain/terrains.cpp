#include "render/terrain/terrains.h"

#include "render/terrain/terrain_asset.h"

namespace gloam::render {

Terrains::Terrains(gpu::Device& device, InstanceTable& instances) : device_(&device), instances_(&instances) {}

Terrains::~Terrains() = default;

void Terrains::update(graph::Graph& graph, detail::World& world, const TerrainSettings& settings) {
    // Those that go live until the new are made, so that the textures of both stay on the GPU.
    std::vector<std::unique_ptr<TerrainAsset>> gone;
    for (auto& [id, asset] : all_) {
        const Terrain* terrain = world.contains(id) ? world.find<Terrain>(id) : nullptr;
        if (terrain == nullptr || terrain->height_field != asset->terrain().height_field) {
            asset->note({.size = asset->relief().cells() + 1}, true);
            gone.push_back(std::move(asset));
        }
    }
    std::erase_if(all_, [](const auto& entry) { return !entry.second; });

    for (const detail::EntityId id : world.holders<Terrain>()) {
        const Terrain& terrain = *world.find<Terrain>(id);
        if (!terrain.height_field) {
            continue;
        }
        if (!all_.contains(id)) {
            all_.emplace(id, std::make_unique<TerrainAsset>(*device_, *instances_, terrain.height_field));
        }
        all_[id]->update(graph, terrain, world.world_matrix(id), settings);
    }
}

const TerrainAsset* Terrains::find(detail::EntityId id) const {
    const auto found = all_.find(id);
    return found != all_.end() ? found->second.get() : nullptr;
}

} // namespace gloam::render
