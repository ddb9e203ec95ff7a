// Runs the kernel over a group, by one of two schedules. Both have a fixed budget.
//
// Rigid, for a few contacts: half of gravity, a solve, the move, the other half and a second solve, as in the RATTLE
// integrator. Each solve sweeps until nothing changes, with a conjugate step between sweeps (Silcowitz-Hansen, Niebe
// and Erleben, nonsmooth nonlinear conjugate gradients), so tall stacks and large mass ratios take tens of sweeps.
//
// Soft, for a pile: short sub-steps of one sweep each (Macklin and others, "Small Steps in Physics Simulation"), whose
// stiffness grows with the square of their number. Each is warm started body by body, with no pass over the contacts.
//
// Then overlaps are undone by a solve of their own, which moves bodies and adds nothing to their velocities.
#include "world/dynamics/group.hpp"

namespace graze::detail {

namespace {

constexpr double sub_steps_a_second = 480;
constexpr double most_sag = 0.02;      // metres; past it a pile gets more sub-steps, and
constexpr double most_stiffening = 3;  // at most this many times as many
constexpr double light_sag = 0.002;    // metres; the most that a light body adds to the sag of a contact
constexpr int least_sub_steps = 2, most_sub_steps = 64;
constexpr int most_sweeps = 96, soft_push_sweeps = 2, catch_up_rounds = 3;
constexpr double settled_speed = 2e-6;     // metres a second; a sweep that changes less ends a solve
constexpr double settled_push = 1e-6;      // metres
constexpr double fastest_recovery = 3;     // metres a second at which a spring opens
constexpr double unsettled = 50;           // times that: a solve that ends on a larger change has failed
constexpr double sinking_residual = 5e-4;  // metres a step that a last sweep changes
constexpr double stale_ratio = 16;         // of the energy that old forces add to what they take out
constexpr std::size_t batches_a_chunk = 48;

template <int D>
class Iteration {
    static constexpr std::size_t width = motion_floats<D>;

public:
    Iteration(const StepView<D>& world, Group<D>& group)
        : world_(world), group_(group), floats_((group.members.size() * width + 7) / 8 * 8) {
        sort_into_batches();
        for (Member<D>& member : group.members) member.lightness = 1, member.head_start = {};
        refill(group.body_memory, 6 * floats_ / 8, {});
        float* const memory = group.body_memory.data()->lanes;
        inverse_mass_ = memory;
        free_ = memory + floats_;
        kick_ = memory + 2 * floats_;
        arrays_ = {group.rows.data(),
                   group.batching.batches().data(),
                   at_least(group.batch_memory, group.batching.block_count()),
                   inverse_mass_,
                   memory + 3 * floats_,
                   memory + 4 * floats_,
                   memory + 5 * floats_};
        settings_.fastest_recovery = narrow(fastest_recovery * world.settings.unit);
        settings_.is_rigid = group.is_rigid;
    }

    void run() {
        if (group_.is_rigid)
            solve_rigid();
        else
            solve_soft();
        solve_pushes();
        pass(Pass::finish, false);
        for_each_member([&](Member<D>& member, std::size_t at) {
            member.velocity = vector_at<D>(arrays_.velocity + at);
            member.spin = turn_at<D>(arrays_.velocity + at + turn_place<D>);
            member.moved = vector_at<D>(arrays_.moved + at);
            member.pushed = vector_at<D>(arrays_.pushed + at);
            member.turned =
                turn_at<D>(arrays_.moved + at + turn_place<D>) + turn_at<D>(arrays_.pushed + at + turn_place<D>);
        });
    }

private:
    template <class Visit>
    void for_each_member(Visit visit) const {
        group_.share_out(group_.members.size(), 1024, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) visit(group_.members[i], i * width);
        });
    }

    std::size_t place_of(const Member<D>& member) const {
        return static_cast<std::size_t>(&member - group_.members.data()) * width;
    }

    void sort_into_batches() const {
        using Tier = Batching::Tier;
        make_room(group_.edges, group_.links.size());
        group_.edges.clear();
        for (const Link& link : group_.links) {
            Tier tier = Tier::between_bodies;
            if (link.b == no_index) tier = link.rank == Rank::fixed ? Tier::with_static : Tier::with_movers;
            group_.edges.push_back({link.a, link.b, link.left_out ? Tier::left_out : tier, link.point_count > 1});
        }
        const std::uint32_t blocks[] = {GRAZE_DISPATCH(blocks_in_batch<D>(false, group_.is_rigid)),
                                        GRAZE_DISPATCH(blocks_in_batch<D>(true, group_.is_rigid))};
        group_.batching.sort(group_.edges, group_.members.size(), blocks);
    }

