#include "core/log.h"

#include <iostream>
#include <string>
#include <utility>

namespace gloam {

void print_message(Severity severity, std::string_view text) {
    std::string line = "gloam: ";
    if (severity != Severity::note) {
        line += severity == Severity::warning ? "warning: " : "error: ";
    }
    std::cerr << line.append(text).append("\n");
}

Log::Log(MessageHandler handler) : handler_(std::move(handler)) {}

void Log::write(Severity severity, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    if (handler_) {
        handler_(severity, text);
    }
}

} // namespace gloam
