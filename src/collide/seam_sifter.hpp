// The one rule by which a seam is no surface.
#pragma once

#include <span>

#include "collide/cover.hpp"
#include "convex/gap.hpp"

namespace graze::detail {

enum class Fate : std::uint8_t {
    kept,    // as it was
    turned,  // the gap is now along the normal of the surface in which the piece lies
    ahead,   // the piece is the next facet of a hollow, not reached yet: the gap is now to the plane of its face
    ghost,   // to be dropped
};

template <int D>
struct SurfaceContact {
    Convex<D> a, b;
    Gap<D> gap;
    Fate fate = Fate::kept;
};

// Nearest first, and then by geometry and names, so that the order in which contacts were found has no say.
template <int D>
bool is_nearer(const SurfaceContact<D>& one, const SurfaceContact<D>& other);

// Sifts contacts for the seams between the pieces on one side of them. It alters only those whose fate is still `kept`.
template <int D>
class SeamSifter {
public:
    // The pieces are those on the side of a if `of_a` is set, and else those on the side of b.
    SeamSifter(bool of_a, PiecesNear<D> pieces_near, double tolerance)
        : of_a_(of_a), pieces_near_(pieces_near), tolerance_(tolerance) {}

    // Call it once, with the contacts sorted by `is_nearer`. `waiting` is scratch of the same length.
    void sift(std::span<SurfaceContact<D>* const> contacts, std::span<SurfaceContact<D>*> waiting);

    // For a contact that is further than all of those. It leaves no trace, so such contacts may come in any order.
    void sift_further(SurfaceContact<D>& contact) const;

private:
    // The plane of a contact that stands, which holds back one piece of the other side.
    struct Barrier {
        const Convex<D>* held;
        DVec<D> outward;
        double level, distance;
        bool is_whole;  // if not, the held piece reaches through the plane beside the contact
    };
    class Trial;

    void remember(const SurfaceContact<D>& contact);

    static constexpr int most_barriers = 32;  // bounds the work; without a barrier, the neighbours still decide

    bool of_a_;
    PiecesNear<D> pieces_near_;
    double tolerance_;
    double deepest_ = 0;  // the least distance of any contact, or 0
    int barrier_count_ = 0;
    Barrier barriers_[most_barriers];
};

}  // namespace graze::detail
