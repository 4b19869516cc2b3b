#pragma once

namespace gloam::cli {

/// Makes failures that would end the process with a signal end it with a message and status 1.
void turn_signals_into_failures();

} // namespace gloam::cli
