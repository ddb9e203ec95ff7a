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
#include "world/dynamics/added_inertia.hpp"

namespace graze::detail {

namespace {

constexpr double sub_steps_a_second = 480;
// A contact may sag by this share of the size of the bodies, but between these two in metres.
constexpr double sag_share = 1.0 / 16, least_sag = 0.0002, most_sag = 0.02;
constexpr double most_stiffening = 3;    // to keep to that, a pile gets at most this many times the sub-steps, or
constexpr double cheap_contacts = 4096;  // as many as the usual number would cost for this many contacts
constexpr double parting_speed = 3;      // metres a second at which overlaps are undone
constexpr double most_leverage = 4;      // of a load, over the one that would stop the whole pile in a step
constexpr int least_sub_steps = 2, most_sub_steps = 256;
constexpr double sweeps_a_second = 5760, least_budget = 96, most_budget = 384;  // of one rigid solve
constexpr int soft_push_sweeps = 2, catch_up_rounds = 3;
constexpr double settled_speed = 2e-6;     // metres a second; a sweep that changes less ends a solve
constexpr double settled_push = 1e-6;      // metres
constexpr double fastest_recovery = 3;     // metres a second at which a spring opens
constexpr double unsettled = 50;           // times that: a solve that ends on a larger change has failed
constexpr double sinking_residual = 5e-4;  // metres a step that a last sweep changes
constexpr double stale_ratio = 16;         // of the energy that old forces add to what they take out
constexpr std::size_t batches_a_chunk = 12;

template <int D>
class Iteration {
public:
    Iteration(const StepView<D>& world, Group<D>& group)
        : world_(world),
          group_(group),
          blocks_(static_cast<std::uint32_t>((group.members.size() * motion_floats<D> + 7) / 8)) {
        group.batching.sort(group.links, group.members.size(),
                            {motion_floats<D>,
                             {GRAZE_DISPATCH(blocks_in_batch<D>(false, group.is_rigid)),
                              GRAZE_DISPATCH(blocks_in_batch<D>(true, group.is_rigid))}});
        Block* memory = at_least(group.body_memory, 6 * std::size_t{blocks_});
        for (Motions<D>* motions :
             {&inverse_mass_, &group.free, &group.kick, &group.velocity, &group.moved, &group.pushed}) {
            motions->floats = std::exchange(memory, memory + blocks_)->lanes;
            memory[-1] = {};  // the members may not fill it
        }
        arrays_ = {group.rows.data(),
                   group.batching.batches().data(),
                   at_least(group.batch_memory, group.batching.block_count()),
                   inverse_mass_.floats,
                   group.velocity.floats,
                   group.moved.floats,
                   group.pushed.floats};
        settings_.fastest_recovery = narrow(fastest_recovery * world.settings.unit);
        settings_.parting_speed = narrow(parting_speed * world.settings.unit);
        settings_.is_rigid = group.is_rigid;
    }

    void run() {
        if (group_.is_rigid)
            solve_rigid();
        else
            solve_soft();
        solve_pushes();
        group_.inner_shortfall = widen(pass(Pass::finish, false).largest_change);
    }

private:
    // `share` of the step's fall is one kick, and the first is given at once.
    GRAZE_INLINE void load_body(std::uint32_t index, double share) const {
        Member<D>& member = group_.members[index];
        const Rigid<D>& rigid = member.rigid;
        const double lightness = widen(member.lightness);
        DVec<D> kick = member.track->fall * (share * lightness);
        if (group_.is_rigid) kick += group_.head_starts[index] * (1 - lightness);
        member.is_shifted = false;
        group_.kick.set(index, kick, {});
        group_.velocity.set(index, rigid.velocity + kick, rigid.spin);
        group_.free.set(index, rigid.velocity + kick, rigid.spin);
        group_.moved.set(index, {}, {});
        group_.pushed.set(index, {}, {});
        inverse_mass_.set(index, {}, {});
        float* const inverse = inverse_mass_.of(index);
        inverse[0] = single::rounded(rigid.inverse_mass * lightness);
        if constexpr (D == 2) {
            inverse[1] = single::rounded(rigid.inverse_inertia * lightness);
        } else {
            const DVec3* row = rigid.inverse_inertia.axis;
            put_at(inverse + 1, DVec3{row[0][0], row[1][1], row[2][2]} * lightness);
            put_at(inverse + 4, DVec3{row[1][2], row[0][2], row[0][1]} * lightness);
        }
    }
    void load_bodies(double share) const {
        group_.share_out(group_.all_members(), 512, [&](Range members) {
            for (const std::uint32_t member : members) load_body(member, share);
        });
    }

    // On several threads it tells only the largest change.
    Progress pass(Pass kind, bool changes_bodies = true) const {
        const auto run_range = [&](Range batches) {
            return GRAZE_DISPATCH(run_pass<D>(kind, settings_, arrays_, batches.first, batches.last));
        };
        const Range all{0, static_cast<std::uint32_t>(group_.batching.batches().size())};
        if (!group_.workers || group_.workers->threads() == 1) return run_range(all);
        // One share of the colours from `first` to `end`.
        const std::span<const Batching::Color> colors = group_.batching.colors();
        std::array<float, Workers::max_chunks> changes{};
        const auto run_colors = [&](std::size_t first, std::size_t end) {
            const std::size_t count = colors[end - 1].without.last - colors[first].with_patches.first;
            const Split split = group_.workers->split(
                count, max_of<std::size_t>(batches_a_chunk, count / (2 * group_.workers->threads())));
            group_.workers->run(split, [&](const Chunk& chunk) {
                float change = changes[chunk.index];
                for (const Batching::Color& color : colors.subspan(first, end - first))
                    for (const Range run : {color.with_patches, color.without})
                        change =
                            max_of(change, run_range(group_.share_of(run, Split{run.size(), split.chunks}[chunk.index]))
                                               .largest_change);
                changes[chunk.index] = change;
            });
        };
        const std::size_t at_once = changes_bodies ? 1 : colors.size();
        for (std::size_t first = 0; first < colors.size(); first += at_once) run_colors(first, first + at_once);
        return {*std::max_element(changes.begin(), changes.end())};
    }

