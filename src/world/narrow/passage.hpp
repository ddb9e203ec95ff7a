// Two bodies that pass through each other: their solids, or the trigger of one and all of the other. Where parts have
// roles or ways of their own, only some of each body counts against some of the other: those are the pair's strands.
#pragma once

#include <tuple>

#include "world/motion/crossing.hpp"
#include "world/motion/step_view.hpp"

namespace graze::detail {

template <int D>
class Passage {
public:
    // `sensor` is one bit of `sense`, or 0 for their solids.
    GRAZE_INLINE Passage(const StepView<D>& world, std::uint32_t a, std::uint32_t b, std::uint8_t sensor)
        : world_(world), a_(a), b_(b), sensor_(sensor), first_(world.collider(a)), second_(world.collider(b)) {
        const auto has_strands = [&](std::uint32_t body, const Collider<D>& collider) {
            return collider.shape.kind() == ShapeKind::compound &&
                   (has_roles(collider.shape) || world.course(body).rig);
        };
        has_strands_ = has_strands(a, first_) || has_strands(b, second_);
        if (sensor == 0) return;
        // Sharing only an edge with a trigger is not being in it, so one of the two is a little smaller, if either can
        // be: by twice the leeway with which they stay in.
        Shape<D>& smaller = inset_of(first_.shape, 1) != 0 ? first_.shape : second_.shape;
        smaller = inset(smaller, 2 * world.skin_of(a, b).margin());
    }

    // See follow_crossings.
    void follow(bool inside, double leeway, Array<Nearness>& scratch, FunctionRef<void(double)> toggle) const {
        const auto show = [&](FunctionRef<void(const Course<D>&, const Course<D>&)> visit) { for_each_strand(visit); };
        const Strands<D> strands = show;
        follow_crossings<D>(*trail(a_, first_), *trail(b_, second_), has_strands_ ? &strands : nullptr, inside, leeway,
                            scratch, toggle);
    }

    // These two are for the end of the step, where the bodies have these frames.
    GRAZE_INLINE bool are_within(const Frame<D>& of_a, const Frame<D>& of_b, double margin) const {
        if (!has_strands_) return shapes_within<D>({first_.shape, of_a}, {second_.shape, of_b}, margin);
        bool any = false;
        for_each_strand([&](const Course<D>& a, const Course<D>& b) {
            any = any || shapes_within<D>({a.shape, of_a}, {b.shape, of_b}, margin);
        });
        return any;
    }

    GRAZE_INLINE bool find_deepest(const Frame<D>& of_a, const Frame<D>& of_b, double within,
                                   PairContact<D>& found) const {
        if (!has_strands_) return find_between({first_.shape, of_a}, {second_.shape, of_b}, within, found);
        bool any = false;
        for_each_strand([&](const Course<D>& a, const Course<D>& b) {
            keep_deeper({a.shape, of_a}, {b.shape, of_b}, within, any, found);
        });
        return any;
    }

    bool find_deepest_at(double time, double within, PairContact<D>& found) const {
        bool any = false;
        for_each_strand([&](const Course<D>& a, const Course<D>& b) {
            keep_deeper({a.shape, a.frame_at(time)}, {b.shape, b.frame_at(time)}, within, any, found);
        });
        return any;
    }

private:
    // Parts of one body that have one role and one course.
    struct Section {
        const Course<D>& course;
        Layer layer;
        bool is_trigger;
        const Bounds<D>& way;
    };

    GRAZE_INLINE static bool find_between(const ShapeAt<D>& of_a, const ShapeAt<D>& of_b, double within,
                                          PairContact<D>& found) {
        if (is_one_piece(of_a.shape) && is_one_piece(of_b.shape)) {
            const Convex<D> a = only_piece(of_a.shape, of_a.frame), b = only_piece(of_b.shape, of_b.frame);
            Gap<D> gap;
            if (!find_gap(a, b, within, gap)) return false;
            found = {gap.point_a, narrow(gap.normal), narrow(gap.distance), a.piece, b.piece};
            return true;
        }
        Contact<D> contact;
        if (!find_contact(of_a, of_b, within, contact)) return false;
        found = {widen(contact.point_a), contact.normal, contact.distance, contact.piece_a, contact.piece_b};
        return true;
    }

    static void keep_deeper(const ShapeAt<D>& a, const ShapeAt<D>& b, double within, bool& any, PairContact<D>& best) {
        const auto rank = [](const PairContact<D>& c) {
            return std::tuple(c.distance, c.piece_a.part, c.piece_b.part);
        };
        if (PairContact<D> next; find_between(a, b, within, next) && (!any || rank(next) < rank(best)))
            any = true, best = next;
    }

    SeenCourse<D> trail(std::uint32_t body, const Collider<D>& collider) const {
        return world_.seen_trail(body, collider);
    }

    void for_each_section(std::uint32_t body, const Collider<D>& collider,
                          FunctionRef<void(const Section&)> visit) const {
        const SeenCourse<D> seen = trail(body, collider);
        const Course<D>& whole = *seen;
        const auto show = [&](const Course<D>& course, const PartRole& role, const Bounds<D>& way) {
            visit({course, role.layer.value_or(Layer{collider.layer}), role.trigger || collider.is_trigger(), way});
        };
        if (whole.rig) {
            for (std::uint32_t part = 0; part < whole.rig->count; ++part)
                show(whole.of_part(part), role_of(collider.shape, part), whole.rig->limbs[part].way);
            return;
        }
        const Bounds<D> way = whole.bounds_from(0);
        for_each_role(collider.shape, [&](const Shape<D>& view, const PartRole& role) {
            show({view, whole.basis, whole.arm, whole.first, whole.bends, whole.offset}, role, way);
        });
    }

    void for_each_strand(FunctionRef<void(const Course<D>&, const Course<D>&)> visit) const {
        if (!has_strands_) return visit(*trail(a_, first_), *trail(b_, second_));
        const auto counts = [&](const Section& section, std::uint8_t own) {
            return sensor_ == 0 ? !section.is_trigger : sensor_ != own || section.is_trigger;
        };
        const double leeway = world_.skin_of(a_, b_).end();
        const Bounds<D> of_b = trail(b_, second_)->bounds_from(0);
        for_each_section(a_, first_, [&](const Section& a) {
            const Bounds<D> reach = a.way.grown(leeway);
            if (!counts(a, sense::of_a) || !reach.overlaps(of_b)) return;
            for_each_section(b_, second_, [&](const Section& b) {
                if (counts(b, sense::of_b) && world_.layers.meet(a.layer.index, b.layer.index) && reach.overlaps(b.way))
                    visit(a.course, b.course);
            });
        });
    }

    const StepView<D>& world_;
    std::uint32_t a_, b_;
    std::uint8_t sensor_;
    Collider<D> first_, second_;
    bool has_strands_;
};

}  // namespace graze::detail
