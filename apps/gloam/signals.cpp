#include "signals.h"

#ifndef _WIN32
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <initializer_list>
#include <string_view>
#endif

namespace gloam::cli {

#ifdef _WIN32

void turn_signals_into_failures() {}

#else

namespace {

/// Lavapipe does not check all its allocations, so a lack of memory can show only as a crash.
void report_crash(int) {
    constexpr std::string_view message =
        "gloam: error: the program or its Vulkan driver crashed; if memory is short, try a smaller --size\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    std::_Exit(1);
}

} // namespace

void turn_signals_into_failures() {
    // A closed pipe or a file size limit then fails the write.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    for (const int crash : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) {
        // A sanitizer's handler says more than ours.
        struct sigaction current{};
        if (sigaction(crash, nullptr, &current) == 0 && current.sa_handler == SIG_DFL) {
            std::signal(crash, report_crash);
        }
    }
}

#endif

} // namespace gloam::cli
