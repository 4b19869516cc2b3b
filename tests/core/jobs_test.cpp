#include "core/jobs.h"

#include "core/cache.h"
#include "core/log.h"
#include "support/scratch_folder.h"

#include <gloam/error.h>

#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <string>
#include <thread>
#include <vector>

namespace gloam {
namespace {

using testing::Each;
using testing::StrEq;
using testing::ThrowsMessage;

TEST(Jobs, RunsCoverEachItemOnce) {
    Jobs jobs(3);
    for (const std::size_t count : {0, 1, 8, 9, 100}) {
        std::vector<int> visits(count);
        jobs.parallel_runs(count, 8, [&](const Jobs::Run& run) {
            EXPECT_EQ(run.first, run.number * 8);
            EXPECT_LT(run.number, Jobs::run_count(count, 8));
            for (std::size_t index = run.first; index < run.end; ++index) {
                ++visits.at(index);
            }
        });
        EXPECT_EQ(visits, std::vector(count, 1));
    }
}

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

TEST(Jobs, ServesSeveralCallersAndHandsEachItsResults) {
    constexpr int batches = 300;
    Jobs jobs(4);
    std::vector<std::vector<int>> runs(3, std::vector<int>(17));
    {
        std::vector<std::jthread> callers;
        callers.reserve(runs.size());
        for (std::vector<int>& own : runs) {
            callers.emplace_back([&jobs, &own] {
                for (int batch = 0; batch < batches; ++batch) {
                    jobs.parallel_for(own.size(), [&own](std::size_t index) { ++own[index]; });
                }
            });
        }
    }
    EXPECT_THAT(runs, Each(Each(batches)));
}

TEST(Jobs, EndsWhileWorkersAreStillWaking) {
    for (int round = 0; round < 50; ++round) {
        std::vector<int> runs(4);
        Jobs(4).parallel_for(runs.size(), [&](std::size_t index) { ++runs[index]; });
        EXPECT_THAT(runs, Each(1));
    }
}

TEST(Jobs, MayShareALogAndACache) {
    const test::ScratchFolder folder;
    const Cache cache(folder.path());
    std::vector<std::string> notes;
    Log log([&](Severity, std::string_view text) { notes.emplace_back(text); });
    Jobs(4).parallel_for(60, [&](std::size_t index) {
        const std::string key = std::to_string(index % 3);
        const auto make = [&] { return std::vector<std::uint32_t>(1000, static_cast<std::uint32_t>(index % 3)); };
        EXPECT_EQ(cache.get(Cache::Kind::materials, {bytes_in(key)}, make), make());
        log.note(std::to_string(index));
    });
    EXPECT_EQ(notes.size(), 60U);
}

} // namespace
} // namespace gloam
