#include "world/dynamics/group.hpp"

#include <numeric>

#include "world/motion/way_out.hpp"
#include "world/narrow/speculation.hpp"

namespace graze::detail {

namespace {

// Below this many radians a step, a turning surface takes its rider along a chord.
constexpr double gentle_turn = 0.25;

template <int D>
void read_member(const StepView<D>& world, Track<D>& track, Member<D>& member) {
    const std::uint32_t body = track.body;
    const Dynamics<D>& dynamics = world.dynamics(body);
    const Skin skin = world.skin_of(body);
    member.rigid = rigid_of(world, track, track.first);
    member.track = &track;
    member.velocity = single::rounded(member.rigid.velocity);
    member.spin = single::rounded(member.rigid.spin);
    member.give = single::rounded(member.rigid.inverse_mass);
    member.gap = single::rounded(skin.gap);
    member.body = body;
    member.radii = track.radii;
    member.friction = dynamics.friction;
    member.bounce = dynamics.bounce;
    member.rolling_resistance = dynamics.rolling_resistance;
    member.has_belt = dynamics.surface_velocity != Vec<D>{};
    member.topples = length(member.rigid.spin) * widen(track.radii.swing) * world.dt > skin.margin();
}

struct MemberSummary {
    double momentum = 0, radius = 0;

    void operator+=(const MemberSummary& other) { momentum += other.momentum, radius += other.radius; }
};

struct RowSummary {
    float heaviest_load = 0;
    bool may_bounce = false;

    void operator+=(const RowSummary& other) {
        heaviest_load = max_of(heaviest_load, other.heaviest_load);
        may_bounce = may_bounce || other.may_bounce;
    }
};

// A contact between a and b, as it is stored.
template <int D>
struct RowInput {
    const PairContact<D>& contact;
    const PairManifold<D>& manifold;
    std::uint32_t body_b, manifold_index;
    bool is_told;
    const Meeting<D>* meeting;

    GRAZE_INLINE static RowInput of(const PairList<D>& pairs, const Source& source) {
        const Pair& pair = pairs.pairs[source.pair];
        const std::uint32_t index = pair.first_manifold + source.contact;
        return {pairs.contacts[pair.first_contact + source.contact],
                pairs.manifolds[index],
                source.flipped ? pair.a() : pair.b(),
                index,
                pair.touching,
                nullptr};
    }
    static RowInput of(const StandIns<D>& stand_ins, const Source& source) {
        const Meeting<D>& meeting = stand_ins.meetings[source.contact];
        return {meeting.contact, meeting.manifold, meeting.body_b, source.contact, true, &meeting};
    }
};

// `IsInner` says that b is a member too.
template <int D, bool IsInner, bool IsMeeting = false>
class RowMaker {
public:
    GRAZE_INLINE RowMaker(const StepView<D>& world, const RowInput<D>& input, Group<D>& group, const Source& source,
                          std::uint32_t index)
        : world_(world),
          dt_(single::rounded(world.dt)),
          is_rigid_(group.is_rigid),
          contact_(input.contact),
          manifold_(input.manifold),
          meeting_(input.meeting),
          link_{source.a - group.islands[0].first_member,
                IsInner ? source.b - group.islands[0].first_member : no_index,
                Rank::dynamic,
                manifold_.count,
                0,
                false,
                false,
                false,
                false,
                false,
                false,
                false},
          stored_link_(group.links[index]),
          encounter_(group.encounters[index]),
          row_(group.rows[index]),
          a_(group.members[link_.a]),
          b_(group.members[IsInner ? link_.b : link_.a]),
          flipped_(!IsInner && source.flipped),
          body_b_(input.body_b),
          skin_{IsInner ? max_of(a_.gap, b_.gap) : single::rounded(world.skin_of(a_.body, body_b_).gap)},
          normal_(flipped_ ? -contact_.normal : contact_.normal),
          distance_(contact_.distance) {
        encounter_.body_b = body_b_;
        encounter_.pair = source.pair;
        encounter_.manifold = input.manifold_index;
        encounter_.bounce_impulse = 0;
        encounter_.flipped = flipped_;
        encounter_.was_pressed = manifold_.impulse > 0;
        encounter_.is_told = input.is_told;
    }

