#pragma once

#include <cstddef>
#include <functional>

namespace sam {

// Calls `job` with each index below `count`, on the cores that are free; a job may call this too. One job starts no
// thread. Once all have ended, rethrows the exception of the lowest index, so that the outcome is not left to chance.
void RunInParallel(size_t count, const std::function<void(size_t)>& job);

}  // namespace sam
