#pragma once

#include "level/source.h"

#include <gloam/builtin.h>
#include <gloam/engine.h>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>

namespace gloam::level {

/// What a project's levels load, each once. Its stages share one, so that Play loads nothing again.
/// All of these throw `Error` for a file that is broken, and again each time that they are asked for it.
class Assets {
public:
    Assets(Engine engine, std::filesystem::path project_folder);

    [[nodiscard]] const Engine& engine() const { return engine_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    void warn(std::string_view text) const;

    /// Where a reference in the file `from` leads. Throws `Error` if that is outside the project.
    [[nodiscard]] std::filesystem::path resolve(const std::filesystem::path& from, std::string_view reference);
    /// The reverse.
    [[nodiscard]] static std::string reference(const std::filesystem::path& from, const std::filesystem::path& to);

    const Model& model(const std::filesystem::path& path, const ImportSettings& settings);
    /// The name has no `builtin:`.
    const Model& builtin_model(const std::string& name);
    /// One that is made in code, once for each key.
    const Model& made_model(const std::string& key, const std::function<Model()>& make);
    const MaterialData& builtin_material(const std::string& name);
    Texture texture(const std::filesystem::path& path);
    MaterialShader shader(const std::filesystem::path& path);
    std::shared_ptr<Source> prefab(const std::filesystem::path& path);
    Mesh mesh(KitShape shape, const glm::vec3& size);

    /// All that references have led to, with the files that models name.
    [[nodiscard]] const std::set<std::filesystem::path>& files() const { return files_; }
    /// What is next built reads its files again.
    void forget_files();

private:
    Engine engine_;
    std::filesystem::path folder_;
    std::set<std::filesystem::path> files_;
    std::map<std::filesystem::path, std::filesystem::path> resolved_;
    std::map<std::tuple<std::filesystem::path, std::string, std::string>, Model> models_;
    std::map<std::string, Model> made_models_;
    std::map<std::string, MaterialData> builtin_materials_;
    std::map<std::filesystem::path, Texture> textures_;
    std::map<std::filesystem::path, MaterialShader> shaders_;
    std::map<std::filesystem::path, std::shared_ptr<Source>> prefabs_;
    std::map<std::tuple<KitShape, float, float, float>, Mesh> meshes_;
};

} // namespace gloam::level
