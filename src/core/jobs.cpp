#include "core/jobs.h"

#include <taskflow/taskflow.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <thread>
#include <vector>

namespace gloam {
namespace {

/// Shared with the workers, since one may wake only after the caller has finished the batch alone.
///
/// Each thread starts with its own lane of the jobs, and only then helps with the others. A batch that comes in every
/// frame so finds most of its data in the right core's cache.
struct Batch {
    struct alignas(64) Lane {
        std::atomic<std::size_t> taken = 0;
    };

    Batch(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& function)
        : job(&function), errors(count), lanes(std::min(count, threads)) {}

    void work(std::size_t thread) {
        const std::size_t count = errors.size();
        std::size_t own = 0;
        for (std::size_t turn = 0; turn < lanes.size(); ++turn) {
            const std::size_t lane = (thread + turn) % lanes.size();
            const std::size_t first = count * lane / lanes.size();
            const std::size_t size = (count * (lane + 1) / lanes.size()) - first;
            for (std::size_t next = lanes[lane].taken++; next < size; next = lanes[lane].taken++) {
                run(first + next);
                ++own;
            }
        }
        if (own > 0 && done.fetch_add(own) + own == count) {
            done.notify_all();
        }
    }

    void run(std::size_t index) {
        try {
            (*job)(index);
        } catch (...) {
            errors[index] = std::current_exception();
        }
    }

    void wait() const {
        // The last jobs of a frame's batch end sooner than a sleeping thread would wake.
        const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
        while (done < errors.size() && std::chrono::steady_clock::now() < give_up) {
        }
        for (std::size_t seen = done; seen < errors.size(); seen = done) {
            done.wait(seen);
        }
    }

    const std::function<void(std::size_t)>* job;
    std::vector<std::exception_ptr> errors;
    std::vector<Lane> lanes;
    std::atomic<std::size_t> done = 0;
};

/// 0 for a thread that is no worker. A late one asks while only the executor is left of the workers.
std::size_t own_number(const tf::Executor& executor) {
    return executor.this_worker_id() + 1;
}

} // namespace

class Jobs::Workers : public tf::Executor {
public:
    /// The caller is one of the threads.
    explicit Workers(std::size_t count) : Executor(std::max<std::size_t>(count - 1, 1)), threads(count) {}

    std::size_t threads;
};

Jobs::Jobs(int threads)
    : workers_(std::make_unique<Workers>(threads > 0 ? static_cast<unsigned>(threads)
                                                     : std::max(1U, std::thread::hardware_concurrency()))) {}

Jobs::~Jobs() = default;

void Jobs::parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) {
    const auto batch = std::make_shared<Batch>(count, thread_count(), job);
    const tf::Executor* const executor = workers_.get();
    for (std::size_t helper = 1; helper < batch->lanes.size(); ++helper) {
        workers_->silent_async([batch, executor] { batch->work(own_number(*executor)); });
    }
    batch->work(own_number(*executor));
    batch->wait();
    for (const std::exception_ptr& error : batch->errors) {
        if (error) {
            std::rethrow_exception(error);
        }
    }
}

void Jobs::parallel_runs(std::size_t count, std::size_t per_run, const std::function<void(const Run&)>& job) {
    parallel_for(run_count(count, per_run),
                 [&](std::size_t number) { job({number, number * per_run, std::min((number + 1) * per_run, count)}); });
}

std::size_t Jobs::thread_count() const {
    return workers_->threads;
}

} // namespace gloam
