#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <sstream>

namespace gloam::test {

/// Tries `property` on generated cases, the same ones in every run, and reports the smallest that fails.
template <class Property>
void check_property(const Property& property, int cases = 100) {
    rc::detail::TestParams parameters;
    parameters.seed = 1;
    parameters.maxSuccess = cases;
    rc::detail::TestListenerAdapter silent;
    const rc::detail::TestResult result =
        rc::detail::checkProperty(rc::detail::toProperty(property), {}, parameters, silent, {});
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

} // namespace gloam::test
