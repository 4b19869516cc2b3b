#pragma once

#include "scene/matchers.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

namespace gloam::test {

/// Changes a few bytes of `sound`, the same ones in every run. `read` must then succeed, or throw one line.
template <class Read>
void expect_to_survive_damage(const std::string& sound, int cases, const Read& read) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    int refused = 0;
    for (int trial = 0; trial < cases; ++trial) {
        std::string damaged = sound;
        for (auto changes = 1 + (random() % 3); changes > 0; --changes) {
            char& byte = damaged[random() % sound.size()];
            // Another digit keeps text valid, so that the checks behind its parser are reached.
            byte = static_cast<char>(byte >= '0' && byte <= '9' ? '0' + (random() % 10) : random());
        }
        const std::string message = error_of([&] { return read(damaged); });
        ASSERT_EQ(message.find('\n'), std::string::npos) << "in trial " << trial;
        refused += message == "no error" ? 0 : 1;
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, cases);
}

} // namespace gloam::test
