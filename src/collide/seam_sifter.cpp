// A contact with one piece may point into that piece's neighbour. Two facts tell such a contact, and mend it:
//
//  - A contact that stands is a barrier. A piece that lies wholly behind one cannot be reached but through it, so it
//    takes the barrier's normal if it is under the body, and is dropped if it is not.
//  - Otherwise the neighbours say whether the contact is on the surface of the whole. If it is not, it takes the normal
//    of the piece's open face that is the shortest way out.
//
// Contacts are tried nearest first, in three rounds: for those that stand as they are, for those that must look for a
// face, and for those that found none. So a guess never hides a fact. The invariant is that a contact is dropped only
// in favour of one that stands, so some contact always stays. The last round decides all that are left.
#include "collide/seam_sifter.hpp"

#include <tuple>

#include "base/assert.hpp"
#include "convex/core.hpp"
#include "convex/manifold.hpp"

namespace graze::detail {

namespace {

enum class Round : std::uint8_t { standing, turning, last };

// Normals within 45 microradians are one: floats leave as much between the faces of small flush pieces.
constexpr double same_normal_cosine = 1 - 1e-9;
// A face more than 60 degrees from a barrier is a side below it, and no part of the same floor.
constexpr double same_floor_cosine = 0.5;
// Ground that bends by under 10 degrees is better entered a little than met with the normal of a rim.
constexpr double gentle_bend_cosine = 0.985;
// A rise below this share of the tolerance is rounding, and not the start of a hollow.
constexpr double level_share = 1.0 / 64;

template <int D>
bool is_same_piece(const Convex<D>& a, const Convex<D>& b) {
    return a.piece == b.piece && a.serial == b.serial && anchor_of(a) == anchor_of(b);
}

template <int D>
Gap<D> seen_from_b(const Gap<D>& gap) {
    return {gap.distance, -gap.normal, gap.point_b()};
}

template <int D>
auto tie_breaker_of(const SurfaceContact<D>& contact) {
    const auto of_vector = [](const DVec<D>& v) { return std::tuple(v[0], v[1], v[D - 1]); };
    const auto of_piece = [&](const Convex<D>& piece) {
        return std::tuple(piece.piece.part, piece.piece.element, piece.serial, of_vector(center_of(piece)));
    };
    return std::tuple(of_piece(contact.a), of_piece(contact.b), of_vector(contact.gap.normal),
                      of_vector(contact.gap.point_a));
}

}  // namespace

template <int D>
bool is_nearer(const SurfaceContact<D>& one, const SurfaceContact<D>& other) {
    if (one.gap.distance != other.gap.distance) return one.gap.distance < other.gap.distance;
    return tie_breaker_of(one) < tie_breaker_of(other);
}

// One contact in one round. The `piece` is on the side that has the seams, and the gap leads from the `body` to it.
template <int D>
class SeamSifter<D>::Trial {
public:
    Trial(const SeamSifter& sifter, SurfaceContact<D>& contact)
        : sifter_(sifter),
          contact_(contact),
          body_(sifter.of_a_ ? contact.b : contact.a),
          piece_(sifter.of_a_ ? contact.a : contact.b),
          tolerance_(sifter.tolerance_),
          cover_{piece_, sifter.pieces_near_, tolerance_},
          outward_(sifter.of_a_ ? contact.gap.normal : -contact.gap.normal),
          point_(sifter.of_a_ ? contact.gap.point_a : contact.gap.point_b()),
          eye_(center_of(body_)) {}

    // False if the contact must wait for a later round.
    bool decide(Round round) {
        find_barrier(round);
        if (barrier_) return decide_behind_barrier();
        if (round == Round::standing) return is_on_surface();
        return round == Round::turning ? turn_to_open_face() : decide_unexplained();
    }

private:
    std::span<const Barrier> barriers() const { return std::span(sifter_.barriers_).first(sifter_.barrier_count_); }

    // Of the barriers that the piece is behind, the one that it is most flush with. One that is not whole speaks only
    // for a flush piece, whose contact is known to be on no surface.
    void find_barrier(Round round) {
        for (const Barrier& barrier : barriers()) {
            if (!is_same_piece(*barrier.held, body_)) continue;
            const double rise = extent(piece_, barrier.outward) - barrier.level;
            const bool speaks = barrier.is_whole || (round != Round::standing && rise >= -tolerance_);
            if (speaks && rise <= tolerance_ && rise > rise_) rise_ = rise, barrier_ = &barrier;
        }
    }

