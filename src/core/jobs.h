#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace gloam {

/// The engine's worker threads.
class Jobs {
public:
    struct Run {
        std::size_t number = 0;
        std::size_t first = 0;
        std::size_t end = 0;
    };

    /// 0 is one for each core.
    explicit Jobs(int threads = 0);
    ~Jobs();
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;

    /// Runs `job(0)` to `job(count - 1)` on the workers and this thread. Calls may nest. If several
    /// jobs throw, the lowest index is rethrown, so the error does not depend on timing.
    void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job);

    /// The same for `count` items in runs of up to `per_run`, each of which is one job.
    void parallel_runs(std::size_t count, std::size_t per_run, const std::function<void(const Run&)>& job);
    /// How many those are.
    static std::size_t run_count(std::size_t count, std::size_t per_run) { return (count + per_run - 1) / per_run; }

    [[nodiscard]] std::size_t thread_count() const;

private:
    class Workers;
    std::unique_ptr<Workers> workers_;
};

} // namespace gloam
