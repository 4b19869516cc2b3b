#include "assimp/importing.h"
#include "assimp/samples.h"
#include "io/assimp/isolate.h"

#include <cstdlib>
#include <limits>
#include <random>

namespace gloam::test {
namespace {

using Faults = Importing;

testing::AssertionResult mentions(const std::string& message, std::string_view part) {
    return testing::AssertionResult(message.find(part) != std::string::npos) << message;
}

TEST_F(Faults, OtherFormatsNeverReachAssimp) {
    const std::string off = "OFF\n3 1 0\n0 0 0\n1 0 0\n0 2 0\n3 0 1 2\n";
    EXPECT_TRUE(mentions(load_error("a.off", off), "glTF (.gltf, .glb), FBX, OBJ, Collada (.dae), PLY or STL"));
    for (const char* name : {"a.fbx", "a.obj", "a.dae", "a.ply", "a.stl"}) {
        EXPECT_NE(load_error(name, off), "") << name;
        EXPECT_EQ(load_error(name, ""), "the file is empty") << name;
    }
}

TEST_F(Faults, TextNamesTheLine) {
    EXPECT_EQ(load_error("a.obj", replaced(obj_triangle, "3/3/1", "9/3/1")),
              "line 11: index 9 is out of range for 3 vertices");
    EXPECT_EQ(load_error("a.obj", replaced(obj_triangle, "v 1 0 0", "v 1,5 0 0")),
              R"(line 4: expected a finite number, not "1,5")");
    EXPECT_EQ(load_error("a.stl", replaced(stl_triangle, "0 2 0", "0 2")), "line 6: a number is missing");
    EXPECT_EQ(load_error("a.ply", replaced(ply_triangle, "3 0 1 2", "2000000000 0 1 2")),
              "line 17: a number is missing");
}

TEST_F(Faults, CountsAreCheckedAgainstTheFile) {
    EXPECT_EQ(load_error("a.stl", binary_stl_triangle().replace(80, 4, "\xFF\xFF\xFF\xFF")),
              "the file is truncated: it has 1 of its 4294967295 triangles");
    EXPECT_EQ(load_error("a.ply", replaced(binary_ply_triangle(std::endian::little), "vertex 3", "vertex 2000000000")),
              R"(the file is truncated: it has 4 of its 2000000000 "vertex" elements)");
    EXPECT_TRUE(mentions(load_error("a.ply", replaced(ply_triangle, "3 0 1 2", "4 0 1 2 7")),
                         "index 7 is out of range for 3 vertices"));
}

TEST_F(Faults, NanIsRefused) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(mentions(load_error("a.ply", binary_ply_triangle(std::endian::little, nan)), "NaN"));
    EXPECT_TRUE(mentions(load_error("a.dae", replaced(collada(), "0 0 200", "0 0 nan")), "NaN"));
    EXPECT_TRUE(mentions(load_error("a.fbx", replaced(fbx_rig(false).text(), "100,0,0", "nan,0,0")),
                         R"(expected a finite number, not "nan")"));
}

TEST_F(Faults, APointCloudHasNoTriangles) {
    const std::string cloud = replaced(
        replaced(ply_triangle, "element face 1\nproperty list uchar int vertex_indices\n", ""), "3 0 1 2\n", "");
    EXPECT_TRUE(mentions(load_error("a.ply", cloud), "it has no triangles"));
}

TEST_F(Faults, CyclesAreRefused) {
    EXPECT_TRUE(mentions(load_error("a.dae", collada("", R"(<node id="n"><instance_node url="#n"/></node>)")),
                         "cannot be read as Collada"));
    Fbx fbx;
    const int node = fbx.add_node("Loop", 0);
    fbx.connect(node, fbx.add_node("Child", node));
    EXPECT_TRUE(mentions(load_error("a.fbx", fbx.text()), "cannot be read as FBX"));
}

TEST_F(Faults, DamagedFilesLoadOrGiveOneLine) {
    const std::vector<std::pair<std::string, std::string>> files{{"a.fbx", fbx_rig().text()},
                                                                 {"a.dae", collada_rig()},
                                                                 {"a.obj", obj_triangle},
                                                                 {"a.ply", ply_triangle},
                                                                 {"a.ply", binary_ply_triangle(std::endian::big)},
                                                                 {"a.stl", stl_triangle},
                                                                 {"a.stl", binary_stl_triangle()}};
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    for (const auto& [name, whole] : files) {
        int refusals = 0;
        for (int round = 0; round < 40; ++round) {
            std::string damaged = whole;
            const std::size_t place = random() % whole.size();
            if (round % 4 == 0) {
                damaged.resize(place);
            } else {
                damaged[place] = static_cast<char>(round % 2 == 0 ? random() : '0' + (random() % 10));
            }
            const std::string error = load_error(name, damaged);
            EXPECT_EQ(error.find('\n'), std::string::npos) << error;
            refusals += error.empty() ? 0 : 1;
        }
        EXPECT_GT(refusals, 0) << name;
    }
}

std::string isolated_error(const std::function<io::Bytes()>& work) {
    try {
        io::assimp::run_isolated(work, {.bytes = std::size_t{64} << 20U, .seconds = 1});
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

TEST(Isolation, ReturnsMoreThanAPipeHolds) {
    const auto work = [] { return io::Bytes(1'000'000, std::byte{7}); };
    EXPECT_TRUE(io::assimp::run_isolated(work, {.bytes = std::size_t{64} << 20U, .seconds = 5}) == work());
}

TEST(Isolation, TurnsCrashesLoopsAndGreedIntoErrors) {
    EXPECT_EQ(isolated_error([]() -> io::Bytes { throw Error("the cause"); }), "the cause");
    EXPECT_TRUE(mentions(isolated_error([]() -> io::Bytes { std::abort(); }), "crashes the reader"));
    EXPECT_TRUE(mentions(isolated_error([] { return io::Bytes(std::size_t{1} << 30U); }), "it is damaged"));
    EXPECT_TRUE(mentions(isolated_error([]() -> io::Bytes {
                             for (const volatile bool spinning = true; spinning;) {
                             }
                             return {};
                         }),
                         "stopped after 1 s"));
}

} // namespace
} // namespace gloam::test
