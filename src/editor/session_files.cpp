// Opening, saving, autosave and recovery.

#include "api/engine_state.h"
#include "core/access.h"
#include "core/files.h"
#include "editor/edits.h"
#include "editor/session.h"
#include "io/input.h"
#include "level/storage.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace gloam::editor {
namespace {

namespace fs = std::filesystem;

/// An autosave waits for a pause in the work, but not for long.
constexpr double autosave_pause = 2;
constexpr double autosave_deadline = 30;

std::string text_in(const fs::path& file) {
    return std::string(io::as_text(io::read_input(file)));
}

} // namespace

void Session::open(const fs::path& level) {
    try {
        take(level, {});
        offer_recovery();
    } catch (const SystemError&) {
        throw;
    } catch (const Error& damage) {
        if (level::is_newer_level(level)) {
            throw;
        }
        std::vector<fs::path> copies = level::backups_of(fs::absolute(level));
        copies.push_back(level::autosave_of(level));
        for (const fs::path& copy : copies | std::views::reverse) {
            try {
                take(level, text_in(copy));
            } catch (const Error&) {
                continue;
            }
            const auto retry = [this, path = level](const std::string&) { take(path, {}); };
            dialog = {"The level is damaged",
                      fmt::format("{}\n\nThis is {} in its place. Saving it keeps the damaged file beside it. Or mend "
                                  "that in a text editor, and read it again.",
                                  damage.what(), display(copy.filename())),
                      {{"Read again", retry}, {"Continue"}}};
            return;
        }
        throw;
    }
}

void Session::offer_recovery() {
    const fs::path path = bench_->level().path();
    const std::optional<std::string> text = level::find_recovery(path);
    if (!text) {
        return;
    }
    may_recover_ = true;
    const auto discard = [this, path](const std::string&) {
        level::discard_autosave(path);
        may_recover_ = false;
    };
    const auto recover = [this, path, text](const std::string&) { take(path, text); };
    dialog = {"Recover unsaved work?",
              fmt::format("The editor last ended with changes to {} that were not saved.", display(path.filename())),
              {{"Recover", recover}, {"Discard", discard}, {"Quit", [this](const std::string&) { has_quit_ = true; }}}};
}

void Session::restore(const fs::path& backup) {
    const std::string text = text_in(backup);
    leave([this, text] { take(fs::path(bench_->level().path()), text); });
}

bool Session::check_file() {
    level::OpenLevel& open_level = bench_->level();
    if (!open_level.has_file_changed()) {
        return true;
    }
    const bool was_modified = open_level.is_modified();
    const fs::path path = open_level.path();
    open_level.disown_file();
    if (std::error_code ignored; !fs::exists(path, ignored)) {
        journal_->add(Severity::warning, display(path.filename()) + " is gone from the disk; saving writes it again");
        return true;
    }
    const auto reload = [this, path](const std::string&) {
        rescue();
        take(path, {});
        level::discard_autosave(path);
    };
    dialog = {"The level has changed on the disk",
              fmt::format("Another program has written {}. {}If you keep yours, a save keeps that one as a backup.",
                          display(path.filename()), was_modified ? "Reloading gives up your unsaved changes. " : ""),
              {{"Reload", reload}, {"Keep mine"}}};
    return false;
}

void Session::save_as(const std::string& name) {
    const fs::path file = new_file(*bench_, name, ".gloam");
    const fs::path old = bench_->level().path();
    const Navigator place = navigator;
    bench_->level().save_copy(file);
    take(file, {});
    level::discard_autosave(old);
    navigator = place;
    journal_->add(Severity::note, "Saved " + display(file.filename()));
}

bool Session::save() {
    cancel_drag();
    bench_->finish();
    if (!check_file()) {
        return false;
    }
    try {
        bench_->level().save();
    } catch (const Error& error) {
        journal_->add(Severity::error, error.what());
        dialog = {"The level was not saved",
                  fmt::format("{}\n\nThe old file is whole, and your changes are still here.", error.what()),
                  {{"Try again", [this](const std::string&) { save(); }}, {"Close"}}};
        return false;
    }
    autosaved_revision_ = bench_->level().revision();
    has_autosave_failed_ = false;
    journal_->add(Severity::note, "Saved " + display(bench_->level().path().filename()));
    return true;
}

void Session::leave(const std::function<void()>& then) {
    cancel_drag();
    stop();
    const auto discard = [this, then](const std::string&) {
        const fs::path path = bench_->level().path();
        const bool is_ours = !may_recover_;
        const bool was_modified = bench_->level().is_modified();
        bench_->level().autosaver().wait();
        then();
        // Beside a damaged level it may be the newest whole copy.
        if (std::error_code ignored; is_ours && was_modified && !level::is_whole_level(path)) {
            level::discard_autosave(path);
        } else if (is_ours) {
            fs::remove(level::autosave_of(path), ignored);
        }
    };
    if (!bench_->level().is_modified()) {
        discard("");
        return;
    }
    const auto keep = [this, then](const std::string&) {
        if (save()) {
            then();
        }
    };
    dialog = {"Save your changes?",
              fmt::format("{} has changes that are not saved.", display(bench_->level().path().filename())),
              {{"Save", keep}, {"Discard", discard}, {"Cancel"}}};
}

void Session::quit() {
    leave([this] { has_quit_ = true; });
}

void Session::keep_safe(double seconds, bool is_busy) {
    const std::uint64_t revision = bench_->level().revision();
    quiet_seconds_ = std::exchange(seen_revision_, revision) == revision ? quiet_seconds_ + seconds : 0;
    unsaved_seconds_ = revision == autosaved_revision_ ? 0 : unsaved_seconds_ + seconds;
    if (has_quit_ || bench_->level().autosaver().is_busy()) {
        return;
    }
    finish_autosave();
    const bool is_pause = quiet_seconds_ >= autosave_pause && !has_autosave_failed_;
    if ((is_pause && !is_busy) || unsaved_seconds_ >= autosave_deadline) {
        start_autosave();
    }
}

void Session::start_autosave() {
    level::OpenLevel& open_level = bench_->level();
    unsaved_seconds_ = 0;
    if (may_recover_ || std::exchange(autosaved_revision_, open_level.revision()) == open_level.revision()) {
        return;
    }
    if (std::error_code ignored; open_level.is_modified()) {
        open_level.start_autosave();
    } else {
        fs::remove(level::autosave_of(open_level.path()), ignored);
    }
}

void Session::rescue() {
    finish_autosave();
    start_autosave();
    finish_autosave();
    if (const level::OpenLevel& open_level = bench_->level(); open_level.is_modified() && autosaved_revision_) {
        detail::Access::state(engine_)->log.note(
            fmt::format("unsaved changes are kept in {}; opening the level again offers them",
                        display(level::autosave_of(open_level.path()))));
    }
}

void Session::finish_autosave() {
    try {
        bench_->level().autosaver().finish();
        has_autosave_failed_ = has_autosave_failed_ && !autosaved_revision_;
    } catch (const Error& error) {
        autosaved_revision_.reset();
        journal_->add(Severity::error, fmt::format("autosave failed: {}", error.what()));
        if (!std::exchange(has_autosave_failed_, true) && !dialog) {
            cancel_drag();
            dialog = {"Autosave failed",
                      fmt::format("{}\n\nYour changes are still here, but a crash would lose them.", error.what()),
                      {{"Close"}}};
        }
    }
}

} // namespace gloam::editor
