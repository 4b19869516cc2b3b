#pragma once

#include <string>

namespace gloam::cli {

/// A line on standard error that counts up and is wiped at the end. It is silent unless that is a terminal.
class Progress {
public:
    explicit Progress(std::string label);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// `fraction` goes from 0 to 1.
    void show(double fraction);

private:
    std::string label_;
    std::string line_;
    bool on_terminal_;
};

} // namespace gloam::cli
