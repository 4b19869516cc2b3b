#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "core/log.h"
#include "scene/shader_state.h"

#include <chrono>
#include <filesystem>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace gloam::detail {

/// An engine's material shaders and extensions, which follow their files.
class ShaderLibrary {
public:
    ShaderLibrary(const Cache& cache, Jobs& jobs, Log& log);

    /// Any thread may call it.
    std::shared_ptr<ShaderState> load(const std::filesystem::path& path, ShaderUse use);

    /// Compiles those whose files have changed, and waits for that.
    void reload();
    /// Likewise, but never waits: a later call takes up the results.
    void poll();

private:
    using Stamps = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    struct Attempt {
        Stamps stamps;
        std::shared_ptr<const ShaderVersion> version{};
        std::string error{};
    };
    struct Watched {
        std::weak_ptr<ShaderState> shader;
        Stamps stamps;
        std::future<Attempt> pending{};
    };

    [[nodiscard]] Attempt attempt(const std::filesystem::path& path, ShaderUse use) const;
    void start_changed();
    void take_results(bool waits);

    const Cache* cache_;
    Jobs* jobs_;
    Log* log_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point last_look_;
    std::list<Watched> watched_;
};

} // namespace gloam::detail
