#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gloam::shipping {

/// A text in a script that may name a file.
struct Literal {
    enum class Use {
        whole,
        module,          ///< `require "text"`
        optional_module, ///< `pcall(require, "text")`
        start,           ///< More is joined to it. Of a format, this is what comes before the first `%`.
        pattern,         ///< `--@include text`
    };

    std::string text;
    int line = 1;
    Use use = Use::whole;
};

/// In their order, without those that are joined to the end of something else. Any text will do as a script.
std::vector<Literal> literals_in(std::string_view lua);

} // namespace gloam::shipping
