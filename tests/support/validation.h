#pragma once

#include <gloam/log.h>

#include <gtest/gtest.h>

#include <string_view>

namespace gloam::test {

/// A message handler for tests that expect nothing but notes.
inline void fail_on_message(Severity severity, std::string_view text) {
    if (severity != Severity::note) {
        ADD_FAILURE() << text;
    }
}

} // namespace gloam::test
