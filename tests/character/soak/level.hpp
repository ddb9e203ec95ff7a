// A level's triangles, with the few questions that the soak asks without the library's help.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "graze/io/model.hpp"
#include "support/random.hpp"

namespace graze::soak {

using detail::DVec3;

class Level {
public:
    Level(const io::Model& model, double cell_size);

    bool has_floor() const { return !floors_.empty(); }
    double bottom() const { return bottom_; }
    // A point on a triangle that is no steeper than 40 degrees. Large ones count for less than their area, or the sky
    // box would get most of them.
    DVec3 spot_on_floor(test::Random& random) const;
    bool is_crossed(const DVec3& from, const DVec3& to) const;

private:
    using Corners = std::array<DVec3, 3>;
    using Cell = std::array<long, 3>;

    template <class Visit>
    void for_each_cell(const DVec3& low, const DVec3& high, Visit visit) const;

    double cell_size_, bottom_ = detail::infinity;
    std::vector<Corners> triangles_;
    std::vector<std::size_t> floors_;
    std::vector<double> floor_weights_;  // running totals
    std::map<Cell, std::vector<std::size_t>> cells_;
};

}  // namespace graze::soak
