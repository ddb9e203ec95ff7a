#include "collide/contact.hpp"
#include "collide/placed.hpp"
#include "convex/box_pair.hpp"

GRAZE_KERNEL_BEGIN

GRAZE_FLATTEN Result<Contact<3>> box_contact(const Placed3& a, const Placed3& b, float max_distance) {
    const auto box_of = [](const Placed3& at) {
        const auto& half = ShapeAccess::data(at.shape).size;
        return Box{Matrix3::of(at.rotation), widen3(at.position.x, at.position.y, at.position.z),
                   widen3(half[0], half[1], half[2])};
    };
    const Box box_a = box_of(a), box_b = box_of(b);
    const double within = max_distance >= unlimited ? infinity : widen(max_distance);
    // Whatever is to be refused is left to the general way, which names the cause.
    const Double3 sample = (box_a.center + box_b.center) + (box_a.axes.diagonal[1] + box_b.axes.diagonal[1]);
    const bool is_valid = lanes_above(splat3(infinity), abs3(sample)) == 7 && max_distance >= -unlimited;
    Gap<3> gap;
    const Verdict verdict = is_valid ? gap_between(box_a, box_b, past(within), gap) : Verdict::undecided;
    if (verdict == Verdict::undecided) return checked_contact(a, b, max_distance);
    if (verdict == Verdict::out_of_reach || !is_within(gap.distance, within)) return {};
    return contact_of({0, 0, ShapeAccess::data(a.shape).material}, {0, 0, ShapeAccess::data(b.shape).material}, gap);
}

GRAZE_KERNEL_END
