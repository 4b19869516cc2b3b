#include "level/history.h"

#include <algorithm>
#include <utility>

namespace gloam::level {
namespace {

/// Leaves them in the order in which they ran.
void run_backwards(std::vector<History::Swap>& swaps) {
    std::ranges::reverse(swaps);
    for (const History::Swap& swap : swaps) {
        swap();
    }
}

} // namespace

void History::commit(std::string label) {
    if (is_open()) {
        done_.push_back({std::move(label), std::exchange(open_, {}), ++commits_});
        undone_.clear();
    }
}

void History::cancel() {
    run_backwards(open_);
    open_.clear();
}

bool History::undo() {
    return pass(done_, undone_);
}

bool History::redo() {
    return pass(undone_, done_);
}

bool History::pass(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) {
        return false;
    }
    run_backwards(to.emplace_back(std::move(from.back())).swaps);
    from.pop_back();
    return true;
}

} // namespace gloam::level
