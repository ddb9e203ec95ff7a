#include "world/dynamics/group.hpp"

#include "world/narrow/speculation.hpp"

namespace graze::detail {

namespace {

constexpr double parting_speed = 3;  // metres a second at which overlaps are undone
constexpr double deep_parting = 4;   // or this many times the depth a second, if that is more
// A ball touches in a small spot rather than a point, or it would spin on the floor for ever. As a share of its radius:
constexpr double spot_radius = 0.02;
// Below this many radians a step, a turning surface takes its rider along a chord.
constexpr double gentle_turn = 0.25;

// Bodies in one spot have no normal. Each leaves in a direction of its own, so that a crowd opens into a ball.
template <int D>
DVec<D> way_out_of(std::uint32_t body) {
    constexpr double irrational[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    return per_axis<D>([&](int axis) {
        const double turns = (body + 1.0) * irrational[axis];
        return turns - std::floor(turns) - 0.5;
    });
}

template <int D>
class RowMaker {
public:
    RowMaker(const StepView<D>& world, const PairList<D>& pairs, Group<D>& group, const Source& source,
             std::size_t index)
        : world_(world),
          group_(group),
          pair_(pairs.pairs[source.pair]),
          contact_(pairs.contacts[pair_.first_contact + source.contact]),
          manifold_(pairs.manifolds[pair_.first_manifold + source.contact]),
          link_(group.links[index]),
          row_(group.rows[index]),
          a_(group.members[source.a - group.islands[0].first_member]),
          body_b_(source.flipped ? pair_.a() : pair_.b()),
          skin_(world.skin_of(a_.body, body_b_)),
          side_(source.flipped ? -1 : 1),
          normal_(widen(contact_.normal) * side_),
          distance_(widen(contact_.distance)) {
        static constexpr Link blank_link{};
        static constexpr ContactRow<D> blank_row{};
        link_ = blank_link;
        row_ = blank_row;
        link_.a = source.a - group.islands[0].first_member;
        link_.b = source.b == no_index ? no_index : source.b - group.islands[0].first_member;
        link_.body_b = body_b_;
        link_.pair = source.pair;
        link_.manifold = pair_.first_manifold + source.contact;
        link_.flipped = source.flipped;
        link_.point_count = manifold_.count;
    }

    void make() {
        const Rigid<D> b = link_.b == no_index ? moving_surface() : group_.members[link_.b].rigid;
        thickness_ = inner_radius(world_.collider(a_.body).shape) + inner_radius(world_.collider(body_b_).shape);
        write_points(b);
        write_surfaces(b);
        const DVec<D> point = a_.rigid.pivot + vector_at<D>(row_.points[0].arm);
        const DVec<D> shift =
            (a_.rigid.velocity - (link_.b == no_index ? b.velocity_at(point) : b.velocity)) * world_.dt;
        aim_push(shift);

        const double closing = dot(shift, normal_) - (distance_ - widen(row_.rest));
        link_.left_out = !manifold_.blocks && would_brake(dot(shift, normal_), distance_, skin_);
        const bool is_close =
            distance_ < skin_.least() && (closing > skin_.noise() || distance_ < widen(row_.too_close));
        // No cast has tried where a turn takes a corner.
        const auto topples = [&](const Member<D>& member) {
            return length(member.rigid.spin) * member.radius * world_.dt > skin_.margin() &&
                   world_.collider(member.body).shape.kind() != ShapeKind::ball;
        };
        const bool is_turning =
            link_.b == no_index ? topples(a_) : group_.is_rigid && (topples(a_) || topples(group_.members[link_.b]));
        link_.is_suspect = (is_close && !manifold_.is_loaded()) || is_turning;
    }

private:
    // As a rigid body that turns about a's centre of mass.
    Rigid<D> moving_surface() {
        Rigid<D> surface{a_.rigid.pivot, {}, {}};
        link_.rank = rank_of(world_, body_b_);
        const Track<D>* track = world_.tracks.find(body_b_);
        if (!track || track->past) return surface;
        const Leg<D>& leg = track->first;
        const DVec<D> arm = surface.pivot - leg.start;
        const bool rides = !is_zero(leg.turn) && length(leg.turn) < gentle_turn;
        surface.velocity =
            (rides ? ride_along(leg.shift, leg.turn, arm) : leg.shift + cross(leg.turn, arm)) / world_.dt;
        surface.spin = leg.turn / world_.dt;
        link_.is_driving = link_.rank == Rank::kinematic;
        return surface;
    }

    void write_points(const Rigid<D>& b) {
        // Resting a little too far off is left alone, or rounding would make bodies shiver.
        const double rest = distance_ > skin_.most() ? skin_.gap : max_of(distance_, 0.0);
        row_.rest = narrow(rest);
        put_at(row_.normal, normal_);
        put_at(row_.apart, b.pivot - a_.rigid.pivot);
        for (int i = manifold_.count; i < most_points<D>; ++i) row_.points[i].distance = ContactRow<D>::absent;
        for (int i = 0; i < manifold_.count; ++i) {
            const double distance = widen(manifold_.distances[i]);
            // Both bodies take the force at one point, so that angular momentum is kept. It is on the dynamic one.
            const DVec<D> point =
                contact_.point_a + widen(manifold_.offsets[i]) - normal_ * (link_.flipped ? distance : 0);
            put_at(row_.points[i].arm, point - a_.rigid.pivot);
            row_.points[i].distance = manifold_.distances[i];
            row_.loads[i] = manifold_.loads[i];

            const double closing = dot(a_.rigid.velocity_at(point) - b.velocity_at(point), normal_);
            const double room = max_of(distance - rest - skin_.margin(), 0.0);
            if (closing * world_.dt <= room || closing <= widen(link_.closing_speed)) continue;
            link_.closing_speed = narrow(closing);
            link_.time = narrow(room / (closing * world_.dt));
        }
        put_at(row_.friction_force, widen(manifold_.friction) * side_);
        put_at(row_.torque, widen(manifold_.torque) * side_);
    }

    void write_surfaces(const Rigid<D>& b) {
        const Surfaces surfaces = surfaces_of(world_, pair_.a(), contact_.piece_a, pair_.b(), contact_.piece_b);
        row_.friction = narrow(surfaces.friction);
        link_.bounce = narrow(surfaces.bounce);
        const float resistance =
            max_of(world_.dynamics(a_.body).rolling_resistance, world_.dynamics(body_b_).rolling_resistance);
        if (resistance > 0 || D == 3) {
            const DVec<D> arm = vector_at<D>(row_.points[0].arm);
            double radius = std::abs(dot(arm, normal_));
            if (link_.b != no_index) radius = min_of(radius, std::abs(dot(arm - vector_at<D>(row_.apart), normal_)));
            row_.rolling = narrow(widen(resistance) * radius);
            row_.least_lever = narrow(spot_radius * radius);
        }
        const DVec<D> belt = belt_velocity(world_, a_.body, body_b_, normal_);
        link_.is_driving = link_.is_driving || !is_zero(belt);
        if (link_.b != no_index) return put_at(row_.surface, belt);
        // A body that cannot turn has one point, anywhere in its patch. It rides as the surface under its middle does.
        DVec<D> off_center{};
        if (!is_zero(b.spin) && !world_.dynamics(a_.body).can_turn())
            off_center = flatten(cross(b.spin, flatten(vector_at<D>(row_.points[0].arm), normal_)), normal_);
        put_at(row_.surface, b.velocity + belt - off_center);
        put_at(row_.surface_spin, b.spin);
    }

    // A body that slides is lifted to the gap, to clear the seams ahead. One that rests is left as it was placed, so
    // that bodies which exactly fill a space stay still.
    void aim_push(const DVec<D>& shift) {
        const bool is_one_sided = link_.b == no_index;
        const double least_slide = is_one_sided && group_.is_rigid ? skin_.noise() : skin_.gap;
        const bool slides =
            (is_one_sided || group_.is_rigid) && length_squared(flatten(shift, normal_)) > least_slide * least_slide;
        // Pushes know no friction, so in a pile every small one would keep it creeping.
        const double slack = group_.is_rigid || is_one_sided ? skin_.margin() : skin_.gap;
        const bool needs_gap = slides || thickness_ < skin_.gap;
        row_.too_close = narrow(needs_gap ? skin_.least() : -slack);
        row_.level = narrow(needs_gap ? skin_.gap : skin_.gap / 2);
        row_.most_push = narrow(max_of(parting_speed * world_.settings.unit, -deep_parting * distance_) * world_.dt);
        const double overlap = group_.is_rigid ? min_of(skin_.gap / 2, thickness_ / 8) : thickness_ / 4;
        row_.sinking = narrow(is_one_sided ? min_of(widen(row_.rest), skin_.gap / 2) : -overlap);
        if (!is_one_sided && distance_ < -thickness_ / 2 && thickness_ > skin_.end()) part_merged();
    }

    // The shortest ways out of a crowd of like shapes are all parallel, and would string it out into a line. So bodies
    // that are half merged part along the line between their centres.
    void part_merged() {
        const DVec<D> apart = vector_at<D>(row_.apart);
        if (!is_zero(apart) && group_.is_rigid) return;
        const DVec<D> normal =
            normalize_or(is_zero(apart) ? way_out_of<D>(body_b_) - way_out_of<D>(a_.body) : apart, normal_);
        put_at(row_.normal, normal);
        put_at(row_.points[0].arm, apart * 0.5);
        for (int i = 1; i < most_points<D>; ++i) row_.points[i].distance = ContactRow<D>::absent, row_.loads[i] = 0;
        link_.point_count = 1;
    }

    const StepView<D>& world_;
    const Group<D>& group_;
    const Pair& pair_;
    const PairContact<D>& contact_;
    const PairManifold<D>& manifold_;
    Link& link_;
    ContactRow<D>& row_;
    const Member<D>& a_;
    std::uint32_t body_b_;
    Skin skin_;
    double side_;
    DVec<D> normal_;
    double distance_, thickness_ = 0;
};

template <int D>
void link_members(Group<D>& group) {
    for (const Link& link : group.links) {
        ++group.members[link.a].link_count;
        if (link.b != no_index) ++group.members[link.b].link_count;
    }
    std::uint32_t first = 0;
    for (Member<D>& member : group.members)
        member.first_link = std::exchange(first, first + std::exchange(member.link_count, 0));
    std::uint32_t* const sorted = at_least(group.links_by_member, first);
    for (std::uint32_t i = 0; i < group.links.size(); ++i)
        for (const std::uint32_t index : {group.links[i].a, group.links[i].b})
            if (index != no_index) sorted[group.members[index].first_link + group.members[index].link_count++] = i;
}

template <class T>
std::span<T> take(std::vector<T>& memory, std::size_t count) {
    return {at_least(memory, count), count};
}

}  // namespace

template <int D>
void make_rows(const StepView<D>& world, const PairList<D>& pairs, const Islands<D>& islands, Group<D>& group) {
    const Island &first = group.islands.front(), &last = group.islands.back();
    group.members = take(group.member_memory, last.first_member + last.member_count - first.first_member);
    group.links = take(group.link_memory, last.first_source + last.source_count - first.first_source);
    group.rows = take(group.row_memory, group.links.size());

    group.share_out(group.members.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            Member<D>& member = group.members[i];
            member.body = islands.members()[first.first_member + i];
            const Track<D>& track = *world.tracks.find(member.body);
            member.rigid = rigid_of(world, track, track.first);
            member.radius =
                finite_radius(world.collider(member.body).shape) + (is_zero(track.arm) ? 0 : length(track.arm));
            member.link_count = 0;
        }
    });
    group.share_out(group.links.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            RowMaker<D>(world, pairs, group, islands.sources()[first.first_source + i], i).make();
    });
    link_members(group);
}

