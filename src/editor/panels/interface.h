#pragma once

#include "api/window_interface.h"
#include "editor/session.h"

#include <memory>

namespace gloam::editor {

/// Lays out all the panels, in the current ImGui context. It needs no window.
class Interface {
public:
    explicit Interface(Session& session);
    ~Interface();
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;

    /// One frame, with the edits that it leads to.
    void show(double seconds);
    /// Where that frame left room for the scene.
    [[nodiscard]] const detail::PictureArea& picture() const { return picture_; }

private:
    struct Panels;

    std::unique_ptr<Panels> panels_;
    detail::PictureArea picture_;
};

} // namespace gloam::editor
