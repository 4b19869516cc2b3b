#pragma once

// Lua's patterns, as section 6.5.1 of its manual defines them. Lua's own matcher cannot be interrupted, and a short
// pattern can keep it busy for years; this one pays for each step.

#include "script/budget.h"

#include <bitset>
#include <optional>
#include <string_view>
#include <vector>

namespace gloam::script {

class Pattern {
public:
    enum class Reading { usual, unanchored, plain };

    /// Offsets into the subject.
    struct Span {
        std::size_t first = 0;
        std::size_t end = 0;
        bool is_position = false; ///< A capture that is written `()`.
    };

    /// Throws `Error` for a malformed one.
    Pattern(std::string_view text, Reading reading, Budget& budget);

    /// The first match at or after `from` that does not end at `barred_end`.
    std::optional<Span> search(std::string_view subject, std::size_t from, std::optional<std::size_t> barred_end);
    /// Of that match.
    [[nodiscard]] const std::vector<Span>& captures() const { return captures_; }

private:
    enum class Kind { one, optional, most, least, open, close, again, balanced, frontier, end };
    struct Item {
        Kind kind = Kind::one;
        std::bitset<256> set{};
        std::size_t capture = 0;
        char opener = 0;
        char closer = 0;
    };

    void read_item(std::string_view& text, std::vector<std::size_t>& open);
    void read_special(std::string_view& text, const std::vector<std::size_t>& open);

    /// These give where the match ends.
    std::optional<std::size_t> match(std::size_t index, std::size_t at, int depth);
    std::optional<std::size_t> match_repeated(std::size_t index, std::size_t at, int depth);
    std::optional<std::size_t> match_item(const Item& item, std::size_t at);
    std::optional<std::size_t> match_balanced(const Item& item, std::size_t at);
    [[nodiscard]] bool fits(const Item& item, std::size_t at) const {
        return at < subject_.size() && item.set[static_cast<unsigned char>(subject_[at])];
    }

    Budget* budget_;
    std::vector<Item> items_;
    std::vector<Span> captures_;
    std::string_view subject_;
    bool is_anchored_ = false;
};

} // namespace gloam::script
