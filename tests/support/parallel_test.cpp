#include "support/parallel.hpp"

#include "tests/helpers/catch.hpp"

#include <latch>
#include <stdexcept>

namespace stepjudge::support {
namespace {

TEST_CASE("of several failures, that of the lowest number is thrown, though another began to fail first") {
    std::latch laterFails(1);
    const auto work = [&](std::size_t number) {
        if (number == 0) {
            laterFails.wait();
        } else {
            laterFails.count_down();
        }
        throw std::runtime_error(std::to_string(number));
    };
    CHECK_THROWS_WITH(forEachInParallel(9, 2, work), "0");
}

} // namespace
} // namespace stepjudge::support
