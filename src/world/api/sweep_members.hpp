// WorldView's members that move a shape through the world.
#pragma once

#include <tuple>

#include "collide/placed.hpp"
#include "world/api/body_search.hpp"

namespace graze {

using namespace detail;

namespace detail {

template <int D>
const char* fault_of_sweep(const Placed<D>& shape, const Move<D>& move) {
    if (const char* fault = fault_of(shape)) return fault;
    if (const char* fault = fault_of(move)) return fault;
    return is_zero(widen(move.turn)) || !has_plane(shape.shape) ? nullptr : "a plane cannot spin";
}

template <int D>
class WorldSweep {
public:
    using Answer = OnBody<SweepHit<D>>;

    WorldSweep(WorldState<D>& world, const PastMoment<D>& moment, const Filter& filter, const Placed<D>& shape,
               const Move<D>& move)
        : search_(world, moment, filter),
          mover_(at(shape)),
          move_{mover_.frame.origin, widen(move.translation), widen(move.turn)},
          box_(is_zero(move_.turn) ? bounds_of(mover_.shape, mover_.frame)
                                   : Bounds<D>::around(mover_.frame.origin, splat<D>(outer_radius(mover_.shape)))),
          goes_on_(filter.skip_inside) {
        // With room for the rounding error that a sweep counts as a touch.
        box_ = box_.grown(1e-6 * max_of(largest_component(box_.min), largest_component(box_.max)));
    }

    Result<Answer> first() const {
        return search_.template least<SweepHit<D>>(
            &SweepHit<D>::fraction, 1,
            [&](const ShapeAt<D>& other, double limit, SweepHit<D>& hit) {
                // The last bits of a turning hit depend on the limit, and that on the order of the trees, which a
                // rollback changes.
                return find(other, limit, hit) && (limit == 1 || is_zero(move_.turn) || find(other, 1, hit));
            },
            [&](auto visit) { search_.along(path(), visit); });
    }

    void list(std::vector<Answer>& out) const {
        out.clear();
        search_.along(path(), [&](std::uint32_t body, const ShapeAt<D>& other) {
            const auto try_part = [&](std::uint32_t part, const Shape<D>& shape, const Frame<D>& frame) {
                SweepHit<D> hit;
                if (!find({shape, frame}, 1, hit)) return;
                hit.part = part;
                out.push_back(search_.on_body(hit, body));
            };
            if (other.shape.kind() == ShapeKind::compound)
                for_each_part(other.shape, other.frame, box_.swept(move_.translation), try_part);
            else
                try_part(0, other.shape, other.frame);
            return 1.0;
        });
        const auto key = [](const Answer& hit) { return std::tuple(hit.fraction, -hit.depth, hit.body, hit.part); };
        std::sort(out.begin(), out.end(), [&](const Answer& p, const Answer& q) { return key(p) < key(q); });
    }

private:
    BoxCast<D> path() const { return {box_.center(), move_.translation, box_.half(), 1}; }

    bool find(const ShapeAt<D>& other, double limit, SweepHit<D>& hit) const {
        const auto pieces_near = [&](const DVec<D>& point, double reach, FunctionRef<bool(const Convex<D>&)> visit) {
            const Bounds<D> box = Bounds<D>::around(point, splat<D>(reach));
            bool goes_on = true;
            search_.around(box, [&](std::uint32_t /*body*/, const ShapeAt<D>& near) {
                goes_on = goes_on && for_each_piece(near.shape, near.frame, box, visit);
            });
            return goes_on;
        };
        const PiecesNear<D> scenery = pieces_near;
        if (is_zero(move_.turn))
            return find_sweep_hit(mover_, move_.translation, other, limit, hit, goes_on_ ? &scenery : nullptr);
        return find_impact<D>(mover_, move_, other, {other.frame.origin, {}, {}}, limit, hit,
                              goes_on_ ? &scenery : nullptr);
    }

    BodySearch<D> search_;
    ShapeAt<D> mover_;
    RigidMove<D> move_;
    Bounds<D> box_;
    bool goes_on_;
};

}  // namespace detail

template <int D>
Result<OnBody<SweepHit<D>>> WorldView<D>::sweep(const Placed<D>& shape, Vec<D> translation,
                                                const Filter& filter) const {
    const Query<D> question(state_, moment_, "sweep");
    if (!question.allowed() || !question.check(fault_of_sweep<D>(shape, {translation}))) return question.error();
    return WorldSweep<D>(*state_, moment_, filter, shape, {translation}).first();
}

template <int D>
Result<OnBody<SweepHit<D>>> WorldView<D>::time_of_impact(const Placed<D>& shape, const Move<D>& move,
                                                         const Filter& filter) const {
    const Query<D> question(state_, moment_, "time_of_impact");
    if (!question.allowed() || !question.check(fault_of_sweep(shape, move))) return question.error();
    return WorldSweep<D>(*state_, moment_, filter, shape, move).first();
}

template <int D>
Result<> WorldView<D>::sweep_all(const Placed<D>& shape, const Move<D>& move, std::vector<OnBody<SweepHit<D>>>& out,
                                 const Filter& filter) const {
    const Query<D> question(state_, moment_, "sweep_all");
    if (!question.allowed() || !question.check(fault_of_sweep(shape, move))) return question.error();
    WorldSweep<D>(*state_, moment_, filter, shape, move).list(out);
    return {};
}

template <int D>
std::vector<OnBody<SweepHit<D>>> WorldView<D>::sweep_all(const Placed<D>& shape, const Move<D>& move,
                                                         const Filter& filter) const {
    std::vector<OnBody<SweepHit<D>>> out;
    sweep_all(shape, move, out, filter);
    return out;
}

}  // namespace graze
