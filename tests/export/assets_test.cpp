// Each way in which one file leads to another: an export follows it, a pack serves it, and it never leaves the project.

#include "export/gather.h"
#include "export/literals.h"
#include "io/lut.h"
#include "io/probes.h"
#include "io/sky.h"
#include "level/grids.h"
#include "level/project.h"
#include "level/storage.h"
#include "script/media.h"

#include <gloam/export.h>
#include <gloam/game.h>

#include <fmt/format.h>

namespace gloam::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

/// The project is `game`, and all else in the folder lies outside it.
class GameFiles : public Project {
public:
    void put(const std::string& name, std::string_view text) const {
        fs::create_directories((game / name).parent_path());
        folder.write(game / name, text);
    }
    void put_image(const std::string& name) const {
        put(name, "");
        save_image(game / name, Image{{2, 2}, std::vector(4, glm::u8vec4(255))});
    }
    void put_level(std::string_view entities, std::string_view header = "") const {
        put("main.gloam", level_text(entities, header));
    }
    void put_script(std::string_view lua) const {
        put_level(R"({"script": "main.lua"})");
        put("main.lua", lua);
    }

    std::set<std::string> gather(const std::vector<std::string>& patterns = {}) const {
        return shipping::gather(engine, game, patterns).files;
    }
    /// Returns the first level. The project is gone afterwards.
    fs::path pack_up() const {
        io::write_pack(folder / "game.pack", shipping::gather(engine, game, {}), game, {});
        fs::remove_all(game);
        return open_pack(engine, folder / "game.pack");
    }

    /// Reads all that drawing the level would. Returns the warnings and the error.
    std::string faults_in(const fs::path& level) {
        warnings.clear();
        try {
            Game played(engine, level);
            played.update({.seconds = 0.1});
            const Settings& settings = played.scene().settings();
            settings.sky.hdri.empty() ? void() : void(io::load_sky(settings.sky.hdri));
            settings.post.lut.empty() ? void() : void(io::load_lut(settings.post.lut));
            settings.gi.probes.empty() ? void() : void(io::load_probes(settings.gi.probes));
        } catch (const Error& error) {
            warnings.emplace_back(error.what());
        }
        std::string all;
        std::ranges::for_each(warnings, [&all](const std::string& line) { all += line + '\n'; });
        return all;
    }

    fs::path game = fs::canonical(folder.path()) / "game";
};

struct Route {
    std::string name;
    std::string target; ///< The kind of file that it leads to, by its name.
    std::string entity{};
    std::string header{};
    /// With their texts. In those, and in the two above, `@` stands for the reference.
    std::map<std::string, std::string> files{};
};

void PrintTo(const Route& route, std::ostream* stream) {
    *stream << route.name;
}

std::string gltf(std::string_view buffer, std::string_view image) {
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 0}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
                      {{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{"uri": "{}", "byteLength": 36}}],
        "textures": [{{"source": 0}}], "images": [{{"uri": "{}"}}, {{"uri": "unused.png"}}], "materials": [{{{}}}]}})",
                       buffer, image, image.empty() ? "" : R"("emissiveTexture": {"index": 0})");
}

constexpr std::string_view triangle = "AAAAAAAAAAA?AAAAAAA?AAAAAAAAAAAAAAAA";
/// Two samples of 16 bits, at 8 kHz.
constexpr std::string_view wav{"RIFF(\0\0\0WAVEfmt \20\0\0\0\1\0\1\0@\37\0\0\200>\0\0\2\0\20\0data\4\0\0\0AAAA", 48};
constexpr const char* obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
constexpr const char* pass = "vec4 pass(Pixel pixel) { return vec4(1); }\n";
constexpr const char* fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
PolygonVertexIndex: *3 { a: 0,1,-3 }
LayerElementUV: 0 { MappingInformationType: "ByVertice"
ReferenceInformationType: "Direct"
UV: *6 { a: 0,0,1,0,0,1 } }
LayerElementMaterial: 0 { MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 { a: 0 } }
Layer: 0 { LayerElement: { Type: "LayerElementUV"
TypedIndex: 0 }
LayerElement: { Type: "LayerElementMaterial"
TypedIndex: 0 } } }
Model: 2, "Model::m", "Mesh" { Version: 232
}
Material: 3, "Material::m", "" { ShadingModel: "phong"
}
Texture: 4, "Texture::t", "" { FileName: "@"
RelativeFilename: "@"
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
C: "OO",3,2
C: "OP",4,3,"DiffuseColor"
}
)";

