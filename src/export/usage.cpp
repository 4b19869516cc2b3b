#include "export/usage.h"

#include "core/files.h"

#include <fmt/format.h>

#include <utility>

namespace gloam::shipping {

namespace fs = std::filesystem;

std::optional<fs::path> Usage::locate(const fs::path& path) {
    std::optional<fs::path> real = Project::locate(path);
    if (real && name_of(path) != name_of(*real)) {
        const std::scoped_lock lock(mutex_);
        contents_.links[name_of(path)] = name_of(*real);
    }
    return real;
}

io::Bytes Usage::read(const fs::path& path) {
    status(path).is_file ? add(path) : note_missing(name_of(path));
    return Project::read(path);
}

io::Bytes Usage::derived(const std::string& key, const std::function<io::Bytes()>& make) {
    io::Bytes bytes = make();
    const std::scoped_lock lock(mutex_);
    return contents_.derived[key] = std::move(bytes);
}

void Usage::note_reference(const fs::path& from, const fs::path& to) {
    const std::scoped_lock lock(mutex_);
    last_reference_ = to;
    if (status(to).exists) {
        references_.push_back(to);
    } else if (from.has_filename()) { // A script's start from the folder, and it may be only trying one.
        add_missing(name_of(to), name_of(from));
    }
}

void Usage::note_absolute(const fs::path& reference, const fs::path& to) {
    const std::scoped_lock lock(mutex_);
    contents_.links[display((reference / "").lexically_normal().parent_path())] = name_of(to);
}

void Usage::note_missing(std::string_view reference) {
    const std::scoped_lock lock(mutex_);
    add_missing(reference, name_of(last_reference_));
}

void Usage::add(const fs::path& file) {
    const std::scoped_lock lock(mutex_);
    contents_.files.insert(name_of(file));
}

void Usage::add_missing(std::string_view reference, std::string_view referrer) {
    const std::scoped_lock lock(mutex_);
    missing_.insert(fmt::format("{:?}, which {} refers to", reference, referrer));
}

bool Usage::has(const fs::path& file) const {
    const std::scoped_lock lock(mutex_);
    return contents_.files.contains(name_of(file));
}

std::vector<fs::path> Usage::take_references() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(references_, {});
}

std::set<std::string> Usage::missing() const {
    const std::scoped_lock lock(mutex_);
    return missing_;
}

io::PackContents Usage::contents() const {
    const std::scoped_lock lock(mutex_);
    io::PackContents used = contents_;
    std::erase_if(used.links, [&files = used.files](const auto& link) {
        const std::string start = link.second.empty() ? "" : link.second + '/';
        const auto below = files.lower_bound(start);
        return !files.contains(link.second) && (below == files.end() || !below->starts_with(start));
    });
    return used;
}

} // namespace gloam::shipping
