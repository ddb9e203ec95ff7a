#include "world/narrow/pile_updater.hpp"

#include "world/motion/response.hpp"
#include "world/narrow/manifolds.hpp"
#include "world/narrow/rocking.hpp"

namespace graze::detail {

namespace {

// A manifold is kept until its bodies have drifted by this many gaps, or by this share of the thinner one.
constexpr float kept_gaps = 2, kept_share = 1.0f / 64;
// Turning counts this many times: a point that lags makes a body rock, and points are moved along tangents.
constexpr float turn_weight = 10;

template <int D>
GRAZE_INLINE void read_arrival(const StepView<D>& world, const Track<D>& track, Arrival<D>& arrival) {
    world.tracks.fetch_ahead_of(track);
    const Collider<D>& collider = world.collider(track.body);
    const Dynamics<D>& dynamics = world.dynamics(track.body);
    const Leg<D>& last = world.tracks.last_leg_of(track);
    arrival.outlook = outlook_of(world, track.body, &track);
    arrival.start = collider.position;
    arrival.end = track.end.position;
    arrival.turn = single::rounded(last.turned + last.turn * (1 - last.from));
    arrival.is_ball = collider.shape.kind() == ShapeKind::ball && is_zero(track.arm);
    arrival.radius = is_zero(track.arm) ? track.radii.outer : narrow(finite_radius(collider.shape));
    arrival.inner_radius = track.radii.inner;
    arrival.gap = single::rounded(world.skin_of(track.body).gap);
    arrival.material = ShapeAccess::data(collider.shape).material;
    arrival.layer = collider.layer;
    arrival.is_plain = collider.shape.kind() < ShapeKind::plane &&
                       !collider.has(flag::trigger | flag::one_way | flag::vetoes | flag::ignores_some | flag::surplus);
    arrival.may_bounce = dynamics.bounce > 0 || !world.settings.materials.all().empty();
    arrival.in_large_pile = dynamics.in_large_pile;
}

enum class Update : std::uint8_t { apart, in_contact, needs_long_way };

template <int D>
class PilePair {
public:
    // The pair's contact goes to `contact` and `manifold`.
    GRAZE_INLINE PilePair(const StepView<D>& world, PairKey key, const Arrival<D>& a, const Arrival<D>& b,
                          PairContact<D>& contact, PairManifold<D>& manifold)
        : world_(world), key_(key), a_(a), b_(b), contact_(contact), manifold_(manifold), skin_{max_of(a.gap, b.gap)} {}

    GRAZE_INLINE Update update(const Pair* before, const PairList<D>& earlier) {
        const bool are_balls = a_.is_ball & b_.is_ball;
        if (before) {
            old_contact_ = &earlier.contacts[before->first_contact];
            old_manifold_ = &earlier.manifolds[before->first_manifold];
            touched_ = before->touching;
            // An edit may have put them in touch as the step began.
            if (old_manifold_->touches != touched_) return Update::needs_long_way;
            if (!are_balls && (a_.in_large_pile & b_.in_large_pile) && keep_manifold()) return Update::in_contact;
        }
        const bool bounces = (a_.may_bounce | b_.may_bounce) && bounce() > 0;
        const float ahead = bounces ? 0 : prospect().ahead();
        const Vec<D> apart = b_.end - a_.end;
        const float reach = (a_.radius + b_.radius + within() + ahead) * 1.0001f;
        if (single::dot(apart, apart) > reach * reach) return is_apart();
        return are_balls ? update_balls(ahead)
                         : update_pieces(ahead, bounces ? 0 : max_of(ahead, prospect().landing_room()));
    }

private:
    GRAZE_INLINE Prospect<D> prospect() const { return {a_.outlook, b_.outlook}; }
    GRAZE_INLINE double bounce() const {
        return surfaces_of(world_, first_of(key_), {0, 0, a_.material}, second_of(key_), {0, 0, b_.material}).bounce;
    }
    GRAZE_INLINE float within() const {
        return skin_.gap * (touched_ ? SkinOf<float>{1}.end() : SkinOf<float>{1}.begin());
    }
    // Whether it would enter or exit.
    GRAZE_INLINE bool changes_at(float distance) const { return (distance <= within()) != touched_; }
    GRAZE_INLINE Update is_apart() const { return touched_ ? Update::needs_long_way : Update::apart; }

