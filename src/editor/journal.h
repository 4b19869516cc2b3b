#pragma once

#include <gloam/log.h>

#include <deque>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::editor {

/// The latest messages of the engine, the editor and scripts.
class Journal {
public:
    struct Line {
        Severity severity = Severity::note;
        std::string text;
        int repeats = 1;
    };

    /// From any thread.
    void add(Severity severity, std::string_view text);
    /// Takes in what has been added. True if there was anything.
    bool gather();
    [[nodiscard]] const std::deque<Line>& lines() const { return lines_; }
    void clear() { lines_.clear(); }

private:
    std::mutex mutex_;
    std::vector<Line> arrived_;
    std::deque<Line> lines_;
};

} // namespace gloam::editor
