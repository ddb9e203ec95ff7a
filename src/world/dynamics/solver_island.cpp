// Turns the contacts of one island into rows, and what relaxing them gives into velocities, pushes and hits.
#include "base/min_max.hpp"
#include "world/dynamics/solver.hpp"
#include "world/narrow/ghosts.hpp"

namespace graze::detail {

namespace {

constexpr double parting_speed = 3;  // metres a second at which overlaps are undone
constexpr double deep_parting = 4;   // or this many times the depth a second, if that is more

// Bodies in one spot have no normal. Each leaves in a direction of its own, so that a crowd opens into a ball.
template <int D>
DVec<D> way_out_of(std::uint32_t body) {
    constexpr double irrational[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    return per_axis<D>([&](int axis) {
        const double turns = (body + 1.0) * irrational[axis];
        return turns - std::floor(turns) - 0.5;
    });
}

}  // namespace

template <int D>
class Solver<D>::IslandSolver {
public:
    IslandSolver(Solver& solver, const StepView<D>& world, const Changed& changed, Space& space, Island& island)
        : solver_(solver),
          world_(world),
          changed_(changed),
          space_(space),
          island_(island),
          dt_(world.dt),
          members_(solver.members_of(island)),
          sources_(solver.sources_.data() + island.first_row, island.row_count),
          links_(solver.links_.data() + 2 * std::size_t{island.first_row}, 2 * std::size_t{island.row_count}),
          system_{{solver.nodes_.data() + island.first_member, island.member_count},
                  {solver.rows_.data() + island.first_row, island.row_count},
                  links_} {}

    void solve() {
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const double mass = widen(world_.dynamics(members_[i]).mass);
            system_.nodes[i] = {track_of(members_[i]).first.velocity, 1 / mass, {}, 0, 0, 0, false};
        }
        for (std::size_t i = 0; i < sources_.size(); ++i) make_row(sources_[i], system_.rows[i]);
        link_rows();
        find_ghosts();
        solve_velocities();
        solve_overlaps();
    }

private:
    Track<D>& track_of(std::uint32_t body) const { return changed_.tracks.of(body); }
    Outcome& outcome_of(std::uint32_t body) const { return solver_.outcomes_[world_.tracks.dynamic_index_of(body)]; }
    const Pair& pair_of(const Source& source) const { return changed_.pairs.live().pairs[source.pair]; }
    PairContact<D>& contact_of(const Source& source) const { return changed_.pairs.edit_contact(source.contact); }
    std::uint32_t body_a(const Source& source) const {
        return source.flipped ? pair_of(source).b() : pair_of(source).a();
    }
    std::uint32_t body_b(const Source& source) const {
        return source.flipped ? pair_of(source).a() : pair_of(source).b();
    }
    Skin skin_of(const Source& source) const { return world_.skin_of(body_a(source), body_b(source)); }

    // The contact as one of the row's bodies meets it.
    Facing<D> facing(const Source& source, bool for_row_a) const {
        const PairContact<D>& contact = contact_of(source);
        const Gap<D> gap{widen(contact.distance), widen(contact.normal), contact.point_a};
        Facing<D> met = facing_of(gap, for_row_a != source.flipped, contact.steady);
        const Vec<D>& support = world_.dynamics(for_row_a ? body_a(source) : body_b(source)).support_normal;
        met.lasting = met.lasting || dot(met.normal, widen(support)) > cosines::same_normal;
        return met;
    }

    DVec<D> surface_velocity(const Source& source, const DVec<D>& normal) const {
        const std::uint32_t index = world_.tracks.index_of(body_b(source));
        if (index == no_index || world_.tracks[index].past) return {};
        const Track<D>& track = world_.tracks[index];
        if (is_zero(track.turn)) return track.first.shift / dt_;
        const DVec<D> arm = facing(source, true).point - track.first.start;
        const DVec<D> rider =
            arm + flatten(widen(world_.collider(body_a(source)).position) - track.first.start - arm, normal);
        const DVec<D> along =
            length(track.turn) < 0.25 ? ride_along<D>({}, track.turn, rider) : cross(track.turn, rider);
        return (track.first.shift + flatten(along, normal) + normal * dot(cross(track.turn, arm), normal)) / dt_;
    }