template <int D>
void start_again(const StepView<D>& world, const PairList<D>& pairs, Group<D>& group) {
    // The forces of a crush have no bound, so they are nothing to start from.
    for (std::size_t i = 0; i < group.rows.size(); ++i) {
        ContactRow<D>& row = group.rows[i];
        std::copy_n(pairs.manifolds[group.links[i].manifold].loads.data(), most_points<D>, row.loads);
        std::fill_n(row.friction_force, 3, 0.0f);
        std::fill_n(row.torque, 3, 0.0f);
    }
    for (const Island& island : group.islands) {
        const std::span<const Link> links = group.links.subspan(group.first_link_of(island), island.source_count);
        if (std::none_of(links.begin(), links.end(), [](const Link& link) { return link.is_overrun; })) continue;
        for (Member<D>& member : group.members_of(island)) {
            const Track<D>& track = *world.tracks.find(member.body);
            member.rigid = rigid_of(world, track, track.first);
        }
    }
}

template <int D>
Hit<D> hit_of(const PairList<D>& pairs, const Group<D>& group, std::uint32_t link) {
    const Link& found = group.links[link];
    const Pair& pair = pairs.pairs[found.pair];
    const PairContact<D>& contact = pairs.contacts[pair.first_contact + found.manifold - pair.first_manifold];
    Hit<D> hit{group.members[found.a].body,
               found.body_b,
               0,
               group.normal_of(link),
               narrow(contact.point_a),
               contact.piece_a,
               contact.piece_b};
    if (found.flipped) std::swap(hit.piece_a, hit.piece_b);
    hit.solved = true;
    return hit;
}

#define GRAZE_INSTANTIATE(D)                                                                       \
    template void make_rows(const StepView<D>&, const PairList<D>&, const Islands<D>&, Group<D>&); \
    template void start_again(const StepView<D>&, const PairList<D>&, Group<D>&);                  \
    template Hit<D> hit_of(const PairList<D>&, const Group<D>&, std::uint32_t);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
