// The courtyard's floor, arcades and galleries.

#include "demo/courtyard.h"
#include "demo/materials.h"
#include "demo/shelter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::demo {
namespace {

constexpr float wall_thickness = 0.4F;
constexpr float arch_radius = 0.98F;

/// All of the building's triangles, by material.
struct Parts {
    MeshData stone;
    MeshData plaster;
    MeshData brick;
    MeshData wall_tiles;
    MeshData timber;
    MeshData screens;
    MeshData windows;
};

MeshData column() {
    MeshData mesh = lathe({{0.22, 0.16},
                           {0.235, 0.19},
                           {0.22, 0.23},
                           {0.17, 0.25},
                           {0.165, 0.29},
                           {0.18, 0.31},
                           {0.14, 0.35},
                           {0.142, 0.9},
                           {0.12, 1.9},
                           {0.15, 1.92},
                           {0.15, 1.95},
                           {0.125, 1.97},
                           {0.14, 2.06},
                           {0.18, 2.15},
                           {0.24, 2.22}},
                          24);
    append(mesh, block({-0.25, 0, -0.25}, {0.25, 0.16, 0.25}));
    append(mesh, block({-0.26, 2.22, -0.26}, {0.26, spring_height, 0.26}));
    return mesh;
}

/// Wedges of stone and brick by turns, standing a little proud of the wall.
void add_arch(Parts& parts, const glm::mat4& place) {
    constexpr int wedges = 13;
    constexpr float outer = bay_width / 2;
    constexpr float face = wall_thickness / 2 + 0.025F;
    const MeshData wedge =
        lathe({{arch_radius, -face}, {outer, -face}, {outer, face}, {arch_radius, face}, {arch_radius, -face}}, 3,
              pi / wedges);
    const glm::mat4 upright = glm::rotate(place, pi / 2, {1, 0, 0});
    for (int i = 0; i < wedges; ++i) {
        append(i % 2 == 0 ? parts.stone : parts.brick, wedge, upright * turned(pi * static_cast<float>(i) / wedges));
    }
    append(parts.plaster, arched_wall({bay_width, eaves_height - spring_height}, wall_thickness, arch_radius + 0.1F),
           place);
}

/// A band along the top of the north arcade. It stops short at one end, where the next side's begins.
MeshData cornice(float bottom, float top, float overhang) {
    const float reach = wall_thickness / 2 + overhang;
    return block({-court_half - reach, bottom, -court_half - reach}, {court_half - reach, top, -court_half + reach});
}

void add_arcade(Parts& parts, const glm::mat4& side) {
    for (int bay = 0; bay < bay_count; ++bay) {
        append(parts.stone, column(), side * moved({bay_centre(bay) - bay_width / 2, 0, -court_half}));
        add_arch(parts, side * moved({bay_centre(bay), spring_height, -court_half}));
    }
    append(parts.wall_tiles, cornice(eaves_height - 0.42F, eaves_height - 0.12F, 0.01F), side);
    append(parts.stone, cornice(eaves_height - 0.47F, eaves_height - 0.42F, 0.04F), side);
    append(parts.stone, cornice(eaves_height - 0.12F, eaves_height + 0.01F, 0.09F), side);
}

/// Barrel tiles that rise away from the court.
MeshData roof() {
    constexpr int barrels = 64;
    constexpr float pitch = 0.45F;
    constexpr float eaves = court_half - 0.5F;
    constexpr float ridge = outer_half + 0.3F;
    return surface({6 * barrels, 1}, [&](glm::vec2 t) {
        const float wave = 2 * pi * barrels * t.x;
        const float x = ridge * (2 * t.x - 1);
        // Toward the corners the eaves follow the valley between two roofs.
        const float out = glm::mix(std::max(eaves, std::abs(x)), ridge, t.y);
        const float y = eaves_height + 0.04F + pitch * (out - eaves) + 0.04F * std::cos(wave);
        return SurfacePoint{{x, y, -out}, {0.9F * std::sin(wave), 1, pitch}, {x, out}};
    });
}

/// Part of the north gallery's back wall, with tiles along its foot.
void add_back_wall(Parts& parts, const glm::mat4& side, float from_x, float to_x) {
    append(parts.plaster, block({from_x, 0, -outer_half - 0.3F}, {to_x, eaves_height + 1.3F, -outer_half}), side);
    append(parts.wall_tiles, block({from_x, 0, -outer_half}, {to_x, 1.0F, -outer_half + 0.02F}), side);
    append(parts.stone, block({from_x, 1.0F, -outer_half}, {to_x, 1.06F, -outer_half + 0.04F}), side);
}

void add_window(Parts& parts, const glm::mat4& place) {
    append(parts.timber, block({-0.41, 1.42, 0}, {0.41, 2.91, 0.04}), place);
    append(parts.windows, panel({-0.333, 1.5}, {0.333, 2.833}, 0.045F), place);
    append(parts.screens, panel({-0.333, 1.5}, {0.333, 2.833}, 0.06F), place);
    append(parts.stone, block({-0.48, 1.35, 0}, {0.48, 1.42, 0.12}), place);
}

void add_gallery(Parts& parts, const glm::mat4& side) {
    constexpr float ceiling = eaves_height - 0.1F;
    add_back_wall(parts, side, -outer_half, outer_half);
    append(parts.brick, roof(), side);
    append(parts.timber, block({-outer_half, ceiling, -outer_half}, {outer_half, eaves_height, -court_half}), side);
    for (int bay = 0; bay < bay_count; ++bay) {
        add_window(parts, side * moved({bay_centre(bay), 0, -outer_half}));
        for (const float offset : {-0.8F, 0.0F, 0.8F}) {
            append(parts.timber, block({-0.06, ceiling - 0.18F, -outer_half}, {0.06, ceiling, -court_half}),
                   side * moved({bay_centre(bay) + offset, 0, 0}));
        }
    }
}

/// Railings between the western columns, and walls that end the galleries on either hand.
void add_terrace(Parts& parts, const glm::mat4& side) {
    for (int bay = 0; bay < bay_count; ++bay) {
        const glm::mat4 place = side * moved({bay_centre(bay), 0, -court_half});
        append(parts.screens, panel({-bay_width / 2, 0}, {bay_width / 2, 1}, 0), place);
        append(parts.timber, block({-bay_width / 2, 0.98, -0.04}, {bay_width / 2, 1.05, 0.04}), place);
    }
    add_back_wall(parts, side, -outer_half, -court_half);
    add_back_wall(parts, side, court_half, outer_half);
}

void add_part(Scene& scene, const std::string& name, MeshData mesh, MaterialData material) {
    shelter_by_vertex(mesh, material);
    scene.add(MeshInstance{.mesh = Mesh(std::move(mesh)), .material = Material(std::move(material))}).set_name(name);
}

void add_floor(Scene& scene) {
    MeshData mesh = surface({8, 8}, [](glm::vec2 t) {
        const glm::vec2 point = outer_half * (2.0F * t - 1.0F);
        return SurfacePoint{{point.x, 0, point.y}, {0, 1, 0}, point};
    });
    MaterialData material = floor_tiles();
    shelter_floor(mesh, material);
    scene.add(MeshInstance{.mesh = Mesh(mesh), .material = Material(material), .casts_shadows = false})
        .set_name("floor");
}

} // namespace

