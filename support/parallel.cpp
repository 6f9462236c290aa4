#include "support/parallel.hpp"

#include <atomic>
#include <exception>
#include <thread>
#include <utility>
#include <vector>

namespace stepjudge::support {

void forEachInParallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::vector<std::exception_ptr> failures(count);
    const auto serve = [&] {
        for (std::size_t index = 0; !failed && (index = next++) < count;) {
            try {
                work(index);
            } catch (...) {
                failures[index] = std::current_exception();
                failed = true;
            }
        }
    };
    {
        std::vector<std::jthread> threads;
        for (int started = 1; started < jobs && std::cmp_less(started, count); ++started) {
            threads.emplace_back(serve);
        }
        serve();
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

} // namespace stepjudge::support
