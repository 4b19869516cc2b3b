#pragma once

#include "io/input.h"

#include <cstddef>
#include <functional>

namespace gloam::io::assimp {

struct Allowance {
    std::size_t bytes = 0;   ///< Beyond what the process already has.
    std::size_t seconds = 0; ///< Of processor time, so that a busy machine makes no difference.
};

/// Runs `work` in a copy of this process and returns its result. Throws `Error` if it throws, crashes or overspends.
/// The copy has only the calling thread, so `work` must not use `Jobs` or `Log`.
Bytes run_isolated(const std::function<Bytes()>& work, const Allowance& allowance);

} // namespace gloam::io::assimp
