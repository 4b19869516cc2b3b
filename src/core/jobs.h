#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace gloam {

/// The engine's worker threads.
class Jobs {
public:
    /// 0 is one for each core.
    explicit Jobs(int threads = 0);
    ~Jobs();
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;

    /// Runs `job(0)` to `job(count - 1)` on the workers and this thread. Calls may nest. If several
    /// jobs throw, the lowest index is rethrown, so the error does not depend on timing.
    void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job);

    [[nodiscard]] std::size_t thread_count() const;

private:
    class Workers;
    std::unique_ptr<Workers> workers_;
};

} // namespace gloam