    GRAZE_INLINE void make(RowSummary& summary) {
        if constexpr (IsInner)
            make({single::rounded(b_.rigid.pivot - a_.rigid.pivot), b_.velocity, b_.spin, b_.radii.inner}, summary);
        else
            make(moving_surface(), summary);
        stored_link_ = link_;
    }

private:
    // The body b. One that is no member turns about a's centre of mass.
    struct Other {
        Vec<D> apart, velocity;
        Turn<D> spin;
        float inner_radius;
    };

    GRAZE_INLINE void make(const Other& b, RowSummary& summary) {
        // Both bodies take the force at one point, so that angular momentum is kept. It is on the dynamic one.
        Vec<D> arm = single::rounded(contact_.point_a - a_.rigid.pivot);
        if (flipped_) arm -= normal_ * distance_;
        if (!IsInner && !IsMeeting) arm += normal_ * (inset_ = narrow(world_.inset_depth(a_.body)));
        put_floats(row_.normal, normal_);
        put_floats(row_.apart, b.apart);
        const Vec<D> of_b = single::cross(b.spin, arm - b.apart);
        Vec<D> relative = a_.velocity - b.velocity;
        if constexpr (IsMeeting) relative -= meeting_->surface;
        const float rest = write_points(arm, single::dot(relative + single::cross(a_.spin, arm) - of_b, normal_),
                                        single::cross(b.spin - a_.spin, normal_));
        const float load = write_forces();
        write_surfaces(b, arm);
        const Vec<D> shift = (IsInner ? relative : relative - of_b) * dt_;
        const float thickness = a_.radii.inner + b.inner_radius, approach = single::dot(shift, normal_);
        const float least_slide = !IsInner && is_rigid_ ? skin_.noise() : skin_.gap;
        const bool slides = (!IsInner || is_rigid_) && single::length(single::flatten(shift, normal_)) > least_slide;
        aim_push(slides, thickness, rest);
        if constexpr (IsMeeting) fit_to_meeting();
        if (IsInner && !IsMeeting && distance_ < -thickness / 2 && thickness > skin_.end()) [[unlikely]]
            part_merged();

        link_.left_out = !manifold_.blocks & would_brake(approach, distance_, skin_);
        if (!IsMeeting && (!IsInner || is_rigid_)) {
            const bool is_close = approach - (distance_ - rest) > skin_.noise() || distance_ < row_.too_close;
            // No cast has tried where a turn takes a corner.
            link_.is_suspect = distance_ > skin_.most() || (is_close && (load == 0 || approach > skin_.margin())) ||
                               a_.topples || b_.topples || (slides && is_rigid_);
        }
        if (IsInner) summary.heaviest_load = max_of(summary.heaviest_load, load * (a_.give + b_.give));
        if (encounter_.bounce > 0 && encounter_.closing_speed > 0) summary.may_bounce = true;
    }

    void fit_to_meeting() {
        put_at(row_.surface, vector_at<D>(row_.surface) + widen(meeting_->surface));
        link_.is_driving = link_.is_driving || meeting_->surface != Vec<D>{};
        if (!IsInner) link_.rank = meeting_->rank;
        row_.too_close = -skin_.margin();
        row_.level = skin_.gap / 2;
        if (!meeting_->is_push()) return;
        row_.friction = -meeting_->most_force;
        row_.sinking = row_.too_close = -ContactRow<D>::absent;
    }

