#include "io/damage.h"
#include "io/material.h"
#include "support/scratch_folder.h"

#include <fstream>

namespace gloam::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view sample = R"(// A comment.
option reach = 0.25;
option two_sided = true;
parameter float gain = 2.5f from 0 to 10; // How bright.
parameter vec3 wind = vec3(1, 2, 3);
varying vec2 wave;
#define TWICE(x) (2 * (x))
struct Pair { float gain, other; };
void vertex(inout Vertex v) { wave = v.uv; /* both */ }
void surface(Point p, inout Surface s) { s.emission = TWICE(wind) * gain; }
)";

class MaterialFile : public testing::Test {
public:
    detail::ShaderSource load(std::string_view text) const {
        std::ofstream(folder.path() / "a.material", std::ios::binary) << text;
        std::vector<std::filesystem::path> read;
        return io::load_material_source(folder.path() / "a.material", read);
    }

    ScratchFolder folder;
};

TEST_F(MaterialFile, SaysWhatItDeclaresAndUses) {
    const detail::ShaderSource source = load(sample);
    ASSERT_EQ(source.parameters.size(), 2);
    EXPECT_EQ(std::get<float>(source.parameters[0].value), 2.5F);
    EXPECT_EQ(source.parameters[0].max, 10);
    EXPECT_EQ(std::get<glm::vec3>(source.parameters[1].value), glm::vec3(1, 2, 3));
    EXPECT_THAT(source.options, testing::ElementsAre(testing::Pair("two_sided", "true")));
    EXPECT_EQ(source.geometry.reach, 0.25F);
    EXPECT_TRUE(source.has_vertex);
    EXPECT_FALSE(source.has_coverage || source.reads_scene || source.sets_layers);
}

TEST_F(MaterialFile, IncludesItselfOnlyOnceAndHasLimits) {
    EXPECT_EQ(load("#include \"a.material\"\n" + std::string(sample)).files.size(), 1);
    EXPECT_THAT(error_of([&] { load(std::string((1U << 20U) + 1, ' ')); }), HasSubstr("1 MiB"));
}

TEST_F(MaterialFile, RefusesWhatWouldSilentlyDoSomethingElse) {
    const auto refusal = [&](const std::string& line) {
        return error_of([&] { load(line + '\n' + std::string(sample)); });
    };
    EXPECT_THAT(refusal("float sum = 0;"), HasSubstr(":1: 'sum' must be const"));
    EXPECT_THAT(refusal("#if 0\noption unlit = true;\n#endif"), HasSubstr(":2: #if has no effect"));
    EXPECT_THAT(refusal("void surface(Point p, Surface s);"), HasSubstr("inout"));
    EXPECT_THAT(refusal("uniform float speed;"), HasSubstr("parameter"));
    EXPECT_THAT(refusal("void cut() { discard; }"), HasSubstr("coverage"));
    EXPECT_EQ(refusal("#if 1\nconst float a[2] = {1, 2}, b = 3;\n#endif\nvec2[2] pair(float x);"), "no error");
}

TEST_F(MaterialFile, SurvivesDamageAndTruncation) {
    expect_to_survive_damage(std::string(sample), 300, [&](const std::string& text) { return load(text); });
    for (std::size_t length = 0; length < sample.find("void surface"); ++length) {
        EXPECT_THAT(error_of([&] { load(sample.substr(0, length)); }), HasSubstr("a.material"));
    }
}

} // namespace
} // namespace gloam::test
