#include "core/jobs.h"

#include <taskflow/taskflow.hpp>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace gloam {
namespace {

/// Shared with the workers, since one may wake only after the caller has finished the batch alone.
struct Batch {
    Batch(std::size_t count, const std::function<void(std::size_t)>& function) : job(&function), errors(count) {}

    void work() {
        const std::size_t count = errors.size();
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                (*job)(index);
            } catch (...) {
                errors[index] = std::current_exception();
            }
            if (++done == count) {
                done.notify_all();
            }
        }
    }

    void wait() const {
        for (std::size_t seen = done; seen < errors.size(); seen = done) {
            done.wait(seen);
        }
    }

    const std::function<void(std::size_t)>* job;
    std::vector<std::exception_ptr> errors;
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
};

} // namespace

Jobs::Jobs(int threads)
    : executor_(std::make_unique<tf::Executor>(threads > 0 ? static_cast<unsigned>(threads)
                                                           : std::max(1U, std::thread::hardware_concurrency()))) {}

Jobs::~Jobs() = default;

void Jobs::parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) {
    const auto batch = std::make_shared<Batch>(count, job);
    for (std::size_t helper = 1; helper < std::min(count, thread_count()); ++helper) {
        executor_->silent_async([batch] { batch->work(); });
    }
    batch->work();
    batch->wait();
    for (const std::exception_ptr& error : batch->errors) {
        if (error) {
            std::rethrow_exception(error);
        }
    }
}

std::size_t Jobs::thread_count() const {
    return executor_->num_workers();
}

} // namespace gloam
