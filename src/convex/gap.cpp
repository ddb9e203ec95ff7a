#include "convex/gap.hpp"

#include "convex/core.hpp"
#include "convex/core_gap.hpp"

namespace graze::detail {

namespace {

template <int D>
Verdict half_space_gap(const Convex<D>& a, const Convex<D>& b, double /*reach*/, Gap<D>& gap) {
    const DVec<D> normal = -b.plane_normal();
    if (a.core == Core::half_space) {
        const bool facing = extent(a, normal) < infinity;
        gap = {facing ? dot(b.frame.origin - a.frame.origin, normal) : -beyond, normal, a.frame.origin};
    } else {
        const DVec<D> lowest = support(a, normal, anchor_of(a));
        gap = {dot((b.frame.origin - anchor_of(a)) - lowest, normal), normal, anchor_of(a) + lowest};
    }
    return Verdict::found;
}

template <int D>
Verdict closed_form(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) {
    if (b.core == Core::half_space) return half_space_gap(a, b, reach, gap);
    return Verdict::undecided;
}

}  // namespace

template <int D>
bool find_gap(const Convex<D>& a, const Convex<D>& b, double within, Gap<D>& gap) {
    const bool swapped = b.core < a.core;
    const Convex<D>&first = swapped ? b : a, &second = swapped ? a : b;
    const double radii = a.radius + b.radius;
    // The slack keeps an early way out from deciding a tie differently than the full answer does.
    const double reach =
        within + radii + 4 * (noise_of(a) + noise_of(b)) + 0x1p-40 * std::min(std::abs(within), beyond);
    Gap<D> cores;
    cores.normal = {};
    const Verdict verdict = closed_form(first, second, reach, cores);
    if (verdict == Verdict::out_of_reach) return false;
    if (verdict == Verdict::undecided && !general_core_gap(first, second, reach, cores)) return false;
    if (cores.distance - radii > within) return false;
    if (swapped && cores.distance > -beyond) cores.point_a = cores.point_b();
    if (swapped) cores.normal = -cores.normal;
    gap = {cores.distance - radii, cores.normal, cores.point_a + cores.normal * a.radius};
    return true;
}

template <int D>
bool are_within(const Convex<D>& a, const Convex<D>& b, double margin) {
    const Convex<D>&first = b.core < a.core ? b : a, &second = b.core < a.core ? a : b;
    const double radii = a.radius + b.radius;
    const double reach = margin + radii + 0x1p-6 * (noise_of(a) + noise_of(b));
    Gap<D> cores;
    cores.normal = {};
    const Verdict verdict = closed_form(first, second, reach, cores);
    if (verdict == Verdict::undecided) return general_cores_within(first, second, reach, cores.normal);
    return verdict == Verdict::found && cores.distance - radii <= margin;
}

template bool find_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template bool find_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);
template bool are_within(const Convex<2>&, const Convex<2>&, double);
template bool are_within(const Convex<3>&, const Convex<3>&, double);

}  // namespace graze::detail
