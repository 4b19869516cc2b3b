#pragma once

#include <functional>
#include <string_view>

namespace gloam {

/// Of a message.
enum class Severity {
    note,    ///< Worth knowing; nothing is wrong.
    warning, ///< The input has a fault that was worked around.
    error,   ///< A message from the Vulkan validation layer.
};

/// Receives the engine's messages, from any thread but one at a time. It must not throw.
using MessageHandler = std::function<void(Severity, std::string_view text)>;

/// The default handler: one line on standard error.
void print_message(Severity severity, std::string_view text);

} // namespace gloam