    // `share` of the step's fall is one kick, and the first is given at once.
    void load_bodies(double share) const {
        for_each_member([&](const Member<D>& member, std::size_t at) {
            const Rigid<D>& rigid = member.rigid;
            const DVec<D> kick = world_.tracks.find(member.body)->fall * (share * member.lightness) +
                                 member.head_start * (1 - member.lightness);
            put_at(kick_ + at, kick);
            for (float* motion : {arrays_.velocity + at, free_ + at}) {
                put_at(motion, rigid.velocity + kick);
                put_at(motion + turn_place<D>, rigid.spin);
            }
            float* const inverse = inverse_mass_ + at;
            inverse[0] = narrow(rigid.inverse_mass);
            if constexpr (D == 2) {
                inverse[1] = narrow(rigid.inverse_inertia);
            } else {
                const DVec3* row = rigid.inverse_inertia.axis;
                put_at(inverse + 1, DVec3{row[0][0], row[1][1], row[2][2]});
                put_at(inverse + 4, DVec3{row[1][2], row[0][2], row[0][1]});
            }
            if (member.lightness != 1)
                for (std::size_t i = 0; i < width; ++i) inverse[i] *= narrow(member.lightness);
        });
    }

    // On several threads it tells only whether anything changed.
    Progress pass(Pass kind, bool changes_bodies = true) const {
        const auto run_range = [&](std::size_t begin, std::size_t end) {
            return GRAZE_DISPATCH(run_pass<D>(kind, settings_, arrays_, begin, end));
        };
        const auto count = static_cast<std::uint32_t>(group_.batching.batches().size());
        if (!group_.workers) return run_range(0, count);
        std::atomic<bool> any_change = false;
        std::size_t first = 0;
        for (const std::uint32_t last : changes_bodies ? group_.batching.color_ends() : std::span(&count, 1)) {
            group_.share_out(last - first, batches_a_chunk, [&](std::size_t begin, std::size_t end) {
                if (run_range(first + begin, first + end).largest_change > 0)
                    any_change.store(true, std::memory_order_relaxed);
            });
            first = last;
        }
        return {any_change ? 1.0f : 0.0f};
    }

    void advance(float step, bool is_last) const {
        group_.share_out(floats_ / 8, 2048, [&](std::size_t begin, std::size_t end) {
            const std::size_t at = 8 * begin;
            GRAZE_DISPATCH(advance_bodies(arrays_.velocity + at, arrays_.moved + at, free_ + at, kick_ + at, step,
                                          is_last, 8 * (end - begin)));
        });
    }

    // Returns the last change.
    double converge(Pass sweep, Pass accelerate, double tolerance) {
        float last_work = 0;
        for (int count = 1;; ++count) {
            const Progress progress = pass(sweep);
            if (!(widen(progress.largest_change) > tolerance) || count == most_sweeps)
                return widen(progress.largest_change);
            settings_.share = progress.work < last_work && progress.work > 0 ? progress.work / last_work : 0;
            last_work = progress.work;
            pass(accelerate);
        }
    }

    // Floats can tell no finer than this.
    double speed_tolerance() const {
        float fastest = 0;
        for (const Member<D>& member : group_.members)
            fastest = max_of(fastest, narrow(largest_component(member.rigid.velocity)));
        return settled_speed * world_.settings.unit + 0x1p-21 * widen(fastest);
    }

    // When a load has gone, the forces that bore it would throw the rest into the air. Only the share of them that
    // takes out the most energy is kept. Returns whether any was cut.
    bool cut_stale_forces() const {
        bool any = false;
        for (const Island& island : group_.islands) {
            double slope = 0, curvature = 0;
            for (const Member<D>& member : group_.members_of(island)) {
                const std::size_t at = place_of(member);
                const DVec<D> free = vector_at<D>(free_ + at), change = vector_at<D>(arrays_.velocity + at) - free;
                const DVec<D> fall = vector_at<D>(kick_ + at);
                slope += (max_of(-dot(free, change), 0.0) + length_squared(fall)) / widen(inverse_mass_[at]);
                curvature += length_squared(change) / widen(inverse_mass_[at]);
            }
            if (!(curvature > stale_ratio * slope)) continue;
            const float share = narrow(slope / curvature);
            for (ContactRow<D>& row : group_.rows.subspan(group_.first_link_of(island), island.source_count))
                for (int i = 0; i < 4; ++i) {
                    row.loads[i] *= share;
                    if (i < 3) row.friction_force[i] *= share, row.torque[i] *= share;
                }
            any = true;
        }
        return any;
    }