std::vector<Route> routes() {
    const auto lua = [](const std::string& body) {
        return std::map<std::string, std::string>{{"a.lua", "function start(self) " + body + " end"}};
    };
    const std::string script = R"({"script": "a.lua"})";
    const std::string extension = R"({"extension": "a.pass"})";
    return {
        {"Model", "x.obj", R"({"model": "@"})"},
        {"Prefab", "x.gloam", R"({"prefab": "@"})"},
        {"Script", "x.lua", R"({"script": "@"})"},
        {"Texture", "x.png", R"({"mesh": {"material": "m"}})", R"("materials": {"m": {"normal_map": "@"}},)"},
        {"GridImage", "x.png", R"({"terrain": {"heights": "g"}})",
         R"("grids": {"g": {"kind": "image", "image": "@"}},)"},
        {"Grid", "x.grid", R"({"terrain": {"heights": "g"}})", R"("grids": {"g": {"edited": "@"}},)"},
        {"Sky", "x.png", "{}", R"("settings": {"sky.hdri": "@"},)"},
        {"Lut", "x.cube", "{}", R"("settings": {"post.lut": "@"},)"},
        {"Probes", "probes.json", "{}", R"("settings": {"gi.probes": "@"},)"},
        {"GltfBuffer", "x.bin", R"({"model": "a.gltf"})", "", {{"a.gltf", gltf("@", "")}}},
        {"GltfImage",
         "x.png",
         R"({"model": "a.gltf"})",
         "",
         {{"a.gltf", gltf("a.bin", "@")}, {"a.bin", std::string(triangle)}}},
        {"ObjLibrary", "x.mtl", R"({"model": "a.obj"})", "", {{"a.obj", std::string("mtllib @\n") + obj}}},
        {"ObjTexture",
         "x.png",
         R"({"model": "a.obj"})",
         "",
         {{"a.obj", std::string("mtllib a.mtl\n") + obj}, {"a.mtl", "newmtl m\nmap_Kd @\n"}}},
        {"FbxTexture", "x.png", R"({"model": "a.fbx"})", "", {{"a.fbx", fbx}}},
        {"ShaderInclude", "x.glsl", extension, "", {{"a.pass", std::string("#include \"@\"\n") + pass}}},
        {"ShaderTexture", "x.png", extension, "", {{"a.pass", std::string("parameter texture t = \"@\";\n") + pass}}},
        {"LuaRequire", "x.lua", script, "", lua("require '@'")},
        {"LuaSpawn", "x.gloam", script, "", lua("scene.spawn('@')")},
        {"LuaModel", "x.obj", script, "", lua("scene.spawn{model = '@'}")},
        {"LuaSky", "x.png", script, "", lua("scene.settings.sky.hdri = '@'")},
        {"LuaLut", "x.cube", script, "", lua("scene.settings['post.lut'] = '@'")},
        {"Sound", "x.wav", R"({"sound": "@"})"},
        {"LuaSound", "x.wav", script, "", lua("sound.play('@')")},
        {"LuaMusic", "x.wav", script, "", lua("sound.music('@')")},
        {"HudImage", "x.png", script, "", lua("hud.image('a', '@')")},
        {"HudFont", "x.ttf", script, "", lua("hud.show('a', 'b', {font = '@'})")},
        {"MenuImage", "x.png", script, "", lua("menu.open{menu.image('@')}")},
        {"MenuBackdrop", "x.png", script, "", lua("menu.open{backdrop = '@', 'a'}")},
        {"MenuFont", "x.ttf", script, "", lua("menu.open{font = '@', 'a'}")},
        {"MenuSound", "x.wav", script, "", lua("menu.open{sound = '@', 'a'}")},
        {"NextLevel", "x.gloam", script, "", lua("game.load('@')")},
        {"LuaProperty",
         "x.gloam",
         R"({"script": {"file": "a.lua", "properties": {"p": "@"}}})",
         "",
         {{"a.lua", "properties = {p = {type = 'prefab'}} function start(self) scene.spawn(self.p) end"}}},
    };
}

