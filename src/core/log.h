#pragma once

#include <gloam/log.h>

#include <mutex>
#include <string_view>

namespace gloam {

/// Passes messages from any thread to the user's handler, one at a time.
class Log {
public:
    explicit Log(MessageHandler handler);

    void write(Severity severity, std::string_view text);
    void note(std::string_view text) { write(Severity::note, text); }
    void warn(std::string_view text) { write(Severity::warning, text); }

private:
    MessageHandler handler_;
    std::mutex mutex_;
};

} // namespace gloam
