#pragma once

#include <gloam/error.h>

#include <string>

namespace gloam::io {

/// Runs a step of something that a model can do without. Bad input becomes `failure`, which skips later steps.
template <class Work>
void attempt(std::string& failure, const Work& work) {
    try {
        if (failure.empty()) {
            work();
        }
    } catch (const SystemError&) {
        throw;
    } catch (const Error& error) {
        failure = error.what();
    }
}

} // namespace gloam::io
