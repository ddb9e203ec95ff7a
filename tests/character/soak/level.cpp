#include "character/soak/level.hpp"

namespace graze::soak {

using detail::widen;

template <class Visit>
void Level::for_each_cell(const DVec3& low, const DVec3& high, Visit visit) const {
    const auto index = [&](double x) { return static_cast<long>(std::floor(x / cell_size_)); };
    for (long x = index(low[0]); x <= index(high[0]); ++x)
        for (long y = index(low[1]); y <= index(high[1]); ++y)
            for (long z = index(low[2]); z <= index(high[2]); ++z) visit(Cell{x, y, z});
}

Level::Level(const io::Model& model, double cell_size) : cell_size_(cell_size) {
    for (const Vec3& vertex : model.vertices) {
        cell_size_ = std::max(cell_size_, largest_component(widen(vertex)) / 100);
        bottom_ = std::min(bottom_, widen(vertex.y));
    }
    for (const auto& [i, j, k] : model.triangles) {
        const DVec3 a = widen(model.vertices[i]), b = widen(model.vertices[j]), c = widen(model.vertices[k]);
        const DVec3 normal = cross(b - a, c - a);
        if (normal[1] > 0.766 * length(normal)) {
            floors_.push_back(triangles_.size());
            floor_weights_.push_back((floor_weights_.empty() ? 0 : floor_weights_.back()) + std::sqrt(length(normal)));
        }
        for_each_cell(lowest(a, lowest(b, c)), highest(a, highest(b, c)),
                      [&](const Cell& cell) { cells_[cell].push_back(triangles_.size()); });
        triangles_.push_back({a, b, c});
    }
}

DVec3 Level::spot_on_floor(test::Random& random) const {
    const double weight = random.real(0, floor_weights_.back());
    const auto found = std::lower_bound(floor_weights_.begin(), floor_weights_.end() - 1, weight);
    const auto& [a, b, c] = triangles_[floors_[found - floor_weights_.begin()]];
    const double u = random.real(0, 1), v = random.real(0, 1);
    return u + v < 1 ? a + (b - a) * u + (c - a) * v : a + (b - a) * (1 - u) + (c - a) * (1 - v);
}

bool Level::is_crossed(const DVec3& from, const DVec3& to) const {
    const auto volume = [](const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d) {
        return dot(cross(b - a, c - a), d - a);
    };
    bool crossed = false;
    for_each_cell(lowest(from, to), highest(from, to), [&](const Cell& cell) {
        const auto found = cells_.find(cell);
        if (found == cells_.end()) return;
        for (const std::size_t triangle : found->second) {
            const auto& [a, b, c] = triangles_[triangle];
            if (volume(a, b, c, from) * volume(a, b, c, to) >= 0) continue;
            const auto [least, most] =
                std::minmax({volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)});
            crossed = crossed || least >= 0 || most <= 0;
        }
    });
    return crossed;
}

}  // namespace graze::soak