    GRAZE_INLINE Other moving_surface() {
        Other surface{{}, {}, {}, narrow(inner_radius(world_.collider(body_b_).shape))};
        link_.rank = rank_of(world_, body_b_);
        const Track<D>* track = world_.tracks.find(body_b_);
        if (!track || track->past) return surface;
        const Leg<D>& leg = world_.tracks.leg_of_part(*track, (flipped_ ? contact_.piece_a : contact_.piece_b).part);
        const DVec<D> arm = a_.rigid.pivot - leg.start;
        const bool rides = !is_zero(leg.turn) && length(leg.turn) < gentle_turn;
        surface.velocity =
            narrow((rides ? ride_along(leg.shift, leg.turn, arm) : leg.shift + cross(leg.turn, arm)) / world_.dt);
        surface.spin = narrow(leg.turn / world_.dt);
        link_.is_driving = link_.rank == Rank::kinematic;
        return surface;
    }

    // The first point closes at `closing`, and `slope` is how that changes from there. Returns the resting distance.
    GRAZE_INLINE float write_points(const Vec<D>& arm, float closing, const Vec<D>& slope) {
        // Resting a little too far off is left alone, or rounding would make bodies shiver.
        const float rest = row_.rest =
            min_of(max_of(distance_, 0.0f), single::pick(distance_ > skin_.most(), skin_.gap, unlimited));
        float fastest = 0, its_room = 0;
        const auto write = [&](int i, const Vec<D>& point, float distance, float speed) {
            put_floats(row_.points[i].arm, point);
            row_.points[i].distance = distance;
            const float room = max_of(distance - rest - skin_.margin(), 0.0f),
                        counted = single::pick(speed * dt_ > room, speed, 0);
            its_room = i == 0 ? room : single::pick(counted > fastest, room, its_room);
            fastest = max_of(fastest, counted);
        };
        write(0, arm, distance_, closing);
        for (int i = 1; i < most_points<D>; ++i) row_.points[i] = {{}, ContactRow<D>::absent};
        for (int i = 1; i < manifold_.count; ++i) {
            Vec<D> offset = manifold_.offsets[i];
            if (flipped_) offset -= normal_ * (manifold_.distances[i] - distance_);
            write(i, arm + offset, manifold_.distances[i], closing + single::dot(offset, slope));
        }
        encounter_.closing_speed = min_of(fastest, unlimited);
        encounter_.room = its_room;
        return rest;
    }

    // Returns the load.
    GRAZE_INLINE float write_forces() {
        put_floats(row_.loads, manifold_.loads);
        put_floats(row_.friction_force, flipped_ ? -manifold_.friction : manifold_.friction);
        put_floats(row_.torque, flipped_ ? -manifold_.torque : manifold_.torque);
        row_.impulse = 0;
        float load = manifold_.loads[0];
        for (int i = 1; i < most_points<D>; ++i) load += manifold_.loads[i];
        encounter_.was_loaded = load > 0;
        return load;
    }

    GRAZE_INLINE void write_surfaces(const Other& b, const Vec<D>& arm) {
        if constexpr (IsMeeting) {
            row_.friction = meeting_->friction;
            encounter_.bounce = meeting_->bounce;
        } else if (IsInner && world_.settings.materials.all().empty()) {
            row_.friction = combine(world_.settings.friction_rule, a_.friction, b_.friction);
            encounter_.bounce = combine(world_.settings.bounce_rule, a_.bounce, b_.bounce);
        } else {
            const Surfaces surfaces = surfaces_of(world_, min_of(a_.body, body_b_), contact_.piece_a,
                                                  max_of(a_.body, body_b_), contact_.piece_b);
            row_.friction = narrow(surfaces.friction);
            encounter_.bounce = narrow(surfaces.bounce);
        }
        row_.rocking = manifold_.rocking;
        row_.rolling_resistance = max_of(a_.rolling_resistance,
                                         IsInner ? b_.rolling_resistance : world_.dynamics(body_b_).rolling_resistance);
        Vec<D> velocity;
        if (!IsInner || (a_.has_belt | b_.has_belt)) {
            velocity = narrow(belt_velocity(world_, a_.body, body_b_, widen(normal_)));
            link_.is_driving = link_.is_driving || velocity != Vec<D>{};
        }
        if (!IsInner) velocity += b.velocity;
        // A body that cannot turn has one point, anywhere in its patch. It rides as the surface under its middle does.
        if (!IsInner && b.spin != Turn<D>{} && !world_.dynamics(a_.body).can_turn())
            velocity -= single::flatten(single::cross(b.spin, single::flatten(arm, normal_)), normal_);
        put_floats(row_.surface, velocity);
        put_floats(row_.surface_spin, IsInner ? Turn<D>{} : b.spin);
    }

