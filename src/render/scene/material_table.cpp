#include "render/scene/material_table.h"

#include "core/access.h"
#include "gpu/bindless.h"
#include "render/common/shadows.h"
#include "render/scene/material_record.h"
#include "scene/material_state.h"

#include <algorithm>
#include <bit>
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
        if (samplers_changed || entry.shader_version != detail::shader_version(entry.material.data()) ||
            entry.version != detail::Access::state(entry.material)->version) {
            const Traits before = entry.traits;
            update(entry);
            instances_changed |= before != entry.traits;
        }
    });
    changes_seen_ = changes;
    return instances_changed;
}

void MaterialTable::settle_textures() {
    const std::uint64_t revision = assets_->textures().settle();
    if (revision == textures_seen_) {
        return;
    }
    entries_.for_each([&](Entry& entry) {
        if (std::ranges::any_of(entry.textures, [&](const auto& it) { return it->revision > textures_seen_; })) {
            update(entry);
        }
    });
    textures_seen_ = revision;
}

void MaterialTable::update(Entry& entry) {
    const MaterialRecord record = describe(entry);
    edited_.insert(entry.index);
    tally(records_[entry.index], -1);
    tally(record, 1);
    records_.set(entry.index, record);
}

void MaterialTable::upload(Patcher& patcher, FrameScene& scene) {
    settle_textures();
    scene.record.materials = records_.upload(assets_->device(), patcher);
    scene.record.shader_anisotropy = filters_in_shaders() ? static_cast<uint>(anisotropy_) : 0;
    scene.lookup_shift = lookup_shifts_.empty() ? 0 : *lookup_shifts_.rbegin();
    scene.has_refraction = refracting_ > 0;
    scene.has_faint_emission = faintly_emitting_ > 0;
}

/// lavapipe's anisotropic filter gives wrong texels for explicit gradients.
bool MaterialTable::filters_in_shaders() const {
    return assets_->device().adapter().is_cpu();
}

void MaterialTable::tally(const MaterialRecord& record, int change) {
    constexpr float seen_by_day = 1000; // cd/m2
    const vec3& color = record.factors.emission;
    const float emission = std::max({color.r, color.g, color.b});
    const float relief = (record.factors.used_maps & (1U << height_map)) != 0 ? record.factors.height_scale : 0;
    const float shift = (2 * most_relief_slant * relief) + scatter_reach;
    if (change > 0) {
        lookup_shifts_.insert(shift);
    } else {
        lookup_shifts_.erase(lookup_shifts_.find(shift));
    }
    refracting_ += (record.factors.flags & material_refracts) != 0 ? change : 0;
    faintly_emitting_ += emission > 0 && emission < seen_by_day ? change : 0;
}

MaterialRecord MaterialTable::describe(Entry& entry) {
    const MaterialData data = detail::with_options(entry.material.data());
    const auto version = detail::shader_version(data);
    const detail::ShaderSource* shader = version ? &version->source : nullptr;
    MaterialRecord record{.factors = material_factors(data, shader)};

    std::vector<std::shared_ptr<TextureAsset>> textures;
    for (std::size_t slot = 0; slot < map_count; ++slot) {
        const auto [member, is_srgb] = detail::map_slots[slot];
        const TextureMap& map = data.*member;
        const TextureUse use = is_srgb ? TextureUse::color : TextureUse::data;
        const float cutoff = slot == base_color_map ? map_cutoff(data) : 0;
        record.maps[slot] = map_record(map, bind(map, slot == height_map ? TextureUse::relief : use, textures, cutoff));
        record.factors.used_maps |= map.texture && textures.back()->image ? 1U << slot : 0;
    }
    std::unique_ptr<gpu::Buffer> parameters;
    if (const std::vector<uvec4> words = pack_parameters(data, textures); !words.empty()) {
        parameters = std::make_unique<gpu::Buffer>(assets_->device(), "parameters", std::span(words).size_bytes());
        assets_->device().transfer().upload(*parameters, 0, std::as_bytes(std::span(words)));
        record.parameters = parameters->address<const uvec4>();
    }

    entry.traits = {.kind = choose_kind(data, shader, !textures.empty()),
                    .program = version ? &assets_->program(version) : nullptr,
                    // A body has an inside, which is not drawn.
                    .two_sided = data.two_sided && (data.transmission == 0 || data.thickness == 0),
                    .is_foliage = data.two_sided && data.subsurface > 0 && data.alpha_mode == AlphaMode::mask,
                    .sway = record.factors.sway,
                    .flutter = record.factors.flutter};
    entry.version = detail::Access::state(entry.material)->version;
    entry.shader_version = version;
    entry.parameters = std::move(parameters);
    entry.textures = std::move(textures);
    return record;
}

uint MaterialTable::bind(const TextureMap& map, TextureUse use, std::vector<std::shared_ptr<TextureAsset>>& used,
                         float cutoff) {
    if (!map.texture) {
        return 0;
    }
    const TextureAsset& asset = *used.emplace_back(assets_->textures().get(map.texture, use, cutoff));
    if (!asset.image) {
        return 0;
    }
    const uint sampler = assets_->device().bindless().sampler(
        {map.wrap_u, map.wrap_v, map.filter, filters_in_shaders() ? 1 : anisotropy_});
    return asset.image->sampled().index | (sampler << map_sampler_shift) | (map.uv_set == 1 ? map_uses_second_uv : 0);
}

std::vector<uvec4> MaterialTable::pack_parameters(const MaterialData& data,
                                                  std::vector<std::shared_ptr<TextureAsset>>& used) {
    std::vector<uvec4> words;
    for (const Parameter& parameter : detail::parameters_of(data)) {
        const auto pack = [&]<class T>(const T& value) {
            if constexpr (std::same_as<T, Texture>) {
                return uvec3(bind({value}, parameter.is_color ? TextureUse::color : TextureUse::data, used));
            } else if constexpr (std::integral<T>) {
                return uvec3(static_cast<uint>(value));
            } else {
                return std::bit_cast<uvec3>(vec3(value));
            }
        };
        words.emplace_back(std::visit(pack, parameter.value), 0);
    }
    return words;
}

} // namespace gloam::render
