#include "monitor.h"

#include <fmt/format.h>

#include <utility>

namespace gloam::cli {

Monitor::Monitor(EngineOptions options) : options_(std::move(options)) {}

EngineSettings Monitor::engine_settings() {
    return {.device = options_.device,
            .validation = options_.validate,
            .texture_budget_mb = options_.texture_budget_mb,
            .on_message = [this](Severity severity, std::string_view text) { receive(severity, text); }};
}

void Monitor::check() {
    const std::scoped_lock lock(mutex_);
    if (errors_ > 0) {
        throw SystemError(fmt::format("Vulkan validation found {} fault{}", errors_, errors_ > 1 ? "s" : ""));
    }
    if (options_.strict && warnings_ > 0) {
        throw Error(fmt::format("--strict refuses the warning{} above", warnings_ > 1 ? "s" : ""));
    }
    for (const std::string& note : std::exchange(notes_, {})) {
        print_message(Severity::note, note);
    }
}

void Monitor::stop_holding_notes() {
    check();
    const std::scoped_lock lock(mutex_);
    holds_notes_ = false;
}

void Monitor::receive(Severity severity, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    if (severity == Severity::note) {
        if (holds_notes_) {
            notes_.emplace_back(text);
        } else {
            print_message(severity, text);
        }
        return;
    }
    ++(severity == Severity::warning ? warnings_ : errors_);
    print_message(severity, text);
}

} // namespace gloam::cli
