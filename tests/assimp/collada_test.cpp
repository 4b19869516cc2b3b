#include "assimp/importing.h"
#include "assimp/samples.h"

namespace gloam::test {
namespace {

using ColladaFile = Importing;

TEST_F(ColladaFile, CentimetresWithZUpMatchTheirTwin) {
    const Model model = load("a.dae", collada());
    EXPECT_TRUE(has_vertices(model, triangle));
    EXPECT_EQ(model.nodes[node_named(model, "Shape")].meshes.size(), 1U);
    EXPECT_TRUE(warnings.empty());
}

TEST_F(ColladaFile, InstancesShareTheirMesh) {
    const Model model = load("a.dae", collada("", R"(<node id="a" name="A"><instance_geometry url="#shape"/>
        <node id="b" name="B"><scale>-1 1 1</scale><instance_geometry url="#shape"/></node></node>)"));
    EXPECT_EQ(model.nodes[node_named(model, "B")].meshes.at(0).mesh, first_instance(model).mesh);
    EXPECT_TRUE(has_vertices(model, {{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 2, 0}}));
}

TEST_F(ColladaFile, ASkinBendsWithItsClip) {
    const Model model = load("a.dae", collada_rig());
    const Clip& clip = model.clips.at(0);
    EXPECT_EQ(clip.tracks().at(0).node, "Tip");
    EXPECT_DOUBLE_EQ(clip.duration(), 1);
    EXPECT_TRUE(has_vertices(model, triangle));
    EXPECT_TRUE(has_vertices(posed(model, clip, 1), {{0, 0, 0}, {1, 0, 0}, {-1, 1, 0}}));
}

TEST_F(ColladaFile, JointsWithOneNameGoByTheirIds) {
    const Model model = load("a.dae", replaced(collada_rig(), R"(name="Base")", R"(name="Tip")"));
    EXPECT_TRUE(has_vertices(posed(model, model.clips.at(0), 1), {{0, 0, 0}, {1, 0, 0}, {-1, 1, 0}}));
}

TEST_F(ColladaFile, AMorphLeavesItsBaseMeshAndWarns) {
    const std::string libraries =
        R"(<library_geometries><geometry id="tall" name="tall"><mesh>)" +
        collada_source("far", "float", 3, "0 0 0 100 0 0 0 0 400") +
        R"(<vertices id="ends"><input semantic="POSITION" source="#far"/></vertices><triangles count="1">
        <input semantic="VERTEX" source="#ends" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>
        </library_geometries><library_controllers><controller id="m"><morph source="#shape" method="NORMALIZED">)" +
        collada_source("targets", "IDREF", 2, "tall wide") + collada_source("weights", "float", 2, "0.5 0") +
        R"(<targets><input semantic="MORPH_TARGET" source="#targets"/><input semantic="MORPH_WEIGHT" source="#weights"/>
        </targets></morph></controller></library_controllers>)";
    const Model model = load("a.dae", collada(libraries, R"(<node id="n"><instance_controller url="#m"/></node>)"));
    EXPECT_TRUE(has_vertices(model, triangle));
    EXPECT_EQ(warnings,
              std::vector<std::string>{R"(morph "m": its targets cannot be read and are left out: "tall", "wide")"});
}

TEST_F(ColladaFile, CamerasAndLightsLookAlongMinusZ) {
    const Model model = load(
        "a.dae",
        collada(
            R"(<library_cameras><camera id="c"><optics><technique_common><perspective>
        <yfov>40</yfov><znear>10</znear><zfar>1000</zfar></perspective></technique_common>
        </optics></camera></library_cameras><library_lights><light id="l"><technique_common><directional>
        <color>3 3 3</color></directional></technique_common></light></library_lights>)",
            R"(<node id="e" name="Eye"><instance_camera url="#c"/></node><node id="s" name="Sun"><instance_light url="#l"/></node>)"));
    ASSERT_EQ(model.first_camera, node_named(model, "Eye"));
    EXPECT_NEAR(model.nodes[*model.first_camera].lens.value().fov, 40, 0.01);
    EXPECT_TRUE(is_near(-world_matrix(model, *model.first_camera)[2], {0, -1, 0}));
    const Sun sun = model.nodes[node_named(model, "Sun")].sun.value();
    EXPECT_EQ(sun.lux, 3);
    EXPECT_EQ(sun.direction, glm::vec3(0, 0, -1));
}

TEST_F(ColladaFile, ATextureIsFoundFromAnEscapedUrl) {
    write_image("old wood.png", {{1, 2, 3, 255}});
    const Model model =
        load("a.dae", collada(R"(<library_images><image id="i">
        <init_from>file:///C:/Art/old%20wood.png</init_from></image></library_images><library_effects><effect id="e">
        <profile_COMMON><technique sid="t"><lambert><diffuse><texture texture="i" texcoord="UV"/></diffuse></lambert>
        </technique></profile_COMMON></effect></library_effects><library_materials><material id="m" name="Wood">
        <instance_effect url="#e"/></material></library_materials>)",
                              R"(<node id="n"><instance_geometry url="#shape"><bind_material><technique_common>
        <instance_material symbol="surface" target="#m"/></technique_common></bind_material></instance_geometry></node>)"));
    const MaterialData& data = first_instance(model).material.data();
    EXPECT_EQ(data.name, "Wood");
    EXPECT_EQ(data.alpha_mode, AlphaMode::opaque);
    EXPECT_EQ(data.base_color_map.texture.image().at(0, 0), glm::u8vec4(1, 2, 3, 255));
}

} // namespace
} // namespace gloam::test
