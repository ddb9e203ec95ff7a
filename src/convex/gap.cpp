#include "convex/gap.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/core.hpp"
#include "convex/core_gap.hpp"
#include "convex/pair_kernels.hpp"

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
Verdict no_closed_form(const Convex<D>& /*a*/, const Convex<D>& /*b*/, double /*reach*/, Gap<D>& /*gap*/) {
    return Verdict::undecided;
}

Verdict hull_hull_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap) {
    return GRAZE_DISPATCH(hull_pair_gap(a, b, reach, gap));
}

template <int D>
class ClosedForms {
public:
    using Form = Verdict (*)(const Convex<D>&, const Convex<D>&, double, Gap<D>&);

    constexpr ClosedForms() {
        for (auto& row : forms_) {
            for (Form& form : row) form = no_closed_form<D>;
            row[index(Core::half_space)] = half_space_gap<D>;
        }
        set(Core::point, Core::point, point_point_gap<D>);
        set(Core::point, Core::segment, point_segment_gap<D>);
        set(Core::point, Core::box, point_box_gap<D>);
        set(Core::segment, Core::segment, segment_segment_gap<D>);
        set(Core::segment, Core::box, segment_box_gap<D>);
        set(Core::box, Core::box, box_box_gap<D>);
        set(Core::box, Core::hull, box_solid_gap<D>);
        if constexpr (D == 3) {
            set(Core::point, Core::triangle, point_triangle_gap);
            set(Core::point, Core::cylinder, point_cylinder_gap);
            set(Core::segment, Core::triangle, segment_triangle_gap);
            set(Core::triangle, Core::box, triangle_box_gap);
            for (const Core solid : {Core::cylinder, Core::cone, Core::drop}) {
                set(Core::triangle, solid, triangle_solid_gap);
                set(Core::box, solid, box_solid_gap<D>);
            }
            set(Core::triangle, Core::hull, triangle_solid_gap);
            set(Core::hull, Core::hull, hull_hull_gap);
        }
    }

    // The core of a must not come after that of b.
    Verdict operator()(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) const {
        GRAZE_ASSERT(a.core <= b.core);
        gap.normal = {};
        return forms_[index(a.core)][index(b.core)](a, b, reach, gap);
    }

private:
    static constexpr int index(Core core) { return static_cast<int>(core); }
    constexpr void set(Core a, Core b, Form form) { forms_[index(a)][index(b)] = form; }

    static constexpr int core_count = static_cast<int>(Core::half_space) + 1;
    Form forms_[core_count][core_count] = {};
};

template <int D>
constexpr ClosedForms<D> closed_form;

}  // namespace

template <int D>
bool find_gap(const Convex<D>& a, const Convex<D>& b, double within, Gap<D>& gap) {
    GRAZE_ASSERT(a.radius >= 0 && b.radius >= 0 && !std::isnan(within));
    const bool swapped = b.core < a.core;
    const Convex<D>&first = swapped ? b : a, &second = swapped ? a : b;
    const double radii = a.radius + b.radius;
    // The slack keeps an early way out from deciding a tie differently than the full answer does.
    const double reach = within + radii + 4 * noise_between(a, b) + 0x1p-40 * min_of(std::abs(within), beyond);
    Gap<D> cores;
    const Verdict verdict = closed_form<D>(first, second, reach, cores);
    if (verdict == Verdict::out_of_reach) return false;
    if (verdict == Verdict::undecided && !general_core_gap(first, second, reach, cores)) return false;
    if (cores.distance - radii > within) return false;
    if (swapped && cores.distance > -beyond) cores.point_a = cores.point_b();
    if (swapped) cores.normal = -cores.normal;
    gap = {cores.distance - radii, cores.normal, cores.point_a + cores.normal * a.radius};
    GRAZE_ASSERT(std::isfinite(gap.distance) && is_finite(gap.point_a));
    // GJK squares products of three lengths, which overflows for a vast hull or mesh that is also vastly scaled.
    GRAZE_ASSERT(has_unit_length(gap.normal) || (is_zero(gap.normal) && span_of(a) + span_of(b) > beyond));
    return true;
}

template <int D>
bool are_within(const Convex<D>& a, const Convex<D>& b, double margin) {
    GRAZE_ASSERT(margin >= 0);
    const Convex<D>&first = b.core < a.core ? b : a, &second = b.core < a.core ? a : b;
    const double radii = a.radius + b.radius;
    const double reach = margin + radii + 0x1p-6 * (noise_of(a) + noise_of(b));
    Gap<D> cores;
    const Verdict verdict = closed_form<D>(first, second, reach, cores);
    if (verdict == Verdict::undecided) return general_cores_within(first, second, reach, cores.normal);
    return verdict == Verdict::found && cores.distance - radii <= margin;
}

template bool find_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template bool find_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);
template bool are_within(const Convex<2>&, const Convex<2>&, double);
template bool are_within(const Convex<3>&, const Convex<3>&, double);

}  // namespace graze::detail
