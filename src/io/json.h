#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::io {

/// A value in a JSON file that knows its place there, as in `nodes[2].scale`. It may be absent, as null is too.
/// Asking for a type that it does not have throws `Error` with that place.
class Json {
public:
    /// The root of `text`. Throws `Error` with line and cause.
    static Json parse(std::string_view text);

    explicit operator bool() const { return value_ != nullptr; }
    [[nodiscard]] const std::string& place() const { return place_; }
    [[noreturn]] void fail(std::string_view cause) const;

    /// A member of an object; absent if the object is.
    Json operator[](std::string_view key) const;

    /// The length of an array; 0 if it is absent.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Json at(std::size_t index) const;
    [[nodiscard]] std::vector<Json> elements() const;
    /// This number as a checked index of `array`.
    [[nodiscard]] std::size_t index_in(const Json& array) const;
    /// The element of `array` that this number refers to.
    [[nodiscard]] Json lookup_in(const Json& array) const { return array.at(index_in(array)); }

    /// A whole number from 0 to 2^53, so that adding two cannot overflow.
    [[nodiscard]] std::uint64_t whole() const;
    [[nodiscard]] std::uint64_t whole_or(std::uint64_t fallback) const { return *this ? whole() : fallback; }
    /// Within the range of a float.
    [[nodiscard]] double number() const;
    [[nodiscard]] double number_or(double fallback) const { return *this ? number() : fallback; }
    /// Reads an array of exactly that many numbers, or leaves them alone if it is absent.
    void read_numbers(std::span<double> numbers) const;
    /// Valid for as long as any value of the file is.
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view text_or(std::string_view fallback) const { return *this ? text() : fallback; }
    [[nodiscard]] bool flag_or(bool fallback) const;
    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_text() const;
    /// As compact JSON; empty if it is absent.
    [[nodiscard]] std::string dump() const;

private:
    Json(std::shared_ptr<const nlohmann::json> value, std::string place);
    [[nodiscard]] Json child(const nlohmann::json& value, std::string place) const;
    [[noreturn]] void fail_expecting(std::string_view expected) const;

    std::shared_ptr<const nlohmann::json> value_; ///< Shares ownership of the root.
    std::string place_;
};

} // namespace gloam::io