    double solve_first_half(double tolerance) {
        settings_.step = narrow(world_.dt / 2);
        load_bodies(0.5);
        pass(Pass::prepare);
        if (cut_stale_forces()) {
            load_bodies(0.5);
            pass(Pass::prepare);
        }
        settings_.step = narrow(world_.dt);
        return converge(Pass::rigid_sweep, Pass::accelerate, tolerance);
    }

    // Light bodies under a heavy one converge slowly, and a column of them buckles meanwhile. For this step each is
    // given half the inertia of the heaviest, though not its weight, as far as it is squeezed. Returns whether any was.
    bool weigh_down_squeezed() {
        pass(Pass::report, false);
        bool any = false;
        for (const Island& island : group_.islands) {
            double heaviest = 0, speed = 0;
            for (const Member<D>& member : group_.members_of(island)) {
                heaviest = max_of(heaviest, 1 / member.rigid.inverse_mass);
                speed = max_of(speed, length(world_.tracks.find(member.body)->fall) / 2);
            }
            for (const Link& link : group_.links.subspan(group_.first_link_of(island), island.source_count))
                speed = max_of(speed, link.left_out ? 0 : widen(link.closing_speed));
            for (Member<D>& member : group_.members_of(island)) {
                double squeeze = 0;
                for (const std::uint32_t link : group_.links_of(member))
                    squeeze += widen(group_.rows[link].impulse) / 2;
                const double mass = 1 / member.rigid.inverse_mass;
                if (!(squeeze > 2 * mass * speed && heaviest > 8 * mass)) continue;
                member.lightness = mass / heaviest * 2;
                any = true;
            }
        }
        return any;
    }

    // The added inertia is harmless only while those bodies keep their speed. Where it has taken up momentum instead,
    // as from a car that ploughs into crates, it is taken back. Returns whether any was.
    bool take_back_weights() const {
        bool any = false;
        for (const Island& island : group_.islands) {
            double real = 0, false_momentum = 0;
            for (const Member<D>& member : group_.members_of(island)) {
                const std::size_t at = place_of(member);
                const DVec<D> velocity = vector_at<D>(arrays_.velocity + at);
                const double mass = 1 / member.rigid.inverse_mass;
                real += mass * length(velocity - vector_at<D>(free_ + at));
                // Coming to rest against what cannot move takes nothing from anyone.
                const double gain = min_of(length(velocity - member.rigid.velocity), length(velocity));
                false_momentum += mass * (1 / member.lightness - 1) * gain;
            }
            if (false_momentum <= real / 4) continue;
            for (Member<D>& member : group_.members_of(island)) member.lightness = 1;
            any = true;
        }
        return any;
    }

    // Where a squeezed body speeds up, its added mass is given that acceleration, so that in the next solve it drags
    // less. Returns whether that is worth another.
    bool catch_up() const {
        bool any = false;
        for (Member<D>& member : group_.members) {
            if (member.lightness == 1) continue;
            const DVec<D> gain = vector_at<D>(arrays_.velocity + place_of(member)) - member.rigid.velocity;
            const double noticeable = length(world_.tracks.find(member.body)->fall) / 64;
            if (!(dot(gain, member.rigid.velocity) >= 0 && length(gain) > noticeable)) continue;
            member.head_start = gain;
            any = true;
        }
        return any;
    }

    void solve_rigid() {
        const double tolerance = speed_tolerance();
        const float dt = settings_.elapsed = narrow(world_.dt);
        const double residual = solve_first_half(tolerance);
        if (residual > unsettled * tolerance && weigh_down_squeezed()) {
            const auto settles = [&] { return solve_first_half(tolerance) <= unsettled * tolerance; };
            bool has_settled = settles();
            // A little false momentum is better than bodies that sink into each other.
            const bool would_sink = residual * world_.dt > sinking_residual * world_.settings.unit;
            if (!would_sink && take_back_weights()) has_settled = settles();
            for (int round = 0; round < catch_up_rounds && has_settled && catch_up(); ++round) has_settled = settles();
        }
        advance(dt, true);
        for (std::size_t i = 0; i < floats_; ++i) arrays_.velocity[i] += kick_[i];
        pass(Pass::restart);
        converge(Pass::rigid_sweep, Pass::accelerate, tolerance);
        settings_.step = dt / 2;
    }

