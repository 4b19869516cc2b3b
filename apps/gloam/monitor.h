#pragma once

#include <gloam/engine.h>

#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace gloam::cli {

struct EngineOptions {
    std::string device{};
    bool validate = false;
    bool strict = false;
    std::optional<int> texture_budget_mb{};
};

/// Prints an engine's messages, and turns those that `--strict` and `--validate` forbid into failures.
class Monitor {
public:
    explicit Monitor(EngineOptions options);

    /// The monitor must outlive the engine and all that the engine makes.
    [[nodiscard]] EngineSettings engine_settings();
    [[nodiscard]] Engine start_engine() { return Engine(engine_settings()); }

    /// Throws `SystemError` if validation has found a fault, and `Error` after a warning under `--strict`.
    /// Otherwise prints the notes so far, which wait for this so that they never crowd a failure's message.
    void check();
    /// For what scripts print, which must come before the failure that it explains.
    void stop_holding_notes();

private:
    void receive(Severity severity, std::string_view text);

    EngineOptions options_;
    std::mutex mutex_;
    std::vector<std::string> notes_;
    bool holds_notes_ = true;
    int warnings_ = 0;
    int errors_ = 0;
};

} // namespace gloam::cli