void add_building(Scene& scene) {
    Parts parts;
    parts.stone = block({-outer_half - 0.3F, -4, -outer_half - 0.3F}, {outer_half + 0.3F, -0.02, outer_half + 0.3F});
    for (const float turn : gallery_turns) {
        add_arcade(parts, turned(turn));
        add_gallery(parts, turned(turn));
    }
    add_arcade(parts, turned(west_turn));
    add_terrace(parts, turned(west_turn));

    const MaterialData masonry = mottled();
    add_floor(scene);
    add_part(scene, "stone", parts.stone, tinted(masonry, {0.82, 0.76, 0.66}));
    add_part(scene, "plaster", parts.plaster, tinted(masonry, {0.8, 0.62, 0.42}));
    add_part(scene, "brick", parts.brick, tinted(masonry, {0.5, 0.15, 0.08}));
    add_part(scene, "wall tiles", parts.wall_tiles, wall_tiles());
    add_part(scene, "timber", parts.timber, tinted(masonry, {0.16, 0.08, 0.04}));
    add_part(scene, "screens", parts.screens, tinted(lattice(), {0.07, 0.04, 0.025}));
    add_part(scene, "windows", parts.windows, {.base_color = glm::vec3(0), .emission = {150, 62, 12}});
}

} // namespace gloam::demo