    double load_of(std::size_t link) const {
        const float* loads = group_.rows[link].loads;
        return widen((loads[0] + loads[1]) + (loads[2] + loads[3]));
    }

    // As many as keep the most loaded contact from sagging too far. They come in fours, so that a pile whose loads
    // waver keeps one stiffness.
    int count_sub_steps() const {
        double most = 0;
        for (std::size_t i = 0; i < group_.links.size(); ++i) {
            const Link& link = group_.links[i];
            if (link.b == no_index) continue;
            const double give = group_.members[link.a].rigid.inverse_mass + group_.members[link.b].rigid.inverse_mass;
            most = max_of(most, load_of(i) * give);
        }
        const double rate = std::sqrt(most * widen(sag_per_impulse) / (most_sag * world_.settings.unit));
        const double usual = std::ceil(world_.dt * sub_steps_a_second - 0.25);
        const double wanted = clamp_between(4 * std::ceil(world_.dt * rate / 4), usual, most_stiffening * usual);
        return static_cast<int>(clamp_between<double>(wanted, least_sub_steps, most_sub_steps));
    }

    // A spring is only as stiff as the lighter of its bodies allows. One that would be pressed into its neighbours is
    // given the inertia that it lacks, though not the weight, up to that of the heaviest body in the pile.
    void weigh_down_loaded(double rate) const {
        double least_give = infinity, most_give = 0;
        for (const Member<D>& member : group_.members) {
            least_give = min_of(least_give, member.rigid.inverse_mass);
            most_give = max_of(most_give, member.rigid.inverse_mass);
        }
        if (least_give == most_give) return;
        const double bearable = light_sag * world_.settings.unit * rate * rate / widen(sag_per_impulse);
        for_each_member([&](Member<D>& member, std::size_t) {
            double load = 0;
            for (const std::uint32_t link : group_.links_of(member)) load = max_of(load, load_of(link));
            const double give = member.rigid.inverse_mass;
            if (load * give > bearable) member.lightness = max_of(bearable / load, least_give) / give;
        });
    }

    void solve_soft() {
        const int count = count_sub_steps();
        weigh_down_loaded(count / world_.dt);
        load_bodies(1.0 / count);
        settings_.step = narrow(world_.dt / count);
        pass(Pass::prepare);
        for (int sub_step = 0; sub_step < count; ++sub_step) {
            settings_.elapsed = settings_.step * static_cast<float>(sub_step);
            pass(Pass::soft_sweep);
            advance(settings_.step, sub_step + 1 == count);
        }
        settings_.elapsed = narrow(world_.dt);
    }

    void solve_pushes() {
        if (pass(Pass::aim_pushes, false).largest_change == 0) return;
        settings_.step = 1;
        if (group_.is_rigid)
            converge(Pass::push_sweep, Pass::accelerate_pushes, settled_push * world_.settings.unit);
        else
            for (int sweep = 0; sweep < soft_push_sweeps; ++sweep) pass(Pass::push_sweep);

        // Pushes add up along a row, and a wedge multiplies them. No body goes faster than its own contacts may part.
        for_each_member([&](const Member<D>& member, std::size_t at) {
            const DVec<D> push = vector_at<D>(arrays_.pushed + at);
            const DTurn<D> turn = turn_at<D>(arrays_.pushed + at + turn_place<D>);
            if (is_zero(push) && is_zero(turn)) return;
            float most = 0;
            for (const std::uint32_t link : group_.links_of(member)) most = max_of(most, group_.rows[link].most_push);
            const double size = length(push) + length(turn) * member.radius;
            if (size <= widen(most)) return;
            put_at(arrays_.pushed + at, push * (widen(most) / size));
            put_at(arrays_.pushed + at + turn_place<D>, turn * (widen(most) / size));
        });
    }

    const StepView<D>& world_;
    Group<D>& group_;
    std::size_t floats_;  // in each array of the bodies
    float *inverse_mass_ = nullptr, *free_ = nullptr, *kick_ = nullptr;
    KernelArrays<D> arrays_{};
    PassSettings settings_{};
};

}  // namespace

template <int D>
void iterate(const StepView<D>& world, Group<D>& group) {
    Iteration<D>(world, group).run();
}

template void iterate(const StepView<2>&, Group<2>&);
template void iterate(const StepView<3>&, Group<3>&);

}  // namespace graze::detail
