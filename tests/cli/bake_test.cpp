#include "cli/program.h"

namespace gloam::test {
namespace {

class Bake : public Program {};

TEST_F(Bake, WritesAFolderThatRenderReads) {
    ASSERT_THAT(gloam("bake model.gltf -o 'my probes/' --spacing 1 --device cpu --validate"), succeeds());
    EXPECT_THAT(folder.read("my probes/probes.json"), testing::HasSubstr("\"spacing\": 1.0"));
    EXPECT_THAT(draw("render", "model.gltf -o out.png --set gi.mode=baked --set 'gi.probes=my probes'"), succeeds());
}

TEST_F(Bake, RefusesWhatWillNotDoAndLeavesNothing) {
    EXPECT_THAT(gloam("bake model.gltf -o model.bin --device cpu"), fails(2, "is a file"));
    EXPECT_THAT(gloam("bake model.gltf -o missing/probes --device cpu"), fails(2, "missing"));
    EXPECT_THAT(gloam("bake model.gltf -o probes --spacing 0.0002 --device cpu"), fails(2, "limit"));
    EXPECT_THAT(draw("render", "model.gltf -o out.png --set gi.mode=baked"), fails(2, "gi.probes"));
    EXPECT_THAT(new_files(), testing::IsEmpty());
}

} // namespace
} // namespace gloam::test
