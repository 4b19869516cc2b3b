#include "graph/graph.h"

#include "core/cache.h"
#include "generated/graph_tests_shaders.h"
#include "support/scratch_folder.h"
#include "support/validation.h"

#include <gmock/gmock.h>

#include <fstream>

namespace gloam::test {
namespace {

using Numbers = graph::Buffer<std::uint32_t>;
using testing::Each;

constexpr std::size_t count = 1U << 14U;

struct StepParams {
    gpu::Address<const std::uint32_t> from;
    gpu::Address<std::uint32_t> to;
    std::uint32_t term;
};

struct Rig {
    explicit Rig(const std::filesystem::path& cache = {}) : device(gpu::choose_adapter("", true, log), cache) {}

    void step(const std::string& name, const Numbers& from, const Numbers& to, std::uint32_t term) {
        graph::Pass& pass = graph.add_pass(name);
        pass.dispatch(shaders::step, StepParams{pass.read(from), pass.write(to), term}, graph::groups(count, 64));
    }

    std::vector<std::uint32_t> finish(const Numbers& result) {
        std::vector<std::uint32_t> values;
        graph.read_back<std::uint32_t>(result, [&](auto read) { values.assign(read.begin(), read.end()); });
        graph.submit();
        graph.wait();
        EXPECT_EQ(values.size(), count);
        return values;
    }

    /// 3 * 5 + 1.
    std::vector<std::uint32_t> run_one_step() {
        graph.begin_frame();
        const Numbers from = graph.buffer<std::uint32_t>("from", count);
        const Numbers to = graph.buffer<std::uint32_t>("to", count);
        graph.add_pass("start").fill(from, 5);
        step("step", from, to, 1);
        return finish(to);
    }

    Log log{fail_on_message};
    Jobs jobs{4};
    gpu::Device device;
    graph::Graph graph{device, jobs};
};

TEST(Graph, KeepsTheOrderOfPassesThatSeveralThreadsRecord) {
    Rig rig;
    rig.graph.begin_frame();
    Numbers from = rig.graph.buffer<std::uint32_t>("numbers", count);
    Numbers to = rig.graph.buffer<std::uint32_t>("numbers", count);
    rig.graph.add_pass("start").fill(from, 1);
    std::uint32_t expected = 1;
    for (std::uint32_t term = 0; term < 60; ++term) {
        rig.step(term < 30 ? "early" : "late", from, to, term);
        std::swap(from, to);
        expected = 3 * expected + term;
    }
    EXPECT_THAT(rig.finish(from), Each(expected));

    const auto named = [](const char* name) { return testing::Field(&PassTime::name, name); };
    EXPECT_THAT(rig.graph.pass_times(),
                testing::ElementsAre(named("start"), named("early"), named("late"), named("readback")));
}

TEST(Graph, StartsALongFrameEarlyWithTheSameResult) {
    Rig rig;
    for (std::uint32_t frame = 0; frame < 3; ++frame) {
        rig.graph.begin_frame(true);
        Numbers from = rig.graph.buffer<std::uint32_t>("numbers", count);
        Numbers to = rig.graph.buffer<std::uint32_t>("numbers", count);
        rig.graph.add_pass("start").fill(from, frame);
        bool has_started = false;
        rig.graph.after_submit([&has_started] { has_started = true; });
        std::uint32_t expected = frame;
        for (std::uint32_t term = 0; term < 80; ++term) {
            rig.step("step", from, to, term);
            std::swap(from, to);
            expected = 3 * expected + term;
            if (term % 30 == 0) {
                rig.graph.flush();
            }
        }
        EXPECT_EQ(has_started, frame > 0) << "only the frame before tells how long this one is";
        EXPECT_THAT(rig.finish(from), Each(expected));
        EXPECT_EQ(rig.graph.pass_times().size(), 3);
    }
}

TEST(Graph, HandsHistoryOnAcrossFramesInFlight) {
    Rig rig;
    std::uint32_t expected = 0;
    for (std::uint32_t frame = 0; frame < 6; ++frame) {
        rig.graph.begin_frame();
        const auto history = rig.graph.buffer_history<std::uint32_t>("history", count);
        EXPECT_EQ(history.is_new, frame == 0);
        if (history.is_new) {
            rig.graph.add_pass("start").fill(history.previous);
        }
        rig.step("step", history.previous, history.current, frame);
        expected = 3 * expected + frame;
        if (frame < 5) {
            rig.graph.submit();
        } else {
            EXPECT_THAT(rig.finish(history.current), Each(expected));
        }
    }
}

TEST(Graph, KeepsWhatAGrowingBufferHeld) {
    Rig rig;
    rig.graph.begin_frame();
    const auto small = rig.graph.growing_buffer<std::uint32_t>("pool", count / 4);
    EXPECT_TRUE(small.is_new);
    rig.graph.add_pass("start").fill(small.handle, 7);
    rig.graph.submit();

    rig.graph.begin_frame();
    const auto large = rig.graph.growing_buffer<std::uint32_t>("pool", count);
    EXPECT_FALSE(large.is_new);
    std::vector<std::uint32_t> wanted(count / 4, 7);
    wanted.resize(count);
    EXPECT_EQ(rig.finish(large.handle), wanted);
}

TEST(Graph, DistrustsWhatAnAbandonedFrameKept) {
    Rig rig;
    const auto begin = [&rig] {
        rig.graph.begin_frame();
        return rig.graph.kept_image("table", {{4, 4}}).is_new;
    };
    EXPECT_TRUE(begin());
    EXPECT_TRUE(begin());
    rig.graph.submit();
    EXPECT_FALSE(begin());
}

TEST(Graph, FreesWhatFramesStopAskingFor) {
    Rig rig;
    const auto settle = [&rig] {
        for (int frame = 0; frame < 4; ++frame) {
            rig.run_one_step();
        }
        return rig.device.allocated_bytes();
    };
    const std::uint64_t before = settle();
    rig.graph.begin_frame();
    rig.graph.image("large", {{1024, 1024}});
    rig.graph.submit();
    EXPECT_GE(rig.device.allocated_bytes(), before + (4U << 20U));
    EXPECT_EQ(settle(), before);
}

TEST(PipelineCache, IsRebuiltWhenDamaged) {
    const ScratchFolder folder;
    EXPECT_THAT(Rig(folder.path()).run_one_step(), Each(16));
    const std::filesystem::path file = std::filesystem::directory_iterator(folder / "pipelines")->path();
    ASSERT_FALSE(Cache::read(file).empty());

    std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
    stream.seekp(-8, std::ios::end) << "damaged!" << std::flush;
    ASSERT_TRUE(Cache::read(file).empty());
    EXPECT_THAT(Rig(folder.path()).run_one_step(), Each(16));
    EXPECT_FALSE(Cache::read(file).empty());
}

} // namespace
} // namespace gloam::test
