#include "core/jobs.h"

#include <gloam/error.h>

#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <string>
#include <vector>

namespace gloam {
namespace {

using testing::Each;
using testing::StrEq;
using testing::ThrowsMessage;

TEST(Jobs, RunsEachIndexOnce) {
    for (const int threads : {1, 4}) {
        Jobs jobs(threads);
        EXPECT_EQ(jobs.thread_count(), static_cast<std::size_t>(threads));
        for (const std::size_t count : {0U, 1U, 3U, 1000U}) {
            std::vector<int> runs(count);
            jobs.parallel_for(count, [&](std::size_t index) { ++runs.at(index); });
            EXPECT_THAT(runs, Each(1));
        }
    }
}

TEST(Jobs, NestsDeeperThanThereAreThreads) {
    Jobs jobs(2);
    std::atomic<int> leaves = 0;
    jobs.parallel_for(8, [&](std::size_t) {
        jobs.parallel_for(8, [&](std::size_t) { jobs.parallel_for(8, [&](std::size_t) { ++leaves; }); });
    });
    EXPECT_EQ(leaves, 8 * 8 * 8);
}

TEST(Jobs, RethrowsTheLowestIndexEvenIfItFailsLast) {
    Jobs jobs(2);
    // With one thread held in job 0, the other has finished throwing from job 1 before it starts job 2.
    std::latch later_job_failed(1);
    const auto job = [&](std::size_t index) {
        if (index == 0) {
            later_job_failed.wait();
        } else if (index == 2) {
            later_job_failed.count_down();
        }
        throw Error("job " + std::to_string(index));
    };
    EXPECT_THAT([&] { jobs.parallel_for(3, job); }, ThrowsMessage<Error>(StrEq("job 0")));
}

TEST(Jobs, AnErrorLeavesANestedCallAndTheWorkersCarryOn) {
    Jobs jobs(2);
    const auto fail_inside = [&](std::size_t) { jobs.parallel_for(4, [](std::size_t) { throw Error("inner"); }); };
    EXPECT_THAT([&] { jobs.parallel_for(4, fail_inside); }, ThrowsMessage<Error>(StrEq("inner")));

    std::atomic<int> runs = 0;
    jobs.parallel_for(10, [&](std::size_t) { ++runs; });
    EXPECT_EQ(runs, 10);
}

} // namespace
} // namespace gloam
