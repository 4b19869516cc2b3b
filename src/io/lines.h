#pragma once

#include "core/text.h"
#include "io/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>
#include <vector>

namespace gloam::io {

/// Walks the lines that are not blank, whichever way they end.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(without_byte_order_mark(text)) {
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
            throw Error("the file is UTF-16; save it as UTF-8");
        }
    }

    bool next() {
        words_.clear();
        while (words_.empty() && !rest_.empty()) {
            const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
            text_ = trimmed(rest_.substr(0, end));
            rest_.remove_prefix(end);
            // After a header that ends its lines with a lone CR, a byte 10 is binary data.
            const bool is_pair = rest_.starts_with("\r\n") && !ended_with_lone_return_;
            ended_with_lone_return_ = !is_pair && rest_.starts_with('\r');
            rest_.remove_prefix(std::min<std::size_t>(is_pair ? 2 : 1, rest_.size()));
            ++number_;
            for (std::string_view tail = text_; !tail.empty(); tail = trimmed(tail.substr(words_.back().size()))) {
                words_.push_back(tail.substr(0, tail.find_first_of(" \t")));
            }
        }
        return !words_.empty();
    }

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] std::size_t size() const { return words_.size(); }
    [[nodiscard]] std::string_view word(std::size_t index) const { return index < size() ? words_[index] : ""; }

    [[noreturn]] void fail(std::string_view cause) const { throw Error(fmt::format("line {}: {}", number_, cause)); }

    template <class Number>
    [[nodiscard]] Number number(std::string_view word) const {
        const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
        Number value{};
        const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (fault != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value)) {
            fail(word.empty() ? "a number is missing"
                              : fmt::format("expected a {} number, not {}",
                                            std::is_integral_v<Number> ? "whole" : "finite", excerpt(word)));
        }
        return value;
    }

    void expect_numbers(std::size_t first, std::size_t count) const {
        for (std::size_t index = first; index < first + count; ++index) {
            std::ignore = number<double>(word(index));
        }
    }

    /// Appends the line with single spaces, and without a comment that follows other words.
    void append_to(std::string& output) const {
        for (std::size_t index = 0; index < size() && (index == 0 || !words_[index].starts_with('#')); ++index) {
            output.append(index == 0 ? "" : " ").append(words_[index]);
        }
        output += '\n';
    }

private:
    std::string_view rest_;
    std::string_view text_;
    std::vector<std::string_view> words_;
    std::size_t number_ = 0;
    bool ended_with_lone_return_ = false;
};

} // namespace gloam::io
