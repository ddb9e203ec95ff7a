#include "world/narrow/contacts.hpp"

#include "base/buffer.hpp"
#include "world/motion/blocking.hpp"
#include "world/motion/response.hpp"
#include "world/narrow/manifolds.hpp"
#include "world/narrow/rocking.hpp"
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
          shape_a_(inset(first_.shape, world.inset_depth(a_, b_))),
          shape_b_(inset(second_.shape, world.inset_depth(b_, a_))),
          frame_a_(frame_a),
          frame_b_(frame_b),
          skin_(world.skin_of(a_, b_)),
          within_(touching_distance(PairKind::responding, history.touching, [&] { return skin_; }) +
                  length(history.leaning)),
          known_(found_.contacts.size()),
          outlooks_{outlook_of(world, a_, world.tracks.find(a_)), outlook_of(world, b_, world.tracks.find(b_))} {}

    std::uint16_t run() {
        if (is_one_piece(shape_a_) && is_one_piece(shape_b_))
            find_of_two_pieces();
        else
            find_of_many_pieces();
        const std::size_t count = found_.contacts.size() - known_;
        if (count != 0) inherit(std::span(found_.contacts).last(count), std::span(found_.manifolds).last(count));
        return static_cast<std::uint16_t>(count);
    }

private:
    bool bounces(const Convex<D>& a, const Convex<D>& b) const {
        return surfaces_of(world_, a_, a.piece, b_, b.piece).bounce > 0;
    }
    double speculation(const Convex<D>& a, const Convex<D>& b) const {
        // The game and one-way bodies decide only about real touches.
        const bool is_decided = ((first_.flags | second_.flags) & (flag::one_way | flag::vetoes)) != 0;
        return prospect_.furthest() == 0 || is_decided || bounces(a, b) ? 0 : widen(prospect_.ahead());
    }
    double landing_room(const Convex<D>& a, const Convex<D>& b) const {
        return prospect_.landing_room() == 0 || bounces(a, b) ? 0 : widen(prospect_.landing_room());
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
        if (!is_zero(history_.leaning) && gap.distance > skin_.end() &&
            dot(history_.leaning, gap.normal) <= cosines::upright * length(history_.leaning))
            return false;
        const Side<D> side_a{a_, piece_a, frame_a_}, side_b{b_, piece_b, frame_b_};
        prefer_normal(world_, side_a, side_b, gap, -gap.normal, skin_);
        if (!history_.touching && (has_open_back(world_, side_a) || has_open_back(world_, side_b)) && are_parting(gap))
            return false;
        return blocks(world_, space_, side_a, side_b, gap, skin_);
    }

    GRAZE_INLINE void keep(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, PatchPoints<D> points,
                           bool touches) {
        PairContact<D>& contact = found_.contacts.emplace_back();
        PairManifold<D>& manifold = found_.manifolds.emplace_back();
        write_contact<D>(gap.normal, points, contact, manifold);
        contact.piece_a = a.piece, contact.piece_b = b.piece;
        manifold.touches = touches;
        for (std::size_t i = 0; i < history_.contacts.size(); ++i)
            manifold.blocks |= was_loaded_along(gap.normal, history_.contacts[i], history_.manifolds[i]);
        manifold.blocks = manifold.blocks || is_in_the_way(a, b, gap, prospect_, skin_);
    }

    void find_of_two_pieces() {
        const Convex<D> a = only_piece(shape_a_, frame_a_), b = only_piece(shape_b_, frame_b_);
        const double ahead = speculation(a, b);
        Gap<D> gap;
        if (!find_blocking_gap(a, b, within_ + ahead, gap)) return;
        ContactPatch<D> patch;
        find_points(a, b, gap, prospect_, skin_.end() + max_of(ahead, landing_room(a, b)), patch);
        keep(a, b, gap, std::span(patch.points, patch.count), gap.distance <= within_);
    }

    // The rule for seams wants the body that slides over them as `a`.
    void drop_ghosts(Array<SurfaceContact<D>>& all) const {
        const bool b_slides =
            is_one_piece(shape_a_) == is_one_piece(shape_b_) ? !first_.yields() : is_one_piece(shape_b_);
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
        Array<SurfaceContact<D>>& all = space_.piece_contacts;
        all.clear();
        for_each_piece_pair<D>({shape_a_, frame_a_}, {}, {shape_b_, frame_b_}, within_, 1,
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
                if (!prospect_.any_turns() && other != leader) continue;
                ContactPatch<D> patch;
                find_points(other->a, other->b, other->gap, prospect_, skin_.end() + extra, patch);
                points.add(patch);
            }
            keep(leader->a, leader->b, leader->gap, points.all(), touches);
        }
    }

    void inherit(std::span<const PairContact<D>> contacts, std::span<PairManifold<D>> manifolds) const {
        const auto most_like = [&](const DVec<D>& normal, double least) {
            std::size_t best = contacts.size();
            for (std::size_t i = 0; i < contacts.size(); ++i)
                if (const double alike = dot(normal, widen(contacts[i].normal)); alike > least) least = alike, best = i;
            return best;
        };
        const DVec<D> moved = first_.motion == Motion::dynamic ? frame_a_.origin - widen(first_.position)
                                                               : frame_b_.origin - widen(second_.position);
        for (std::size_t old = 0; old < history_.contacts.size(); ++old)
            if (const std::size_t i = most_like(widen(history_.contacts[old].normal), cosines::same_hit);
                i < contacts.size()) {
                const PairContact<D>& earlier = history_.contacts[old];
                hand_over(history_.manifolds[old], earlier.point_a + moved - contacts[i].point_a, manifolds[i]);
                if (history_.has_moved && prospect_.any_turns() && history_.manifolds[old].is_loaded())
                    manifolds[i].rocking = rocking_lever(world_, pair_key(a_, b_), earlier, history_.manifolds[old],
                                                         widen(contacts[i].distance));
            }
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
    Shape<D> shape_a_, shape_b_;
    const Frame<D>&frame_a_, &frame_b_;
    Skin skin_;
    double within_;
    std::size_t known_;
    Outlook<D> outlooks_[2];
    Prospect<D> prospect_{outlooks_[0], outlooks_[1]};
};

}  // namespace

template <int D>
std::uint16_t find_contacts(const StepView<D>& world, NarrowSpace<D>& space, PairKey key, const Frame<D>& frame_a,
                            const Frame<D>& frame_b, const ContactHistory<D>& history) {
    return ContactFinder<D>(world, space, key, frame_a, frame_b, history).run();
}

#define GRAZE_INSTANTIATE(D)                                                                            \
    template std::uint16_t find_contacts(const StepView<D>&, NarrowSpace<D>&, PairKey, const Frame<D>&, \
                                         const Frame<D>&, const ContactHistory<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
