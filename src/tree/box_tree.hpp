// An 8-wide bounding-volume tree over boxes with small integer ids: bodies, parts and segments.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/function_ref.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

// A box of half size `half` whose centre runs from `origin` to `origin + limit * direction`. A ray has no size.
template <int D>
struct BoxCast {
    DVec<D> origin;
    DVec<D> direction;  // any length, zero too
    DVec<D> half;
    double limit;
};

// Queries are conservative (they may offer an id that just misses, and never drop one that touches), allocate nothing,
// offer each id at most once and promise no order beyond roughly near to far. `layers` prunes whole nodes only, so the
// caller still tests each id's own layer.
template <int D>
class BoxTree {
public:
    enum class Use : std::uint8_t {
        lasting,  // few edits between queries: built for the fastest queries
        moving,   // most boxes change between commits: built and refitted as fast as possible
    };
    explicit BoxTree(Use use = Use::lasting);

    // Makes room, so that `set` does not allocate for up to `count` ids, all below `id_limit`.
    void reserve(std::size_t count, std::size_t id_limit);

    // Edits take constant time, and take effect at the next commit. Boxes are finite, but may span all floats.
    void set(std::uint32_t id, const Aabb<D>& box, std::uint8_t layer = 0);
    void remove(std::uint32_t id);  // harmless if it is not there
    void clear();

    // Applies the edits by insertion, refit or rebuild, whichever is cheapest in the long run. It never allocates.
    void commit();
    bool needs_commit() const;
    bool contains(std::uint32_t id) const;
    std::size_t size() const;

    // `visit` returns false to stop, and then so does this.
    bool overlap(const Aabb<D>& box, std::uint64_t layers, FunctionRef<bool(std::uint32_t)> visit) const;

    // `visit` returns the limit from now on (which is included), or a negative number to stop. Returns the last limit.
    double cast(const BoxCast<D>& cast, std::uint64_t layers, FunctionRef<double(std::uint32_t)> visit) const;

    // Offers the ids within `limit` of `box`. `visit` and the result are as for `cast`.
    double nearest(const Aabb<D>& box, double limit, std::uint64_t layers,
                   FunctionRef<double(std::uint32_t)> visit) const;
};

}  // namespace graze::detail
