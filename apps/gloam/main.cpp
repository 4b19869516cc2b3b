// The gloam program. It exits with 0 when done, 2 for bad input or usage and 1 for any other failure.

#include "arguments.h"
#include "signals.h"

#include <gloam/error.h>
#include <gloam/log.h>

#include <cstdio>
#include <exception>
#include <new>

namespace {

int fail(const char* message, int status) {
    gloam::print_message(gloam::Severity::error, message);
    return status;
}

} // namespace

int main(int argc, char** argv) {
    gloam::cli::turn_signals_into_failures();
    try {
        const int status = gloam::cli::parse_arguments(argc, argv)();
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            return fail("cannot write to standard output", 1);
        }
        return status;
    } catch (const gloam::SystemError& error) {
        return fail(error.what(), 1);
    } catch (const gloam::Error& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("out of memory", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    } catch (...) {
        return fail("unknown failure", 1);
    }
}
