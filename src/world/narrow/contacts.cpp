#include "world/narrow/contacts.hpp"

#include "base/buffer.hpp"
#include "world/motion/blocking.hpp"
#include "world/motion/response.hpp"
#include "world/narrow/speculation.hpp"
#include "world/narrow/touching.hpp"

namespace graze::detail {

namespace {

// A body is pinned by far fewer planes; the rest only repeat them. Tracing does not rely on contacts.
constexpr std::size_t most_normals = 16;

template <int D>
class ContactFinder {
public:
    ContactFinder(const StepView<D>& world, NarrowSpace<D>& space, PairKey key, const Frame<D>& frame_a,
                  const Frame<D>& frame_b, const ContactHistory<D>& history)
        : world_(world),
          space_(space),
          found_(space.found),
          history_(history),
          a_(first_of(key)),
          b_(second_of(key)),
          first_(world.collider(a_)),
          second_(world.collider(b_)),
          frame_a_(frame_a),
          frame_b_(frame_b),
          skin_(world.skin_of(a_, b_)),
          within_(touching_distance(PairKind::responding, history.touching, [&] { return skin_; })),
          known_(found_.contacts.size()) {
        foresee(a_, -1);
        foresee(b_, 1);
    }

    std::uint32_t run() {
        if (is_one_piece(first_.shape) && is_one_piece(second_.shape))
            find_of_two_pieces();
        else
            find_of_many_pieces();
        const std::size_t count = found_.contacts.size() - known_;
        if (count != 0) inherit(std::span(found_.contacts).last(count), std::span(found_.manifolds).last(count));
        return static_cast<std::uint32_t>(count);
    }

private:
    // What the body would do in a next step like this one.
    GRAZE_INLINE void foresee(std::uint32_t body, double sign) {
        const Collider<D>& collider = world_.collider(body);
        const bool is_dynamic = collider.motion == Motion::dynamic;
        any_turns_ = any_turns_ || (is_dynamic && world_.dynamics(body).can_turn());
        const Track<D>* track = world_.tracks.find(body);
        if (!track) return;
        const Leg<D>& leg = world_.tracks.last_leg_of(*track);
        shift_ += (is_dynamic ? leg.velocity * world_.dt : leg.shift) * sign;
        in_pile_ = in_pile_ || track->in_pile;
        if (is_dynamic && collider.shape.kind() != ShapeKind::ball && !is_zero(leg.spin))
            swing_ += length(leg.spin) * world_.dt * finite_radius(collider.shape);
    }

    // The game and one-way bodies decide only about real touches, and a bounce needs the exact time of its hit.
    double speculation(const Convex<D>& a, const Convex<D>& b) const {
        if (!in_pile_ || first_.has(flag::one_way | flag::vetoes) || second_.has(flag::one_way | flag::vetoes) ||
            first_.is_asleep() || second_.is_asleep() || surfaces_of(world_, a_, a.piece, b_, b.piece).bounce > 0)
            return 0;
        double furthest = infinity;
        for (const Collider<D>* collider : {&first_, &second_})
            if (collider->motion == Motion::dynamic) furthest = min_of(furthest, furthest_speculation(*collider));
        return min_of(furthest, length(shift_) + swing_ + 2 * blind_speculation * furthest);
    }

    // A body that has just come up through a one-way platform is not on it yet.
    bool are_parting(const Gap<D>& gap) const {
        const DVec<D> relative =
            world_.course(b_).shift_of_point(gap.point_a, 1) - world_.course(a_).shift_of_point(gap.point_a, 1);
        return dot(relative, gap.normal) > skin_.begin();
    }

    GRAZE_INLINE bool find_blocking_gap(const Convex<D>& piece_a, const Convex<D>& piece_b, double within,
                                        Gap<D>& gap) const {
        if (!find_gap(piece_a, piece_b, within, gap) || gap.distance <= -beyond) return false;
        const Side<D> side_a{a_, piece_a, frame_a_}, side_b{b_, piece_b, frame_b_};
        prefer_normal(world_, side_a, side_b, gap, -gap.normal, skin_);
        if (!history_.touching && (is_one_way(world_, side_a) || is_one_way(world_, side_b)) && are_parting(gap))
            return false;
        return blocks(world_, space_, side_a, side_b, gap, skin_);
    }

    // One point is enough where neither body turns.
    GRAZE_INLINE void find_points(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, double extra,
                                  ContactPatch<D>& patch) const {
        if (any_turns_ && a.core != Core::point && b.core != Core::point)
            return find_patch(a, b, gap, max_of(gap.distance, 0.0) + skin_.end() + extra, patch);
        patch.points[0] = {gap.point_a, gap.distance, 0};
        patch.count = 1;
    }

