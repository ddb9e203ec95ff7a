#include "world/dynamics/added_inertia.hpp"

#include <numeric>

namespace graze::detail {

namespace {

constexpr double light_sag = 0.002;  // metres; the most that a light body adds to the sag of a contact

struct Gives {
    double least = infinity, most = 0;

    void operator+=(const Gives& other) { *this = {min_of(least, other.least), max_of(most, other.most)}; }
};

// Whether it has contacts on opposite sides. One that only lies on others is no trouble, however light.
template <int D>
bool is_between(const Group<D>& group, std::uint32_t member) {
    const std::span<const std::uint32_t> links = group.links_of(member);
    for (std::size_t i = 0; i < links.size(); ++i)
        for (const std::uint32_t other : links.first(group.links[links[i]].left_out ? 0 : i))
            if (!group.links[other].left_out &&
                dot(group.normal_from(member, links[i]), group.normal_from(member, other)) < -cosines::upright)
                return true;
    return false;
}

}  // namespace

template <int D>
bool weigh_down_light(Group<D>& group) {
    bool any = false;
    for (const Island& island : group.islands) {
        double least_give = infinity;
        for (const std::uint32_t i : group.members_of(island))
            least_give = min_of(least_give, group.members[i].rigid.inverse_mass);
        for (const std::uint32_t i : group.members_of(island)) {
            const double give = group.members[i].rigid.inverse_mass;
            if (give <= 8 * least_give || !is_between(group, i)) continue;
            group.members[i].lightness = narrow(2 * least_give / give);
            any = true;
        }
    }
    return any;
}

template <int D>
bool take_back_weights(Group<D>& group) {
    bool any = false;
    for (const Island& island : group.islands) {
        double real = 0, false_momentum = 0;
        for (const std::uint32_t i : group.members_of(island)) {
            const Member<D>& member = group.members[i];
            const DVec<D> velocity = group.velocity.linear(i);
            const double mass = 1 / member.rigid.inverse_mass;
            real += mass * length(velocity - group.free.linear(i));
            // Coming to rest against what cannot move takes nothing from anyone.
            const double gain = min_of(length(velocity - member.rigid.velocity), length(velocity));
            false_momentum += mass * (1 / widen(member.lightness) - 1) * gain;
        }
        if (false_momentum <= real / 4) continue;
        for (const std::uint32_t i : group.members_of(island)) group.members[i].lightness = 1;
        any = true;
    }
    return any;
}

template <int D>
bool catch_up(Group<D>& group) {
    bool any = false;
    for (const std::uint32_t i : group.all_members()) {
        const Member<D>& member = group.members[i];
        if (member.lightness == 1) continue;
        const DVec<D> gain = group.velocity.linear(i) - member.rigid.velocity;
        const double noticeable = length(member.track->fall) / 64;
        if (!(dot(gain, member.rigid.velocity) >= 0 && length(gain) > noticeable)) continue;
        group.head_starts[i] = gain;
        any = true;
    }
    return any;
}

template <int D>
void weigh_down_loaded(const StepView<D>& world, Group<D>& group, double rate) {
    const Gives gives = group.sum_up(group.all_members(), 1024, [&](Range share) {
        Gives sum;
        for (const std::uint32_t i : share) {
            group.members[i].lightness = 1;
            sum += {group.members[i].rigid.inverse_mass, group.members[i].rigid.inverse_mass};
        }
        return sum;
    });
    if (gives.least == gives.most) return;
    const double bearable = light_sag * world.settings.unit * rate * rate / widen(sag_per_impulse);
    group.share_out(group.all_members(), 512, [&](Range share) {
        for (const std::uint32_t i : share) {
            double load = 0;
            for (const std::uint32_t link : group.links_of(i))
                load = max_of(load, widen(std::accumulate(std::begin(group.rows[link].loads),
                                                          std::end(group.rows[link].loads), 0.0f)));
            const double give = group.members[i].rigid.inverse_mass;
            if (load * give > bearable)
                group.members[i].lightness = narrow(max_of(bearable / load, gives.least) / give);
        }
    });
}

#define GRAZE_INSTANTIATE(D)                    \
    template bool weigh_down_light(Group<D>&);  \
    template bool take_back_weights(Group<D>&); \
    template bool catch_up(Group<D>&);          \
    template void weigh_down_loaded(const StepView<D>&, Group<D>&, double);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
