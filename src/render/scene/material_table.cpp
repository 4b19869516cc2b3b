#include "render/scene/material_table.h"

#include "core/access.h"
#include "gpu/bindless.h"
#include "scene/material_state.h"

#include <utility>

namespace gloam::render {

static_assert(gpu::Bindless::max_images <= 1U << map_sampler_shift);

MaterialTable::Entry::Entry(MaterialTable& owner, Material source) : table(&owner), material(std::move(source)) {
    const MaterialRecord record = table->describe(*this);
    if (table->free_indices_.empty()) {
        index = gpu::count_of(table->records_);
        table->records_.resize(index + std::size_t{1});
    } else {
        index = table->free_indices_.back();
        table->free_indices_.pop_back();
    }
    table->records_.set(index, record);
}

MaterialTable::Entry::~Entry() {
    table->free_indices_.push_back(index);
}

std::shared_ptr<MaterialTable::Entry> MaterialTable::get(const Material& material) {
    return entries_.get(detail::Access::state(material).get(), *this, material);
}

bool MaterialTable::refresh(int anisotropy) {
    const bool samplers_changed = std::exchange(anisotropy_, anisotropy) != anisotropy;
    bool instances_changed = false;
    entries_.for_each([&](Entry& entry) {
        if (samplers_changed || entry.version != detail::Access::state(entry.material)->version) {
            const std::pair before(entry.shader, entry.two_sided);
            records_.set(entry.index, describe(entry));
            instances_changed |= before != std::pair(entry.shader, entry.two_sided);
        }
    });
    return instances_changed;
}

MaterialRecord MaterialTable::describe(Entry& entry) {
    std::vector<std::shared_ptr<TextureAsset>> textures;
    const auto bind = [&](const TextureMap& map, gpu::Format format) -> uint {
        if (!map.texture) {
            return 0;
        }
        textures.push_back(assets_->texture(map.texture, format));
        const uint sampler = assets_->device().bindless().sampler({map.wrap_u, map.wrap_v, map.filter, anisotropy_});
        return textures.back()->image.sampled().index | (sampler << map_sampler_shift) |
               (map.uv_set == 1 ? map_uses_second_uv : 0);
    };
    constexpr gpu::Format color = gpu::Format::rgba8_srgb;
    constexpr gpu::Format linear = gpu::Format::rgba8;
    const MaterialData& data = entry.material.data();
    const MaterialRecord record{.base_color = {data.base_color, data.alpha},
                                .emission = data.emission,
                                .metallic = data.metallic,
                                .specular_color = data.specular_color,
                                .specular = data.specular,
                                .roughness = data.roughness,
                                .normal_scale = data.normal_scale,
                                .occlusion_strength = data.occlusion_strength,
                                .alpha_cutoff = data.alpha_cutoff,
                                .base_color_map = bind(data.base_color_map, color),
                                .metallic_roughness_map = bind(data.metallic_roughness_map, linear),
                                .specular_map = bind(data.specular_map, linear),
                                .specular_color_map = bind(data.specular_color_map, color),
                                .emission_map = bind(data.emission_map, color),
                                .normal_map = bind(data.normal_map, linear),
                                .occlusion_map = bind(data.occlusion_map, linear)};

    const MaterialShader opaque = textures.empty() ? MaterialShader::plain : MaterialShader::textured;
    entry.shader = data.alpha_mode == AlphaMode::mask ? MaterialShader::cutout : opaque;
    entry.two_sided = data.two_sided;
    entry.version = detail::Access::state(entry.material)->version;
    entry.textures = std::move(textures);
    return record;
}

} // namespace gloam::render