    bool settle(Fate fate, const Gap<D>& gap) {
        contact_.gap = sifter_.of_a_ ? seen_from_b(gap) : gap;
        contact_.fate = fate;
        return true;
    }
    bool drop() {
        contact_.fate = Fate::ghost;
        return true;
    }

    bool has_face(const DVec<D>& outward, double least_cosine = same_normal_cosine) const {
        for (int face = face_count_of(piece_); face-- > 0;)
            if (dot(face_normal_of(piece_, face), outward) > least_cosine) return true;
        return false;
    }

    // Whether some barrier that passes the test is as near as this contact.
    template <class Test>
    bool has_nearer(const Test& test) const {
        return std::any_of(barriers().begin(), barriers().end(), [&](const Barrier& barrier) {
            return barrier.distance <= contact_.gap.distance + tolerance_ && test(barrier);
        });
    }
    bool has_nearer() const {
        return has_nearer([](const Barrier& /*barrier*/) { return true; });
    }

    bool is_on_surface() const {
        if (has_face(outward_)) return !cover_.hides_face(outward_, point_, eye_);
        // If both sides have seams, the other side's face may have met this side already, through other pieces.
        const auto is_alike = [&](const Barrier& barrier) {
            return dot(barrier.outward, outward_) > same_normal_cosine;
        };
        return has_nearer(is_alike) || !cover_.leads_on(point_, outward_);
    }

    bool decide_behind_barrier() {
        const DVec<D>& up = barrier_->outward;
        const bool is_lower = rise_ < -tolerance_;
        const double alike = dot(outward_, up);
        if (alike > same_normal_cosine) return is_lower && cover_.hides_point(point_, up, eye_) ? drop() : true;
        if (alike > same_floor_cosine && has_face(outward_) && !cover_.hides_face(outward_, point_, eye_)) return true;
        if (rise_ > level_share * tolerance_ && turn_to_open_face()) return true;
        Gap<D> gap;
        if (!find_gap_along(body_, piece_, -up, tolerance_, gap)) return drop();
        return is_lower && cover_.hides_point(gap.point_b(), up, eye_) ? drop() : settle(Fate::turned, gap);
    }

    // Tries the faces in order of the room that they leave, but no more than a box has.
    bool turn_to_open_face() {
        // A body that does not overlap the piece is not behind any face that it can meet.
        const double least = contact_.gap.distance < -tolerance_ ? -beyond : sifter_.deepest_ - 2 * tolerance_;
        std::pair<double, int> tried{infinity, 0};
        for (int attempt = 0; attempt < 2 * D; ++attempt) {
            std::pair<double, int> best{least, -1};
            for (int face = face_count_of(piece_); face-- > 0;) {
                const DVec<D> normal = face_normal_of(piece_, face);
                if (is_zero(normal) || (barrier_ && dot(normal, barrier_->outward) <= same_floor_cosine)) continue;
                const std::pair next{separation(body_, piece_, -normal), face};
                if (next < tried && next > best) best = next;
            }
            if (best.second < 0) break;
            const DVec<D> normal = face_normal_of(piece_, best.second);
            if (!cover_.hides_face(normal, point_, eye_)) return turn_to_face(normal, best.first);
            tried = best;
        }
        return false;
    }

    bool turn_to_face(const DVec<D>& outward, double room) {
        Gap<D> gap;
        const bool is_under = find_gap_along(body_, piece_, -outward, tolerance_, gap);
        if (is_under && gap.distance <= room + tolerance_) return settle(Fate::turned, gap);
        const DVec<D> tip = support(body_, -outward, {}) - outward * body_.radius;  // it is beside the piece
        if (is_ahead(outward, room, tip)) return settle(Fate::ahead, {std::max(room, 0.0), -outward, tip});
        if (is_under) return settle(Fate::turned, gap);
        return has_nearer() && cover_.has_neighbour_at(tip - outward * room) && drop();
    }

