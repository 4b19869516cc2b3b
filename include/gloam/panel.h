#pragma once

#include <gloam/reflect.h>
#include <gloam/stats.h>

#include <string>
#include <string_view>

namespace gloam {

namespace detail {
struct Access;
struct PanelState;
} // namespace detail

struct BlendView;

/// Of the window.
enum class PanelCorner { top_left, top_right, bottom_left, bottom_right };

/// For `Window::panel`.
struct PanelSettings {
    /// Tells it from the window's other panels. A click on it folds the panel.
    std::string title{};
    PanelCorner corner = PanelCorner::top_right;
};

/// A column of controls over the picture, listed afresh in each frame: see `Window::panel`.
///
/// All text is UTF-8 and is shown as it is. Within a panel, sections, buttons and keys must each differ.
class Panel {
public:
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;

    /// A heading that folds. List what belongs under it only if this returns true.
    [[nodiscard]] bool section(std::string_view title, bool starts_open = true);
    /// A paragraph.
    void text(std::string_view text);
    /// A label with a value that cannot be edited.
    void value(std::string_view label, std::string_view text);
    /// True in the frame in which it is clicked.
    [[nodiscard]] bool button(std::string_view label);
    /// A control for each field, and a section for each group. Values stay in range. True if one changed.
    bool edit(const Fields& fields);
    /// Adds a frame to the panel's plot of recent pass times, and shows that.
    void plot(const FrameStats& stats);
    /// A map of a blend space, with its point and the weights of its clips.
    void plot(const BlendView& view);

private:
    friend detail::Access;
    explicit Panel(detail::PanelState& state) : state_(&state) {}
    detail::PanelState* state_;
};

} // namespace gloam