    // How far off the other points of a patch may be, so that a corner that is coming down is among them.
    double landing_room(const Convex<D>& a, const Convex<D>& b) const {
        return swing_ > 0 && surfaces_of(world_, a_, a.piece, b_, b.piece).bounce == 0 ? 2 * swing_ : 0;
    }

    bool was_loaded_along(const DVec<D>& normal) const {
        for (std::size_t i = 0; i < history_.contacts.size(); ++i)
            if (history_.manifolds[i].is_loaded() &&
                dot(normal, widen(history_.contacts[i].normal)) > cosines::same_contact)
                return true;
        return false;
    }

    // A contact is only a plane, and the bodies may well clear the corner that it stands for. A cast tells.
    bool is_in_the_way(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap) const {
        if (gap.distance < skin_.least() || (a.core == Core::point && b.core == Core::point) ||
            was_loaded_along(gap.normal))
            return true;
        const double closing = -dot(shift_, gap.normal);
        if (!would_brake(closing, gap.distance, skin_)) return false;
        Touch<D> touch;
        return cast(a, shift_ * (-2 * gap.distance / closing), b, skin_.margin(), 1, touch);
    }

    GRAZE_INLINE void keep(const Convex<D>& a, const Convex<D>& b, const DVec<D>& normal,
                           std::span<const typename ContactPatch<D>::Point> points, bool touches, bool in_the_way) {
        found_.contacts.push_back({points[0].point_a, narrow(normal), narrow(points[0].distance), a.piece, b.piece});
        static constexpr PairManifold<D> blank;
        PairManifold<D>& manifold = found_.manifolds.emplace_back(blank);
        manifold.count = static_cast<std::uint8_t>(points.size());
        manifold.touches = touches;
        manifold.blocks = in_the_way;
        manifold.distances[0] = found_.contacts.back().distance;
        for (std::size_t i = 1; i < points.size(); ++i) {
            manifold.offsets[i] = narrow(points[i].point_a - points[0].point_a);
            manifold.distances[i] = narrow(points[i].distance);
        }
    }

    void find_of_two_pieces() {
        const Convex<D> a = only_piece(first_.shape, frame_a_), b = only_piece(second_.shape, frame_b_);
        const double ahead = speculation(a, b);
        Gap<D> gap;
        if (!find_blocking_gap(a, b, within_ + ahead, gap)) return;
        ContactPatch<D> patch;
        find_points(a, b, gap, max_of(ahead, landing_room(a, b)), patch);
        keep(a, b, gap.normal, std::span(patch.points, patch.count), gap.distance <= within_, is_in_the_way(a, b, gap));
    }

    // The rule for seams wants the body that slides over them as `a`.
    void drop_ghosts(std::vector<SurfaceContact<D>>& all) const {
        const bool b_slides =
            is_one_piece(first_.shape) == is_one_piece(second_.shape) ? !first_.yields() : is_one_piece(second_.shape);
        const auto swap_sides = [&] {
            for (SurfaceContact<D>& contact : std::span(all).first(b_slides ? all.size() : 0)) {
                std::swap(contact.a, contact.b);
                contact.gap = {contact.gap.distance, -contact.gap.normal, contact.gap.point_b()};
            }
        };
        swap_sides();
        mark_ghosts<D>(all, skin_.gap / 2, space_.ghosts);
        std::erase_if(all, [](const SurfaceContact<D>& contact) { return contact.fate == Fate::ghost; });
        swap_sides();
    }

