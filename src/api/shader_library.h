#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "core/log.h"
#include "scene/shader_state.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace gloam::detail {

/// An engine's material shaders and extensions, which follow their files.
class ShaderLibrary {
public:
    using Version = std::shared_ptr<const ShaderVersion>;

    /// `on_reload` is given each later version of a shader in the background, before that takes over.
    ShaderLibrary(const Cache& cache, Jobs& jobs, Log& log, std::function<void(const Version&)> on_reload);

    /// Any thread may call it.
    std::shared_ptr<ShaderState> load(const std::filesystem::path& path, ShaderUse use);

    /// Of those that are still held.
    [[nodiscard]] std::vector<Version> versions();

    /// Compiles those whose files have changed, and waits for that.
    void reload();
    /// Likewise, but never waits: a later call takes up the results.
    void poll();

private:
    using Stamps = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    struct Attempt {
        Stamps stamps;
        Version version{};
        std::string error{};
    };
    struct Watched {
        std::weak_ptr<ShaderState> shader;
        Stamps stamps;
        std::future<Attempt> pending{};
    };

    [[nodiscard]] Attempt attempt(const std::filesystem::path& path, ShaderUse use) const;
    [[nodiscard]] Attempt attempt_again(const std::filesystem::path& path, ShaderUse use) const;
    void drop_expired();
    void start_changed();
    void take_results(bool waits);

    const Cache* cache_;
    Jobs* jobs_;
    Log* log_;
    std::function<void(const Version&)> on_reload_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point last_look_;
    std::list<Watched> watched_;
};

} // namespace gloam::detail
