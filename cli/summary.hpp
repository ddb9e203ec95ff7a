// A run told in words, for a person at a terminal.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "io/scene/performer.hpp"

namespace graze::cli {

template <int D>
class Summary {
public:
    explicit Summary(const io::Performer<D>& performer) : performer_(performer) {}

    /// Call it after each step, with the time that the step took.
    void record_step(std::chrono::duration<double> time);
    std::string text(std::string_view title) const;

private:
    template <class Words>
    void tell(float fraction, const Words& words);
    std::string describe(const typename io::Performer<D>::Played& played) const;
    std::string describe(const WorldEvent<D>& event) const;
    std::string name(std::uint64_t user, const Piece* piece = nullptr) const;
    std::string totals() const;
    std::string bodies() const;
    std::string timing() const;

    const io::Performer<D>& performer_;
    std::string story_;
    std::size_t story_lines_ = 0;
    std::map<Event, std::size_t> counts_;
    std::vector<float> step_seconds_;
};

}  // namespace graze::cli
