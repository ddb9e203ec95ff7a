#include "character/support.hpp"

#include "base/min_max.hpp"
#include "character/ledge.hpp"
#include "character/limits.hpp"

namespace graze::detail {
namespace {

constexpr int max_slips = 6;

template <int D>
std::optional<Ledge> ledge_under(Surroundings<D>& around, const SupportSearch<D>& search, const Bump<D>& bump) {
    const Gait<D>& gait = around.gait();
    if (dot(bump.normal, gait.up) < 1e-4) return std::nullopt;
    if (search.landing && is_walkable(gait, bump.normal)) return Ledge{dot(bump.point, gait.up), true};
    // What it walks away from may be above it by now: it has been rolling down from there.
    const bool behind = dot(search.heading, bump.normal) > 0.01 * length(search.heading);
    return find_ledge(around, bump, search.level + (behind ? search.descent : 0));
}

template <int D>
Foothold<D> stand_on(const Gait<D>& gait, const DVec<D>& position, const Bump<D>& bump, double level) {
    return {position, bump, is_walkable(gait, bump.normal) ? bump.normal : gait.up, level};
}

// Where the character would come to rest, if it slid down from `bump` by at most `depth`.
template <int D>
std::optional<Foothold<D>> slip_down(Surroundings<D>& around, const SupportSearch<D>& search, DVec<D> position,
                                     Bump<D> bump, double depth) {
    const Gait<D>& gait = around.gait();
    Limits<D> fall(-gait.up);
    for (int slip = 0; slip < max_slips; ++slip) {
        fall.add(bump.normal);
        const DVec<D> held_by = normalize_or(fall.nearest() + gait.up, {});
        if (slip > 0 && is_walkable(gait, held_by) && !is_walkable(gait, bump.normal)) {
            bump.normal = held_by;
            return stand_on(gait, position, bump, dot(position, gait.up) - extent(gait.shape, -gait.up) - gait.gap);
        }
        const double descent = -dot(fall.nearest(), gait.up);
        if (descent < 1e-6) break;
        const DVec<D> move = fall.nearest() * (depth / max_of(descent, 0.25));
        const auto hit = around.feel(position, move);
        if (!hit) break;
        bump = *hit;
        position += move * bump.fraction;
        const auto ledge = ledge_under(around, search, bump);
        if (ledge && ledge->at_bump) return stand_on(gait, position, bump, ledge->height);
        // It may have left the slopes that it met before.
        if (length(move) * bump.fraction > gait.gap) fall = Limits<D>(-gait.up);
        depth = max_of(depth * (1 - bump.fraction), 2 * gait.gap);
    }
    return std::nullopt;
}

// Whether the character would find the next stair if it stepped clear of the edge that it is on.
template <int D>
bool has_stair_below(Surroundings<D>& around, const SupportSearch<D>& search, const DVec<D>& position,
                     const Bump<D>& edge, double depth) {
    const Gait<D>& gait = around.gait();
    const DVec<D> out = normalize_or(flatten(edge.normal, gait.up), {});
    const double overhang = extent(gait.shape, -out) - dot(position - edge.point, out);
    const auto hit = around.feel(around.advance(position, out * (overhang + gait.gap)), gait.up * -depth);
    const auto ledge = hit ? ledge_under(around, search, *hit) : std::nullopt;
    return ledge && ledge->at_bump;
}

}  // namespace

template <int D>
std::optional<Foothold<D>> find_support(Surroundings<D>& around, const SupportSearch<D>& search) {
    const Gait<D>& gait = around.gait();
    const DVec<D> drop = gait.up * -(search.depth + gait.gap);
    const auto hit = around.feel(search.from, drop);
    if (!hit) return std::nullopt;
    const bool sinks = (search.depth + gait.gap) * hit->fraction > gait.trifle();
    DVec<D> position = sinks ? search.from + drop * hit->fraction : search.from;

    const auto ledge = ledge_under(around, search, *hit);
    if (ledge && is_walkable(gait, hit->normal)) {
        const double shortfall = gait.gap - hit->distance;
        if (shortfall > gait.trifle())
            position = around.advance(position, gait.up * (shortfall / dot(hit->normal, gait.up)));
        return stand_on(gait, position, *hit, ledge->height);
    }

    const Foothold<D> perch = stand_on(gait, position, *hit, ledge && ledge->at_bump ? ledge->height : search.level);
    if (ledge && dot(search.heading, hit->normal) < -0.01 * length(search.heading)) return perch;
    const double depth = (ledge ? max_of(gait.snap, gait.step_height) : search.slip) + 2 * gait.gap;
    auto below = slip_down(around, search, position, *hit, depth);
    if (!below) {
        if (ledge && ledge->at_bump && has_stair_below(around, search, position, *hit, depth)) return perch;
        return std::nullopt;
    }
    const double slipped = length(below->position - position);
    if (ledge && slipped > gait.gap) return perch;
    if (slipped < gait.gap / 2) below->position = position;
    return below;
}

template std::optional<Foothold<2>> find_support(Surroundings<2>&, const SupportSearch<2>&);
template std::optional<Foothold<3>> find_support(Surroundings<3>&, const SupportSearch<3>&);

}  // namespace graze::detail
