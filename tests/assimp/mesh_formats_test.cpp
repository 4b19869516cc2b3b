// OBJ with MTL, PLY and STL, and the spellings that every format must accept.

#include "assimp/importing.h"
#include "assimp/samples.h"

namespace gloam::test {
namespace {

using Lines = std::vector<std::string>;

class ObjFile : public Importing {
public:
    MaterialData paint(const std::string& statements, const std::string& comment = "") {
        folder.write("paint.mtl", "newmtl paint\n" + statements);
        const Model model = load("a.obj", comment + obj_triangle);
        return first_instance(model).material.data();
    }
};

TEST_F(ObjFile, PolygonsAreTriangulatedAndLinesWarn) {
    const Model model =
        load("a.obj", "v 0 0 0\nv 2 0 0\nv 2 2 0 # corner\nv 1 1 0\nv 0 2 0\nf -5 -4 -3 \\\n -2 -1\nl 1 2");
    EXPECT_EQ(first_instance(model).mesh.triangle_count(), 3U);
    EXPECT_EQ(warnings, Lines{"points and lines are not drawn"});
}

TEST_F(ObjFile, VerticesMayHaveAnyCountOfNumbersInAnySpelling) {
    const Model model =
        load("a.obj", "v .0 0. -.0 1 0 0 1\nv 1e0 0 +0\nv 0 2 0 0 .0 1\nv 9 9 9\nvt .5\nf 1/1 2/1 3/1\n");
    EXPECT_TRUE(has_vertices(model, triangle));
    const detail::MeshState& mesh = state_of(first_instance(model));
    for (std::size_t vertex = 0; vertex < 3; ++vertex) {
        const glm::vec3& position = mesh.positions[vertex];
        EXPECT_TRUE(is_near(mesh.colors.at(vertex), {1 - (position.y / 2), position.x, position.x + (position.y / 2)}));
        EXPECT_EQ(mesh.uv0.at(vertex), glm::vec2(0.5F, 1));
    }
}

TEST_F(ObjFile, MaterialKeywordsMayBeInAnyCaseAndHaveOptions) {
    const MaterialData data = paint("KD 0.5 0.25 0\nd -halo 0.5\npc 1\n");
    EXPECT_EQ(data.base_color, glm::vec3(0.5F, 0.25F, 0));
    EXPECT_EQ(data.alpha, 0.5F);
    EXPECT_EQ(data.clearcoat, 1);
    write_image("2  coats.png", {{1, 2, 3, 255}});
    for (const std::string options : {"-s 2 2 -o 0.5 -clamp on", "-clamp on -t 1 1 1"}) {
        const TextureMap map = paint("map_Kd " + options + " 2  coats.png\n").base_color_map;
        EXPECT_TRUE(map.texture) << options;
        EXPECT_EQ(map.wrap_u, TextureWrap::clamp);
    }
}

TEST_F(ObjFile, VRunsDownTheImage) {
    const Model model = load("a.obj", obj_triangle);
    const detail::MeshState& mesh = state_of(first_instance(model));
    ASSERT_EQ(mesh.uv0.size(), 3U);
    for (std::size_t vertex = 0; vertex < 3; ++vertex) {
        EXPECT_EQ(mesh.uv0[vertex], glm::vec2(mesh.positions[vertex].x, 1 - (mesh.positions[vertex].y / 2)));
    }
}

TEST_F(ObjFile, ClassicMaterial) {
    const MaterialData data = paint("Kd 0.5 0.25 0\nKs 0.25\nNs 30\nKe 1 2 3\nd 0.5\n");
    EXPECT_EQ(data.name, "paint");
    EXPECT_EQ(data.base_color, glm::vec3(0.5F, 0.25F, 0));
    EXPECT_EQ(data.specular, 0.5F);
    EXPECT_FLOAT_EQ(data.roughness, 0.5F);
    EXPECT_EQ(data.emission, glm::vec3(1, 2, 3));
    EXPECT_EQ(data.alpha, 0.5F);
    EXPECT_EQ(data.alpha_mode, AlphaMode::blend);
    EXPECT_FLOAT_EQ(paint("Ns 250\n", "# Blender 4.2\n").roughness, 0.5F);
}

TEST_F(ObjFile, PbrMaterial) {
    const MaterialData data = paint("Pr 0.25\nPm 1\nPc 0.5\nPcr 0.125\nPs 0.75\n");
    EXPECT_EQ(data.roughness, 0.25F);
    EXPECT_EQ(data.metallic, 1);
    EXPECT_EQ(data.clearcoat, 0.5F);
    EXPECT_EQ(data.clearcoat_roughness, 0.125F);
    EXPECT_EQ(data.sheen_color, glm::vec3(0.75F));
}

TEST_F(ObjFile, SeparateMapsArePacked) {
    write_image("color.png", {{10, 20, 30, 255}});
    write_image("cover.png", {{0, 0, 0, 255}, {255, 255, 255, 255}});
    write_image("rough.png", {{40, 40, 40, 255}});
    const MaterialData data =
        paint("Kd 0 0 0\nmap_Kd color.png\nmap_d cover.png\nmap_Pr rough.png\nmap_Pm cover.png\n");
    using Pixels = std::vector<glm::u8vec4>;
    EXPECT_EQ(data.base_color, glm::vec3(1));
    EXPECT_EQ(data.alpha_mode, AlphaMode::mask);
    EXPECT_EQ(data.base_color_map.texture.image().pixels, (Pixels{{10, 20, 30, 0}, {10, 20, 30, 255}}));
    EXPECT_EQ(data.metallic_roughness_map.texture.image().pixels, (Pixels{{255, 40, 0, 255}, {255, 40, 255, 255}}));
    EXPECT_EQ(data.metallic, 1);
    EXPECT_EQ(data.roughness, 1);
}

TEST_F(ObjFile, ABumpMapCountsIfItHoldsNormals) {
    write_image("normals.png", {{128, 128, 255, 255}});
    write_image("heights.png", {{90, 90, 90, 255}});
    const MaterialData data = paint("map_Bump -bm 0.5 normals.png\n");
    EXPECT_TRUE(data.normal_map.texture);
    EXPECT_EQ(data.normal_scale, 0.5F);
    EXPECT_FALSE(paint("map_Bump heights.png\n").normal_map.texture);
    EXPECT_EQ(warnings, Lines{R"(material "paint": its bump map holds heights, not normals; it is left out)"});
}

TEST_F(ObjFile, TexturesAreFoundFromTheAuthorsPaths) {
    write_image("maps/old wood.png", {{1, 2, 3, 255}});
    write_image(u8"Textures/木.png", {{1, 2, 3, 255}});
    write_image(u8"é.png", {{1, 2, 3, 255}});
    for (const std::string path : {R"(maps\old wood.png)", R"(C:\Users\Ann\MAPS\Old Wood.PNG)", "/home/ann/art/木.png",
                                   R"("maps/old wood.png")", "\xE9.png"}) {
        EXPECT_TRUE(paint("map_Kd " + path + "\n").base_color_map.texture) << path;
    }
}

TEST_F(ObjFile, AMissingOrBrokenTextureWarnsAndKeepsTheColour) {
    EXPECT_EQ(paint("Kd 1 0 0\nmap_Kd gone.png\n").base_color, glm::vec3(1, 0, 0));
    EXPECT_EQ(warnings, Lines{R"(texture "gone.png": the file is missing; it is left out)"});
    folder.write("broken.png", "\x89PNG\r\n\x1A\n");
    EXPECT_FALSE(paint("map_Kd broken.png\n").base_color_map.texture);
    EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(ObjFile, AMissingOrBrokenLibraryWarns) {
    EXPECT_TRUE(has_vertices(load("a.obj", obj_triangle), triangle));
    EXPECT_EQ(warnings, Lines{R"(the material library "paint.mtl" is missing; its materials are plain grey)"});
    folder.write("paint.mtl", "");
    load("a.obj", obj_triangle);
    EXPECT_EQ(warnings, Lines{"paint.mtl: the file is empty; its materials are plain grey"});
    paint("Kd 1 nan 0\n");
    EXPECT_EQ(warnings,
              Lines{R"(paint.mtl: line 2: expected a finite number, not "nan"; its materials are plain grey)"});
}

TEST_F(ObjFile, SeveralLibrariesWithMarksAndCarriageReturns) {
    folder.write("other.mtl", "newmtl other");
    folder.write("paint.mtl", "\xEF\xBB\xBFnewmtl <塗料#1> \r\n\tKd 1 0 0\r\n");
    const Model model = load(
        "a.obj", replaced(replaced(obj_triangle, "mtllib", "mtllib other.mtl"), "usemtl paint", "usemtl <塗料#1>"));
    EXPECT_EQ(first_instance(model).material.data().name, "<塗料#1>");
    EXPECT_EQ(first_instance(model).material.data().base_color, glm::vec3(1, 0, 0));
}

TEST_F(Importing, PlyColoursBecomeLinear) {
    const Model model = load("a.ply", ply_triangle);
    EXPECT_TRUE(is_near(state_of(first_instance(model)).colors.at(0), {1, 0.2159, 0}));
    EXPECT_EQ(first_instance(model).material.data().base_color, glm::vec3(1));
}

TEST_F(Importing, BinaryPlyAndStl) {
    EXPECT_TRUE(has_vertices(load("a.ply", binary_ply_triangle(std::endian::little)), triangle));
    EXPECT_TRUE(has_vertices(load("a.ply", binary_ply_triangle(std::endian::big)), triangle));
    EXPECT_TRUE(has_vertices(load("a.stl", binary_stl_triangle()), triangle));
    EXPECT_TRUE(has_vertices(load("a.stl", binary_stl_triangle() + "padding"), triangle));
}

TEST_F(Importing, BinaryPlyMayStartWithAByteThatEndsLines) {
    for (const std::uint32_t byte : {0x0AU, 0x0DU, 0x20U}) {
        const auto x = std::bit_cast<float>(0x3F000000U | byte);
        EXPECT_TRUE(has_vertices(load("a.ply", binary_ply_triangle(std::endian::little, x)),
                                 {{0.5, 0, 0}, {1, 0, 0}, {0, 2, 0}}))
            << byte;
    }
}

TEST_F(Importing, TextLoadsHoweverItWasSaved) {
    Fbx fbx;
    fbx.add_triangle(fbx.add_node("形", 0));
    const std::vector<std::pair<std::u8string, std::string>> files{{u8".FBX", fbx.text()},
                                                                   {u8".OBJ", obj_triangle},
                                                                   {u8".DAE", collada()},
                                                                   {u8".PLY", ply_triangle},
                                                                   {u8".STL", stl_triangle}};
    for (const auto& [extension, text] : files) {
        for (const std::string& saved :
             {"\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
              replaced(text, "\n", " \n\n\t"), text.substr(0, text.size() - 1)}) {
            const Model model = load(u8"модель 100%" + extension, saved);
            EXPECT_TRUE(has_vertices(model, triangle)) << saved;
            EXPECT_EQ(model.name, "модель 100%");
        }
    }
}

TEST_F(Importing, ASignatureOutranksTheExtension) {
    EXPECT_TRUE(has_vertices(load("a.obj", ply_triangle), triangle));
    EXPECT_TRUE(has_vertices(load("a.xml", collada()), triangle));
    EXPECT_EQ(load_error("a.fbx", "{}"), "asset.version: is missing, so this is not a glTF file");
}

} // namespace
} // namespace gloam::test
