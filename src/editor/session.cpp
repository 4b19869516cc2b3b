#include "editor/session.h"

#include "core/synced_files.h"
#include "editor/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace gloam::editor {
namespace {

namespace fs = std::filesystem;

constexpr double scan_interval = 1;

/// Thrown to end a bake.
struct Cancelled : std::exception {};

Stamps::mapped_type stamp_in(const Stamps& files, const fs::path& file) {
    const auto found = files.find(file);
    return found != files.end() ? found->second : Stamps::mapped_type();
}

/// Any counts, since a script's properties may come from a module.
bool has_new_script(const Stamps& old, const Stamps& now) {
    return std::ranges::any_of(now, [&](const auto& pair) {
        return pair.first.extension() == ".lua" && stamp_in(old, pair.first) != pair.second;
    });
}

/// Each bake has a folder of its own, so that none that a level or its history names is written over.
fs::path next_bake_folder(const fs::path& level) {
    const fs::path home = fs::path(level).replace_extension(".probes");
    std::error_code ignored;
    fs::create_directory(home, ignored);
    int number = 1;
    for (; fs::exists(home / std::to_string(number), ignored); ++number) {
    }
    return home / std::to_string(number);
}

} // namespace

Session::Session(Engine engine, const fs::path& level, Journal& journal, level::Adjust adjust)
    : engine_(std::move(engine)), journal_(&journal), adjust_(std::move(adjust)) {
    open(level);
}

void Session::take(const fs::path& level, const std::optional<std::string>& recovered) {
    auto next = std::make_unique<Workbench>(engine_, level, recovered, adjust_);
    stop();
    const bool is_same = bench_ && bench_->level().path() == next->level().path();
    bench_ = std::move(next);
    ++generation_;
    autosaved_revision_ = seen_revision_ = 0;
    may_recover_ = false;
    scan_ = {};
    files_ = scan_folder(bench_->stage().assets().folder());
    things_ = list_things(*bench_, files_);
    if (is_same) {
        return;
    }
    navigator = {};
    if (const std::vector<Id> players = bench_->catalog().matching("\nplayer\n"); !players.empty()) {
        navigator.target += bench_->catalog().find(players.front())->origin;
    } else {
        frame(bench_->catalog().bounds());
    }
}

std::string Session::title() const {
    return fmt::format("{}{}{} - Gloam", bench_->level().is_modified() ? "*" : "",
                       display(bench_->level().path().filename()), game ? " (playing)" : "");
}

void Session::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        cancel_drag();
        journal_->add(Severity::error, error.what());
    }
}

void Session::update(double seconds, bool is_held) {
    while (!waiting_.empty()) {
        for (const std::function<void()>& work : std::exchange(waiting_, {})) {
            attempt(work);
        }
    }
    const bool is_busy = is_held || is_dragging();
    if (!is_busy) {
        bench_->finish();
    }
    keep_safe(seconds, is_busy);
    follow_files(seconds, is_busy || game || dialog);
    show_surface();
}

void Session::show_surface() {
    // A bake would take it for a part of the level.
    const bool bakes = wanted_bake || (dialog && dialog->progress);
    if (!preferences.shows_navigation || bakes) {
        surface_.hide();
    } else if (!game) {
        attempt([this] { surface_.show(*bench_, navigator.target); });
    }
}

bool Session::is_stale(const fs::path& file, const Stamps& old) const {
    const auto before = old.find(file);
    const auto now = files_.find(file);
    if (before == old.end()) {
        return now != files_.end() && !bench_->stage().problems().by_entity().empty();
    }
    if (now != files_.end() && now->second == before->second) {
        return false;
    }
    // Shaders and scripts reload by themselves, and the editor writes the grids.
    return file.extension() != ".grid" && file.extension() != ".material" && file.extension() != ".lua";
}