    // In a hollow, the face's plane runs on under the ground that the body's foremost point is over. So it can meet
    // that point and block nothing that is free. A hollow in the moving side gets no such plane.
    bool is_ahead(const DVec<D>& outward, double room, const DVec<D>& tip) const {
        if (sifter_.of_a_ || room < sifter_.deepest_ - tolerance_ || !has_nearer()) return false;
        if (barrier_ && dot(barrier_->outward, outward) > same_normal_cosine) return false;
        return cover_.overtops(point_, outward, level_share * tolerance_) &&
               cover_.has_neighbour_at(tip, std::abs(room));
    }

    // No plane stands for the piece, as at a saddle, or deep in a mass of pieces where no face is open. The contact
    // stays as it is if it is the nearest, or on a slope unlike all nearer ones, or if it touches and opposes no other.
    bool decide_unexplained() {
        const auto is_alike = [&](const Barrier& barrier) { return has_face(barrier.outward, gentle_bend_cosine); };
        if (!has_nearer(is_alike)) return true;
        const auto opposes = [&](const Barrier& barrier) {
            return dot(barrier.outward, outward_) < -same_floor_cosine;
        };
        const bool touches = contact_.gap.distance <= tolerance_;
        return (touches && std::none_of(barriers().begin(), barriers().end(), opposes)) || drop();
    }

    const SeamSifter& sifter_;
    SurfaceContact<D>& contact_;
    const Convex<D>&body_, &piece_;
    double tolerance_;
    Cover<D> cover_;
    DVec<D> outward_, point_;  // of the contact, on the piece
    DVec<D> eye_;              // the middle of the body
    const Barrier* barrier_ = nullptr;
    double rise_ = -infinity;  // of the piece above the barrier
};

template <int D>
void SeamSifter<D>::remember(const SurfaceContact<D>& contact) {
    if (contact.fate == Fate::ghost || barrier_count_ == most_barriers) return;
    const Gap<D> gap = of_a_ ? seen_from_b(contact.gap) : contact.gap;
    const Convex<D>& held = of_a_ ? contact.b : contact.a;
    const bool is_whole =
        contact.fate == Fate::kept || extent(held, gap.normal) <= dot(gap.point_a, gap.normal) + tolerance_;
    const Barrier barrier{&held, -gap.normal, -dot(gap.point_b(), gap.normal), gap.distance, is_whole};
    const auto is_same = [&](const Barrier& other) {
        return other.is_whole == is_whole && dot(other.outward, barrier.outward) > same_normal_cosine &&
               is_same_piece(*other.held, held) &&
               std::abs(dot(gap.point_b(), other.outward) - other.level) <= tolerance_;
    };
    if (std::none_of(barriers_, barriers_ + barrier_count_, is_same)) barriers_[barrier_count_++] = barrier;
}

template <int D>
void SeamSifter<D>::sift(std::span<SurfaceContact<D>* const> contacts, std::span<SurfaceContact<D>*> waiting) {
    GRAZE_ASSERT(waiting.size() >= contacts.size() && barrier_count_ == 0);
    for (const SurfaceContact<D>* contact : contacts)
        if (contact->fate != Fate::ghost) deepest_ = std::min(deepest_, contact->gap.distance);
    for (const Round round : {Round::standing, Round::turning, Round::last}) {
        std::size_t count = 0;
        for (SurfaceContact<D>* contact : contacts) {
            if (contact->fate != Fate::kept || Trial(*this, *contact).decide(round))
                remember(*contact);
            else
                waiting[count++] = contact;
        }
        contacts = waiting.first(count);
    }
    GRAZE_ASSERT(contacts.empty());
}

template <int D>
void SeamSifter<D>::sift_further(SurfaceContact<D>& contact) const {
    if (contact.fate != Fate::kept) return;
    Trial trial(*this, contact);
    for (const Round round : {Round::standing, Round::turning, Round::last})
        if (trial.decide(round)) return;
}

template bool is_nearer(const SurfaceContact<2>&, const SurfaceContact<2>&);
template bool is_nearer(const SurfaceContact<3>&, const SurfaceContact<3>&);
template class SeamSifter<2>;
template class SeamSifter<3>;

}  // namespace graze::detail
