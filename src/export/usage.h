#pragma once

#include "io/pack.h"

#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace gloam::shipping {

/// A project's folder that notes all that is read from it, and all that is looked for in vain.
class Usage : public io::Project {
public:
    using Project::Project;

    [[nodiscard]] bool is_plain_folder() const override { return false; }
    std::optional<std::filesystem::path> locate(const std::filesystem::path& path) override;
    io::Bytes read(const std::filesystem::path& path) override;
    io::Bytes derived(const std::string& key, const std::function<io::Bytes()>& make) override;
    void note_reference(const std::filesystem::path& from, const std::filesystem::path& to) override;
    void note_absolute(const std::filesystem::path& reference, const std::filesystem::path& to) override;
    void note_missing(std::string_view reference) override;

    /// As if it had been read.
    void add(const std::filesystem::path& file);
    void add_missing(std::string_view reference, std::string_view referrer);

    [[nodiscard]] bool has(const std::filesystem::path& file) const;
    /// What levels have referred to since the last call.
    std::vector<std::filesystem::path> take_references();
    /// Each says what is missing and who refers to it.
    [[nodiscard]] std::set<std::string> missing() const;
    [[nodiscard]] io::PackContents contents() const;

private:
    mutable std::recursive_mutex mutex_;
    io::PackContents contents_;
    std::vector<std::filesystem::path> references_;
    std::filesystem::path last_reference_;
    std::set<std::string> missing_;
};

} // namespace gloam::shipping
