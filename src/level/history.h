#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace gloam::level {

/// Edits that can be undone and redone, without limit.
class History {
public:
    /// Exchanges some state with a copy that it keeps, so calling it again reverses it.
    using Swap = std::function<void()>;

    /// Adds a change that has been made to the open step.
    void note(Swap swap) { open_.push_back(std::move(swap)); }
    [[nodiscard]] bool is_open() const { return !open_.empty(); }
    /// Ends the open step, unless it is empty, and drops what could be redone.
    void commit(std::string label);
    /// Reverses the open step.
    void cancel();

    /// These return false if there is nothing to do. No step may be open.
    bool undo();
    bool redo();
    /// Empty if there is nothing to do.
    [[nodiscard]] std::string undo_label() const { return done_.empty() ? "" : done_.back().label; }
    [[nodiscard]] std::string redo_label() const { return undone_.empty() ? "" : undone_.back().label; }

    /// The same whenever the same steps stand. It starts at 0.
    [[nodiscard]] std::uint64_t position() const { return done_.empty() ? 0 : done_.back().number; }

private:
    struct Step {
        std::string label;
        std::vector<Swap> swaps;
        std::uint64_t number = 0;
    };

    static bool pass(std::vector<Step>& from, std::vector<Step>& to);

    std::vector<Swap> open_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
    std::uint64_t commits_ = 0;
};

} // namespace gloam::level
