#pragma once

#include "support/scratch_folder.h"

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gloam::test {

/// Asks again and again. False only after so long that something must have hung.
bool eventually(const std::function<bool()>& condition);

/// A program that runs beside the test, and is ended with it.
class Process {
public:
    explicit Process(std::vector<std::string> arguments);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Nothing while it runs; `not_found` if it could not be started; 128 or more after a signal.
    std::optional<int> status();
    [[nodiscard]] std::string out() const { return streams_.read("out"); }
    [[nodiscard]] std::string err() const { return streams_.read("err"); }

    static constexpr int not_found = 127;

private:
    ScratchFolder streams_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

} // namespace gloam::test