    GRAZE_INLINE void write(const DVec<D>& normal, PatchPoints<D> points) const {
        write_contact<D>(normal, points, contact_, manifold_);
        contact_.piece_a = {0, 0, a_.material}, contact_.piece_b = {0, 0, b_.material};
        manifold_.touches = touched_;
        if (old_manifold_ && widen(single::dot(single::rounded(normal), old_contact_->normal)) > cosines::same_hit)
            hand_over(*old_manifold_, old_contact_->point_a + widen(a_.end - a_.start) - points[0].point_a, manifold_);
    }

    GRAZE_INLINE Update update_balls(float ahead) const {
        const DVec<D> apart = widen(b_.end) - widen(a_.end);
        const double span = length(apart), distance = span - (widen(a_.radius) + widen(b_.radius));
        if (span == 0 || changes_at(single::rounded(distance))) return Update::needs_long_way;
        if (distance > widen(within() + ahead)) return is_apart();
        const DVec<D> normal = apart * (1 / span);
        const typename ContactPatch<D>::Point point{widen(a_.end) + normal * widen(a_.radius), distance, 0};
        write(normal, {&point, 1});
        manifold_.blocks = true;
        return Update::in_contact;
    }

    GRAZE_INLINE Convex<D> piece_at_end(std::uint32_t body, const Arrival<D>& arrival) const {
        return only_piece_in(world_.collider(body).shape, [&] {
            return Frame<D>{widen(arrival.end), world_.tracks.find(body)->end_basis};
        });
    }

    GRAZE_INLINE Update update_pieces(float ahead, float room) const {
        const Convex<D> a = piece_at_end(first_of(key_), a_), b = piece_at_end(second_of(key_), b_);
        const Skin skin{widen(skin_.gap)};
        Gap<D> gap;
        if (!find_gap(a, b, widen(within() + ahead), gap)) return is_apart();
        // Pieces that only just touch may have several normals to choose from.
        if (changes_at(single::rounded(gap.distance)) || std::abs(gap.distance) <= skin.noise())
            return Update::needs_long_way;
        ContactPatch<D> patch;
        find_points(a, b, gap, prospect(), skin.end() + widen(room), patch);
        write(gap.normal, std::span(patch.points, patch.count));
        const bool was_loaded = old_manifold_ && was_loaded_along(gap.normal, *old_contact_, *old_manifold_);
        manifold_.blocks = was_loaded || is_in_the_way(a, b, gap, prospect(), skin);
        if (was_loaded && prospect().any_turns())
            manifold_.rocking = rocking_lever(world_, key_, *old_contact_, *old_manifold_, gap.distance);
        return Update::in_contact;
    }

    GRAZE_INLINE bool keep_manifold() const {
        // A ball's outline does not turn, so it is taken to turn with the other.
        const Turn<D> turns[] = {a_.turn, b_.turn}, turn_a = turns[a_.is_ball], turn_b = turns[!b_.is_ball];
        const Turn<D> tilt = turn_b - turn_a, turn = (turn_a + turn_b) * 0.5f;
        const Vec<D> arm = single::rounded(old_contact_->point_a - widen(a_.start));
        const Vec<D> shift_a = (a_.end - a_.start) + single::cross(turn_a, arm);
        const Vec<D> slip = (b_.end - b_.start) + single::cross(turn_b, arm + (a_.start - b_.start)) - shift_a;
        const float drift =
            old_manifold_->drift + single::length(slip) +
            turn_weight * (single::length(b_.turn - a_.turn) + single::dot(turn, turn)) * max_of(a_.radius, b_.radius);
        const float most_drift = min_of(kept_gaps * skin_.gap, kept_share * min_of(a_.inner_radius, b_.inner_radius));
        if (!(drift <= most_drift)) return false;

        const Vec<D> normal = old_contact_->normal;
        const float opening = single::dot(slip, normal), distance = old_contact_->distance + opening;
        const bool is_loaded = old_manifold_->is_loaded(), blocks = is_loaded | (distance < skin_.least());
        const float furthest = within() + 2 * blind_speculation * prospect().furthest() + most_drift;
        const bool changes = changes_at(distance),
                   brakes = would_brake(-single::dot(prospect().shift(), normal), distance, skin_);
        if (changes | (distance > furthest) | (!blocks & brakes)) return false;

        contact_ = *old_contact_;
        manifold_ = *old_manifold_;
        const Vec<D> swerve = single::cross(turn, normal), slope = single::cross(tilt, normal);
        contact_.point_a =
            old_contact_->point_a + widen(shift_a + (slip - normal * opening) * static_cast<float>(b_.is_ball));
        contact_.normal = (normal + swerve) * (1 - single::dot(swerve, swerve) / 2);
        contact_.distance = manifold_.distances[0] = distance;
        for (int i = 1; i < most_points<D>; ++i) {
            const Vec<D> offset = old_manifold_->offsets[i];
            manifold_.offsets[i] = offset + single::cross(turn, offset);
            manifold_.distances[i] = old_manifold_->distances[i] + opening - single::dot(offset, slope);
        }
        manifold_.blocks = blocks;
        manifold_.rocking = 0;
        manifold_.drift = drift;
        return true;
    }

