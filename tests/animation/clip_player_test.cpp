#include "animation/clip_player.h"

#include "scene/matchers.h"

#include <limits>

namespace gloam::test {
namespace {

using detail::EntityId;
using testing::ElementsAre;
using testing::HasSubstr;

/// Moves along X at 1 m/s for 4 s.
Track slide(const std::string& node, std::optional<std::size_t> index = {}) {
    return {.node = node, .node_index = index, .times = {0, 4}, .values = {0, 0, 0, 4, 0, 0}};
}

Track double_size(const std::string& node) {
    return {.node = node, .property = TrackProperty::scale, .times = {0}, .values = {2, 2, 2}};
}

Clip clip_of(std::vector<Track> tracks) {
    return Clip({.name = "clip", .tracks = std::move(tracks)});
}

class ClipPlayer : public testing::Test {
public:
    EntityId add(const std::string& name, EntityId parent) {
        const EntityId id = world.create({.position = {-1, 0, 0}});
        world.set_name(id, name);
        world.set_parent(id, parent);
        return id;
    }

    /// Leaves the clip one second in.
    void play(std::vector<Track> tracks) { animator.play(root, clip_of(std::move(tracks)), {.start = 0}, 1); }
    [[nodiscard]] double x(EntityId id) const { return world.transform(id).position.x; }

    detail::World world;
    animation::ClipPlayer animator{world};
    EntityId root = world.create({});
};

TEST_F(ClipPlayer, PosesAtOnceAndThenFollowsTheClock) {
    const EntityId hip = add("hip", root);
    animator.play(root, clip_of({slide("hip"), slide("absent")}), {}, 101);
    EXPECT_EQ(x(hip), 0);
    animator.update(102.5);
    EXPECT_EQ(x(hip), 1.5);
    animator.stop(root);
    animator.update(103);
    EXPECT_EQ(x(hip), 1.5);
}

TEST_F(ClipPlayer, AHeldPoseChangesNothing) {
    add("hip", root);
    animator.play(root, clip_of({slide("hip")}), {.repeats = 1}, 0);
    const auto changes_at = [&](double time) {
        animator.update(time);
        int count = 0;
        world.take_changes([&](const detail::EntityChange&) { ++count; });
        return count;
    };
    EXPECT_GT(changes_at(5), 0);
    EXPECT_EQ(changes_at(6), 0);
}

TEST_F(ClipPlayer, ANewClipReturnsWhatItLeavesAloneToRest) {
    const EntityId hip = add("hip", root);
    play({slide("hip")});
    play({slide("hip"), double_size("hip")});
    animator.stop(root);
    play({double_size("hip")});
    EXPECT_EQ(x(hip), -1);
    EXPECT_EQ(world.transform(hip).scale.x, 2);

    world.set_position(hip, {7, 0, 0});
    play({});
    EXPECT_EQ(x(hip), 7);
    EXPECT_EQ(world.transform(hip).scale.x, 1);
}

TEST_F(ClipPlayer, OnlyAModelsOwnClipsBindByIndex) {
    const EntityId first = add("twin", root);
    const EntityId second = add("twin", root);
    const Clip own = clip_of({slide("twin", 1)});
    animator.add_model(root, {own}, {first, second});

    animator.play(root, own.renamed("other"), {.start = 0}, 1);
    EXPECT_THAT((std::vector{x(first), x(second)}), ElementsAre(-1, 1));
    play({slide("twin", 1)});
    EXPECT_THAT((std::vector{x(first), x(second)}), ElementsAre(1, -1));
}

TEST_F(ClipPlayer, PrefixesAreIgnoredOnEitherSide) {
    const EntityId hips = add("Hips", root);
    const EntityId head = add("mixamorig7:Head", hips);
    const EntityId neck = add("mixamorig_Neck", hips);
    play({slide("mixamorig:Hips"), slide("Head"), slide("Armature|Neck")});
    EXPECT_THAT((std::vector{x(hips), x(head), x(neck)}), ElementsAre(1, 1, 1));
}

TEST_F(ClipPlayer, AnExactNameWins) {
    const EntityId left = add("left:hand", root);
    const EntityId right = add("right:hand", root);
    play({{.node = "other:hand", .times = {0}, .values = {9, 0, 0}}, slide("left:hand")});
    EXPECT_THAT((std::vector{x(left), x(right)}), ElementsAre(1, -1));
}

TEST_F(ClipPlayer, ANodeWinsOverARootOfItsNameAndANamelessTrackMovesTheRoot) {
    world.set_name(root, "Box");
    const EntityId box = add("Box", root);
    play({slide("Box")});
    EXPECT_THAT((std::vector{x(root), x(box)}), ElementsAre(0, 1));
    play({slide("")});
    EXPECT_THAT((std::vector{x(root), x(box)}), ElementsAre(1, -1));
}

TEST_F(ClipPlayer, ARefusedClipLeavesTheOldOnePlaying) {
    const EntityId hip = add("hip", root);
    add("", root);
    play({slide("hip")});
    const auto error = [&](const Clip& clip, const Playback& playback) {
        return error_of([&] { animator.play(root, clip, playback, 1); });
    };
    constexpr double infinity = std::numeric_limits<double>::infinity();
    EXPECT_THAT(error(clip_of({slide("tail"), slide("", 1)}), {}), HasSubstr("the first is for 'tail'"));
    EXPECT_THAT(error({}, {}), HasSubstr("never set"));
    EXPECT_THAT(error(clip_of({}), {.start = infinity}), HasSubstr("start"));
    EXPECT_THAT(error(clip_of({}), {.rate = infinity}), HasSubstr("rate"));
    EXPECT_THAT(error(clip_of({}), {.repeats = -1}), HasSubstr("repeats"));
    animator.update(2);
    EXPECT_EQ(x(hip), 2);
}

TEST_F(ClipPlayer, DestroyedEntitiesAreLeftOut) {
    const EntityId hip = add("hip", root);
    const EntityId tail = add("tail", root);
    play({slide("hip"), slide("tail")});
    world.destroy(tail);
    const EntityId successor = add("tail", root);
    animator.update(2);
    EXPECT_THAT((std::vector{x(hip), x(successor)}), ElementsAre(2, -1));

    world.set_parent(hip, std::nullopt);
    world.destroy(root);
    animator.update(3);
    EXPECT_EQ(x(hip), 2);
}

} // namespace
} // namespace gloam::test
