#pragma once

namespace sam {

// The whole program; returns its exit status.
int Run(int argc, const char* const* argv);

}  // namespace sam
