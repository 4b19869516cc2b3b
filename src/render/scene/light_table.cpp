#include "render/scene/light_table.h"

#include "render/scene/split_position.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::render {
namespace {

/// A scale of zero leaves no direction, but does not put a light out.
vec3 world_direction(const glm::dmat4& matrix, const glm::dvec3& direction) {
    const glm::dvec3 turned = glm::dmat3(matrix) * direction;
    return glm::normalize(std::isnormal(glm::length(turned)) ? turned : direction);
}

LightRecord describe(const PointLight& light, const glm::dmat4& matrix) {
    return {.position = split(matrix[3]),
            .intensity = light.color * light.candela,
            .range = light.range.value_or(0),
            .cos_outer = -1,
            .cone = {0, 1}};
}

LightRecord describe(const SpotLight& light, const glm::dmat4& matrix) {
    const double cos_inner = std::cos(glm::radians(double{light.inner_angle}));
    const double cos_outer = std::cos(glm::radians(double{light.outer_angle}));
    const double scale = 1 / std::max(cos_inner - cos_outer, 1e-5);
    return {.position = split(matrix[3]),
            .intensity = light.color * light.candela,
            .range = light.range.value_or(0),
            .direction = world_direction(matrix, light.direction),
            .cos_outer = static_cast<float>(cos_outer),
            .cone = {scale, -cos_outer * scale}};
}

} // namespace

void LightTable::apply(const detail::EntityChange& change) {
    const auto update = [&](std::size_t key, const auto* light) {
        if (light == nullptr) {
            remove(key);
            return;
        }
        const LightRecord record = describe(*light, *change.matrix);
        set(key, record);
        if (light->casts_shadows) {
            set_lamp({.key = key,
                      .slot = *slots_[key],
                      .position = (*change.matrix)[3],
                      .direction = record.direction,
                      .cos_outer = record.cos_outer,
                      .candela = std::max({record.intensity.r, record.intensity.g, record.intensity.b}),
                      .range = record.range,
                      .radius = light->radius});
        } else {
            remove_lamp(key);
        }
    };
    update(std::size_t{change.index} * 2, change.point_light);
    update((std::size_t{change.index} * 2) + 1, change.spot_light);

    if (change.sun != nullptr) {
        Sun& sun = suns_[change.index] = *change.sun;
        sun.direction = world_direction(*change.matrix, sun.direction);
    } else {
        suns_.erase(change.index);
    }
    is_bare_point_.resize((slots_.size() + 1) / 2);
    if (change.index < is_bare_point_.size()) {
        is_bare_point_[change.index] = change.point_light != nullptr && change.spot_light == nullptr &&
                                       change.sun == nullptr && change.mesh == nullptr;
    }
}

bool LightTable::follow(std::uint32_t index, const glm::dmat4& matrix) {
    if (index >= is_bare_point_.size() || !is_bare_point_[index]) {
        return false;
    }
    const std::size_t key = std::size_t{index} * 2;
    records_.edit(*slots_[key]).position = split(matrix[3]);
    if (const std::optional<uint> lamp = lamp_indices_[key]) {
        lamps_[*lamp].position = matrix[3];
    }
    ++changes_;
    return true;
}

void LightTable::upload(gpu::Device& device, Patcher& patcher, FrameScene& scene) {
    if (records_.needs_rewrite()) {
        scene.lights = records_.address();
        scene.send_lights = [this, &device] { records_.rewrite(device); };
        scene.uploaded_bytes += records_.byte_size();
    } else {
        scene.lights = records_.upload(device, patcher);
    }
    scene.light_count = gpu::count_of(records_);
    scene.light_changes = changes_;
    scene.lamps = lamps_;
    scene.rangeless_light_count = rangeless_count_;
    for (const auto& [entity, sun] : suns_) {
        scene.suns.push_back(sun);
    }
}

void LightTable::set(std::size_t key, const LightRecord& record) {
    if (key >= slots_.size()) {
        slots_.resize(key + 1);
        lamp_indices_.resize(key + 1);
    }
    std::optional<uint>& slot = slots_[key];
    if (slot) {
        rangeless_count_ -= records_[*slot].range == 0 ? 1 : 0;
    } else {
        slot = gpu::count_of(keys_);
        keys_.push_back(key);
        records_.resize(keys_.size());
    }
    rangeless_count_ += record.range == 0 ? 1 : 0;
    records_.set(*slot, record);
    ++changes_;
}

void LightTable::remove(std::size_t key) {
    if (key >= slots_.size() || !slots_[key]) {
        return;
    }
    remove_lamp(key);
    ++changes_;
    const uint gap = *slots_[key];
    rangeless_count_ -= records_[gap].range == 0 ? 1 : 0;
    records_.set(gap, records_[records_.size() - 1]);
    keys_[gap] = keys_.back();
    slots_[keys_[gap]] = gap;
    if (const std::optional<uint> lamp = lamp_indices_[keys_[gap]]) {
        lamps_[*lamp].slot = gap;
    }
    slots_[key].reset();
    keys_.pop_back();
    records_.resize(keys_.size());
}

void LightTable::set_lamp(const Lamp& lamp) {
    std::optional<uint>& index = lamp_indices_[lamp.key];
    if (!index) {
        index = gpu::count_of(lamps_);
        lamps_.emplace_back();
    }
    lamps_[*index] = lamp;
}

void LightTable::remove_lamp(std::size_t key) {
    if (const std::optional<uint> gap = lamp_indices_[key]) {
        lamps_[*gap] = lamps_.back();
        lamp_indices_[lamps_[*gap].key] = gap;
        lamp_indices_[key].reset();
        lamps_.pop_back();
    }
}

} // namespace gloam::render
