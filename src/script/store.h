#pragma once

#include "level/json.h"

#include <filesystem>
#include <functional>
#include <string>

namespace gloam::script {

/// What a project's `main.gloam` says of the game.
struct Identity {
    /// That of its store's folder: only letters, digits, `-` and `_`.
    std::string name;
    std::string title;
};

/// From a level's header. With no name or title it goes by `fallback`. Throws `Error` for a name that will not do.
Identity identity_in(const level::Json& header, const std::string& fallback);

/// A game's saves and options: values by key, all in one file, so that no key is ever part of a path.
class Store {
public:
    static constexpr std::size_t most_bytes = std::size_t{4} << 20U;
    using Warn = std::function<void(const std::string&)>;

    /// It is empty, and is not kept.
    Store() = default;
    /// A file that cannot be used warns, and is never written over.
    Store(const std::filesystem::path& folder, Warn warn);

    [[nodiscard]] const level::Json& values() const { return values_; }
    /// Null removes it. Throws `Error`, and changes nothing, if it would not fit or is not UTF-8.
    void set(const std::string& key, level::Json value);
    /// Writes it if it has changed. A failure warns, once.
    void flush();

private:
    void read();
    void put_aside(const std::string& cause);

    std::filesystem::path file_; ///< Empty if it is not kept.
    Warn warn_;
    level::Json values_ = level::Json::object();
    std::size_t bytes_ = 0;
    std::string first_text_; ///< As it was found, until the first write has made that the backup.
    bool has_changed_ = false;
    bool has_failed_ = false;
};

} // namespace gloam::script
