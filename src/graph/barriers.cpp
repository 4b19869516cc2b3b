#include "graph/barriers.h"

#include <algorithm>

namespace gloam::graph {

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
