#include "graph/barriers.h"

#include "scene/property.h"

#include <algorithm>
#include <array>
#include <random>

namespace gloam::test {
namespace {

using graph::Barrier;
using graph::Use;

constexpr gpu::Scope shader_read{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_READ_BIT};
constexpr gpu::Scope shader_write{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_WRITE_BIT};
constexpr gpu::Scope indirect_read{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};

bool orders(const std::optional<Barrier>& barrier, const Use& earlier, const Use& later) {
    const auto holds = [](std::uint64_t flags, std::uint64_t wanted) { return (flags & wanted) == wanted; };
    return barrier && holds(barrier->before.stages, earlier.scope.stages) &&
           holds(barrier->after.stages, later.scope.stages) &&
           (!earlier.writes ||
            (holds(barrier->before.access, earlier.scope.access) && holds(barrier->after.access, later.scope.access)));
}

TEST(Steps, KeepEveryConflictAndFenceInOrderButNothingElse) {
    check_property([](unsigned seed) {
        std::mt19937 random(seed);
        const auto any_use = [&] {
            return Use{static_cast<std::uint32_t>(random() % 12), shader_read, random() % 3 == 0};
        };
        std::vector<std::vector<Use>> passes(20);
        std::vector<bool> is_fence;
        for (std::vector<Use>& uses : passes) {
            uses = {any_use(), any_use()};
            is_fence.push_back(random() % 10 == 0);
        }
        const auto conflict = [](const Use& a, const Use& b) {
            return a.resource == b.resource && (a.writes || b.writes);
        };
        const std::vector<std::size_t> steps = graph::derive_steps(passes, is_fence);
        for (std::size_t later = 0; later < passes.size(); ++later) {
            std::size_t earliest = 0;
            for (std::size_t pass = 0; pass < later; ++pass) {
                if (is_fence[pass] || is_fence[later] ||
                    std::ranges::find_first_of(passes[pass], passes[later], conflict) != passes[pass].end()) {
                    earliest = std::max(earliest, steps[pass] + 1);
                }
            }
            RC_ASSERT(steps[later] == earliest);
        }
    });
}

TEST(Barriers, OrderEveryConflict) {
    check_property([](unsigned seed) {
        std::mt19937 random(seed);
        const std::array kinds{Use{0, shader_read, false}, Use{0, indirect_read, false}, Use{0, shader_write, true},
                               Use{0, gpu::transfer_work, true}};
        std::vector<std::vector<Use>> passes(20);
        std::vector<std::pair<std::size_t, Use>> uses;
        for (std::size_t index = 0; index < 40; ++index) {
            Use use = kinds.at(random() % kinds.size());
            use.resource = random() % 12;
            passes[index / 2].push_back(use);
            uses.emplace_back(index / 2, use);
        }

        const auto barriers = graph::derive_barriers(passes);
        for (const auto& earlier : uses) {
            for (const auto& later : uses) {
                if (earlier.first < later.first && earlier.second.resource == later.second.resource &&
                    (earlier.second.writes || later.second.writes)) {
                    RC_ASSERT(std::ranges::any_of(
                        std::span(barriers).subspan(earlier.first + 1, later.first - earlier.first),
                        [&](const auto& barrier) { return orders(barrier, earlier.second, later.second); }));
                }
            }
        }
    });
}

TEST(Barriers, LeaveIndependentPassesAlone) {
    const std::vector<std::vector<Use>> passes{{{0, shader_write, true}},
                                               {{0, shader_read, false}, {1, shader_write, true}},
                                               {{0, shader_read, false}, {2, shader_write, true}}};
    const auto barriers = graph::derive_barriers(passes);
    EXPECT_FALSE(barriers[0]);
    EXPECT_TRUE(barriers[1]);
    EXPECT_FALSE(barriers[2]);
}

} // namespace
} // namespace gloam::test