    void make_row(const Source& source, Row<D>& row) const {
        const PairContact<D>& contact = contact_of(source);
        const double side = source.flipped ? -1 : 1;
        row = {};
        row.a = solver_.place_of_[source.a];
        row.b = source.b == no_index ? no_index : solver_.place_of_[source.b];
        row.normal = normalize_or(widen(contact.normal) * side, unit_axis<D>(0));
        row.mass =
            1 / (system_.nodes[row.a].inverse_mass + (row.b == no_index ? 0 : system_.nodes[row.b].inverse_mass));
        row.ghost = !contact.armed;
        row.crushed = pair_of(source).crushed;
        row.impulse = widen(contact.impulse);
        row.drag = flatten(widen(contact.friction_impulse) * side, row.normal);
        if (row.b != no_index) return;
        row.surface = surface_velocity(source, row.normal);
        row.rank = rank_of(world_, body_b(source));
        island_.is_driven |= row.rank == Rank::kinematic;
    }

    void link_rows() const {
        for (const Row<D>& row : system_.rows) {
            ++system_.nodes[row.a].link_count;
            if (row.b != no_index) ++system_.nodes[row.b].link_count;
        }
        std::uint32_t first = 0;
        for (Particle<D>& node : system_.nodes)
            node.first_link = std::exchange(first, first + std::exchange(node.link_count, 0));
        for (std::uint32_t i = 0; i < system_.rows.size(); ++i)
            for (const std::uint32_t index : {system_.rows[i].a, system_.rows[i].b})
                if (index != no_index) links_[system_.nodes[index].first_link + system_.nodes[index].link_count++] = i;
    }

    bool is_hidden(std::uint32_t index, std::uint32_t edge) const {
        const Source& source = sources_[edge];
        const bool is_a = system_.rows[edge].a == index;
        const Facing<D> met = facing(source, is_a);
        const Skin skin = skin_of(source);
        const auto clears = [&](const DVec<D>& lift, double room) {
            const Collider<D>&own = world_.collider(members_[index]),
                  &other = world_.collider(is_a ? body_b(source) : body_a(source));
            return !shapes_within<D>({own.shape, {widen(own.position) + lift, own.basis()}},
                                     {other.shape, other.frame()}, room);
        };
        for (const std::uint32_t face : system_.rows_of(system_.nodes[index]))
            if (sources_[face].pair != source.pair && !system_.rows[face].ghost &&
                is_ghost(met, facing(sources_[face], system_.rows[face].a == index), skin, clears))
                return true;
        return false;
    }

    // Whether the row goes on where another one, which is known to block, leaves off.
    bool takes_over(std::uint32_t index) const {
        const Row<D>& row = system_.rows[index];
        const double distance = widen(contact_of(sources_[index]).distance) - skin_of(sources_[index]).noise();
        for (const std::uint32_t other : system_.rows_of(system_.nodes[row.a])) {
            const PairContact<D>& contact = contact_of(sources_[other]);
            if (contact.armed && system_.rows[other].a == row.a && widen(contact.distance) >= distance &&
                dot(system_.rows[other].normal, row.normal) > cosines::same_contact)
                return true;
        }
        return false;
    }

    // Ghosts within one pair are gone already; these are the rims of separate bodies that are flush.
    void find_ghosts() const {
        constexpr std::uint32_t hemmed_in = 32;  // a body with this many contacts is sliding nowhere
        for (std::uint32_t i = 0; i < system_.rows.size(); ++i)
            if (system_.rows[i].ghost && takes_over(i)) system_.rows[i].ghost = false;
        for (std::uint32_t i = 0; i < system_.rows.size(); ++i) {
            Row<D>& row = system_.rows[i];
            if (row.impulse > 0 && contact_of(sources_[i]).steady) continue;
            for (const std::uint32_t index : {row.a, row.b})
                if (index != no_index && !row.ghost && system_.nodes[index].link_count < hemmed_in)
                    row.ghost = is_hidden(index, i);
        }
    }