    void find_of_many_pieces() {
        std::vector<SurfaceContact<D>>& all = space_.piece_contacts;
        all.clear();
        for_each_piece_pair<D>({first_.shape, frame_a_}, {}, {second_.shape, frame_b_}, within_, 1,
                               [&](const Convex<D>& a, const Convex<D>& b) {
                                   if (Gap<D> gap; find_blocking_gap(a, b, within_, gap)) all.push_back({a, b, gap});
                                   return 1.0;
                               });
        if (all.size() > 1) drop_ghosts(all);
        std::sort(all.begin(), all.end(), is_nearer<D>);

        // Each leader takes in the later ones that are like it, which are then struck off as ghosts.
        for (auto leader = all.begin(); leader != all.end() && found_.contacts.size() < known_ + most_normals;
             ++leader) {
            if (leader->fate == Fate::ghost) continue;
            ContactPoints<D> points(leader->gap.normal, skin_.margin());
            const double extra = landing_room(leader->a, leader->b);
            bool touches = false;
            for (auto other = leader; other != all.end(); ++other) {
                if (other->fate == Fate::ghost ||
                    (other != leader && dot(other->gap.normal, leader->gap.normal) < cosines::same_normal) ||
                    other->a.piece.material != leader->a.piece.material ||
                    other->b.piece.material != leader->b.piece.material)
                    continue;
                touches |= std::exchange(other->fate, Fate::ghost) != Fate::ahead;
                if (!any_turns_ && other != leader) continue;
                ContactPatch<D> patch;
                find_points(other->a, other->b, other->gap, extra, patch);
                points.add(patch);
            }
            keep(leader->a, leader->b, leader->gap.normal, points.all(), touches,
                 is_in_the_way(leader->a, leader->b, leader->gap));
        }
    }

    // Each earlier load goes to the nearest point of the contact that is most like its own.
    GRAZE_INLINE void hand_over(const PairContact<D>& from, const PairManifold<D>& earlier, const PairContact<D>& to,
                                PairManifold<D>& manifold) const {
        manifold.impulse = narrow(widen(manifold.impulse) + widen(earlier.impulse));
        if (!earlier.is_loaded()) return;
        manifold.friction = narrow(widen(manifold.friction) + widen(earlier.friction));
        manifold.torque = narrow(widen(manifold.torque) + widen(earlier.torque));
        DVec<D> start{};
        if (manifold.count > 1) {
            const bool a_moved = first_.motion == Motion::dynamic;
            start = from.point_a - to.point_a +
                    (a_moved ? frame_a_.origin - widen(first_.position) : frame_b_.origin - widen(second_.position));
        }
        for (int old = 0; old < earlier.count; ++old) {
            const auto distance_to = [&](int i) {
                return length_squared(start + widen(earlier.offsets[old]) - widen(manifold.offsets[i]));
            };
            int nearest = 0;
            for (int i = 1; i < manifold.count; ++i)
                if (distance_to(i) < distance_to(nearest)) nearest = i;
            manifold.loads[nearest] = narrow(widen(manifold.loads[nearest]) + widen(earlier.loads[old]));
        }
    }

    void inherit(std::span<const PairContact<D>> contacts, std::span<PairManifold<D>> manifolds) const {
        const auto most_like = [&](const DVec<D>& normal, double least) {
            std::size_t best = contacts.size();
            for (std::size_t i = 0; i < contacts.size(); ++i)
                if (const double alike = dot(normal, widen(contacts[i].normal)); alike > least) least = alike, best = i;
            return best;
        };
        for (std::size_t old = 0; old < history_.contacts.size(); ++old)
            if (const std::size_t i = most_like(widen(history_.contacts[old].normal), cosines::same_hit);
                i < contacts.size())
                hand_over(history_.contacts[old], history_.manifolds[old], contacts[i], manifolds[i]);
        for (const std::uint32_t index : history_.hits) {
            const Hit<D>& hit = world_.tracks.hits()[index];
            const std::size_t i = most_like(hit.a == a_ ? hit.normal : -hit.normal, cosines::same_hit);
            if (i == contacts.size()) continue;
            manifolds[i].blocks = true;
            if (!hit.solved) manifolds[i].impulse = narrow(widen(manifolds[i].impulse) + hit.impulse);
        }
    }

    const StepView<D>& world_;
    NarrowSpace<D>& space_;
    PairList<D>& found_;
    const ContactHistory<D>& history_;
    std::uint32_t a_, b_;
    const Collider<D>&first_, &second_;
    const Frame<D>&frame_a_, &frame_b_;
    Skin skin_;
    double within_;
    std::size_t known_;
    DVec<D> shift_{};   // of b, as a sees it
    double swing_ = 0;  // the most that turning moves their surfaces
    bool any_turns_ = false, in_pile_ = false;
};

}  // namespace

template <int D>
std::uint32_t find_contacts(const StepView<D>& world, NarrowSpace<D>& space, PairKey key, const Frame<D>& frame_a,
                            const Frame<D>& frame_b, const ContactHistory<D>& history) {
    return ContactFinder<D>(world, space, key, frame_a, frame_b, history).run();
}

#define GRAZE_INSTANTIATE(D)                                                                            \
    template std::uint32_t find_contacts(const StepView<D>&, NarrowSpace<D>&, PairKey, const Frame<D>&, \
                                         const Frame<D>&, const ContactHistory<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
