#include "commands.h"
#include "json.h"
#include "values.h"

#include <gloam/level.h>
#include <gloam/scatter.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>

namespace gloam::cli {
namespace {

/// Meshes can only be tested for identity, so they are first sorted into groups that look alike.
class MeshSet {
public:
    /// False if it was there already.
    bool insert(const Mesh& mesh) {
        const glm::dvec3 center = mesh.bounds().center();
        std::vector<Mesh>& group = groups_[{static_cast<double>(mesh.vertex_count()), center.x, center.y, center.z}];
        if (std::ranges::find(group, mesh) != group.end()) {
            return false;
        }
        group.push_back(mesh);
        ++size_;
        return true;
    }

    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::map<std::array<double, 4>, std::vector<Mesh>> groups_;
    std::size_t size_ = 0;
};

struct Census {
    std::size_t nodes = 0;
    MeshSet meshes;
    std::size_t instances = 0;
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    std::set<const MaterialData*> materials;
    std::set<Texture> textures;
    std::size_t lights = 0;
    std::vector<std::vector<Entity>> skeletons;
    std::size_t joints = 0;
    std::size_t morph_targets = 0;
    std::vector<Clip> clips;
    std::vector<std::string> scenes;
    std::vector<std::string> variants;
    std::vector<std::string> material_names;
    std::vector<std::string> cameras;
    Bounds bounds;

    void add(const MeshInstance& instance) {
        ++instances;
        if (meshes.insert(instance.mesh)) {
            morph_targets += instance.mesh.morph_target_names().size();
        }
        triangles += instance.mesh.triangle_count();
        vertices += instance.mesh.vertex_count();

        const MaterialData& material = instance.material.data();
        materials.insert(&material);
        for (const TextureMap* map :
             {&material.base_color_map, &material.metallic_roughness_map, &material.specular_map,
              &material.specular_color_map, &material.emission_map, &material.normal_map, &material.occlusion_map,
              &material.clearcoat_map, &material.clearcoat_roughness_map, &material.clearcoat_normal_map,
              &material.anisotropy_map, &material.sheen_color_map, &material.sheen_roughness_map,
              &material.transmission_map, &material.thickness_map, &material.lightmap}) {
            if (map->texture) {
                textures.insert(map->texture);
            }
        }
    }

    void add(const Skin& skin) {
        if (std::ranges::find(skeletons, skin.joints) == skeletons.end()) {
            skeletons.push_back(skin.joints);
            joints += skin.joints.size();
        }
    }

    [[nodiscard]] std::vector<std::pair<std::string, std::size_t>> counts() const {
        return {{"nodes", nodes},
                {"meshes", meshes.size()},
                {"instances", instances},
                {"triangles", triangles},
                {"vertices", vertices},
                {"materials", materials.size()},
                {"textures", textures.size()},
                {"lights", lights},
                {"joints", joints},
                {"morph_targets", morph_targets}};
    }
};

/// Adds the copies that scatters have made, and all below those.
std::vector<Entity> with_scattered(std::vector<Entity> entities) {
    const std::size_t own = entities.size();
    for (std::size_t index = 0; index < entities.size(); ++index) {
        const Entity entity = entities[index];
        if (index >= own || entity.get<Scatter>()) {
            std::ranges::copy(index < own ? scattered_by(entity) : entity.children(), std::back_inserter(entities));
        }
    }
    return entities;
}

Census take_census(const Scene& scene) {
    Census census;
    census.bounds = scene.bounds();
    census.material_names = material_names(scene);
    for (const Entity& entity : with_scattered(scene.entities())) {
        ++census.nodes;
        if (const std::optional instance = entity.get<MeshInstance>(); instance && instance->mesh) {
            census.add(*instance);
        }
        if (const std::optional skin = entity.get<Skin>()) {
            census.add(*skin);
        }
        const std::vector<Clip> clips = entity.clips();
        census.clips.insert(census.clips.end(), clips.begin(), clips.end());
        census.lights += entity.get<Sun>() ? 1 : 0;
        census.lights += entity.get<PointLight>() ? 1 : 0;
        census.lights += entity.get<SpotLight>() ? 1 : 0;
        if (entity.get<Lens>()) {
            census.cameras.push_back(entity.name());
        }
    }
    return census;
}

Census take_census(const Engine& engine, const SceneOptions& options) {
    if (demo_name(options.source) || is_level(parse_path(options.source))) {
        return take_census(load_scene(engine, options));
    }
    const Model model = engine.load_model(parse_path(options.source), options.import);
    Scene scene = engine.create_scene();
    scene.add(model);
    Census census = take_census(scene);
    census.nodes = model.nodes.size(); // The scene adds entities that the file does not have.
    census.scenes = model.scenes;
    census.variants = model.variants;
    return census;
}

void print_json(const Census& census) {
    Json json;
    for (const auto& [name, count] : census.counts()) {
        json[name] = count;
    }
    json["clips"] = Json::array();
    for (const Clip& clip : census.clips) {
        json["clips"].push_back({{"name", clip.name()}, {"duration", rounded(clip.duration())}});
    }
    json["scenes"] = census.scenes;
    json["variants"] = census.variants;
    json["material_names"] = census.material_names;
    json["cameras"] = census.cameras;
    const auto& [min, max] = census.bounds;
    json["bounds"] =
        census.bounds.empty() ? Json() : Json{{"min", {min.x, min.y, min.z}}, {"max", {max.x, max.y, max.z}}};
    fmt::print("{}", json_text(json, 2));
}

void print_text(const Census& census) {
    const auto row = [](std::string_view name, std::string_view text) { fmt::print("{:<15}{}\n", name, text); };
    const auto point = [](const glm::dvec3& p) { return fmt::format("{:g},{:g},{:g}", p.x, p.y, p.z); };
    const auto list = [](const std::vector<std::string>& names) {
        return names.empty() ? "none" : fmt::format("'{}'", fmt::join(names, "', '"));
    };

    for (const auto& [name, count] : census.counts()) {
        row(name, fmt::to_string(count));
    }
    if (census.clips.empty()) {
        row("clips", "none");
    }
    for (std::size_t index = 0; index < census.clips.size(); ++index) {
        const Clip& clip = census.clips[index];
        row(index == 0 ? "clips" : "", fmt::format("{}: '{}', {:.4g} s", index, clip.name(), clip.duration()));
    }
    row("scenes", list(census.scenes));
    row("variants", list(census.variants));
    row("material_names", list(census.material_names));
    row("cameras", list(census.cameras));
    const Bounds& bounds = census.bounds;
    row("bounds", bounds.empty() ? "none" : fmt::format("{} to {} m", point(bounds.min), point(bounds.max)));
}

} // namespace

int run(const InfoOptions& options) {
    Monitor monitor(options.engine);
    const Census census = take_census(monitor.start_engine(), options.scene);
    monitor.check();
    if (options.json) {
        print_json(census);
    } else {
        print_text(census);
    }
    return 0;
}

} // namespace gloam::cli
