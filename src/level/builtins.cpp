#include "level/builtins.h"

#include "io/input.h"

#include <gloam/builtin.h>
#include <gloam/decal.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace gloam::level {
namespace {

template <class T>
struct Builtin {
    std::string_view name;
    T (*make)();
};

MaterialData placeholder_material() {
    const glm::u8vec4 magenta(255, 0, 255, 255);
    const glm::u8vec4 dark(40, 40, 40, 255);
    return {.base_color = glm::vec3(1),
            .base_color_map = {.texture = Texture({{2, 2}, {magenta, dark, dark, magenta}}),
                               .filter = TextureFilter::nearest,
                               .scale = glm::vec2(2)}};
}

Model placeholder_model() {
    return {
        .nodes = {{.meshes = {{Mesh(shapes::kit(KitShape::box, glm::vec3(1))), Material(placeholder_material())}}}}};
}

template <TerrainLayer (*make)()>
MaterialData ground() {
    return make().material.data();
}

template <Decal (*make)(float)>
MaterialData mark() {
    return make(1).material.data();
}

constexpr auto model_makers = std::to_array<Builtin<Model>>({
    {"figure", make_figure},
    {placeholder_name, placeholder_model},
});

constexpr auto material_makers = std::to_array<Builtin<MaterialData>>({
    {"ashlar", materials::ashlar},
    {"brick", materials::brick},
    {"bullet_hole", mark<decals::bullet_hole>},
    {"dirt", ground<terrain_layers::dirt>},
    {"glass", materials::glass},
    {"grass", ground<terrain_layers::grass>},
    {"grid", materials::grid},
    {"iron", materials::iron},
    {"paving", materials::paving},
    {"planks", materials::planks},
    {"plaster", materials::plaster},
    {"rock", ground<terrain_layers::rock>},
    {"roof_tiles", materials::roof_tiles},
    {"sand", ground<terrain_layers::sand>},
    {"scorch_mark", mark<decals::scorch_mark>},
    {placeholder_name, placeholder_material},
});

std::vector<std::string_view> names_of(const auto& builtins) {
    std::vector<std::string_view> names;
    std::ranges::transform(builtins, std::back_inserter(names), [](const auto& builtin) { return builtin.name; });
    return names;
}

auto make(const auto& builtins, std::string_view name) {
    const auto found = std::ranges::find(builtins, name, [](const auto& builtin) { return builtin.name; });
    if (found == builtins.end()) {
        throw Error(fmt::format("there is no built-in {}; expected one of {}", io::excerpt(name),
                                fmt::join(names_of(builtins), ", ")));
    }
    auto made = found->make();
    made.name = name;
    return made;
}

} // namespace

std::vector<std::string_view> builtin_model_names() {
    return names_of(model_makers);
}

std::vector<std::string_view> builtin_material_names() {
    return names_of(material_makers);
}

Model make_builtin_model(std::string_view name) {
    return make(model_makers, name);
}

MaterialData make_builtin_material(std::string_view name) {
    return make(material_makers, name);
}

} // namespace gloam::level
