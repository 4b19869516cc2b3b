#include "script/pattern.h"

#include <gloam/error.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

namespace gloam::script {
namespace {

using Set = std::bitset<256>;

constexpr std::size_t most_captures = 32;
constexpr int deepest_match = 200;

Set range(char first, char last) {
    Set set;
    for (unsigned code = static_cast<unsigned char>(first); code <= static_cast<unsigned char>(last); ++code) {
        set.set(code);
    }
    return set;
}

/// What follows a `%`. Classes are ASCII's, whatever the locale.
Set escaped(char letter) {
    static const std::array<Set, 256> sets = [] {
        std::array<Set, 256> all{};
        for (std::size_t code = 0; code < all.size(); ++code) {
            all[code].set(code);
        }
        const Set letters = range('a', 'z') | range('A', 'Z');
        const Set digits = range('0', '9');
        const Set visible = range('!', '~');
        for (const auto& [name, set] :
             std::initializer_list<std::pair<std::size_t, Set>>{{'a', letters},
                                                                {'c', range(0, 31) | range(127, 127)},
                                                                {'d', digits},
                                                                {'g', visible},
                                                                {'l', range('a', 'z')},
                                                                {'p', visible & ~letters & ~digits},
                                                                {'s', range('\t', '\r') | range(' ', ' ')},
                                                                {'u', range('A', 'Z')},
                                                                {'w', letters | digits},
                                                                {'x', digits | range('a', 'f') | range('A', 'F')}}) {
            all[name] = set;
            all[name - 'a' + 'A'] = ~set;
        }
        return all;
    }();
    return sets[static_cast<unsigned char>(letter)];
}

char take(std::string_view& text, const char* lack) {
    if (text.empty()) {
        throw Error(std::string("malformed pattern: ") + lack);
    }
    const char first = text.front();
    text.remove_prefix(1);
    return first;
}

bool skip(std::string_view& text, std::string_view start) {
    const bool has_it = text.starts_with(start);
    text.remove_prefix(has_it ? start.size() : 0);
    return has_it;
}

/// From after the `[`. A `]` that comes first is a member.
Set read_brackets(std::string_view& text) {
    constexpr const char* lack = "it lacks a ']'";
    const bool is_inverted = skip(text, "^");
    Set set;
    do {
        const char first = take(text, lack);
        if (first == '%') {
            set |= escaped(take(text, lack));
        } else {
            set |= range(first, !text.starts_with("-]") && skip(text, "-") ? take(text, lack) : first);
        }
    } while (!skip(text, "]"));
    return is_inverted ? ~set : set;
}

Set read_set(std::string_view& text) {
    const char first = take(text, "");
    if (first == '%') {
        return escaped(take(text, "it ends with '%'"));
    }
    if (first == '[') {
        return read_brackets(text);
    }
    return first == '.' ? ~Set() : range(first, first);
}

} // namespace

Pattern::Pattern(std::string_view text, Reading reading, Budget& budget) : budget_(&budget) {
    budget.spend(32 * std::ssize(text));
    if (reading == Reading::plain) {
        for (const char letter : text) {
            items_.push_back({.set = range(letter, letter)});
        }
        return;
    }
    is_anchored_ = reading == Reading::usual && skip(text, "^");
    std::vector<std::size_t> open;
    while (!text.empty()) {
        read_item(text, open);
    }
    if (!open.empty()) {
        throw Error("malformed pattern: it lacks a ')'");
    }
}

void Pattern::read_item(std::string_view& text, std::vector<std::size_t>& open) {
    if (skip(text, "(")) {
        if (captures_.size() == most_captures) {
            throw Error("the pattern has too many captures");
        }
        open.push_back(captures_.size());
        items_.push_back({.kind = Kind::open, .capture = captures_.size()});
        captures_.push_back({.is_position = text.starts_with(')')});
    } else if (skip(text, ")")) {
        if (open.empty()) {
            throw Error("malformed pattern: it lacks a '('");
        }
        items_.push_back({.kind = Kind::close, .capture = open.back()});
        open.pop_back();
    } else if (text == "$") {
        items_.push_back({.kind = Kind::end});
        text = {};
    } else if (text.size() > 1 && text[0] == '%' && text.substr(1, 1).find_first_of("bf0123456789") == 0) {
        text.remove_prefix(1);
        read_special(text, open);
    } else {
        Item item{.set = read_set(text)};
        if (text.starts_with('+')) {
            items_.push_back(item);
        }
        if (skip(text, "+") || skip(text, "*")) {
            item.kind = Kind::most;
        } else if (skip(text, "-")) {
            item.kind = Kind::least;
        } else if (skip(text, "?")) {
            item.kind = Kind::optional;
        }
        items_.push_back(item);
    }
}

void Pattern::read_special(std::string_view& text, const std::vector<std::size_t>& open) {
    if (skip(text, "b")) {
        constexpr const char* lack = "'%b' needs two characters";
        items_.push_back({.kind = Kind::balanced, .opener = take(text, lack), .closer = take(text, lack)});
    } else if (skip(text, "f[")) {
        items_.push_back({.kind = Kind::frontier, .set = read_brackets(text)});
    } else if (text.starts_with('f')) {
        throw Error("malformed pattern: '%f' needs a '['");
    } else {
        const auto capture = static_cast<std::size_t>(take(text, "") - '1');
        if (capture >= captures_.size() || std::ranges::count(open, capture) > 0) {
            throw Error("malformed pattern: it repeats a capture that has not ended");
        }
        items_.push_back({.kind = Kind::again, .capture = capture});
    }
}

std::optional<Pattern::Span> Pattern::search(std::string_view subject, std::size_t from,
                                             std::optional<std::size_t> barred_end) {
    subject_ = subject;
    for (std::size_t first = from; first <= subject.size() && (!is_anchored_ || first == from); ++first) {
        if (const auto end = match(0, first, 0); end && end != barred_end) {
            return Span{first, *end};
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> Pattern::match(std::size_t index, std::size_t at, int depth) {
    if (depth > deepest_match) {
        throw Error("the pattern is too complex");
    }
    std::optional<std::size_t> end = at;
    for (; end && index < items_.size(); ++index) {
        budget_->spend(2);
        const Item& item = items_[index];
        if (item.kind != Kind::optional && item.kind != Kind::most && item.kind != Kind::least) {
            end = match_item(item, *end);
        } else if (fits(item, *end)) {
            return match_repeated(index, *end, depth + 1);
        }
    }
    return end;
}

std::optional<std::size_t> Pattern::match_repeated(std::size_t index, std::size_t at, int depth) {
    const Item& item = items_[index];
    if (item.kind == Kind::least) {
        for (;; ++at) {
            if (const auto end = match(index + 1, at, depth); end || !fits(item, at)) {
                return end;
            }
        }
    }
    std::size_t count = 1;
    while (item.kind == Kind::most && fits(item, at + count)) {
        ++count;
    }
    budget_->spend(static_cast<std::int64_t>(count));
    for (;; --count) {
        if (const auto end = match(index + 1, at + count, depth); end || count == 0) {
            return end;
        }
    }
}

std::optional<std::size_t> Pattern::match_item(const Item& item, std::size_t at) {
    const auto ends = [](bool holds, std::size_t end) { return holds ? std::optional(end) : std::nullopt; };
    switch (item.kind) {
    case Kind::open:
        return captures_[item.capture].first = at;
    case Kind::close:
        return captures_[item.capture].end = at;
    case Kind::again: {
        const Span& capture = captures_[item.capture];
        const std::string_view text = subject_.substr(capture.first, capture.end - capture.first);
        budget_->spend(std::ssize(text) / 16);
        return ends(!capture.is_position && subject_.substr(at).starts_with(text), at + text.size());
    }
    case Kind::balanced:
        return match_balanced(item, at);
    case Kind::frontier: {
        // Beyond both ends lie zeros.
        const bool was_inside = at > 0 ? fits(item, at - 1) : item.set[0];
        return ends(!was_inside && (at < subject_.size() ? fits(item, at) : item.set[0]), at);
    }
    case Kind::end:
        return ends(at == subject_.size(), at);
    default:
        return ends(fits(item, at), at + 1);
    }
}

std::optional<std::size_t> Pattern::match_balanced(const Item& item, std::size_t at) {
    if (!subject_.substr(at).starts_with(item.opener)) {
        return std::nullopt;
    }
    for (std::size_t open = 1; ++at < subject_.size();) {
        budget_->spend(1);
        if (subject_[at] == item.closer) {
            --open;
        } else if (subject_[at] == item.opener) {
            ++open;
        }
        if (open == 0) {
            return at + 1;
        }
    }
    return std::nullopt;
}

} // namespace gloam::script
