#pragma once

#include "level/assets.h"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::level {

/// Says where in a level each fault lies.
class Problems {
public:
    /// If it `tolerates` faults, they only warn.
    Problems(const Assets& assets, std::string file, bool tolerates)
        : assets_(&assets), file_(std::move(file)), tolerates_(tolerates) {}

    /// Runs `work`, with `place` added to what is reported from it. False if it threw an `Error` that was tolerated.
    bool attempt(std::string place, const std::function<void()>& work);
    /// The log gets each text once, with the first place that it came from.
    void warn(std::string_view text);

    /// Forgets what was said of an entity, or with `no_id` of the header. What follows is said of it.
    void turn_to(Id id);
    /// The places so far, for work that is put off.
    [[nodiscard]] std::string place() const;
    void resume(Id id) { subject_ = id; }
    [[nodiscard]] Id subject() const { return subject_; }

    /// Those that have any.
    [[nodiscard]] const std::map<Id, std::vector<std::string>>& by_entity() const { return by_entity_; }

private:
    const Assets* assets_;
    std::string file_;
    bool tolerates_;
    Id subject_ = no_id;
    std::vector<std::string> places_;
    std::set<std::string, std::less<>> logged_;
    std::map<Id, std::vector<std::string>> by_entity_;
};

} // namespace gloam::level