    Hit<D> hit_of(const Source& source, const Row<D>& row) const {
        const PairContact<D>& contact = contact_of(source);
        return {body_a(source),
                body_b(source),
                0,
                row.normal,
                narrow(contact.point_a),
                source.flipped ? contact.piece_b : contact.piece_a,
                source.flipped ? contact.piece_a : contact.piece_b};
    }

    // A body that settles on another still moves by about one step's fall.
    double resting_speed(const Source& source, const Skin& skin) const {
        const double weight = std::abs(widen(world_.dynamics(body_a(source)).gravity_scale));
        return 1.5 * weight * length(widen(world_.settings.gravity)) * dt_ + skin.noise() / dt_;
    }

    void aim_velocity(const Source& source, Row<D>& row) const {
        const Skin skin = skin_of(source);
        const Material<D> material = material_of(world_, body_a(source), body_b(source));
        const double distance = widen(contact_of(source).distance);
        const double room = distance > skin.most() ? (distance - skin.gap) / dt_ : 0;
        const double closing = -dot(row.normal, system_.relative(row)), fall = dot(material.fall, row.normal);
        const bool hits = closing > room && !row.crushed && !row.ghost;
        const double rebound = hits ? rebound_speed(closing, material.bounce, fall, 0) : 0;
        // Bouncy bodies that are parting may be turned round by their other contacts, and then meet again in this step.
        // Holding them apart instead would add energy.
        const double return_speed = closing < -1.5 * std::abs(fall) ? -closing * material.bounce : 0;
        row.least = rebound > 0 ? rebound : -max_of(room, return_speed);
        // Such a impact is a hit, as is one across a gap. Full friction in an elastic hit can add energy too.
        const bool rests = rebound == 0 && max_of(room, return_speed) <= resting_speed(source, skin);
        row.friction = material.friction * (rests ? 1 : 1 - material.bounce);
        if (row.ghost || row.crushed) row.impulse = 0;
        if (row.impulse == 0 || row.friction == 0) row.drag = {};

        const double speed = pair_of(source).held ? 0 : closing - fall;
        if (!hits || (speed <= world_.settings.impact_speed && rebound == 0)) return;
        Hit<D>& hit = space_.hits.emplace_back(hit_of(source, row));
        hit.speed = speed;
        hit.parting_speed = rebound;
        hit.held = room > 0 && rebound == 0;
    }

    bool report_crushes() const {
        bool any = false;
        for (std::size_t i = 0; i < sources_.size() && system_.rows[i].b == no_index; ++i) {
            const Row<D>& row = system_.rows[i];
            const double advance = -dot(row.surface, row.normal);
            if (row.ghost || row.rank != Rank::kinematic || advance * dt_ <= skin_of(sources_[i]).noise() ||
                system_.shortfall(row) - max_of(row.least, 0.0) < advance / 4)
                continue;
            space_.hits.emplace_back(hit_of(sources_[i], row)).crushes = any = true;
            outcome_of(members_[row.a]).crusher = body_b(sources_[i]);
        }
        return any;
    }

    Vec<D> support_normal_of(std::uint32_t index) const {
        double most = 0;
        DVec<D> normal{};
        for (const std::uint32_t link : system_.rows_of(system_.nodes[index])) {
            const Row<D>& row = system_.rows[link];
            if (row.impulse <= most) continue;
            most = row.impulse;
            normal = row.a == index ? -row.normal : row.normal;
        }
        return narrow(normal);
    }

    void solve_velocities() const {
        for (std::size_t i = 0; i < sources_.size(); ++i) aim_velocity(sources_[i], system_.rows[i]);
        warm_start(system_);
        relax(system_, 1e-5 * world_.settings.unit);
        propagate_shock(system_, false, space_.order, space_.limits);
        const double kept = island_.is_driven && report_crushes() ? 0 : 1;  // the impulses of a crush have no bound

        for (std::size_t i = 0; i < sources_.size(); ++i) {
            const Row<D>& row = system_.rows[i];
            PairContact<D>& contact = contact_of(sources_[i]);
            contact.impulse = narrow(row.impulse * kept);
            contact.friction_impulse = narrow(row.drag * (sources_[i].flipped ? -kept : kept));
            contact.armed = !row.ghost || row.b != no_index;
        }
        for (std::size_t i = 0; i < members_.size(); ++i) {
            Track<D>& track = track_of(members_[i]);
            track.first.velocity = system_.nodes[i].motion;
            track.first.shift = track.first.velocity * dt_;
            track.supported = true;
            changed_.bodies.edit_dynamics(members_[i]).support_normal =
                support_normal_of(static_cast<std::uint32_t>(i));
        }
    }

