#include "assimp/importing.h"
#include "assimp/samples.h"

#include <cmath>
#include <numbers>

#include "io/assimp/normals.h"

#include <gloam/shapes.h>

namespace gloam::test {
namespace {

using FbxFile = Importing;

TEST_F(FbxFile, CentimetresBecomeMetresWithNoScaleLeftInTheNodes) {
    Fbx fbx;
    fbx.add_triangle(fbx.add_node("Shape", 0));
    const Model model = load("a.fbx", fbx.text());
    EXPECT_TRUE(has_vertices(model, triangle));
    EXPECT_TRUE(is_near(first_instance(model).mesh.bounds().max, {1, 2, 0}));
    EXPECT_TRUE(warnings.empty());
}

TEST_F(FbxFile, InchesWithZUpMatchTheirTwin) {
    Fbx fbx;
    fbx.settings = Fbx::whole("UpAxis", 2) + Fbx::whole("FrontAxis", 1) + Fbx::whole("FrontAxisSign", -1) +
                   Fbx::number("UnitScaleFactor", "2.54");
    fbx.add_triangle(fbx.add_node("Shape", 0, Fbx::vector("Lcl Translation", "0,-100,0")), "", "0,0,0,100,0,0,0,0,200");
    EXPECT_TRUE(has_vertices(load("a.fbx", fbx.text()), {{0, 0, 2.54}, {2.54, 0, 2.54}, {0, 5.08, 2.54}}));
}

TEST_F(FbxFile, LeftHandedAxesMirror) {
    Fbx fbx;
    fbx.settings = Fbx::whole("CoordAxisSign", -1);
    fbx.add_triangle(fbx.add_node("Shape", 0));
    EXPECT_TRUE(has_vertices(load("a.fbx", fbx.text()), {{0, 0, 0}, {-1, 0, 0}, {0, 2, 0}}));
}

TEST_F(FbxFile, PostRotationIsInverted) {
    Fbx fbx;
    fbx.add_triangle(fbx.add_node("Shape", 0, Fbx::vector("PostRotation", "0,0,90")));
    EXPECT_TRUE(has_vertices(load("a.fbx", fbx.text()), {{0, 0, 0}, {0, -1, 0}, {2, 0, 0}}));
}

TEST_F(FbxFile, GeometricTransformMovesTheMeshButNotTheChildren) {
    Fbx fbx;
    const int node = fbx.add_node("Shape", 0, Fbx::vector("GeometricTranslation", "0,0,300"));
    fbx.add_triangle(node);
    fbx.add_node("Child", node);
    const Model model = load("a.fbx", fbx.text());
    EXPECT_TRUE(has_vertices(model, {{0, 0, 3}, {1, 0, 3}, {0, 2, 3}}));
    EXPECT_TRUE(is_near(world_matrix(model, node_named(model, "Child"))[3], {0, 0, 0}));
    EXPECT_EQ(model.nodes[node_named(model, "Child")].parent, node_named(model, "Shape"));
}

TEST_F(FbxFile, AWholeTurnAboutAPivotFollowsItsArc) {
    Fbx fbx;
    const int node = fbx.add_node("Door", 0, Fbx::vector("RotationPivot", "100,0,0"));
    fbx.add_triangle(node);
    fbx.add_curve(fbx.add_clip("Spin", 0, 4), node, "Lcl Rotation", "Z", {0, 4}, "0,360");
    const Model model = load("a.fbx", fbx.text());
    ASSERT_EQ(model.nodes.size(), 2U);
    for (const float time : {0.0F, 0.5F, 1.0F, 2.0F, 3.0F, 4.0F}) {
        const double cosine = std::cos(time * std::numbers::pi / 2);
        const double sine = std::sin(time * std::numbers::pi / 2);
        EXPECT_TRUE(
            has_vertices(posed(model, model.clips.at(0), time),
                         {{1 - cosine, -sine, 0}, {1, 0, 0}, {1 - cosine - (2 * sine), (2 * cosine) - sine, 0}}))
            << time;
    }
}

TEST_F(FbxFile, ARigWithOffsetsReturnsItsVerticesInTheBindPose) {
    const Model model = load("a.fbx", fbx_rig().text());
    EXPECT_TRUE(model.nodes[node_named(model, "Shape")].skin);
    EXPECT_TRUE(has_vertices(model, {{1, 0, 0}, {2, 0, 0}, {1, 2, 0}}));
}

TEST(PosedNormals, AreMadeAnewOnlyWhereManyFaceAway) {
    MeshData ball = shapes::sphere(1, 32);
    EXPECT_FALSE(io::assimp::mend_posed_normals(ball));
    for (glm::vec3& normal : ball.normals) {
        normal.x *= normal.x > 0 ? -1 : 1;
    }
    EXPECT_TRUE(io::assimp::mend_posed_normals(ball));
    for (const std::uint32_t vertex : ball.indices) {
        ASSERT_GT(glm::dot(ball.normals[vertex], ball.positions[vertex]), 0.99);
    }
}

TEST_F(FbxFile, AClipIsInSecondsFromItsStartAndKeepsPreRotations) {
    const Model model = load("a.fbx", fbx_rig().text());
    const Clip& clip = model.clips.at(0);
    EXPECT_EQ(clip.name(), "Bend");
    EXPECT_DOUBLE_EQ(clip.duration(), 1);
    EXPECT_EQ(clip.tracks().at(0).node_index, node_named(model, "Tip"));
    EXPECT_TRUE(has_vertices(posed(model, clip, 0), {{1, 0, 0}, {2, 0, 0}, {1, 2, 0}}));
    EXPECT_TRUE(has_vertices(posed(model, clip, 1), {{1, 0, 0}, {2, 0, 0}, {0, 1, 0}}));
}

TEST_F(FbxFile, ASkinlessClipPlaysOnAnotherFile) {
    const Clip clip = load("clip.fbx", fbx_rig(false).text()).clips.at(0);
    EXPECT_TRUE(has_vertices(posed(load("a.fbx", fbx_rig().text()), clip, 1), {{1, 0, 0}, {2, 0, 0}, {0, 1, 0}}));
}

TEST_F(FbxFile, SixWeightsAllCountAndAVertexWithNoneStays) {
    Fbx fbx;
    const int skin = fbx.add("Deformer", "", "Skin");
    fbx.connect(skin, fbx.add_triangle(fbx.add_node("Shape", 0)));
    for (int bone = 0; bone < 6; ++bone) {
        const std::string place = "0,0," + std::to_string(100 * bone);
        fbx.add_cluster(skin, fbx.add_node(std::to_string(bone), 0, Fbx::vector("Lcl Translation", place)), "0,0,0",
                        "2", "0.1");
    }
    EXPECT_TRUE(has_vertices(load("a.fbx", fbx.text()), {{0, 0, 0}, {1, 0, 0}, {0, 2, 2.5}}));
}

TEST_F(FbxFile, BlendShapesFollowCurvesWithDifferentKeys) {
    Fbx fbx;
    const int deformer = fbx.add("Deformer", "", "BlendShape");
    fbx.connect(deformer, fbx.add_triangle(fbx.add_node("Face", 0)));
    const auto add_shape = [&](std::string_view name, std::string_view vertex, std::string_view offset) {
        const int channel = fbx.add("Deformer", name, "BlendShapeChannel");
        fbx.connect(channel, deformer);
        fbx.connect(
            fbx.add("Geometry", name, "Shape", "", Fbx::array("Indexes", vertex) + Fbx::array("Vertices", offset)),
            channel);
        return channel;
    };
    const int layer = fbx.add_clip("Talk", 0, 2);
    fbx.add_curve(layer, add_shape("wide", "1", "100,0,0"), "DeformPercent", "DeformPercent", {0, 2}, "0,100");
    fbx.add_curve(layer, add_shape("tall", "2", "0,100,0"), "DeformPercent", "DeformPercent", {0, 1, 2}, "0,100,0");
    const Model model = load("a.fbx", fbx.text());
    EXPECT_EQ(first_instance(model).mesh.morph_target_names(), (std::vector<std::string>{"tall", "wide"}));
    EXPECT_TRUE(has_vertices(model, triangle));
    EXPECT_TRUE(has_vertices(posed(model, model.clips.at(0), 1), {{0, 0, 0}, {1.5, 0, 0}, {0, 3, 0}}));
}

TEST_F(FbxFile, CamerasAndLightsPointTheWayTheyDidInTheFile) {
    Fbx fbx;
    fbx.connect(fbx.add("NodeAttribute", "", "Camera",
                        Fbx::number("FieldOfView", "90") + Fbx::number("AspectWidth", "2") +
                            Fbx::number("AspectHeight", "1") + Fbx::number("NearPlane", "10") +
                            Fbx::number("FarPlane", "5000")),
                fbx.add_node("Eye", 0));
    fbx.connect(fbx.add("NodeAttribute", "", "Light",
                        Fbx::whole("LightType", 2) + Fbx::number("Intensity", "400") + Fbx::vector("Color", "1,0.5,0") +
                            Fbx::number("InnerAngle", "20") + Fbx::number("OuterAngle", "60")),
                fbx.add_node("Lamp", 0));
    const Model model = load("a.fbx", fbx.text());
    const ModelNode& eye = model.nodes.at(model.first_camera.value());
    EXPECT_EQ(eye.name, "Eye");
    EXPECT_TRUE(is_near(-world_matrix(model, *model.first_camera)[2], {1, 0, 0}));
    EXPECT_NEAR(eye.lens.value().fov, 53.13, 0.01);
    EXPECT_FLOAT_EQ(eye.lens->near_plane, 0.1F);
    EXPECT_FLOAT_EQ(eye.lens->far_plane.value(), 50);
    const SpotLight lamp = model.nodes[node_named(model, "Lamp")].spot_light.value();
    EXPECT_TRUE(is_near(lamp.direction, {0, -1, 0}));
    EXPECT_TRUE(is_near(lamp.color * lamp.candela, {4, 2, 0}));
    EXPECT_NEAR(lamp.inner_angle, 10, 1e-3);
    EXPECT_NEAR(lamp.outer_angle, 30, 1e-3);
}

TEST_F(FbxFile, AnEmbeddedTextureKeepsItsUvSetAndTransform) {
    const auto uv_layer = [](const std::string& index, std::string_view values) {
        return "LayerElementUV: " + index + " {\nName: \"set" + index +
               "\"\nMappingInformationType: \"ByPolygonVertex\"\n" + "ReferenceInformationType: \"Direct\"\n" +
               Fbx::array("UV", values) + "}\nLayer: " + index +
               " {\nLayerElement:  {\nType: \"LayerElementUV\"\nTypedIndex: " + index + "\n}\n}\n";
    };
    Fbx fbx;
    const int node = fbx.add_node("Shape", 0);
    fbx.add_triangle(node,
                     uv_layer("0", "0,0,1,0,0,1") + uv_layer("1", "0.5,0.25,0.5,0.25,0.5,0.25") +
                         "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
                         "ReferenceInformationType: \"IndexToDirect\"\n" +
                         Fbx::array("Materials", "0") +
                         "}\nLayer: 2 {\nLayerElement:  {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n");
    const int material =
        fbx.add("Material", "Paint", "", Fbx::number("Maya|metallic", "0.25") + Fbx::number("Maya|roughness", "0.75"));
    const std::string file = "RelativeFilename: \"C:\\art\\red.png\"\n";
    const int texture =
        fbx.add("Texture", "Red", "",
                "P: \"UVSet\", \"KString\", \"\", \"\", \"set1\"\n" + Fbx::vector("Scaling", "2,3,1"), file);
    fbx.connect(material, node);
    fbx.connect(texture, material, "DiffuseColor");
    fbx.connect(
        fbx.add(
            "Video", "Red", "Clip", "",
            file +
                "Content: , "
                "\"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC\"\n"),
        texture);

    const Model model = load("a.fbx", fbx.text());
    const MaterialData& data = first_instance(model).material.data();
    EXPECT_EQ(data.name, "Paint");
    EXPECT_EQ(data.metallic, 0.25F);
    EXPECT_EQ(data.roughness, 0.75F);
    EXPECT_EQ(data.base_color_map.texture.image().at(0, 0), glm::u8vec4(255, 0, 0, 255));
    EXPECT_EQ(data.base_color_map.uv_set, 1);
    EXPECT_EQ(data.base_color_map.scale, glm::vec2(2, 3));
    EXPECT_EQ(data.base_color_map.offset, glm::vec2(0, -2));
    EXPECT_EQ(state_of(first_instance(model)).uv1.at(0), glm::vec2(0.5F, 0.75F));
}

} // namespace
} // namespace gloam::test
