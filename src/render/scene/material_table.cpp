#include "render/scene/material_table.h"

#include "core/access.h"
#include "gpu/bindless.h"
#include "render/scene/material_record.h"
#include "scene/material_state.h"

#include <algorithm>
#include <utility>

namespace gloam::render {

static_assert(gpu::Bindless::max_images <= 1U << map_sampler_shift);
static_assert(detail::map_slots.size() == map_count);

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
    table->tally(record, 1);
}

MaterialTable::Entry::~Entry() {
    table->tally(table->records_[index], -1);
    table->free_indices_.push_back(index);
}

std::shared_ptr<MaterialTable::Entry> MaterialTable::get(const Material& material) {
    return entries_.get(detail::Access::state(material).get(), *this, material);
}

bool MaterialTable::refresh(int anisotropy) {
    const bool samplers_changed = std::exchange(anisotropy_, anisotropy) != anisotropy;
    const std::uint64_t changes = detail::material_changes;
    if (!samplers_changed && changes == changes_seen_) {
        return false;
    }
    bool instances_changed = false;
    entries_.for_each([&](Entry& entry) {
        if (samplers_changed || entry.version != detail::Access::state(entry.material)->version) {
            const std::pair before(entry.shader, entry.two_sided);
            const MaterialRecord record = describe(entry);
            tally(records_[entry.index], -1);
            tally(record, 1);
            records_.set(entry.index, record);
            instances_changed |= before != std::pair(entry.shader, entry.two_sided);
        }
    });
    changes_seen_ = changes;
    return instances_changed;
}

void MaterialTable::upload(FrameScene& scene) {
    scene.record.materials = records_.upload(assets_->device());
    scene.has_refraction = refracting_ > 0;
    scene.has_faint_emission = faintly_emitting_ > 0;
}

void MaterialTable::tally(const MaterialRecord& record, int change) {
    constexpr float seen_by_day = 1000; // cd/m2
    const vec3& color = record.factors.emission;
    const float emission = std::max({color.r, color.g, color.b});
    refracting_ += (record.factors.flags & material_refracts) != 0 ? change : 0;
    faintly_emitting_ += emission > 0 && emission < seen_by_day ? change : 0;
}

MaterialRecord MaterialTable::describe(Entry& entry) {
    const MaterialData& data = entry.material.data();
    MaterialRecord record{.factors = material_factors(data)};
    std::vector<std::shared_ptr<TextureAsset>> textures;
    for (std::size_t slot = 0; slot < map_count; ++slot) {
        const auto [member, is_srgb] = detail::map_slots[slot];
        const TextureMap& map = data.*member;
        if (map.texture) {
            textures.push_back(assets_->texture(map.texture, is_srgb ? gpu::Format::rgba8_srgb : gpu::Format::rgba8));
            const uint sampler =
                assets_->device().bindless().sampler({map.wrap_u, map.wrap_v, map.filter, anisotropy_});
            record.maps[slot] = map_record(map, textures.back()->image.sampled(), sampler);
            record.factors.used_maps |= 1U << slot;
        }
    }
    entry.shader = choose_shader(data, !textures.empty());
    // A body has an inside, which is not drawn.
    entry.two_sided = data.two_sided && !(data.transmission > 0 && data.thickness > 0);
    entry.version = detail::Access::state(entry.material)->version;
    entry.textures = std::move(textures);
    return record;
}

} // namespace gloam::render