    const StepView<D>& world_;
    PairKey key_;
    const Arrival<D>&a_, &b_;
    PairContact<D>& contact_;
    PairManifold<D>& manifold_;
    SkinOf<float> skin_;
    const PairContact<D>* old_contact_ = nullptr;
    const PairManifold<D>* old_manifold_ = nullptr;
    bool touched_ = false;
};

template <int D>
void flush(NarrowSpace<D>& space, std::uint32_t count) {
    PairList<D>& found = space.found;
    Pair first{};
    found.aim(first);
    for (std::uint32_t i = 0; i < count; ++i) {
        space.block.pairs[i].first_contact = first.first_contact + i;
        space.block.pairs[i].first_manifold = first.first_manifold + i;
    }
    found.pairs.insert(found.pairs.end(), space.block.pairs, space.block.pairs + count);
    found.contacts.insert(found.contacts.end(), space.block.contacts, space.block.contacts + count);
    found.manifolds.insert(found.manifolds.end(), space.block.manifolds, space.block.manifolds + count);
}

}  // namespace

template <int D>
void find_arrivals(const StepView<D>& world, Array<Arrival<D>>& arrivals) {
    const std::span<const Track<D>> tracks = world.tracks.dynamic();
    at_least(arrivals, tracks.size());
    world.workers.run(world.workers.split(tracks.size(), 512), [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) read_arrival(world, tracks[i], arrivals[i]);
    });
}

template <int D>
void update_pile_pairs(const StepView<D>& world, std::span<const Arrival<D>> arrivals, const PairList<D>& earlier,
                       PairKey stop, PairCursor& cursor, NarrowSpace<D>& space) {
    const typename Tracks<D>::DynamicIndex index_of = world.tracks.dynamic_index();
    PairCursor at = cursor;
    typename NarrowSpace<D>::Block& block = space.block;
    std::uint32_t count = 0;
    for (; at.key != at.keys_end && *at.key < stop; ++at.key) {
        const PairKey key = *at.key;
        const std::uint32_t first = index_of(first_of(key)), second = index_of(second_of(key));
        if (first == no_index || second == no_index) break;
        if (constexpr std::ptrdiff_t lead = 6; at.keys_end - at.key > lead)
            prefetch_record(arrivals[min_of<std::size_t>(index_of(second_of(at.key[lead])), arrivals.size() - 1)]);
        const Arrival<D>&a = arrivals[first], &b = arrivals[second];
        if (!a.is_plain || !b.is_plain || !world.layers.meet(a.layer, b.layer)) break;
        const Pair* before = at.before != at.earlier_end && at.before->key <= key ? at.before : nullptr;
        if (before && (before->key != key || before->kind != PairKind::responding || before->contact_count != 1 ||
                       before->crushed || before->inside != 0))
            break;
        const Update update =
            PilePair<D>(world, key, a, b, block.contacts[count], block.manifolds[count]).update(before, earlier);
        if (update == Update::needs_long_way) break;
        if (before) ++at.before;
        if (update == Update::apart) continue;
        block.pairs[count] = {key, 0, 0, 1, PairKind::responding, before && before->touching, false, false, 0};
        if (++count == block.size) flush(space, std::exchange(count, 0));
    }
    if (count != 0) flush(space, count);
    cursor = at;
}

#define GRAZE_INSTANTIATE(D)                                                                                      \
    template void find_arrivals(const StepView<D>&, Array<Arrival<D>>&);                                          \
    template void update_pile_pairs(const StepView<D>&, std::span<const Arrival<D>>, const PairList<D>&, PairKey, \
                                    PairCursor&, NarrowSpace<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
