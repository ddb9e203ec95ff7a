#include "character/rig.hpp"

#include <utility>

#include "shape/pieces.hpp"

namespace graze::test {

using namespace detail;

namespace {

constexpr double half_breadth = 40;

template <int D>
class RigIn final : public Rig {
public:
    RigIn(const Build& build, const Tuning& tuning) : build_(build), dt_(tuning.dt), middle_(tuning.height / 2) {
        if (build.skewed) {
            unit_ = 32;
            frame_.origin = per_axis<D>([](int i) { return 9000.0 * (i + 1); });
            if constexpr (D == 2)
                frame_.basis = basis_of_turn(2.5);
            else
                frame_.basis = basis_of_turn(DVec3{1, 2, -0.5});
        }
        const double radius = tuning.radius * unit_, half = middle_ * unit_;
        const DVec<D> up = frame_.basis.axis[1];
        const DVec<D> size = per_axis<D>([&](int i) { return i == 1 ? half : radius; });
        const Convex<D> shape = build.figure == ShapeKind::capsule
                                    ? Convex<D>::segment(up * (radius - half), up * (half - radius), radius)
                                    : Convex<D>::of(build.figure == ShapeKind::box ? Core::box : Core::cylinder,
                                                    {{}, frame_.basis}, size, 0);
        gait_ = {shape,        up, tuning.step_height * unit_, tuning.snap * unit_, min_ground_up(tuning.max_slope),
                 0.002 * unit_};
    }

    void add_ground(const Outline& profile) override {
        if (build_.hollow) return add_surface(profile);
        for (std::size_t i = 1; i < profile.size(); ++i) {
            const DVec2 a = profile[i - 1], b = profile[i];
            if (b[0] > a[0]) add_block({a, b, {b[0], -100}, {a[0], -100}}, false);
        }
    }

    void add_block(const Outline& outline, bool one_way) override {
        if (build_.hollow && !one_way) {
            Outline loop = outline;
            loop.push_back(outline[0]);
            return add_surface(loop);
        }
        std::vector<Vec<D>> points;
        for (const DVec2& point : outline)
            for (const double z : {-half_breadth, half_breadth}) points.push_back(local({point[0], point[1], z}));
        parts_.push_back({convex(points), one_way});
    }

    void add_pillar(const Outline& plan, double top) override {
        std::vector<DVec3> points;
        for (const DVec2& point : plan)
            for (const double y : {-1.0, top}) points.push_back({point[0], y, point[1]});
        add_solid(points);
    }

    void add_solid(const std::vector<DVec3>& points) override {
        std::vector<Vec<D>> corners;
        corners.reserve(points.size());
        for (const DVec3& point : points) corners.push_back(local(point));
        parts_.push_back({convex(corners), false});
    }

    void place(const DVec3& feet) override {
        stance_ = {};
        stance_.position = frame_.origin + to_world(feet + DVec3{0, middle_, 0});
    }
    void set_velocity(const DVec3& velocity) override { stance_.velocity = to_world(velocity); }
    void drop_through() override { stance_.dropping = true; }
    void reverse_obstacles() override { reversed_ = true; }

    Outcome walk(const DVec3& walk, double seconds) override {
        const auto gather = [&](const Bounds<D>& box, Array<Obstacle<D>>& out) { gather_into(out, box); };
        const Intent<D> intent{to_world(walk), to_world({0, -9.81, 0}), dt_};
        const DVec<D> heading = normalize_or(flatten(intent.walk, gait_.up), {});
        Outcome outcome{};
        outcome.highest = -infinity;
        DVec<D> last_way{};
        for (int move = 0; move < std::max(1, static_cast<int>(std::lround(seconds / dt_))); ++move) {
            const DVec<D> before = stance_.position;
            const bool was_grounded = stance_.grounded;
            move_character<D>(gait_, intent, {gather, [](auto&, auto&) { return true; }}, scratch_, stance_, journey_);
            check_move(before);
            const DVec<D> way = (stance_.position - before) / unit_;
            outcome.distance += length(way);
            const bool walked = was_grounded && stance_.grounded;
            if (walked) outcome.setback = std::max(outcome.setback, -dot(way, heading));
            if (length(way) > 1e-5) outcome.reversals += dot(std::exchange(last_way, way), way) < 0;
            tally(outcome);
        }
        return outcome;
    }

private:
    struct Part {
        Shape<D> shape;
        bool one_way;
    };

    Vec<D> local(const DVec3& point) const {
        return narrow(per_axis<D>([&](int i) { return point[i] * unit_; }));
    }
    DVec<D> to_world(const DVec3& v) const {
        return frame_.basis.to_world(per_axis<D>([&](int i) { return v[i] * unit_; }));
    }
    DVec3 to_course(const DVec<D>& v) const {
        const DVec<D> in_metres = frame_.basis.to_local(v) / unit_;
        return {in_metres[0], in_metres[1], D == 3 ? in_metres[D - 1] : 0};
    }