    // A body that slides is lifted to the gap, to clear the seams ahead. One that rests is left as it was placed, so
    // that bodies which exactly fill a space stay still; with an inset, that is at the gap.
    GRAZE_INLINE void aim_push(bool slides, float thickness, float rest) {
        // Pushes know no friction, so in a pile every small one would keep it creeping.
        const float slack = is_rigid_ || !IsInner ? skin_.margin() : skin_.gap;
        const bool needs_gap = slides || thickness < skin_.gap || inset_ > 0;
        row_.too_close = needs_gap ? skin_.least() : -slack;
        row_.level = needs_gap ? skin_.gap : skin_.gap / 2;
        const float overlap = is_rigid_ ? min_of(skin_.gap / 2, thickness / 8) : thickness / 4;
        row_.sinking = IsInner ? -overlap : min_of(rest, skin_.gap / 2);
    }

    // The shortest ways out of a crowd of like shapes are all parallel, and would string it out into a line. So bodies
    // that are half merged part along the line between their centres.
    GRAZE_INLINE void part_merged() {
        const DVec<D> apart = vector_at<D>(row_.apart);
        if (!is_zero(apart) && is_rigid_) return;
        const DVec<D> normal =
            normalize_or(is_zero(apart) ? way_out_of<D>(body_b_) - way_out_of<D>(a_.body) : apart, widen(normal_));
        put_at(row_.normal, normal);
        put_at(row_.points[0].arm, apart * 0.5);
        for (int i = 1; i < most_points<D>; ++i) row_.points[i].distance = ContactRow<D>::absent, row_.loads[i] = 0;
        link_.point_count = 1;
    }

