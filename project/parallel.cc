#include "project/parallel.h"

#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace sam {
namespace {

constinit std::atomic<unsigned> extra_threads = 0;

bool ClaimCore() {
  if (++extra_threads < std::thread::hardware_concurrency()) return true;
  --extra_threads;
  return false;
}

}  // namespace

void RunInParallel(size_t count, const std::function<void(size_t)>& job) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        job(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
  };
  std::vector<std::thread> threads;
  while (threads.size() + 1 < count && ClaimCore()) {
    try {
      threads.emplace_back([&] {
        work();
        --extra_threads;
      });
    } catch (const std::system_error&) {
      --extra_threads;
      break;
    }
  }
  work();
  for (std::thread& thread : threads) thread.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace sam
