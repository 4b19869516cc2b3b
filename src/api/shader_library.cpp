#include "api/shader_library.h"

#include "core/files.h"
#include "io/material.h"
#include "io/project.h"
#include "render/material/compiler.h"
#include "scene/material_state.h"

#include <algorithm>
#include <system_error>
#include <utility>

namespace gloam::detail {
namespace {

constexpr std::chrono::milliseconds time_between_looks(200);

/// A file that cannot be read has a stamp too.
std::pair<std::filesystem::file_time_type, std::uintmax_t> stamp_of(const std::filesystem::path& path) {
    std::error_code ignored;
    return {std::filesystem::last_write_time(path, ignored), std::filesystem::file_size(path, ignored)};
}

/// A pack holds them ready.
std::vector<CompiledKernel> kernels_of(const ShaderSource& source, const Cache& cache, Jobs& jobs) {
    const auto compile = [&] { return render::compile_material(source, cache, jobs); };
    const auto project = io::project_of(source.files.front());
    if (!project) {
        return compile();
    }
    const auto store = [&] { return render::store_kernels(compile()); };
    return render::restore_kernels(source, project->derived(render::fingerprint(source), store));
}

} // namespace

ShaderLibrary::ShaderLibrary(const Cache& cache, Jobs& jobs, Log& log, std::function<void(const Version&)> on_reload)
    : cache_(&cache), jobs_(&jobs), log_(&log), on_reload_(std::move(on_reload)) {}

std::shared_ptr<ShaderState> ShaderLibrary::load(const std::filesystem::path& path, ShaderUse use) {
    Attempt result = attempt(path, use);
    if (!result.version) {
        throw Error(result.error);
    }
    auto shader = std::make_shared<ShaderState>(path, result.version);
    const std::scoped_lock lock(mutex_);
    drop_expired();
    watched_.push_back({shader, std::move(result.stamps)});
    return shader;
}

std::vector<ShaderLibrary::Version> ShaderLibrary::versions() {
    const std::scoped_lock lock(mutex_);
    std::vector<Version> all;
    for (const Watched& watched : watched_) {
        if (const auto shader = watched.shader.lock()) {
            all.push_back(shader->version);
        }
    }
    return all;
}

void ShaderLibrary::reload() {
    take_results(true);
    start_changed();
    take_results(true);
}

void ShaderLibrary::poll() {
    take_results(false);
    if (const auto now = std::chrono::steady_clock::now(); now - last_look_ > time_between_looks) {
        last_look_ = now;
        start_changed();
    }
}

ShaderLibrary::Attempt ShaderLibrary::attempt(const std::filesystem::path& path, ShaderUse use) const {
    // Stamps are taken before the slow part, so that a save during it is noticed.
    Attempt result{.stamps = {{path, stamp_of(path)}}};
    std::vector<std::filesystem::path> read;
    ShaderVersion version;
    try {
        version.source =
            use == ShaderUse::material ? io::load_material_source(path, read) : io::load_extension_source(path, read);
    } catch (const Error& error) {
        result.error = error.what();
    }
    for (const std::filesystem::path& file : read) {
        result.stamps.try_emplace(file, stamp_of(file));
    }
    if (result.error.empty()) {
        try {
            version.kernels = kernels_of(version.source, *cache_, *jobs_);
            result.version = std::make_shared<const ShaderVersion>(std::move(version));
        } catch (const render::CompileError& error) {
            result.error = io::explain_compile_errors(version.source, error.what());
        } catch (const Error& error) {
            result.error = io::located(display(path), error.what());
        }
    }
    return result;
}

ShaderLibrary::Attempt ShaderLibrary::attempt_again(const std::filesystem::path& path, ShaderUse use) const {
    Attempt result = attempt(path, use);
    if (result.version) {
        on_reload_(result.version);
    }
    return result;
}

void ShaderLibrary::drop_expired() {
    watched_.remove_if([](const Watched& watched) { return watched.shader.expired() && !watched.pending.valid(); });
}

void ShaderLibrary::start_changed() {
    const std::scoped_lock lock(mutex_);
    drop_expired();
    for (Watched& watched : watched_) {
        const auto shader = watched.shader.lock();
        if (shader && !watched.pending.valid() &&
            std::ranges::any_of(watched.stamps, [](const auto& file) { return stamp_of(file.first) != file.second; })) {
            watched.pending = std::async(std::launch::async, &ShaderLibrary::attempt_again, this, shader->path,
                                         shader->version.load()->source.use);
        }
    }
}

void ShaderLibrary::take_results(bool waits) {
    const std::scoped_lock lock(mutex_);
    for (Watched& watched : watched_) {
        if (!watched.pending.valid() ||
            (!waits && watched.pending.wait_for(std::chrono::seconds(0)) != std::future_status::ready)) {
            continue;
        }
        Attempt result = watched.pending.get();
        watched.stamps = std::move(result.stamps);
        if (!result.version) {
            log_->warn(result.error + "; the last good version stays");
        } else if (const auto shader = watched.shader.lock()) {
            shader->version = std::move(result.version);
            ++material_changes;
        }
    }
}

} // namespace gloam::detail