    const StepView<D>& world_;
    float dt_;
    bool is_rigid_;
    const PairContact<D>& contact_;
    const PairManifold<D>& manifold_;
    const Meeting<D>* meeting_;
    Link link_;
    Link& stored_link_;
    Encounter& encounter_;
    ContactRow<D>& row_;
    const Member<D>&a_, &b_;  // the second is a again, unless b is a member
    bool flipped_;
    std::uint32_t body_b_;
    SkinOf<float> skin_;
    Vec<D> normal_;
    float distance_, inset_ = 0;
};

template <int D>
void make_meeting_row(const StepView<D>& world, Group<D>& group, const Source& source, std::uint32_t index,
                      RowSummary& summary) {
    const auto input = RowInput<D>::of(*group.stand_ins, source);
    if (source.b != no_index)
        RowMaker<D, true, true>(world, input, group, source, index).make(summary);
    else
        RowMaker<D, false, true>(world, input, group, source, index).make(summary);
}

// A counting sort. Each member's count becomes its end, and then its start as its links are filled in from the last.
template <int D>
void link_members(Group<D>& group) {
    refill(group.link_starts, group.members.size() + 1, 0u);
    std::uint32_t* const starts = group.link_starts.data();
    for (const Link& link : group.links) {
        ++starts[link.a];
        if (link.b != no_index) ++starts[link.b];
    }
    std::partial_sum(group.link_starts.begin(), group.link_starts.end(), starts);
    std::uint32_t* const sorted = at_least(group.links_by_member, group.link_starts.back());
    for (auto i = static_cast<std::uint32_t>(group.links.size()); i-- > 0;) {
        const std::uint32_t a = group.links[i].a, b = group.links[i].b;
        sorted[--starts[a]] = i;
        if (b != no_index) sorted[--starts[b]] = i;
    }
}

template <class T>
std::span<T> take(Array<T>& memory, std::size_t count) {
    return {at_least(memory, count), count};
}

}  // namespace

template <int D>
void make_rows(const StepView<D>& world, const PairList<D>& pairs, const Islands<D>& islands, Tracks<D>& tracks,
               Group<D>& group) {
    const Island &first = group.islands.front(), &last = group.islands.back();
    group.members = take(group.member_memory, last.first_member + last.member_count - first.first_member);
    group.links = take(group.link_memory, last.first_source + last.source_count - first.first_source);
    group.encounters = take(group.encounter_memory, group.links.size());
    group.rows = take(group.row_memory, group.links.size());

    const MemberSummary members = group.sum_up(group.all_members(), 256, [&](Range share) {
        MemberSummary sum;
        for (const std::uint32_t i : share) {
            Member<D>& member = group.members[i];
            const std::uint32_t body = islands.members()[first.first_member + i];
            const bool stands_in = tracks.dynamic_index_of(body) == no_index;
            read_member(world, stands_in ? group.stand_ins->track_of(body) : tracks.of(body), member);
            sum += {length(member.track->first.velocity) / member.rigid.inverse_mass,
                    widen(max_of(member.radii.inner, member.radii.outer / 8))};
        }
        return sum;
    });
    group.momentum = members.momentum;
    group.mean_radius = members.radius / static_cast<double>(group.members.size());
    const Source* const sources = islands.sources().data() + first.first_source;
    const RowSummary summary = group.sum_up(group.all_links(), 256, [&](Range share) {
        RowSummary sum;
        for (const std::uint32_t i : share) {
            const Source& source = sources[i];
            if (source.pair == no_index) [[unlikely]]
                make_meeting_row(world, group, source, i, sum);
            else if (source.b != no_index)
                RowMaker<D, true>(world, RowInput<D>::of(pairs, source), group, source, i).make(sum);
            else
                RowMaker<D, false>(world, RowInput<D>::of(pairs, source), group, source, i).make(sum);
        }
        return sum;
    });
    group.heaviest_load = widen(min_of(summary.heaviest_load, unlimited));
    group.may_bounce = summary.may_bounce;
    link_members(group);
}

template <int D>
void start_again(const StepView<D>& world, const PairList<D>& pairs, Group<D>& group) {
    // The forces of a crush have no bound, so they are nothing to start from.
    for (const std::uint32_t i : group.all_links()) {
        ContactRow<D>& row = group.rows[i];
        const Encounter& encounter = group.encounters[i];
        const PairManifold<D>& manifold = encounter.is_meeting()
                                              ? group.stand_ins->meetings[encounter.manifold].manifold
                                              : pairs.manifolds[encounter.manifold];
        std::copy_n(manifold.loads.data(), group.links[i].point_count, row.loads);
        put_at(row.friction_force, DVec<D>{});
        put_at(row.torque, DTurn<D>{});
    }
    for (const Island& island : group.islands) {
        bool is_overrun = false;
        for (const std::uint32_t i : group.outer_links_of(island)) is_overrun |= group.links[i].is_overrun;
        for (const std::uint32_t i : is_overrun ? group.members_of(island) : Range{})
            group.members[i].rigid = rigid_of(world, *group.members[i].track, group.members[i].track->first);
    }
}

template <int D>
Hit<D> hit_of(const PairList<D>& pairs, const Group<D>& group, std::uint32_t link) {
    const Encounter& found = group.encounters[link];
    const Pair* pair = found.is_meeting() ? nullptr : &pairs.pairs[found.pair];
    const PairContact<D>& contact = pair ? pairs.contacts[pair->first_contact + found.manifold - pair->first_manifold]
                                         : group.stand_ins->meetings[found.manifold].contact;
    Hit<D> hit{group.members[group.links[link].a].body,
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

#define GRAZE_INSTANTIATE(D)                                                                                   \
    template void make_rows(const StepView<D>&, const PairList<D>&, const Islands<D>&, Tracks<D>&, Group<D>&); \
    template void start_again(const StepView<D>&, const PairList<D>&, Group<D>&);                              \
    template Hit<D> hit_of(const PairList<D>&, const Group<D>&, std::uint32_t);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
