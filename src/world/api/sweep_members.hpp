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

    WorldSweep(const Placed<D>& shape, const Move<D>& move)
        : mover_(at(shape)),
          move_{mover_.frame.origin, widen(move.translation), widen(move.turn)},
          box_(is_zero(move_.turn) ? bounds_of(mover_.shape, mover_.frame)
                                   : Bounds<D>::around(mover_.frame.origin, splat<D>(outer_radius(mover_.shape)))) {
        // With room for the rounding error that a sweep counts as a touch.
        box_ = box_.grown(1e-6 * max_of(largest_component(box_.min), largest_component(box_.max)));
    }

    BoxCast<D> path() const { return {box_.center(), move_.translation, box_.half(), 1}; }
    double consider(const BodySearch<D>& search, std::uint32_t body, const ShapeAt<D>& other) {
        return least_.consider(search, body, [&](double limit, SweepHit<D>& hit) {
            // The last bits of a turning hit depend on the limit, and that on the order of the trees, which a
            // rollback changes.
            return find(search, other, limit, hit) &&
                   (limit == 1 || is_zero(move_.turn) || find(search, other, 1, hit));
        });
    }
    Result<Answer> answer(const BodySearch<D>& search) const { return least_.answer(search); }

    void list(const BodySearch<D>& search, std::vector<Answer>& out) const {
        out.clear();
        search.along(path(), [&](std::uint32_t body, const ShapeAt<D>& other) {
            const auto try_part = [&](std::uint32_t part, const Shape<D>& shape, const Frame<D>& frame) {
                SweepHit<D> hit;
                if (!find(search, {shape, frame}, 1, hit)) return;
                hit.part = part;
                out.push_back(search.on_body(hit, body));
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
    bool find(const BodySearch<D>& search, const ShapeAt<D>& other, double limit, SweepHit<D>& hit) const {
        const auto pieces_near = [&](const DVec<D>& point, double reach, FunctionRef<bool(const Convex<D>&)> visit) {
            const Bounds<D> box = Bounds<D>::around(point, splat<D>(reach));
            bool goes_on = true;
            search.around(box, [&](std::uint32_t /*body*/, const ShapeAt<D>& near) {
                goes_on = goes_on && for_each_piece(near.shape, near.frame, box, visit);
            });
            return goes_on;
        };
        const PiecesNear<D> scenery = pieces_near;
        if (is_zero(move_.turn))
            return find_sweep_hit(mover_, move_.translation, other, limit, hit,
                                  search.filter().skip_inside ? &scenery : nullptr);
        return find_impact<D>(mover_, move_, other, {other.frame.origin, {}, {}}, limit, hit,
                              search.filter().skip_inside ? &scenery : nullptr);
    }

    ShapeAt<D> mover_;
    RigidMove<D> move_;
    Bounds<D> box_;
    typename BodySearch<D>::template Least<SweepHit<D>, &SweepHit<D>::fraction> least_{1};
};

}  // namespace detail

template <int D>
Result<OnBody<SweepHit<D>>> WorldView<D>::sweep(const Placed<D>& shape, Vec<D> translation,
                                                const Filter& filter) const {
    const Query<D> question(state_, moment_, "sweep");
    if (!question.allowed() || !question.check(fault_of_sweep<D>(shape, {translation}))) return question.error();
    return BodySearch<D>(*state_, moment_, filter).ask(WorldSweep<D>(shape, {translation}));
}

template <int D>
Result<OnBody<SweepHit<D>>> WorldView<D>::time_of_impact(const Placed<D>& shape, const Move<D>& move,
                                                         const Filter& filter) const {
    const Query<D> question(state_, moment_, "time_of_impact");
    if (!question.allowed() || !question.check(fault_of_sweep(shape, move))) return question.error();
    return BodySearch<D>(*state_, moment_, filter).ask(WorldSweep<D>(shape, move));
}

template <int D>
Result<> WorldView<D>::sweep_all(const Placed<D>& shape, const Move<D>& move, std::vector<OnBody<SweepHit<D>>>& out,
                                 const Filter& filter) const {
    const Query<D> question(state_, moment_, "sweep_all");
    if (!question.allowed() || !question.check(fault_of_sweep(shape, move))) return question.error();
    WorldSweep<D>(shape, move).list(BodySearch<D>(*state_, moment_, filter), out);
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