    void advance(float step, bool is_last) const {
        group_.share_out({0, blocks_}, 1024, [&](Range share) {
            const std::size_t at = 8 * std::size_t{share.first};
            GRAZE_DISPATCH(advance_bodies(arrays_.velocity + at, arrays_.moved + at, group_.free.floats + at,
                                          group_.kick.floats + at, step, is_last, 8 * std::size_t{share.size()}));
        });
    }

    // Returns the last change.
    double converge(Pass sweep, Pass accelerate, double tolerance) {
        const double most_sweeps = clamp_between(sweeps_a_second * world_.dt - 0.5, least_budget, most_budget);
        float last_work = 0;
        for (int count = 1;; ++count) {
            const Progress progress = pass(sweep);
            if (!(widen(progress.largest_change) > tolerance) || count >= most_sweeps)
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
            for (const std::uint32_t member : group_.members_of(island)) {
                const DVec<D> free = group_.free.linear(member), change = group_.velocity.linear(member) - free;
                const double give = widen(*inverse_mass_.of(member));
                slope += (max_of(-dot(free, change), 0.0) + length_squared(group_.kick.linear(member))) / give;
                curvature += length_squared(change) / give;
            }
            if (!(curvature > stale_ratio * slope)) continue;
            const float share = narrow(slope / curvature);
            for (const std::uint32_t link : group_.links_of(island)) {
                ContactRow<D>& row = group_.rows[link];
                for (float& load : row.loads) load *= share;
                for (float& force : row.friction_force) force *= share;
                for (float& torque : row.torque) torque *= share;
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

    void solve_rigid() {
        const double tolerance = speed_tolerance();
        const float dt = settings_.elapsed = narrow(world_.dt);
        refill(group_.head_starts, group_.members.size(), {});
        for (Member<D>& member : group_.members) member.lightness = 1;
        const double residual = solve_first_half(tolerance);
        if (residual > unsettled * tolerance && weigh_down_light(group_)) {
            const auto settles = [&] { return solve_first_half(tolerance) <= unsettled * tolerance; };
            bool has_settled = settles();
            // A little false momentum is better than bodies that sink into each other.
            const bool would_sink = residual * world_.dt > sinking_residual * world_.settings.unit;
            if (!would_sink && take_back_weights(group_)) has_settled = settles();
            for (int round = 0; round < catch_up_rounds && has_settled && catch_up(group_); ++round)
                has_settled = settles();
        }
        advance(dt, true);
        for (std::size_t i = 0; i < 8 * std::size_t{blocks_}; ++i) arrays_.velocity[i] += group_.kick.floats[i];
        pass(Pass::restart);
        converge(Pass::rigid_sweep, Pass::accelerate, tolerance);
        settings_.step = dt / 2;
    }

    // As many as keep the most loaded contact from sagging too far. They come in fours, so that a pile whose loads
    // waver keeps one stiffness.
    int count_sub_steps() const {
        const double sag = clamp_between(group_.mean_radius * sag_share, least_sag * world_.settings.unit,
                                         most_sag * world_.settings.unit);
        const double rate = std::sqrt(group_.heaviest_load * widen(sag_per_impulse) / sag);
        const double usual = std::ceil(world_.dt * sub_steps_a_second - 0.25);
        const double stiffening =
            max_of(most_stiffening, std::floor(cheap_contacts / static_cast<double>(group_.links.size())));
        const double wanted = clamp_between(4 * std::ceil(world_.dt * rate / 4), usual, stiffening * usual);
        return static_cast<int>(clamp_between<double>(wanted, least_sub_steps, most_sub_steps));
    }

    void solve_soft() {
        const int count = count_sub_steps();
        weigh_down_loaded(world_, group_, count / world_.dt);
        load_bodies(1.0 / count);
        settings_.step = narrow(world_.dt / count);
        settings_.usual_sag = narrow(most_sag * world_.settings.unit);
        settings_.most_load = narrow(most_leverage * group_.momentum / count);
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

        group_.share_out(group_.all_members(), 1024, [&](Range members) {
            for (const std::uint32_t member : members) limit_push(member);
        });
    }

    // Pushes add up along a row, and a wedge multiplies them. No body goes faster than its own contacts may part.
    GRAZE_INLINE void limit_push(std::uint32_t member) const {
        const DVec<D> push = group_.pushed.linear(member);
        const DTurn<D> turn = group_.pushed.angular(member);
        const double speed = (length(push) + length(turn) * widen(group_.members[member].radii.outer)) / world_.dt;
        float most = settings_.parting_speed;
        if (speed <= widen(most)) return;
        for (const std::uint32_t link : group_.links_of(member))
            most = max_of(most, -deep_parting * group_.rows[link].points[0].distance);
        if (!(speed <= widen(most)))
            group_.pushed.set(member, push * (widen(most) / speed), turn * (widen(most) / speed));
    }

    const StepView<D>& world_;
    Group<D>& group_;
    std::uint32_t blocks_;  // in each array of the bodies
    Motions<D> inverse_mass_;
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
