#pragma once

#include "level/source.h"

#include <future>
#include <optional>
#include <set>
#include <string>

namespace gloam::level {

/// Writes a level's autosave on another thread, from a copy of its own that is given only what has changed.
class Autosaver {
public:
    /// `text` is what the level was read from.
    explicit Autosaver(std::optional<std::string> text) : text_(std::move(text)) {}

    void note(Id id) { records_.insert(id); }
    void note(const Grid& grid) { grids_.insert(identity_of(grid)); }

    /// Waits for the one before it, and forgets how that went.
    void start(const Source& source);
    [[nodiscard]] bool is_busy() const;
    void wait() const;
    /// Waits, and throws `Error` once if the disk refused.
    void finish();

    /// The same for copies that share their samples.
    static const void* identity_of(const Grid& grid);

private:
    std::set<Id> records_;
    std::set<const void*> grids_;
    // The other thread has these while it runs.
    std::optional<std::string> text_;
    Source copy_;
    std::future<void> writing_; ///< Last, so that it ends first.
};

} // namespace gloam::level