class Routes : public GameFiles, public testing::WithParamInterface<Route> {
public:
    /// Writes a good file of the route's kind, in a folder that is given from the project's.
    void put_target(const std::string& place) const {
        const std::string name = place + '/' + GetParam().target;
        const std::span<const char> font = script::builtin_font(true)->bytes;
        const std::map<fs::path, std::string> texts{
            {".wav", std::string(wav)},
            {".ttf", std::string(font.begin(), font.end())},
            {".obj", obj},
            {".gloam", level_text("{}")},
            {".bin", std::string(triangle)},
            {".mtl", "newmtl m\n"},
            {".cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n"},
            {".grid", std::string(io::as_text(level::encode_grid(HeightField({{2, 2}, 1, std::vector(4, 0.0F)}))))}};
        const auto text = texts.find(fs::path(name).extension());
        put(name, text != texts.end() ? text->second : "\n");
        if (name.ends_with(".png")) {
            put_image(name);
        } else if (name.ends_with(".json")) {
            io::save_probes(
                game / place,
                {.spacing = 1, .size = {2, 2, 2}, .probes = std::vector<detail::BakedProbes::Harmonics>(8)});
        }
    }

    void refer_to(const std::string& place) const {
        const auto filled = [&](std::string text) {
            for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@', at + place.size() + 1)) {
                text.replace(at, 1, place + '/' + GetParam().target);
            }
            return text;
        };
        put_level(filled(GetParam().entity), filled(GetParam().header));
        for (const auto& [name, text] : GetParam().files) {
            put(name, filled(text));
        }
    }
};

TEST_P(Routes, WorkFromThePackHoweverTheyAreSpelt) {
    for (const std::string& place :
         {std::string("real"), std::string("link"), std::string("../game/real"), (game / "real").string()}) {
        put_target("real");
        put_image("unused.png");
        fs::create_directory_symlink("real", game / "link");
        refer_to(place);
        ASSERT_THAT(gather(), AllOf(Contains("real/" + GetParam().target), testing::Not(Contains("unused.png"))))
            << place;
        EXPECT_EQ(faults_in(pack_up()), "") << place;
    }
}

TEST_P(Routes, NeverLeaveTheProject) {
    put_target("../out");
    fs::create_directory_symlink("../out", game / "link");
    fs::create_directory(game / "files");
    fs::create_symlink("../../out/" + GetParam().target, game / "files" / GetParam().target);
    for (const std::string& place : {std::string("../out"), (game / "../out").lexically_normal().string(),
                                     std::string("link"), std::string("none/../link"), std::string("files")}) {
        refer_to(place);
        EXPECT_THAT(faults_in(game / "main.gloam"),
                    testing::AnyOf(HasSubstr("outside the project"), HasSubstr("is missing")))
            << place;
        EXPECT_THAT([&] { gather(); }, ThrowsMessage<Error>(HasSubstr(GetParam().target))) << place;
    }
}

TEST_P(Routes, FailAnExportByNameIfMissing) {
    refer_to("gone");
    const Route& route = GetParam();
    const bool is_in_level = (route.entity + route.header).find('@') != std::string::npos;
    const std::string referrer = is_in_level ? "main.gloam" : route.files.rbegin()->first;
    EXPECT_THAT([&] { gather(); }, ThrowsMessage<Error>(AllOf(HasSubstr("gone/" + route.target), HasSubstr(referrer))));
}

INSTANTIATE_TEST_SUITE_P(All, Routes, testing::ValuesIn(routes()), testing::PrintToStringParamName());

