#include "io/recording.h"

#include "core/files.h"
#include "core/text.h"
#include "io/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <utility>

namespace gloam {
namespace {

constexpr std::string_view signature = "gloam-recording";
constexpr int version = 1;
constexpr double largest_value = 1e9;

using Words = std::vector<std::string_view>;

/// Up to a `#`.
Words words_of(std::string_view line) {
    Words words;
    for (line = trimmed(line.substr(0, line.find('#'))); !line.empty();) {
        words.push_back(line.substr(0, line.find_first_of(" \t")));
        line = trimmed(line.substr(words.back().size()));
    }
    return words;
}

template <class T>
T number(std::string_view word, std::string_view expected) {
    T value{};
    const char* const end = std::to_address(word.end());
    const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, value);
    if (error != std::errc() || stop != end) {
        throw Error(fmt::format("expected {}, not {}", expected, io::excerpt(word)));
    }
    return value;
}

/// From a line such as `rate 60`.
template <class T>
T labelled(const Words& words, std::string_view label) {
    if (words.size() != 2 || words[0] != label) {
        throw Error(
            fmt::format("expected '{}' and a number, but the line starts with {}", label, io::excerpt(words[0])));
    }
    return number<T>(words[1], "a whole number");
}

void check_rate(int rate) {
    if (rate < 1) {
        throw Error(fmt::format("the rate must be at least 1, not {}", rate));
    }
}

void check_change(const Recording::Change& change, std::uint64_t previous_step) {
    io::check_action_name(change.action);
    if (std::isnan(change.value) || std::abs(change.value) > largest_value) {
        throw Error(fmt::format("a value must be within {:g} of 0, not {}", largest_value, change.value));
    }
    if (change.step < previous_step) {
        throw Error(fmt::format("step {} comes after step {}", change.step, previous_step));
    }
}

void check_end(const Recording& recording) {
    if (!recording.changes.empty() && recording.changes.back().step >= recording.steps) {
        throw Error(
            fmt::format("it ends after {} steps, before step {}", recording.steps, recording.changes.back().step));
    }
}

class RecordingReader {
public:
    void read(const Words& words) {
        if (has_ended_) {
            throw Error("nothing may follow the 'end' line");
        }
        if (++lines_ == 1) {
            if (const auto found = labelled<int>(words, signature); found != version) {
                throw Error(fmt::format("it is of version {}, and this Gloam reads version {}", found, version));
            }
        } else if (lines_ == 2) {
            recording_.steps_per_second = labelled<int>(words, "rate");
            check_rate(recording_.steps_per_second);
        } else if (words[0] == "end") {
            recording_.steps = labelled<std::uint64_t>(words, "end");
            check_end(recording_);
            has_ended_ = true;
        } else {
            read_change(words);
        }
    }

    Recording finish() && {
        if (!has_ended_) {
            throw Error(lines_ == 0 ? "the file is empty" : "it is cut short: there is no 'end' line");
        }
        return std::move(recording_);
    }

private:
    void read_change(const Words& words) {
        if (words.size() != 3) {
            throw Error(fmt::format("expected a step, an action and a value, but there are {} words", words.size()));
        }
        Recording::Change change{number<std::uint64_t>(words[0], "a step's number"), std::string(words[1]),
                                 number<double>(words[2], "a number such as -0.5")};
        check_change(change, recording_.changes.empty() ? 0 : recording_.changes.back().step);
        recording_.changes.push_back(std::move(change));
    }

    Recording recording_;
    std::size_t lines_ = 0;
    bool has_ended_ = false;
};

Recording parse(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        throw Error("it is not UTF-8 text");
    }
    RecordingReader reader;
    std::size_t line_number = 0;
    for (text = without_byte_order_mark(text); !text.empty();) {
        ++line_number;
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
        if (const Words words = words_of(line); !words.empty()) {
            io::at_place(fmt::format("line {}", line_number), [&] { reader.read(words); });
        }
    }
    return std::move(reader).finish();
}

} // namespace

void io::check_action_name(std::string_view name) {
    if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos) {
        throw Error(fmt::format("an action's name must be of a to z, digits and '_', not {}", excerpt(name)));
    }
}

void io::check_recording(const Recording& recording) {
    check_rate(recording.steps_per_second);
    std::uint64_t step = 0;
    for (const Recording::Change& change : recording.changes) {
        check_change(change, std::exchange(step, change.step));
    }
    check_end(recording);
}

Recording load_recording(const std::filesystem::path& path) {
    const io::Bytes bytes = io::read_input(path);
    return io::at_place(display(path), [&] { return parse(io::as_text(bytes)); });
}

void save_recording(const std::filesystem::path& path, const Recording& recording) {
    io::at_place(display(path), [&] { io::check_recording(recording); });
    std::string text = fmt::format("{} {}\nrate {}\n", signature, version, recording.steps_per_second);
    for (const auto& [step, action, value] : recording.changes) {
        fmt::format_to(std::back_inserter(text), "{} {} {}\n", step, action, value);
    }
    text += fmt::format("end {}\n", recording.steps);
    write_file(path, std::as_bytes(std::span(text)));
}

} // namespace gloam
