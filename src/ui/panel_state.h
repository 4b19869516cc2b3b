#pragma once

#include "ui/pass_plot.h"

namespace gloam::detail {

/// What a panel keeps from frame to frame, beyond what ImGui does.
struct PanelState {
    ui::PassPlot plot;
};

} // namespace gloam::detail
