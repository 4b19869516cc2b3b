#include "editor/journal.h"

#include <utility>

namespace gloam::editor {

void Journal::add(Severity severity, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    arrived_.push_back({severity, std::string(text)});
}

bool Journal::gather() {
    constexpr std::size_t most_lines = 5000;
    const std::scoped_lock lock(mutex_);
    for (Line& line : arrived_) {
        if (!lines_.empty() && lines_.back().text == line.text) {
            ++lines_.back().repeats;
        } else {
            lines_.push_back(std::move(line));
        }
    }
    while (lines_.size() > most_lines) {
        lines_.pop_front();
    }
    return !std::exchange(arrived_, {}).empty();
}

} // namespace gloam::editor
