#include "graph/barriers.h"

#include <algorithm>

namespace gloam::graph {

std::vector<std::size_t> derive_steps(std::span<const std::vector<Use>> passes, const std::vector<bool>& is_fence) {
    /// The first steps in which a resource is free for each.
    struct Free {
        std::size_t to_read = 0;
        std::size_t to_write = 0;
    };
    std::vector<Free> resources;
    std::vector<std::size_t> steps;
    std::size_t first = 0;
    std::size_t end = 0;
    for (const std::vector<Use>& uses : passes) {
        std::size_t step = is_fence[steps.size()] ? end : first;
        for (const Use& use : uses) {
            resources.resize(std::max(resources.size(), use.resource + std::size_t{1}));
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
    std::vector<Use> unordered;
    const auto conflicts = [&](const Use& use) {
        return std::ranges::any_of(unordered, [&](const Use& earlier) {
            return earlier.resource == use.resource && (earlier.writes || use.writes);
        });
    };
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
        if (std::ranges::any_of(passes[pass], conflicts)) {
            gpu::Scope before;
            for (const Use& use : unordered) {
                before |= {use.scope.stages, use.writes ? use.scope.access : VK_ACCESS_2_NONE};
            }
            barriers[pass] = Barrier{before, from_here_on[pass]};
            unordered.clear();
        }
        unordered.insert(unordered.end(), passes[pass].begin(), passes[pass].end());
    }
    return barriers;
}

} // namespace gloam::graph
