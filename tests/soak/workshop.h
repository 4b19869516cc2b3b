#pragma once

#include "support/scratch_folder.h"

#include <gloam/gloam.h>

#include <gtest/gtest.h>

#include <vector>

namespace gloam::test {

/// `GLOAM_SOAK=full` asks for the long form of these tests, which wants a GPU. So does `unvalidated`.
bool is_full_soak();
bool is_validated();

/// An empty scene on the best device. Any message from validation fails the test.
class Workshop : public testing::Test {
public:
    Workshop();

    /// Settings that between them put every other to use. The short form has only the first.
    std::vector<Settings> moods();

    Engine engine;
    ScratchFolder folder;
    Scene scene = engine.create_scene();
    Camera camera{.eye = {0, 2.5, 7}, .target = {0, 1, 0}};
    Size size = is_full_soak() ? Size{160, 90} : Size{32, 18};
};

} // namespace gloam::test
