#include "shape/blended_compound.hpp"

#include "shape/pieces.hpp"

namespace graze::detail {

template <int D>
double BlendedCompound<D>::search(const Search<D>& search, double limit) const {
    const Probe<D>& probe = search.local;
    const DVec<D> start = probe.box.center(), direction = probe.reach == Reach::cast ? probe.direction : DVec<D>{};
    const double girth = length(probe.box.half()), pace = length_squared(direction);
    const DVec<D> per_length = pace > 0 ? direction / pace : DVec<D>{};
    const auto count = static_cast<std::uint32_t>(rig->parts.size());
    for (std::uint32_t i = 0; i < count && limit >= 0; ++i) {
        const DVec<D> offset = widen(reaches[i].center) - start;
        const double along = std::min(std::max(dot(offset, per_length), 0.0), limit);
        const double reach = widen(reaches[i].radius) + girth + (probe.reach == Reach::nearest ? limit : 0);
        if (length_squared(offset - direction * along) > reach * reach && reaches[i].radius != unlimited) continue;
        limit = search_pieces(rig->parts[i].shape, search.frame.to_world(frame_of_part(i)), search.world, limit,
                              search.visit, {i, 0, search.owner.material});
    }
    return limit;
}

template struct BlendedCompound<2>;
template struct BlendedCompound<3>;

}  // namespace graze::detail
