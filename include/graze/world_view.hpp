// Queries, of a world as it is or as it was.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graze/filter.hpp"
#include "graze/geometry.hpp"

namespace graze {

template <int D>
class World;

namespace detail {
template <int D>
struct WorldState;
template <int D>
struct Record;
struct WorldAccess;

// With neither a record nor a fault, it is the present.
template <int D>
struct PastMoment {
    const Record<D>* record = nullptr;
    std::uint64_t serial = 0;
    double blend = 0;
    std::uint64_t next_serial = 0;
    const char* fault = nullptr;
};
}  // namespace detail

/// What a World and a PastWorld have in common: take one of these by reference to serve both. Queries see every change
/// at once, and may run on many threads while the world is not changed. Ties go to the body of the lowest index.
template <int D>
class WorldView {
public:
    /// The closest hit.
    Result<OnBody<RayHit<D>>> raycast(const Ray<D>& ray, const Filter& filter = {}) const;
    /// The closest hit of each ray, on the world's threads. `hits` must be as long as `rays`.
    Result<> raycast_batch(List<Ray<D>> rays, std::span<Result<OnBody<RayHit<D>>>> hits,
                           const Filter& filter = {}) const;
    /// Whether the ray hits anything: the quickest test of a line of sight.
    bool raycast_any(const Ray<D>& ray, const Filter& filter = {}) const;
    /// Every crossing, nearest first.
    std::vector<OnBody<RayCrossing<D>>> raycast_all(const Ray<D>& ray, const Filter& filter = {}) const;
    /// The same into a vector that you keep, which spares an allocation. The result is false only for a refusal.
    Result<> raycast_all(const Ray<D>& ray, std::vector<OnBody<RayCrossing<D>>>& out, const Filter& filter = {}) const;

    /// The first body that a moving shape presses into; of several that it starts in, the deepest.
    Result<OnBody<SweepHit<D>>> sweep(const Placed<D>& shape, Vec<D> translation, const Filter& filter = {}) const;
    /// `sweep` for each shape and its translation, on the world's threads. The three lists must be of one length.
    Result<> sweep_batch(List<Placed<D>> shapes, List<Vec<D>> translations, std::span<Result<OnBody<SweepHit<D>>>> hits,
                         const Filter& filter = {}) const;
    /// A sweep in which the shape also turns.
    Result<OnBody<SweepHit<D>>> time_of_impact(const Placed<D>& shape, const Move<D>& move,
                                               const Filter& filter = {}) const;

    /// The first hit on each body, and on each part of a compound, in order: for a sword or a piercing shot.
    std::vector<OnBody<SweepHit<D>>> sweep_all(const Placed<D>& shape, const Move<D>& move,
                                               const Filter& filter = {}) const;
    /// The same into a vector that you keep.
    Result<> sweep_all(const Placed<D>& shape, const Move<D>& move, std::vector<OnBody<SweepHit<D>>>& out,
                       const Filter& filter = {}) const;

    /// The bodies that touch or overlap a shape, a box or a point, in order of index.
    std::vector<Body> overlap(const Placed<D>& shape, const Filter& filter = {}) const;
    std::vector<Body> overlap_box(const Aabb<D>& box, const Filter& filter = {}) const;
    std::vector<Body> overlap_point(Vec<D> point, const Filter& filter = {}) const;
    /// The same into a vector that you keep, which spares an allocation. The result is false only for a refusal.
    Result<> overlap(const Placed<D>& shape, std::vector<Body>& out, const Filter& filter = {}) const;
    Result<> overlap_box(const Aabb<D>& box, std::vector<Body>& out, const Filter& filter = {}) const;
    Result<> overlap_point(Vec<D> point, std::vector<Body>& out, const Filter& filter = {}) const;
    /// `overlap` for each shape, on the world's threads, into a vector each. `bodies` must be as long as `shapes`.
    Result<> overlap_batch(List<Placed<D>> shapes, std::span<std::vector<Body>> bodies,
                           const Filter& filter = {}) const;

    /// A contact for each piece within `margin` of a shape, in order of body and piece. The shape is `a`, and a seam
    /// within a body is no surface.
    std::vector<OnBody<Contact<D>>> overlap_contacts(const Placed<D>& shape, float margin = 0,
                                                     const Filter& filter = {}) const;
    /// The same into a vector that you keep.
    Result<> overlap_contacts(const Placed<D>& shape, float margin, std::vector<OnBody<Contact<D>>>& out,
                              const Filter& filter = {}) const;
    /// Fills `out` with the triangles that meet a box, in order of body and piece. See TriangleOptions.
    Result<> triangles(const Aabb<D>& box, std::vector<OnBody<Face<D>>>& out, const Filter& filter = {},
                       int segments = 16) const;

    /// The nearest body to a shape or to a point. In the contact the shape is `a`, and the body `b`.
    Result<OnBody<Contact<D>>> nearest(const Placed<D>& shape, float max_distance = unlimited,
                                       const Filter& filter = {}) const;
    Result<OnBody<ClosestPoint<D>>> closest_point(Vec<D> point, float max_distance = unlimited,
                                                  const Filter& filter = {}) const;

protected:
    friend struct detail::WorldAccess;
    explicit WorldView(detail::WorldState<D>* state) : state_(state) {}
    WorldView(const WorldView&) = default;
    WorldView& operator=(const WorldView&) = default;
    ~WorldView() = default;

    detail::WorldState<D>* state_;
    detail::PastMoment<D> moment_{};
};
using WorldView2 = WorldView<2>;
using WorldView3 = WorldView<3>;

/// What World::at gives: the recorded layers as they were at a tick, and the other layers as they are now. It must not
/// outlive its world, and refuses every query once its tick has left the history.
template <int D>
class [[nodiscard]] PastWorld : public WorldView<D> {
public:
    /// Why it refuses queries, or null.
    const char* error() const;
    explicit operator bool() const { return error() == nullptr; }

    /// Whether its queries can find the body, which may since have been removed.
    bool contains(Body body) const;
    /// The body's shape and pose as its queries see them.
    Placed<D> placed(Body body) const;

private:
    friend class World<D>;
    explicit PastWorld(detail::WorldState<D>* state) : WorldView<D>(state) {}
};
using PastWorld2 = PastWorld<2>;
using PastWorld3 = PastWorld<3>;

/// The ticks that World::at accepts, both included.
struct TickRange {
    double oldest = 0, newest = 0;
};

}  // namespace graze
