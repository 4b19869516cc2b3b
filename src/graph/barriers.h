#pragma once

#include "gpu/commands.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace gloam::graph {

/// One pass's access to one resource.
struct Use {
    std::uint32_t resource = 0;
    gpu::Scope scope{};
    bool writes = false;
};

struct Barrier {
    gpu::Scope before;
    gpu::Scope after;
};

/// An order in which passes that do not depend on each other run side by side: each goes in the first step after all
/// that it conflicts with. No pass moves across one that `is_fence`. Returns each pass's step.
std::vector<std::size_t> derive_steps(std::span<const std::vector<Use>> passes, const std::vector<bool>& is_fence);

/// The barrier, if any, that must come before each pass. Images never change layout, so a barrier is
/// global: it orders all passes before it against all after it, and one is placed only where a pass
/// conflicts with another since the last.
std::vector<std::optional<Barrier>> derive_barriers(std::span<const std::vector<Use>> passes);

} // namespace gloam::graph
