#include "io/assimp/isolate.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <new>
#include <system_error>

namespace gloam::io::assimp {
namespace {

enum class Outcome : std::size_t { done, failed, out_of_memory };

/// Precedes the result or the error's text. The exit status cannot serve: a host that ignores SIGCHLD loses it.
struct Header {
    Outcome outcome = Outcome::failed;
    std::size_t size = 0;
};

/// Runs `call` until a signal does not interrupt it.
template <class Call>
auto uninterrupted(const Call& call) {
    auto result = call();
    while (result < 0 && errno == EINTR) {
        result = call();
    }
    return result;
}

/// Reads or writes all of `bytes`, or returns false.
template <class Byte, class Call>
bool move_all(const Call& call, int descriptor, std::span<Byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = uninterrupted([&] { return call(descriptor, bytes.data(), bytes.size()); });
        if (count <= 0) {
            return false;
        }
        bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
    return true;
}

class Pipe {
public:
    Pipe() {
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
            throw SystemError("cannot open a pipe: " + std::generic_category().message(errno));
        }
    }
    ~Pipe() { keep(-1); }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    int keep_reading_end() { return keep(ends_[0]); }
    int keep_writing_end() { return keep(ends_[1]); }

private:
    int keep(int wanted) {
        for (int& end : ends_) {
            if (end != wanted && end >= 0) {
                close(end);
                end = -1;
            }
        }
        return wanted;
    }

    std::array<int, 2> ends_{};
};

void lower_limit(int resource, rlim_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, value);
    setrlimit(resource, &limit);
}

void confine(const Allowance& allowance) {
    // The host's crash handlers and the C library's last words are not for a failure that is reported anyway.
    for (const int number : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGXCPU, SIGALRM, SIGINT, SIGTERM}) {
        std::signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, allowance.seconds);
    // A lock that another thread held at the fork is never released, and waiting for it takes no processor time.
    alarm(static_cast<unsigned>(20 * allowance.seconds));
    if (std::size_t pages = 0; std::ifstream("/proc/self/statm") >> pages) {
        lower_limit(RLIMIT_AS, (pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE))) + allowance.bytes);
    }
}

[[noreturn]] void reply(int descriptor, Outcome outcome, ByteView bytes) {
    const Header header{.outcome = outcome, .size = bytes.size()};
    const bool sent = move_all(write, descriptor, ByteView(std::as_bytes(std::span(&header, 1)))) &&
                      move_all(write, descriptor, bytes);
    _exit(sent ? 0 : 1);
}

[[noreturn]] void serve(int descriptor, const std::function<Bytes()>& work, const Allowance& allowance) noexcept {
    try {
        if (descriptor != STDERR_FILENO) {
            close(STDERR_FILENO);
        }
        confine(allowance);
        reply(descriptor, Outcome::done, work());
    } catch (const std::bad_alloc&) {
        reply(descriptor, Outcome::out_of_memory, {});
    } catch (const std::exception& error) {
        reply(descriptor, Outcome::failed, std::as_bytes(std::span(std::string_view(error.what()))));
    }
}

[[noreturn]] void report_death(int status, const Allowance& allowance) {
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (number == SIGXCPU) {
        throw Error(
            fmt::format("it is damaged or too intricate: the reader was stopped after {} s", allowance.seconds));
    }
    if (number == SIGKILL || number == SIGALRM) {
        throw SystemError("the reader's process was killed or stalled, perhaps for lack of memory");
    }
    throw Error("it is damaged in a way that crashes the reader");
}

} // namespace

Bytes run_isolated(const std::function<Bytes()>& work, const Allowance& allowance) {
    Pipe pipe;
    const pid_t child = fork();
    if (child < 0) {
        throw SystemError("cannot start a process: " + std::generic_category().message(errno));
    }
    if (child == 0) {
        serve(pipe.keep_writing_end(), work, allowance);
    }

    const int descriptor = pipe.keep_reading_end();
    Header header;
    Bytes bytes;
    bool whole = move_all(read, descriptor, std::span<std::byte>(std::as_writable_bytes(std::span(&header, 1))));
    if (whole) {
        bytes.resize(header.size);
        whole = move_all(read, descriptor, std::span(bytes));
    }
    int status = 0;
    uninterrupted([&] { return waitpid(child, &status, 0); });

    if (!whole) {
        report_death(status, allowance);
    }
    if (header.outcome == Outcome::out_of_memory) {
        throw Error(fmt::format("it is damaged or too intricate: it needs more than {} MiB", allowance.bytes >> 20U));
    }
    if (header.outcome == Outcome::failed) {
        throw Error(std::string(as_text(bytes)));
    }
    return bytes;
}

} // namespace gloam::io::assimp