TEST_F(GameFiles, NoFaceOfASkyOrImageOfABakeIsALinkThatLeadsOut) {
    for (const char* face : {"px", "nx", "py", "ny", "pz", "nz"}) {
        put_image(fmt::format("sky/{}.png", face));
    }
    io::save_probes(game / "bake",
                    {.spacing = 1, .size = {2, 2, 2}, .probes = std::vector<detail::BakedProbes::Harmonics>(8)});
    put_script("function start() scene.settings.sky.hdri = 'sky' scene.settings.gi.probes = 'bake' end");
    EXPECT_EQ(gather().size(), 2 + 6 + 5);
    ASSERT_EQ(faults_in(game / "main.gloam"), "");
    for (const std::string& name : gather()) {
        if (name.ends_with(".png")) {
            fs::rename(game / name, folder / "out.png");
            fs::create_symlink(folder / "out.png", game / name);
            EXPECT_THAT(faults_in(game / "main.gloam"), HasSubstr("outside the project")) << name;
            fs::rename(folder / "out.png", game / name);
        }
    }
    EXPECT_EQ(faults_in(pack_up()), "");
}

TEST_F(GameFiles, AModelOpenedByItselfMayReferOutsideItsFolder) {
    put_level("");
    put("a.gltf", gltf("../a.bin", ""));
    folder.write("a.bin", triangle);
    EXPECT_EQ(engine.load_model(game / "a.gltf").nodes.at(0).meshes.size(), 1);
}

TEST_F(GameFiles, SavingWritesAndRemovesNothingThroughALinkThatLeadsOut) {
    put_level("");
    put("../out/theirs.grid", "theirs");
    fs::create_directory_symlink("../out", game / "main.grids");
    fs::create_symlink("../out/theirs.grid", game / "main.gloam.~autosave~");
    ASSERT_EQ(faults_in(game / "main.gloam"), "");
    EXPECT_THROW(level::autosave(game / "main.gloam", level_text("")), Error);
    level::save_level(game / "main.gloam", level_text("{}"));
    EXPECT_EQ(folder.read("out/theirs.grid"), "theirs");
}

TEST_F(GameFiles, FollowsScriptsThroughModulesPropertiesAndOtherLevels) {
    put_level(R"({"prefab": "things/a.gloam", "extras": {"music": ["theme.ogg", 3]}})");
    put("things/a.gloam",
        level_text(R"({"script": {"file": "a.lua", "properties": {"drop": "b.gloam", "cry": "cry.wav"}}})"));
    put("things/a.lua", R"(properties = {drop = {type = "prefab"}, cry = "", icon = "ic" .. "on.png"}
        local ok = pcall(require, "optional")
        function later() return require("lib.next") end -- "unused.png")");
    put("lib/next.lua", R"(return {"levels\\two.gloam"})");
    put("levels/two.gloam", level_text("", R"("materials": {"for_scripts": {"normal_map": "two.png"}},)"));
    put("things/b.gloam", level_text(""));
    for (const char* name : {"theme.ogg", "cry.wav", "icon.png", "unused.png", "unused.lua"}) {
        put(name, "");
    }
    put_image("levels/two.png");
    EXPECT_THAT(gather(),
                UnorderedElementsAre("main.gloam", "things/a.gloam", "things/a.lua", "things/b.gloam", "cry.wav",
                                     "icon.png", "theme.ogg", "lib/next.lua", "levels/two.gloam", "levels/two.png"));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GameFiles, ComputedPathsWarnUntilTheyAreIncluded) {
    const std::string lua =
        R"(function play(name) return "sounds/" .. name end play("one.wav") print("no file x.png"))";
    put_script(lua);
    for (const char* name : {"sounds/one.wav", "sounds/far/two.wav", "sounds/.hidden", "sounds/one.wav~"}) {
        put(name, "");
    }
    EXPECT_THAT([&] { gather(); }, ThrowsMessage<Error>(HasSubstr(R"("one.wav", which main.lua:1 refers to)")));
    EXPECT_THAT(std::exchange(warnings, {}), ElementsAre(HasSubstr("--@include sounds/*")));
    EXPECT_THAT(gather({"s*/*.wav"}), ElementsAre("main.gloam", "main.lua", "sounds/one.wav"));
    warnings.clear();

    fs::create_directory_symlink("..", game / "sounds/far/ring");
    put_script(lua + "\r\n--@include sounds\r\n");
    EXPECT_THAT(gather(), ElementsAre("main.gloam", "main.lua", "sounds/far/two.wav", "sounds/one.wav"));
    EXPECT_THAT(warnings, IsEmpty());

    folder.write("out.wav", "");
    for (const char* pattern : {"none/*", "../out.wav", "../*.wav"}) {
        EXPECT_THAT([&] { gather({pattern}); }, ThrowsMessage<Error>(HasSubstr(pattern)));
    }
}

