#include "shape/blended_compound.hpp"

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "shape/pieces.hpp"

namespace graze::detail {

namespace {

// A probe as a moving box of floats, grown by more than they round. One that does not move meets boxes at time 0.
template <int D>
class Slabs {
public:
    Slabs(const Probe<D>& probe, double limit, double size) {
        const DVec<D> direction = probe.reach == Reach::cast ? probe.direction : DVec<D>{};
        pace_ = largest_component(direction);
        const double reach = probe.reach == Reach::nearest ? limit : 0;
        const double slack =
            2e-6 * (largest_component(probe.box.min) + largest_component(probe.box.max) + size + reach);
        const Bounds<D> box = probe.box.grown(reach + slack + 1e-30);
        for (int axis = 0; axis < D; ++axis) {
            const bool moves = std::abs(direction[axis]) > 1e-30 * pace_, rises = !moves || direction[axis] > 0;
            inverse_[axis] = moves ? narrow(pace_ / direction[axis]) : 1e30f;
            front_[axis] = narrow(rises ? box.max[axis] : box.min[axis]);
            back_[axis] = narrow(rises ? box.min[axis] : box.max[axis]);
            near_row_[axis] = rises ? axis : D + axis;
        }
    }

    float time_of(double limit) const { return pace_ == 0 ? 0 : narrow(limit * pace_); }

    // Infinite for a box that is missed.
    void find_entries(const Boxes8<D>& boxes, float* entries) const {
        float entry[8]{}, exit[8];
        std::fill_n(exit, 8, std::numeric_limits<float>::infinity());
        for (int axis = 0; axis < D; ++axis) {
            const float *first = boxes.row[near_row_[axis]], *last = boxes.row[D + 2 * axis - near_row_[axis]];
            for (int lane = 0; lane < 8; ++lane) {
                entry[lane] = max_of(entry[lane], (first[lane] - front_[axis]) * inverse_[axis]);
                exit[lane] = min_of(exit[lane], (last[lane] - back_[axis]) * inverse_[axis]);
            }
        }
        for (int lane = 0; lane < 8; ++lane)
            entries[lane] = entry[lane] <= exit[lane] ? entry[lane] : std::numeric_limits<float>::infinity();
    }

private:
    double pace_;
    float inverse_[D], front_[D], back_[D];
    int near_row_[D];
};

}  // namespace

template <int D>
double BlendedCompound<D>::search(const Search<D>& search, const ShapeData& view, double limit) const {
    GRAZE_ASSERT(this->is_blended && rig && from && to && ways);
    if (search.local.reach == Reach::overlap && !search.local.box.overlaps(this->bounds)) return limit;
    const Slabs<D> slabs(search.local, limit, this->outer_radius);
    constexpr std::uint32_t batch = 32;
    const auto count = static_cast<std::uint32_t>(rig->parts.size());
    for (std::uint32_t first = 0; first < count; first += batch) {
        const std::uint32_t size = min_of(count - first, batch);
        float entries[batch];
        for (std::uint32_t i = 0; i < size; i += 8) slabs.find_entries(ways[(first + i) / 8], entries + i);

        std::uint32_t met[batch], met_count = 0;
        const float latest = slabs.time_of(limit);
        for (std::uint32_t i = 0; i < size; ++i) {
            met[met_count] = i;
            met_count += entries[i] <= latest;
        }
        for (std::uint32_t i = 0; i < met_count; ++i) prefetch(from + first + met[i]), prefetch(to + first + met[i]);

        const auto is_sooner = [&](std::uint32_t a, std::uint32_t b) { return entries[a] < entries[b]; };
        for (std::uint32_t i = 0; i < met_count; ++i) {
            std::swap(met[i], *std::min_element(met + i, met + met_count, is_sooner));
            if (entries[met[i]] > slabs.time_of(limit)) break;
            const std::uint32_t part = first + met[i];
            limit = rig->search_part(search, view, part, frame_of_part(part), limit);
            if (limit < 0) return limit;
        }
    }
    return limit;
}

template struct BlendedCompound<2>;
template struct BlendedCompound<3>;

}  // namespace graze::detail
