#include "soak/cast.h"
#include "soak/trials.h"
#include "soak/workshop.h"

#include <fmt/format.h>

#include <deque>
#include <random>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gloam::test {
namespace {

/// With the driver's and the validation layer's. It is 0 where the C library, or a sanitizer, does not tell.
double heap_mb() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / (1U << 20U);
#else
    return 0;
#endif
}

class Soak : public Workshop {
public:
    struct Memory {
        double cpu_mb;
        double gpu_mb;
    };

    /// Every round does the same to the one scene and renderer, and leaves them empty.
    Memory run_round(std::size_t frames) {
        dice_.seed(static_cast<unsigned>(GTEST_FLAG_GET(random_seed))); // 0 unless it is given
        for (std::size_t frame = 0; frame < frames && !HasFailure(); ++frame) {
            change_things(frame);
            change_settings(frame, moods_[frame * moods_.size() / frames]);
            if (frame % 5 == 0) {
                renderer_.resize({1 + roll(2 * size.width), 1 + roll(2 * size.height)});
            }
            camera.eye = frame % 50 == 0 ? glm::dvec3(roll(9) - 4, 2.5, 7) : camera.eye + glm::dvec3(0.03, 0, -0.05);
            scene.update(1.0 / 60);
            renderer_.draw(scene, camera);
            if (frame % 97 == 3) {
                draw_another_scene();
            }
        }
        return rest();
    }

private:
    int roll(std::size_t sides) { return static_cast<int>(dice_() % sides); }

    /// Things come singly, and now and then all go at once.
    void change_things(std::size_t frame) {
        const std::size_t most = frame % 200 == 199 ? 0 : cast_.size();
        things_.push_back(cast_[frame % cast_.size()].add_to(scene, {roll(9) - 4, 1, roll(7) - 3}));
        things_[roll(things_.size())].set_position({roll(9) - 4, 1, roll(7) - 3});
        while (things_.size() > most) {
            const auto leaver = things_.begin() + roll(things_.size());
            leaver->destroy();
            things_.erase(leaver);
        }
    }

    /// The next value in turn, on top of two that chance picks.
    void change_settings(std::size_t frame, const Settings& mood) {
        scene.settings() = mood;
        if (frame % 4 == 0) {
            others_ = {&trials_[roll(trials_.size())], &trials_[roll(trials_.size())]};
        }
        for (const Trial* trial : {others_[0], others_[1], &std::as_const(trials_)[frame % trials_.size()]}) {
            scene.settings().set(trial->key, trial->value);
        }
    }

    void draw_another_scene() {
        Scene other = engine.create_scene();
        other.settings() = moods_.front();
        assemble(other, cast_);
        engine.create_renderer({.size = size}).draw(other, camera);
    }

    Memory rest() {
        std::ranges::for_each(things_, &Entity::destroy);
        things_.clear();
        scene.settings() = moods_.front();
        renderer_.resize(size);
        for (int frame = 0; frame < 4; ++frame) {
            scene.update(1.0 / 60);
            renderer_.draw(scene, camera);
        }
        return {heap_mb(), renderer_.stats().gpu_memory_mb};
    }

    std::vector<Role> cast_ = whole_cast(engine, folder);
    std::vector<Settings> moods_ = moods();
    std::vector<Trial> trials_ = is_full_soak() ? every_trial() : some_trials(7);
    std::array<const Trial*, 2> others_{};
    Renderer renderer_ = engine.create_renderer();
    std::deque<Entity> things_;
    std::mt19937 dice_; // NOLINT(bugprone-random-generator-seed): each round seeds it
};

TEST_F(Soak, LeavesMemoryFlat) {
    const int rounds = is_full_soak() ? 8 : 4;
    const std::size_t frames = is_full_soak() ? 1250 : 32;
    assemble(scene, {});
    std::vector<Memory> after;
    for (int round = 0; round < rounds; ++round) {
        after.push_back(run_round(frames));
        fmt::print("{} frames: heap {:.2f} MiB, GPU {:.2f} MiB\n", after.size() * frames, after.back().cpu_mb,
                   after.back().gpu_mb);
        std::fflush(stdout);
    }
    // Lists and caches grow to their working sizes in the first two. The graph keeps idle buffers for 300 frames.
    EXPECT_LE(after.back().gpu_mb, after[1].gpu_mb + 0.1);
    // Over thousands of frames the validation layer's own heap grows, so there the run without it is the judge.
    if (!is_full_soak() || !is_validated()) {
        EXPECT_LE(after.back().cpu_mb, after[1].cpu_mb + 1);
    }
}

} // namespace
} // namespace gloam::test
