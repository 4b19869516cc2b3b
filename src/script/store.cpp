#include "script/store.h"

#include "core/synced_files.h"
#include "core/text.h"
#include "io/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gloam::script {
namespace {

namespace fs = std::filesystem;
using level::Json;

constexpr std::string_view format_name = "gloam store";
constexpr int format_version = 1;
constexpr std::size_t longest_store_name = 64;
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789-_";

/// A title with other letters gets a number too, or all such would share one store.
std::string name_for(std::string_view title) {
    std::string name;
    std::uint32_t number = 0;
    bool is_plain = title.size() <= longest_store_name;
    for (const char letter : lower_case(title)) {
        const auto code = static_cast<unsigned char>(letter);
        number = (number * 1'000'003) + code;
        is_plain = is_plain && code < 128;
        if (name_letters.find(letter) != std::string_view::npos) {
            name += letter;
        } else if (!name.empty() && !name.ends_with('-')) {
            name += '-';
        }
    }
    name.erase(name.find_last_not_of('-') + 1);
    return is_plain && !name.empty() ? name : fmt::format("{:.55}-{:08x}", name.empty() ? "game" : name, number);
}

std::string text_in(const Json& game, const char* key) {
    const Json value = game.value(key, Json(""));
    io::at_place(key, [&] { level::expect(value.is_string(), value, "text"); });
    return value.get<std::string>();
}

/// What it takes in the file.
std::size_t size_of(const std::string& key, const Json& value) {
    if (value.is_null()) {
        return 0;
    }
    const std::optional key_text = level::compact_json(key);
    const std::optional value_text = level::compact_json(value);
    if (!key_text || !value_text) {
        throw Error("all text in the store must be UTF-8");
    }
    return key_text->size() + value_text->size() + 2;
}

} // namespace

Identity identity_in(const Json& header, const std::string& fallback) {
    const Json game = header.value("game", Json::object());
    return io::at_place("game", [&] {
        Identity identity{text_in(game, "name"), text_in(game, "title")};
        if (identity.name.size() > longest_store_name ||
            identity.name.find_first_not_of(name_letters) != std::string::npos) {
            throw Error(fmt::format("name: must be up to {} of a to z, digits, '-' and '_', not {}", longest_store_name,
                                    io::excerpt(identity.name)));
        }
        if (identity.title.empty()) {
            identity.title = identity.name.empty() ? fallback : identity.name;
        }
        identity.name = identity.name.empty() ? name_for(identity.title) : identity.name;
        return identity;
    });
}

Store::Store(const fs::path& folder, Warn warn) : file_(folder / "store.json"), warn_(std::move(warn)) {
    std::error_code cause;
    const std::uintmax_t size = fs::file_size(file_, cause);
    if (cause == std::errc::no_such_file_or_directory) {
        return;
    }
    // There is room for one that has been opened in an editor and indented.
    if (!cause && size > 8 * most_bytes) {
        put_aside("it is far larger than a store may be");
        return;
    }
    try {
        first_text_ = io::as_text(read_file(file_));
    } catch (const Error& error) {
        warn_(fmt::format("{}; nothing will be saved", error.what()));
        file_.clear();
        return;
    }
    try {
        read();
    } catch (const Error& error) {
        put_aside(error.what());
    }
}

void Store::read() {
    Json whole = level::parse_json(first_text_);
    const Json* format = level::member(whole, "format");
    if (format == nullptr || *format != format_name || !whole["version"].is_number()) {
        throw Error("this is no store");
    }
    if (whole["version"] > format_version) {
        warn_(display(file_) + ": a newer Gloam wrote it; it is left as it is, and nothing will be saved");
        file_.clear();
        return;
    }
    level::expect(whole["values"].is_object(), whole["values"], "an object of values");
    values_ = std::move(whole["values"]);
    for (const auto& item : values_.items()) {
        bytes_ += size_of(item.key(), item.value());
    }
}

void Store::put_aside(const std::string& cause) {
    first_text_.clear();
    std::error_code failure;
    fs::path kept = file_.parent_path() / "store.damaged.json";
    for (int number = 2; fs::exists(kept, failure); ++number) {
        kept.replace_filename(fmt::format("store.damaged-{}.json", number));
    }
    fs::rename(file_, kept, failure);
    warn_(fmt::format("{}: {}; the game starts with an empty store, and {}", display(file_), cause,
                      failure ? "nothing will be saved" : "the file is kept as " + display(kept.filename())));
    if (failure) {
        file_.clear();
    }
}

void Store::set(const std::string& key, Json value) {
    const std::size_t old = size_of(key, values_.contains(key) ? values_[key] : Json());
    const std::size_t size = size_of(key, value);
    if (size > old && bytes_ - old + size > most_bytes) {
        throw Error(fmt::format("the store is full: it may hold {} MiB", most_bytes >> 20U));
    }
    bytes_ = bytes_ - old + size;
    has_changed_ = has_changed_ || size != old || (size > 0 && values_[key] != value);
    if (value.is_null()) {
        values_.erase(key);
    } else {
        values_[key] = std::move(value);
    }
}

void Store::flush() {
    if (file_.empty() || !has_changed_) {
        return;
    }
    try {
        std::error_code ignored; // Writing reports that.
        fs::create_directories(file_.parent_path(), ignored);
        if (!first_text_.empty()) {
            write_synced_file(file_.parent_path() / "store.previous.json", std::as_bytes(std::span(first_text_)));
            first_text_.clear();
        }
        const std::string text = fmt::format(R"({{"format":"{}","version":{},"values":{}}})"
                                             "\n",
                                             format_name, format_version, values_.dump());
        write_synced_file(file_, std::as_bytes(std::span(text)));
        has_changed_ = has_failed_ = false;
    } catch (const Error& error) {
        if (!std::exchange(has_failed_, true)) {
            warn_(fmt::format("{}; the game is not saved", error.what()));
        }
    }
}

} // namespace gloam::script
