// The files of a bake.

#include "gi/rooms.h"
#include "io/probes.h"
#include "support/scratch_folder.h"

#include <cmath>
#include <fstream>

namespace gloam::test {
namespace {

using detail::BakedProbes;
using testing::AllOf;
using testing::HasSubstr;

class Baked : public Rooms {
public:
    static BakedProbes random_probes() {
        Random random;
        BakedProbes baked{.origin = {1e7 + 0.001, -2, 3}, .spacing = 0.37, .size = {9, 8, 10}};
        baked.probes.resize(720);
        for (BakedProbes::Harmonics& probe : baked.probes) {
            for (glm::vec4& terms : probe) {
                terms = glm::vec4(random.in_cube(-0.57F, 0.57F), 1) * std::exp2(random.between(-25, 25));
            }
        }
        baked.probes[5] = BakedProbes::buried;
        baked.probes[6] = {};
        return baked;
    }

    [[nodiscard]] std::string refusal_of(std::string_view manifest) const {
        std::ofstream(folder.path() / "probes.json") << manifest;
        return error_of([&] { (void)io::load_probes(folder.path()); });
    }

    ScratchFolder folder;
};

TEST_F(Baked, FilesKeepEveryProbeToAThousandth) {
    const BakedProbes saved = random_probes();
    io::save_probes(folder.path(), saved);
    const BakedProbes loaded = io::load_probes(folder.path() / "probes.json");
    EXPECT_EQ(loaded.origin, saved.origin);
    EXPECT_EQ(loaded.spacing, saved.spacing);
    ASSERT_EQ(loaded.size, saved.size);
    for (std::size_t index = 0; index < saved.probes.size() * 3; ++index) {
        const glm::vec4& terms = saved.probes[index / 3][index % 3];
        ASSERT_LE(glm::distance(loaded.probes[index / 3][index % 3], terms), 0.001 * std::abs(terms.w)) << index;
    }
}

TEST_F(Baked, DamagedFilesAreRefusedByName) {
    io::save_probes(folder.path(), random_probes());
    const std::string start = R"({"format": "gloam probes", "origin": [0, 0, 0], "spacing": 1, )";
    EXPECT_THAT(refusal_of(start + R"("version": 2, "size": [9, 8, 10]})"),
                AllOf(HasSubstr("probes.json"), HasSubstr("version")));
    EXPECT_THAT(refusal_of(start + R"("version": 1, "size": [9000, 8000, 10]})"), HasSubstr("size"));
    EXPECT_THAT(refusal_of(start + R"("version": 1, "size": [9, 80, 10]})"), HasSubstr("mean.png"));
    EXPECT_THAT(refusal_of("{}"), HasSubstr("format"));
    save_image(folder.path() / "y.png", Image{{512, 2}, std::vector<glm::u8vec4>(1024)});
    EXPECT_THAT(refusal_of(start + R"("version": 1, "size": [9, 8, 10]})"),
                AllOf(HasSubstr("y.png"), HasSubstr("16 bits")));
}

TEST_F(Baked, LightsWhatArrivesLaterAndFollowsANewBake) {
    Material walls = glowing(glm::vec3(1));
    add_room({3, 2, 3}, 0.1, walls);
    settings.gi.mode = GiMode::baked;
    EXPECT_THAT(error_of([&] { luminance(); }), HasSubstr("gi.probes"));
    EXPECT_THAT(error_of([&] { renderer.bake(scene, folder.path(), {.spacing = 0.001F}); }), HasSubstr("limit"));

    settings.gi.probes = folder.path();
    int reports = 0;
    renderer.bake(scene, folder.path(),
                  {.spacing = 0.5F, .on_progress = [&](int done, int total) { reports += done == total ? 1 : 0; }});
    EXPECT_EQ(reports, 1);
    Entity ball = add(shapes::sphere(0.3F), lambertian(glm::vec3(0.5F)), {camera.target});
    EXPECT_NEAR(center().g, 0.5, 0.02);

    walls.set(glowing(glm::vec3(2)).data());
    EXPECT_NEAR(center().g, 0.5, 0.02);
    ball.set_position({1, 0, 1});
    renderer.bake(scene, folder.path(), {.spacing = 0.5F});
    ball.set_position(camera.target);
    EXPECT_NEAR(center().g, 1, 0.05);
}

} // namespace
} // namespace gloam::test
