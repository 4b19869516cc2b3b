#include "level/problems.h"

#include "io/input.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace gloam::level {

bool Problems::attempt(std::string place, const std::function<void()>& work) {
    places_.push_back(std::move(place));
    bool is_done = false;
    try {
        work();
        is_done = true;
    } catch (const Error& error) {
        if (!tolerates_ || dynamic_cast<const SystemError*>(&error) != nullptr) {
            const std::string own = std::move(places_.back());
            places_.pop_back();
            io::at_place(places_.empty() ? io::located(file_, own) : own, [] { throw; });
        }
        warn(error.what());
    }
    places_.pop_back();
    return is_done;
}

void Problems::warn(std::string_view text) {
    const std::string placed = io::located(place(), text);
    by_entity_[subject_].push_back(placed);
    if (logged_.emplace(text).second) {
        assets_->warn(io::located(file_, placed));
    }
}

void Problems::turn_to(Id id) {
    subject_ = id;
    by_entity_.erase(id);
}

std::string Problems::place() const {
    return fmt::to_string(fmt::join(places_, ": "));
}

} // namespace gloam::level
