#include "core/access.h"
#include "scene/cone_map.h"
#include "scene/mesh_cache.h"
#include "scene/mesh_members.h"
#include "support/scratch_folder.h"

#include <gloam/shapes.h>

#include <gmock/gmock.h>

#include <iterator>

namespace gloam::test {
namespace {

std::vector<std::byte> packed(const Mesh& mesh) {
    detail::MeshState state = *detail::Access::state(mesh);
    return serialize(state);
}

class Cached : public testing::Test {
public:
    [[nodiscard]] std::ptrdiff_t file_count(const char* kind) const {
        std::error_code no_folder;
        return std::distance(std::filesystem::directory_iterator(folder / kind, no_folder), {});
    }

    ScratchFolder folder;
    Cache cache{folder.path()};
};

TEST_F(Cached, MeshesAreTheSameColdAndWarmAndFollowEveryEdit) {
    detail::cached_mesh(shapes::box(), cache);
    EXPECT_EQ(file_count("meshes"), 0);

    MeshData data = shapes::sphere(1, 24);
    const std::size_t count = data.positions.size();
    const auto expect_files = [&](int files) {
        const std::vector<std::byte> fresh = packed(Mesh(data));
        EXPECT_TRUE(packed(detail::cached_mesh(data, cache)) == fresh);
        EXPECT_TRUE(packed(detail::cached_mesh(data, cache)) == fresh);
        EXPECT_EQ(file_count("meshes"), files);
    };
    expect_files(1);
    std::swap(data.uv0, data.uv1);
    expect_files(2);
    std::swap(data.indices[0], data.indices[1]);
    expect_files(3);
    data.joint_weights = {{std::vector(count, glm::u16vec4(1)), std::vector(count, glm::vec4(1))}};
    data.morph_targets = {{.name = "swell", .positions = data.normals}};
    expect_files(4);
    data.morph_targets[0].name = "grow";
    expect_files(5);

    data.indices[0] = 1'000'000;
    EXPECT_THROW(detail::cached_mesh(data, cache), Error);
}

TEST_F(Cached, ConeMapsAreTheSameColdAndWarm) {
    Image heights{{256, 64}, std::vector(std::size_t{256} * 64, glm::u8vec4(0))};
    heights.at(9, 9).r = 200;
    for (const Size size : {Size{256, 64}, Size{256, 64}, Size{64, 256}}) {
        heights.size = size;
        EXPECT_TRUE(detail::cached_cone_map(detail::TextureState(heights), cache) == detail::make_cone_map(heights));
    }
    EXPECT_EQ(file_count("cones"), 2);
}

} // namespace
} // namespace gloam::test
