#pragma once

#include <stdexcept>

namespace gloam {

/// Bad input: a file, a setting or an argument. The text names the file, the place and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The machine failed, not the input: no usable device, no display, no memory, a full disk.
class SystemError : public Error {
public:
    using Error::Error;
};

} // namespace gloam