    // Returns whether the row pushes. A body that slides is lifted to the gap, to clear the seams ahead. One that rests
    // is left as it was placed, so that bodies which exactly fill a space stay still.
    bool aim_push(const Source& source, Row<D>& row) const {
        const Skin skin = skin_of(source);
        const double distance = widen(contact_of(source).distance);
        const DVec<D> shift = system_.relative(row) * dt_;
        const Collider<D>&a = world_.collider(body_a(source)), &b = world_.collider(body_b(source));
        const double thickness = inner_radius(a.shape) + inner_radius(b.shape);
        const bool needs_gap =
            length(flatten(shift, row.normal)) > (row.b == no_index ? skin.noise() : skin.gap) || thickness < skin.gap;
        const bool pushes = !row.ghost && distance < (needs_gap ? skin.least() : -skin.margin());
        const double wanted = (needs_gap ? skin.gap : skin.gap / 2) - distance;
        row.least = pushes ? min_of(wanted, max_of(parting_speed * world_.settings.unit, deep_parting * wanted) * dt_)
                           : -max_of(0.0, distance + min_of(0.0, dot(shift, row.normal)) - skin.gap);
        // The shortest ways out of a crowd of like shapes are all parallel, and would string it out into a line.
        const bool is_merged = members_.size() > large_pile && distance < -thickness / 2;
        if (pushes && row.b != no_index && a.position == b.position)
            row.normal = normalize_or(way_out_of<D>(body_b(source)) - way_out_of<D>(body_a(source)), row.normal);
        else if (pushes && row.b != no_index && is_merged && thickness > skin.end())
            row.normal = normalize_or(bounds_of(b).center() - bounds_of(a).center(), row.normal);
        row.surface = row.drag = {};
        row.impulse = row.friction = 0;
        return pushes;
    }

    void solve_overlaps() const {
        double most = 0;
        for (std::size_t i = 0; i < sources_.size(); ++i)
            if (aim_push(sources_[i], system_.rows[i])) most = max_of(most, system_.rows[i].least);
        if (most == 0) return;
        for (Particle<D>& node : system_.nodes) node.motion = {};
        relax(system_, 1e-5 * world_.settings.unit);
        propagate_shock(system_, true, space_.order, space_.limits);
        most = max_of(most, parting_speed * world_.settings.unit * dt_);
        for (std::size_t i = 0; i < members_.size(); ++i) {
            // Other movers do not stop a push, so it must not take a body's middle through one.
            const Skin skin = world_.skin_of(members_[i]);
            const double limit = min_of(most, max_of(inner_radius(world_.collider(members_[i]).shape), skin.end()));
            const double size = length(system_.nodes[i].motion);
            if (size > skin.noise()) outcome_of(members_[i]).push = system_.nodes[i].motion * min_of(1.0, limit / size);
        }
    }

    Solver& solver_;
    const StepView<D>& world_;
    const Changed& changed_;
    Space& space_;
    Island& island_;
    double dt_;
    std::span<const std::uint32_t> members_;
    std::span<const Source> sources_;
    std::span<std::uint32_t> links_;
    System<D> system_;
};

template <int D>
void Solver<D>::solve_island(const StepView<D>& world, const Changed& changed, Space& space, Island& island) {
    IslandSolver(*this, world, changed, space, island).solve();
}

template void Solver<2>::solve_island(const StepView<2>&, const Changed&, Space&, Island&);
template void Solver<3>::solve_island(const StepView<3>&, const Changed&, Space&, Island&);

}  // namespace graze::detail
