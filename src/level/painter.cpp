#include "level/painter.h"

#include "api/engine_state.h"
#include "core/access.h"
#include "level/builtins.h"
#include "painting_digest.h"
#include "scene/material_state.h"

#include <map>
#include <mutex>
#include <optional>
#include <utility>

namespace gloam::level {
namespace {

struct StoredMap {
    Image image; ///< Empty if there is no texture.
    int uv_set;
    TextureWrap wrap_u;
    TextureWrap wrap_v;
    TextureFilter filter;
    glm::vec2 offset;
    float rotation;
    glm::vec2 scale;
};

auto members(StoredMap& map) {
    return std::tie(map.image, map.uv_set, map.wrap_u, map.wrap_v, map.filter, map.offset, map.rotation, map.scale);
}

struct StoredMaterial {
    std::vector<std::string> fields;
    std::vector<StoredMap> maps;
};

auto members(StoredMaterial& material) {
    return std::tie(material.fields, material.maps);
}

StoredMaterial as_stored(MaterialData data) {
    StoredMaterial stored;
    for (const Field& field : Fields(data)) {
        stored.fields.push_back(field.text());
    }
    for (const detail::MapSlot& slot : detail::map_slots) {
        const auto& [texture, uv_set, wrap_u, wrap_v, filter, offset, rotation, scale] = data.*slot.map;
        stored.maps.push_back(
            {texture ? texture.image() : Image(), uv_set, wrap_u, wrap_v, filter, offset, rotation, scale});
    }
    return stored;
}

MaterialData from_stored(StoredMaterial stored) {
    MaterialData data;
    for (std::size_t index = 0; const Field& field : Fields(data)) {
        field.parse(stored.fields.at(index++));
    }
    for (std::size_t index = 0; const detail::MapSlot& slot : detail::map_slots) {
        auto& [image, uv_set, wrap_u, wrap_v, filter, offset, rotation, scale] = stored.maps.at(index++);
        const Texture texture = image.pixels.empty() ? Texture() : Texture(std::move(image));
        data.*slot.map = {texture, uv_set, wrap_u, wrap_v, filter, offset, rotation, scale};
    }
    return data;
}

} // namespace

MaterialData cached_material(const Engine& engine, const std::string& name) {
    const Cache& cache = detail::Access::state(engine)->cache;
    MaterialData data = from_stored(cache.get(Cache::Kind::textures, {bytes_in(painting_digest), bytes_in(name)},
                                              [&] { return as_stored(make_builtin_material(name)); }));
    data.name = name;
    return data;
}

const MaterialData& painted_material(const Engine& engine, const std::string& name) {
    struct Painting {
        std::mutex mutex;
        std::optional<MaterialData> data;
    };
    static auto all = [] {
        std::map<std::string, Painting> paintings;
        for (const std::string_view each : builtin_material_names()) {
            paintings.try_emplace(std::string(each));
        }
        return paintings;
    }();
    if (!all.contains(name)) {
        make_builtin_material(name); // throws, with the names that there are
    }
    Painting& painting = all.at(name);
    const std::scoped_lock lock(painting.mutex);
    return painting.data ? *painting.data : painting.data.emplace(cached_material(engine, name));
}

std::jthread paint_ahead(const Engine& engine, std::vector<std::string> names) {
    for (const std::string_view name : builtin_material_names()) {
        names.emplace_back(name);
    }
    return std::jthread([engine, all = std::move(names)](const std::stop_token& stop) {
        for (auto name = all.begin(); name != all.end() && !stop.stop_requested(); ++name) {
            painted_material(engine, *name);
        }
    });
}

} // namespace gloam::level
