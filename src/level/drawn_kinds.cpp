// Meshes, models, lights, cameras and cloth.

#include "level/builder.h"
#include "level/kinds.h"
#include "level/model_entry.h"
#include "level/stage.h"

#include <fmt/format.h>

namespace gloam::level {
namespace {

void announce_cloth(const Scope& scope, const Mesh& mesh) {
    constexpr double milliseconds_per_vertex = 4e-4;
    scope.stage().announce(milliseconds_per_vertex * static_cast<double>(mesh.vertex_count()));
}

struct MeshEntry {
    KitShape shape = KitShape::box;
    glm::vec3 size{1};
    MeshInstance instance{};
    bool has_material = false;

    bool take(const Entity& entity) {
        const std::optional live = entity.get<MeshInstance>();
        instance = live.value_or(instance);
        has_material = live.has_value();
        return live.has_value();
    }

    void apply(Subject& subject, const Layers& layers) {
        const Scope& scope = layers.back().scope;
        if (!instance.mesh || !layers_of(layers, "shape").empty() || !layers_of(layers, "size").empty()) {
            constexpr double milliseconds_per_triangle = 4.2e-3;
            instance.mesh = scope.stage().assets().mesh(shape, size);
            scope.stage().announce_asset(
                scope, fmt::format("{} {} {} {}", static_cast<int>(shape), size.x, size.y, size.z),
                milliseconds_per_triangle * static_cast<double>(instance.mesh.triangle_count()));
            if (subject.entity.get<Cloth>()) {
                announce_cloth(scope, instance.mesh);
            }
        }
        if (!has_material) {
            instance.material = scope.material(nullptr);
        }
        subject.entity.set(instance);
    }

    static void remove(Entity entity) { entity.remove<MeshInstance>(); }
};

void describe(Form& form, MeshEntry& entry) {
    form.add("shape", &entry.shape,
             {.doc = "A sheet is for cloth. The origin is the top of a floor, and the foot of the shapes after it."});
    form.add("size", &entry.size,
             {.doc = "Unlike a scale, it does not stretch textures.", .unit = "m", .min = 1e-3, .max = 1e5});
    form.link("material", LinkKind::material, "One of the level's, or builtin:NAME.",
              [&entry](const Json& name, const Scope& scope) {
                  entry.instance.material = scope.material(name);
                  entry.has_material = true;
              });
    form.add_fields(entry.instance);
    form.add("values", &entry.instance.values, {.doc = "For its material's shader to use as it likes."});
}

struct ClothEntry {
    Cloth cloth{};

    void reflect(Fields& fields) { cloth.reflect(fields); }

    bool take(const Entity& entity) {
        const std::optional live = entity.get<Cloth>();
        cloth = live.value_or(cloth);
        return live.has_value();
    }

    void apply(Subject& subject, const Layers& layers) const {
        if (const std::optional drawn = subject.entity.get<MeshInstance>(); drawn && !subject.entity.get<Cloth>()) {
            announce_cloth(layers.back().scope, drawn->mesh);
        }
        subject.entity.set(cloth);
    }

    static void remove(Entity entity) { entity.remove<Cloth>(); }
};

struct ExtensionEntry {
    std::optional<Extension> extension{};
    std::vector<Parameter> parameters{};

    bool take(const Entity& entity) {
        extension = entity.get<Extension>();
        parameters = extension ? extension->parameters() : parameters;
        return extension.has_value();
    }

    void apply(Subject& subject, const Layers&) {
        if (!extension) {
            remove(subject.entity);
            return;
        }
        for (const Parameter& parameter : parameters) {
            extension->set_parameter(parameter.name, parameter.value);
        }
        subject.entity.set(*extension);
    }

    static void remove(Entity entity) { entity.remove<Extension>(); }
};

void describe(Form& form, ExtensionEntry& entry) {
    form.link("file", LinkKind::extension, "A .pass or .gi file.", [&entry](const Json& reference, const Scope& scope) {
        entry = {};
        if (const auto file = scope.file(reference)) {
            entry.extension = scope.stage().assets().engine().load_extension(*file);
            entry.parameters = entry.extension->parameters();
        }
    });
    form.add(parameters_slot(entry.parameters));
}

} // namespace

std::vector<Kind> drawn_kinds() {
    return {
        kind_of<MeshEntry>("mesh", "A simple shape, or a piece of a building."),
        kind_of<ModelEntry>("model", "An imported model."),
        kind_of<Sun>("sun", "Parallel light from far away."),
        kind_of<PointLight>("point_light", "Light from a point."),
        kind_of<SpotLight>("spot_light", "Light within a cone."),
        kind_of<ReflectionProbe>("reflection_probe", "Sharp reflections within a box."),
        kind_of<FogVolume>("fog_volume", "Fog within a shape. It needs fog.mode volumetric."),
        kind_of<Lens>("camera", "A view along the entity's -Z."),
        kind_of<ExtensionEntry>("extension", "A pass or GI module of your own."),
        kind_of<ClothEntry>("cloth", "Makes the mesh cloth."),
        kind_of<ClothPin>("cloth_pin", "Holds the part of its parent's cloth that lies in a box."),
        kind_of<ClothCollider>("cloth_collider", "Keeps cloth out of a shape."),
    };
}

} // namespace gloam::level