TEST_F(GameFiles, APackedGameKeepsItsStoreUnderItsOwnName) {
    for (const auto& [header, title, name] :
         {std::tuple("", "game", "game"), std::tuple(R"("game": {"title": "Long Dusk"},)", "Long Dusk", "long-dusk")}) {
        put_level(R"({"script": "main.lua"})", header);
        put("main.lua", R"(local ai = require "gloam.ai"
            function start() assert(ai.chase) game.load("levels/two.gloam") end)");
        put("levels/two.gloam", level_text(R"({"script": "two.lua"})"));
        put("levels/two.lua", R"(function start() store.set("level", game.level) game.quit() end)");
        const fs::path first = pack_up();
        // A game that starts in another level is the same game.
        for (const fs::path& start : {first, first.parent_path() / "levels/two.gloam"}) {
            fs::remove_all(folder / "stores");
            Game played(engine, start, {.stores_folder = folder / "stores"});
            played.update({.seconds = 0.1});
            EXPECT_EQ(played.title(), title);
            EXPECT_THAT(folder.read(fmt::format("stores/{}/store.json", name)), HasSubstr(R"("levels/two.gloam")"));
        }
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GameFiles, ANameThatThePlayerWouldRefuseFailsTheExport) {
    put_level("", R"("game": {"name": "../up"},)");
    EXPECT_THAT([&] { gather(); }, ThrowsMessage<Error>(HasSubstr("game: name: must be")));
}

TEST_F(GameFiles, APackHoldsShadersCompiledAndNeverCompilesOne) {
    put_level(R"({"extension": "a.pass"})");
    put("a.pass", pass);
    io::PackContents contents = shipping::gather(engine, game, {});
    ASSERT_EQ(contents.derived.size(), 1);
    const auto faults = [&] {
        io::write_pack(folder / "game.pack", contents, game, {});
        return faults_in(open_pack(engine, folder / "game.pack"));
    };
    EXPECT_EQ(faults(), "");
    contents.derived.begin()->second.at(8) = {};
    EXPECT_THAT(faults(), HasSubstr("a.pass: its compiled code is damaged"));
    contents.derived.clear();
    EXPECT_THAT(faults(), HasSubstr("a.pass: the pack does not hold it compiled"));
}

TEST(Literals, FollowLuasRules) {
    const std::string lua =
        "a = 'it\\'s' --[==[ \"no\" ]] \n ]==] b = [=[\nlong]]]=] -- 'no'\n"
        "c = \"\\65\\x42\\u{e9}\\z \n \\t--\" d = ('e/%d.png'):format(1) f = x .. 'no' g = t[ 'h' ]";
    std::vector<std::string> found;
    for (const shipping::Literal& literal : shipping::literals_in(lua)) {
        found.push_back(fmt::format("{} {}", literal.line, literal.text));
    }
    EXPECT_THAT(found, ElementsAre("1 it's", "2 long]]", "4 ABé\t--", "5 e/", "5 h"));
    for (std::size_t length = 0; length < lua.size(); ++length) {
        EXPECT_LE(shipping::literals_in(lua.substr(0, length)).size(), found.size() + 1);
    }
}

} // namespace
} // namespace gloam::test