    // Cut into short pieces, so that every walk crosses seams.
    void add_surface(const Outline& profile) {
        Outline fine{profile[0]};
        for (std::size_t i = 1; i < profile.size(); ++i) {
            const int cuts = 1 + static_cast<int>(length(profile[i] - profile[i - 1]) / 0.7);
            for (int cut = 1; cut <= cuts; ++cut)
                fine.push_back(profile[i - 1] + (profile[i] - profile[i - 1]) * (1.0 * cut / cuts));
        }
        const std::vector<double> rows =
            D == 2 ? std::vector{0.0} : std::vector{-40.0, -3.0, -0.2, 0.5, 1.5, 4.0, 40.0};
        std::vector<Vec<D>> points;
        std::vector<Triangle> triangles;
        const auto columns = static_cast<std::uint32_t>(fine.size());
        for (const double z : rows) {
            for (std::uint32_t column = 0; column < columns; ++column) {
                const auto i = static_cast<std::uint32_t>(points.size());
                points.push_back(local({fine[column][0], fine[column][1], z}));
                if (column == 0 || i < columns) continue;
                triangles.push_back({i, i - 1, i - columns});
                triangles.push_back({i - 1, i - 1 - columns, i - columns});
            }
        }
        if constexpr (D == 2)
            parts_.push_back({chain(points), false});
        else
            parts_.push_back({mesh(points, triangles), false});
    }

    void gather_into(Array<Obstacle<D>>& out, const Bounds<D>& box) const {
        for (std::uint32_t body = 0; body < parts_.size(); ++body) {
            for_each_piece<D>(
                parts_[body].shape, frame_, box.grown(reversed_ ? unit_ : 0), [&](const Convex<D>& piece) {
                    out.push_back({piece, body, Motion::fixed, false, {}, parts_[body].one_way ? gait_.up : DVec<D>{}});
                    return true;
                });
        }
        if (reversed_) std::reverse(out.begin(), out.end());
    }

    void check_move(const DVec<D>& start) {
        const auto& path = journey_.path;
        ASSERT_TRUE(path.front().position == start && path.front().fraction == 0);
        ASSERT_TRUE(path.back().position == stance_.position && path.back().fraction == 1);
        for (std::size_t i = 1; i < path.size(); ++i) ASSERT_GE(path[i].fraction, path[i - 1].fraction);
        const Convex<D> body = translated(gait_.shape, stance_.position);
        near_.clear();
        gather_into(near_, bounds_of(body));
        for (const Obstacle<D>& obstacle : near_)
            ASSERT_FALSE(is_zero(obstacle.one_way_up) && are_within(body, obstacle.convex, gait_.gap / 2));
    }

    void tally(Outcome& outcome) const {
        outcome.feet = to_course(stance_.position - frame_.origin) - DVec3{0, middle_ + 0.002, 0};
        outcome.velocity = to_course(stance_.velocity);
        outcome.grounded = stance_.grounded;
        if (stance_.grounded) outcome.ground_normal = to_course(journey_.ground.normal) * unit_;
        outcome.moves_in_air += !stance_.grounded;
        outcome.landings += journey_.landed;
        outcome.highest = std::max(outcome.highest, outcome.feet[1]);
        outcome.stepped += journey_.stepped / unit_;
        for (const Bump<D>& bump : journey_.bumps) {
            outcome.blows += bump.speed > unit_;
            outcome.ceiling_bumps += dot(bump.normal, gait_.up) < -0.9;
        }
    }

    Build build_;
    double dt_, middle_, unit_ = 1;
    Frame<D> frame_ = Frame<D>::identity();
    std::vector<Part> parts_;
    bool reversed_ = false;
    Gait<D> gait_;
    Stance<D> stance_;
    Journey<D> journey_{};
    ObstacleScratch<D> scratch_;
    Array<Obstacle<D>> near_;
};

}  // namespace

std::vector<Build> builds(int least_dimension) {
    std::vector<Build> all;
    for (int dimension = least_dimension; dimension <= 3; ++dimension)
        for (const ShapeKind figure : {ShapeKind::capsule, ShapeKind::box, ShapeKind::cylinder})
            for (const bool hollow : {false, true})

                if (dimension == 3 || figure != ShapeKind::cylinder)
                    all.push_back({dimension, figure, hollow, hollow == (figure != ShapeKind::box)});
    return all;
}

std::ostream& operator<<(std::ostream& out, const Build& build) {
    const bool round = build.figure == ShapeKind::capsule, box = build.figure == ShapeKind::box;
    return out << (round ? "capsule"
                   : box ? "box"
                         : "cylinder")
               << build.dimension << (build.hollow ? "_hollow" : "_solid") << (build.skewed ? "_skewed" : "");
}

double tangent(double degrees) {
    const auto [sine, cosine] = sine_cosine(degrees * pi / 180);
    return sine / cosine;
}

std::unique_ptr<Rig> Rig::make(const Build& build, const Tuning& tuning) {
    if (build.dimension == 2) return std::make_unique<RigIn<2>>(build, tuning);
    return std::make_unique<RigIn<3>>(build, tuning);
}

}  // namespace graze::test