void Session::follow_files(double seconds, bool is_busy) {
    seconds_since_scan_ += seconds;
    if (!scan_.valid() && seconds_since_scan_ >= scan_interval) {
        scan_ = std::async(std::launch::async, scan_folder, bench_->stage().assets().folder());
    }
    const Json* materials = level::member(bench_->document().header(), "materials");
    bool has_news = !is_busy && materials != nullptr && *materials != listed_materials_;
    has_news = has_news || (materials == nullptr && !listed_materials_.is_null());
    if (!is_busy && scan_.valid() && scan_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        seconds_since_scan_ = 0;
        const Stamps old = std::exchange(files_, scan_.get());
        has_news = has_news || old != files_;
        if (const fs::path& level = bench_->level().path(); stamp_in(old, level) != stamp_in(files_, level)) {
            check_file();
        }
        generation_ += has_new_script(old, files_) ? 1 : 0;
        const bool has_changed = std::ranges::any_of(bench_->stage().assets().files(),
                                                     [&](const fs::path& file) { return is_stale(file, old); });
        // A file that is still being written waits until it holds still.
        if (std::exchange(has_stale_assets_, has_changed) && !has_changed) {
            attempt([this] { reload_assets(); });
        }
    }
    if (has_news) {
        listed_materials_ = materials != nullptr ? *materials : Json();
        things_ = list_things(*bench_, files_);
    }
}

void Session::reload_assets() {
    bench_->reload_assets();
    ++generation_;
    journal_->add(Severity::note, "Read the level's assets again");
}

bool Session::is_dragging() const {
    return select.is_dragging() || build.is_dragging() || brush.is_dragging();
}

void Session::cancel_drag() {
    select.cancel(*bench_);
    brush.cancel(*bench_);
    build.cancel();
}

void Session::use(Tool next) {
    cancel_drag();
    tool = next;
}

Hit Session::spot_under(const glm::dvec2& pixel) {
    const Ray ray = view().ray(pixel);
    if (const std::optional hit = bench_->catalog().cast(ray)) {
        return *hit;
    }
    const std::optional floor = ray.meet({0, build.elevation(), 0}, {0, 1, 0});
    if (floor && glm::distance(*floor, navigator.target) < 10 * navigator.distance) {
        return {.point = *floor};
    }
    return {.point = ray.meet(navigator.target, view().axes()[2]).value_or(navigator.target)};
}

void Session::frame(const Bounds& box) {
    navigator.frame(box, view_size.x / view_size.y);
}

void Session::bake(const std::function<void()>& on_progress) {
    BakeSettings settings = *std::exchange(wanted_bake, {});
    const fs::path folder = next_bake_folder(bench_->level().path());
    const std::string reference = level::Assets::reference(bench_->level().path(), folder);
    settings.on_progress = [&](int done, int total) {
        if (has_quit_ || !dialog || !dialog->progress) {
            throw Cancelled();
        }
        dialog->progress = static_cast<float>(done) / static_cast<float>(total);
        on_progress();
    };
    dialog = {"Baking probes", "Tracing the level's indirect light.", {{"Cancel"}}, {}, 0};
    attempt([&] {
        try {
            // The dialog finds its size in its first frame, and the next may be long in coming.
            settings.on_progress(0, 1);
            settings.on_progress(0, 1);
            engine_.create_renderer({.size = {1, 1}}).bake(bench_->stage().scene(), folder, settings);
        } catch (const Cancelled&) {
            std::error_code ignored;
            fs::remove_all(folder, ignored);
            return;
        }
        for (const auto& file : scan_folder(folder)) {
            write_synced_file(file.first, read_file(file.first));
        }
        bench_->step("Use baked probes", [&] {
            bench_->level().set_in_header(Place("/settings/gi.probes"), reference);
            bench_->level().set_in_header(Place("/settings/gi.mode"), "baked");
        });
        journal_->add(Severity::note, fmt::format("Baked {}, and set gi.mode to baked", reference));
    });
    if (dialog && dialog->progress) {
        dialog.reset();
    }
}

void Session::answer(std::size_t index) {
    const Dialog asked = *std::exchange(dialog, {});
    try {
        if (asked.answers.at(index).act) {
            asked.answers[index].act(asked.typed.value_or(""));
        }
    } catch (const std::exception& error) {
        journal_->add(Severity::error, error.what());
        dialog = asked;
        dialog->text = error.what();
    }
}

} // namespace gloam::editor
