#pragma once

#include <gloam/material.h>

#include <array>
#include <atomic>
#include <cstdint>

namespace gloam::detail {

struct MaterialState {
    MaterialData data;
    std::uint64_t version = 0; ///< Counts changes, so that the renderer notices them.
};

/// Counts the changes to all materials, so that a frame after none need not look at each.
inline std::atomic<std::uint64_t> material_changes = 0;

struct MapSlot {
    TextureMap MaterialData::* map;
    bool is_srgb = false;
};

/// All of a material's maps, in the order of the `*_map` numbers in render/common/records.h.
inline constexpr std::array map_slots{
    MapSlot{&MaterialData::base_color_map, true},
    MapSlot{&MaterialData::metallic_roughness_map},
    MapSlot{&MaterialData::specular_map},
    MapSlot{&MaterialData::specular_color_map, true},
    MapSlot{&MaterialData::emission_map, true},
    MapSlot{&MaterialData::normal_map},
    MapSlot{&MaterialData::occlusion_map},
    MapSlot{&MaterialData::clearcoat_map},
    MapSlot{&MaterialData::clearcoat_roughness_map},
    MapSlot{&MaterialData::clearcoat_normal_map},
    MapSlot{&MaterialData::anisotropy_map},
    MapSlot{&MaterialData::sheen_color_map, true},
    MapSlot{&MaterialData::sheen_roughness_map},
    MapSlot{&MaterialData::transmission_map},
    MapSlot{&MaterialData::thickness_map},
    MapSlot{&MaterialData::lightmap, true},
    MapSlot{&MaterialData::height_map},
};

} // namespace gloam::detail
