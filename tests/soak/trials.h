#pragma once

#include <gloam/settings.h>

#include <string>
#include <vector>

namespace gloam::test {

/// One value of one setting.
struct Trial {
    std::string key;
    std::string value;
    bool is_number = false;

    [[nodiscard]] bool changes(Settings settings) const;
};

/// From the reflected settings: each choice, and the ends and middle of each range. Paths are left out.
std::vector<Trial> every_trial();
/// Every `stride`th of the numbers. Choices are what bring in new shaders, each of which costs a CPU driver a second.
std::vector<Trial> some_trials(std::size_t stride);

} // namespace gloam::test
