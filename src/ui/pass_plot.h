#pragma once

#include <gloam/stats.h>

#include <deque>
#include <vector>

namespace gloam::ui {

/// The recent frames' pass times, stacked, above a legend with their means.
class PassPlot {
public:
    void add(const std::vector<PassTime>& passes);
    void draw() const;

private:
    std::deque<std::vector<PassTime>> frames_;
};

} // namespace gloam::ui
