// Seeded trials, each at its own bounce, friction, masses and time step.
#pragma once

#include "props.hpp"

namespace graze::test {

inline int failure_count() {
    return testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
}

// The draws that a trial shares among its bodies.
struct Conditions {
    explicit Conditions(int number) : trial(number), random(1000 + number) {
        dt = std::pow(12.0f, random.real(0, 1)) / 240;
        bounce = std::clamp(random.real(-0.3, 1.3), 0.0f, 1.0f);
        friction = std::max(0.0f, random.real(-0.3, 1));
        mass_ratio = std::pow(10.0f, static_cast<float>(random.below(4)));
    }
    int steps(float seconds) const { return static_cast<int>(std::ceil(seconds / dt)); }
    float mass() { return std::pow(mass_ratio, std::clamp(random.real(-0.5, 1.5), 0.0f, 1.0f)); }
    bool has_failed() const { return failure_count() > earlier_failures; }
    friend std::ostream& operator<<(std::ostream& out, const Conditions& given) {
        return out << "trial " << given.trial << ": dt 1/" << 1 / given.dt << ", bounce " << given.bounce
                   << ", friction " << given.friction << ", mass ratio " << given.mass_ratio;
    }

    int trial, earlier_failures = failure_count();
    Random random;
    float dt, bounce, friction, mass_ratio;
};

// Stops after a few have failed. A debug build, which is twenty times slower, runs a quarter of them. `hard` are later
// trials that always run.
void for_trials(int usual, const auto& trial, std::initializer_list<int> hard = {}) {
#ifndef NDEBUG
    usual = (usual + 3) / 4;
#endif
    const auto run = [&](int number) {
        if (is_skipped(number)) return;
        Conditions given(number);
        SCOPED_TRACE(given);
        trial(given);
    };
    for (int number = 0; number < case_count(usual) && failure_count() < 8; ++number) run(number);
    for (const int number : hard)
        if (number >= case_count(usual)) run(number);
}

}  // namespace graze::test
