#include "soak/cast.h"

#include "soak/workshop.h"

#include <gloam/builtin.h>

#include <glm/gtc/quaternion.hpp>

namespace gloam::test {
namespace {

TextureMap chequers() {
    return {Texture(Image{{2, 2}, {{250, 200, 90, 255}, {90, 120, 250, 0}, {90, 120, 250, 0}, {250, 200, 90, 255}}})};
}

Entity add_child(Scene& scene, const Entity& parent, const glm::dvec3& position = {}) {
    Entity child = scene.add(Transform{.position = position});
    child.set_parent(parent);
    return child;
}

template <Component T>
Role holding(std::string_view name, const T& component) {
    return {name, [component](Scene&, Entity entity) { entity.set(component); }};
}

Role ball(std::string_view name, const std::function<MaterialData()>& material) {
    return {name, [material](Scene&, Entity entity) {
                entity.set(MeshInstance{Mesh(shapes::sphere(0.5F, 12)), Material(material())});
            }};
}

Role playing(std::string_view name, const Effect& effect) {
    return {name, [effect](Scene& scene, const Entity& entity) { play_effect(scene, effect).set_parent(entity); }};
}

void give_morph(Scene& /*scene*/, Entity entity) {
    MeshData mesh = shapes::box();
    mesh.morph_targets = {{.positions = mesh.normals}};
    entity.set(MeshInstance{.mesh = Mesh(mesh), .morph_weights = {0.2F}});
}

void give_cloth(Scene& scene, Entity entity) {
    entity.set(MeshInstance{Mesh(shapes::sheet({1, 1}, {6, 6}))});
    entity.set(Cloth{});
    add_child(scene, entity, {0, 0.5, 0}).set(ClothPin{.size = {2, 0.02F, 0.02F}});
    add_child(scene, entity, {0, -0.5, 0.4}).set(ClothCollider{.radius = 0.3F});
}

void give_body(Scene& /*scene*/, Entity entity) {
    entity.set(MeshInstance{Mesh(shapes::box())});
    entity.set(Collider{});
    entity.set(Body{});
    entity.set(Joint{.type = JointType::hinge, .anchor = {0.5F, 0.5F, 0}, .axis = {0, 0, 1}});
}

void give_water(Scene& scene, const Entity& entity) {
    add_child(scene, entity, {0, -0.6, 0}).set(Water{.width = 3, .length = 3, .depth = 1, .wave_height = 0.1F});
}

void give_decal(Scene& scene, const Entity& entity) {
    Decal mark = decals::scorch_mark();
    mark.size.z = 3;
    Entity child = add_child(scene, entity);
    child.set_transform({.rotation = glm::angleAxis(-1.57F, glm::vec3(1, 0, 0))});
    child.set(mark);
}

Role land() {
    return {"land", [rock = make_rock({.size = glm::vec3(0.4F)})](Scene& scene, const Entity& entity) {
                Entity ground = add_child(scene, entity, {-2, -0.9, -2});
                HeightField field = make_height_field({17, 17}, 0.25F, {.height = 0.5F, .hill_size = 3});
                ground.set(Terrain{.height_field = field,
                                   .layers = {{Material({.base_color_map = chequers(), .height_map = chequers()})}}});
                ground.set(Collider{.shape = ColliderShape::height_field, .height_field = field});
                ground.set(Grass{.density = 30});
                ground.set(Scatter{.models = {{rock}}, .density = 0.3F});
                field.crater({.center = {2, 2}, .radius = 1}, 0.3F);
            }};
}

std::vector<Role> users_shaders(const Engine& engine, const ScratchFolder& folder) {
    folder.write("wavy.material", R"(option reach = 0.1;
        void vertex(inout Vertex vertex) { vertex.position.x += 0.1 * sin(time + vertex.position.y); }
        float coverage(Point point) { return step(-0.3, point.object_position.y); }
        void surface(Point point, inout Surface surface) { surface.roughness = 0.3; })");
    folder.write("glow.gi", "vec3 light(Face face) { return vec3(100); }");
    return {
        ball("material shader",
             [engine, path = folder / "wavy.material"] { return MaterialData{.shader = engine.load_shader(path)}; }),
        {"GI module",
         [engine, path = folder / "glow.gi"](Scene&, Entity entity) { entity.set(engine.load_extension(path)); }}};
}

std::vector<Role> dear_roles(const Engine& engine, const ScratchFolder& folder) {
    std::vector<Role> cast = users_shaders(engine, folder);
    cast.insert(
        cast.end(),
        {land(),
         ball("coated", [] { return MaterialData{.metallic = 1, .roughness = 0.1F, .clearcoat = 1}; }),
         ball("relief", [] { return MaterialData{.height_map = chequers()}; }),
         ball("glass", [] { return MaterialData{.roughness = 0.1F, .transmission = 1, .thickness = 0.2F}; }),
         ball("cut-out", [] { return MaterialData{.alpha_mode = AlphaMode::mask, .base_color_map = chequers()}; }),
         holding("soft lamp", PointLight{.candela = 2000, .radius = 0.2F}),
         {"plant",
          [bush = make_tree({.species = Species::bush})](Scene& scene, const Entity& entity) {
              scene.add(bush, {.position = {0, -1, 0}}).set_parent(entity);
          }},
         {"figure", [figure = make_figure()](Scene& scene, Entity entity) {
              entity.set(Character{});
              Entity model = scene.add(figure);
              model.set_parent(entity);
              model.play("walk");
          }}});
    return cast;
}

} // namespace

Entity Role::add_to(Scene& scene, const glm::dvec3& position) const {
    const Entity entity = scene.add(Transform{.position = position});
    give(scene, entity);
    return entity;
}

std::vector<Role> whole_cast(const Engine& engine, const ScratchFolder& folder) {
    folder.write("tint.pass", "vec4 pass(Pixel pixel) { return vec4(scene_color(pixel.uv) * 0.99, 1); }");
    std::vector<Role> cast{
        ball("plain", [] { return MaterialData{.emission = {9000, 3000, 0}}; }),
        ball("textured", [] { return MaterialData{.base_color_map = chequers()}; }),
        holding("sun", Sun{.direction = {-1, -2, -1}, .lux = 20'000}),
        holding("lamp", PointLight{.candela = 2000, .range = 6}),
        holding("spot", SpotLight{.candela = 5000}),
        holding("probe", ReflectionProbe{.resolution = 16}),
        holding("mist", FogVolume{}),
        holding("attractor", Attractor{}),
        playing("fire", effects::fire()),
        playing("explosion", effects::explosion()),
        {"morph", give_morph},
        {"cloth", give_cloth},
        {"body", give_body},
        {"water", give_water},
        {"decal", give_decal},
        {"pass", [engine, path = folder / "tint.pass"](Scene&, Entity it) { it.set(engine.load_extension(path)); }}};
    if (is_full_soak()) {
        const std::vector<Role> dear = dear_roles(engine, folder);
        cast.insert(cast.end(), dear.begin(), dear.end());
    }
    return cast;
}

void assemble(Scene& scene, const std::vector<Role>& cast) {
    constexpr int in_a_row = 7;
    scene.add(MeshInstance{Mesh(shapes::box({16, 1, 16}))}, {.position = {0, -0.5, 0}})
        .set(Collider{.size = {16, 1, 16}});
    for (int index = 0; const Role& role : cast) {
        const int row = index / in_a_row;
        role.add_to(scene, {1.3 * ((index++ % in_a_row) - 3), 1, (1.5 * row) - 2});
    }
}

} // namespace gloam::test
