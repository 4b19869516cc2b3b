#include "graph/barriers.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace gloam::graph {
namespace {

std::size_t resource_count(std::span<const std::vector<Use>> passes) {
    std::size_t count = 0;
    for (const Use& use : passes | std::views::join) {
        count = std::max(count, use.resource + std::size_t{1});
    }
    return count;
}

} // namespace

std::vector<std::size_t> derive_steps(std::span<const std::vector<Use>> passes, const std::vector<bool>& is_fence) {
    /// The first steps in which a resource is free for each.
    struct Free {
        std::size_t to_read = 0;
        std::size_t to_write = 0;
    };
    std::vector<Free> resources(resource_count(passes));
    std::vector<std::size_t> steps;
    std::size_t first = 0;
    std::size_t end = 0;
    for (const std::vector<Use>& uses : passes) {
        std::size_t step = is_fence[steps.size()] ? end : first;
        for (const Use& use : uses) {
            step = std::max(step, use.writes ? resources[use.resource].to_write : resources[use.resource].to_read);
        }
        for (const Use& use : uses) {
            Free& free = resources[use.resource];
            free = {use.writes ? step + 1 : free.to_read, std::max(free.to_write, step + 1)};
        }
        end = std::max(end, step + 1);
        first = is_fence[steps.size()] ? end : first;
        steps.push_back(step);
    }
    return steps;
}

std::vector<std::optional<Barrier>> derive_barriers(std::span<const std::vector<Use>> passes) {
    std::vector<gpu::Scope> from_here_on(passes.size() + 1);
    for (std::size_t pass = passes.size(); pass-- > 0;) {
        from_here_on[pass] = from_here_on[pass + 1];
        for (const Use& use : passes[pass]) {
            from_here_on[pass] |= use.scope;
        }
    }

    std::vector<std::optional<Barrier>> barriers(passes.size());
    // Since the last barrier: all that passes have done, and for each resource whether they have used or written it.
    gpu::Scope unordered;
    std::vector<bool> is_used(resource_count(passes));
    std::vector<bool> is_written = is_used;
    const auto conflicts = [&](const Use& use) -> bool { return (use.writes ? is_used : is_written)[use.resource]; };
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
        if (std::ranges::any_of(passes[pass], conflicts)) {
            barriers[pass] = Barrier{std::exchange(unordered, {}), from_here_on[pass]};
            is_used.assign(is_used.size(), false);
            is_written = is_used;
        }
        for (const Use& use : passes[pass]) {
            unordered |= {use.scope.stages, use.writes ? use.scope.access : VK_ACCESS_2_NONE};
            is_used[use.resource] = true;
            is_written[use.resource] = is_written[use.resource] || use.writes;
        }
    }
    return barriers;
}

} // namespace gloam::graph
