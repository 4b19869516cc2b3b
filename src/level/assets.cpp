#include "level/assets.h"

#include "api/engine_state.h"
#include "core/access.h"
#include "core/files.h"
#include "io/image/formats.h"
#include "io/input.h"
#include "io/project.h"
#include "level/builtins.h"
#include "level/painter.h"

#include <fmt/format.h>

#include <utility>

namespace gloam::level {
namespace {

namespace fs = std::filesystem;

template <class Map, class Make>
const Map::mapped_type& find_or_make(Map& map, const typename Map::key_type& key, const Make& make) {
    const auto found = map.find(key);
    return (found != map.end() ? found : map.emplace(key, make()).first)->second;
}

} // namespace

Assets::Assets(Engine engine, fs::path project_folder)
    : engine_(std::move(engine)), folder_(std::move(project_folder)) {
    // Skies are read as they are drawn, and shaders as they change, so the fence must outlast this object.
    io::open_folder(folder_, detail::Access::state(engine_));
}

void Assets::warn(std::string_view text) const {
    detail::Access::state(engine_)->log.warn(text);
}

fs::path Assets::resolve(const fs::path& from, std::string_view reference) {
    fs::path path = find_or_make(resolved_, from.parent_path() / path_from_reference(reference), [&] {
        const fs::path within = from.parent_path().lexically_relative(folder_);
        return *files_.insert(io::follow(folder_, (within == "." ? "" : within) / path_from_reference(reference)))
                    .first;
    });
    io::project_of(folder_)->note_reference(from, path);
    return path;
}

std::string Assets::reference(const fs::path& from, const fs::path& to) {
    const std::u8string text = io::real_path(to).lexically_relative(from.parent_path()).generic_u8string();
    return {text.begin(), text.end()};
}

const Model& Assets::model(const fs::path& path, const ImportSettings& settings) {
    return find_or_make(models_, {path, settings.scene, settings.variant}, [&] {
        Model model = engine_.load_model(path, settings);
        files_.insert(model.files.begin(), model.files.end());
        return model;
    });
}

const Model& Assets::builtin_model(const std::string& name) {
    return made_model(std::string(builtin_prefix) + name, [&] { return make_builtin_model(name); });
}

const Model& Assets::made_model(const std::string& key, const std::function<Model()>& make) {
    return find_or_make(made_models_, key, make);
}

const MaterialData& Assets::builtin_material(const std::string& name) {
    return find_or_make(builtin_materials_, name, [&] { return painted_material(engine_, name); });
}

Texture Assets::texture(const fs::path& path) {
    return find_or_make(textures_, path, [&] {
        const io::Bytes bytes = io::read_input(path);
        return io::at_place(display(path), [&] { return io::make_texture(bytes, display(path)); });
    });
}

MaterialShader Assets::shader(const fs::path& path) {
    return find_or_make(shaders_, path, [&] { return engine_.load_shader(path); });
}

std::shared_ptr<Source> Assets::prefab(const fs::path& path) {
    return find_or_make(prefabs_, path, [&] { return std::make_shared<Source>(read_source(path)); });
}

Mesh Assets::mesh(KitShape shape, const glm::vec3& size) {
    // Dragging a size makes a mesh in each frame. Those in use live on in their entities.
    constexpr std::size_t most_meshes = 4096;
    if (meshes_.size() > most_meshes) {
        meshes_.clear();
    }
    return find_or_make(meshes_, {shape, size.x, size.y, size.z}, [&] { return Mesh(shapes::kit(shape, size)); });
}

void Assets::forget_files() {
    resolved_.clear();
    models_.clear();
    std::erase_if(made_models_, [](const auto& pair) { return pair.first.starts_with('['); }); // made from those
    textures_.clear();
    prefabs_.clear();
}

} // namespace gloam::level
