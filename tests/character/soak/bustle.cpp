#include "character/soak/bustle.hpp"

#include <fmt/core.h>

#include "character/soak/walker.hpp"

namespace graze::soak {

using detail::narrow;
using detail::widen;

namespace {

constexpr int steps = 900, walker_count = 7, prop_count = 7;
// In metres and seconds.
constexpr float fastest_walk = 6, fastest_mover = 3;
// Over what a fall explains. A closing wedge may multiply a mover's speed by 16 for a prop.
constexpr double fastest_walker = 25, fastest_prop = 16 * fastest_mover + 1;
constexpr double deepest_in_level = 0.005, deepest_in_each_other = 0.05;
constexpr int most_deep_steps = 12;  // an unforeseen push takes a few steps to travel

struct Actor {
    Body body;
    Motion motion;
    float inner_radius;
    Vec3 position;
    float highest;
    bool by_hand = false;
    Vec3 walk{};
    double lent_speed = 0;  // by what has fallen on it, or carried it
    Body crusher{};
    int crushed_for = 0;  // steps; one that has no room overlaps whatever leaves it none
};

class Bustle {
public:
    Bustle(const Level& level, const Shape3& mesh, float unit, int number, BustleTally& tally)
        : level_(level),
          mesh_(mesh),
          unit_(unit),
          number_(number),
          tally_(tally),
          random_(number),
          world_({.gravity = {0, -9.81f * unit, 0}, .unit = unit, .threads = 1}),
          center_(narrow(level.spot_on_floor(random_))) {
        world_.add({.shape = mesh});
        for (int i = 0; i < 2; ++i)
            add({.shape = box(Vec3{random_.real(0.3, 2), random_.real(0.3, 2), random_.real(1, 3)} * unit),
                 .motion = Motion::kinematic},
                0.15f);
        for (int i = 0; i < walker_count; ++i) add_walker(i);
        for (int i = 0; i < prop_count; ++i) add_prop(i);
        deep_steps_.resize(actors_.size() * actors_.size());
    }

    void run() {
        for (step_ = 0; step_ < steps; ++step_) {
            for (Actor& actor : actors_) steer(actor);
            step();
            for (Actor& actor : actors_) check(actor);
            for (std::size_t i = 0; i < actors_.size(); ++i)
                for (std::size_t j = 0; j < i; ++j) check(actors_[i], actors_[j], deep_steps_[i * actors_.size() + j]);
            for (Actor& actor : actors_) actor.position = world_.position(actor.body);
            ++tally_.steps;
        }
    }

private:
    void step() {
        for (const WorldEvent<3>& event : world_.step(time_step)) {
            if (event.kind != Event::crushed) continue;
            ++tally_.crushes;
            for (Actor& actor : actors_)
                if (actor.body == event.a) actor.crusher = event.b;
        }
    }

    // Somewhere free, if it finds such a place.
    void add(BodyDef3 def, float inner_radius) {
        for (int attempt = 0; attempt < 50; ++attempt) {
            def.position = center_ + Vec3{random_.real(-3, 3), random_.real(0.3, 2.5), random_.real(-3, 3)} * unit_;
            if (world_.nearest(Placed3{def.shape, def.position}, 0.01f * unit_) ||
                level_.is_crossed(widen(center_ + Vec3{0, unit_, 0}), widen(def.position)))
                continue;
            actors_.push_back({world_.add(def), def.motion, inner_radius * unit_, def.position, def.position.y});
            actors_.back().by_hand = def.motion == Motion::character && random_.chance(0.25);
            return;
        }
    }
    void add_walker(int i) {
        const float radius = random_.real(0.25, 0.45), r = radius * unit_, tall = 1.8f * unit_;
        add({.shape = i % 3 == 0   ? capsule(r, tall)
                      : i % 3 == 1 ? box(2 * r, tall, 2 * r)
                                   : cylinder(r, tall),
             .motion = Motion::character,
             .mass = random_.chance(0.2) ? 1 : random_.real(40, 150)},
            radius);
    }
    void add_prop(int i) {
        const float half = random_.real(0.1, 0.5), h = half * unit_;
        add({.shape = i % 3 == 0   ? sphere(h)
                      : i % 3 == 1 ? box(2 * h, 2 * h, 2 * h)
                                   : box(6 * h, h, 3 * h),
             .motion = Motion::dynamic,
             .mass = std::pow(10.0f, random_.real(-0.5, 2.3)),
             .bounce = random_.chance(0.3) ? random_.real(0, 0.8) : 0},
            i % 3 == 2 ? half / 2 : half);
    }

    // Towards one of the others, so that they keep meeting.
    Vec3 way_for(const Actor& actor, float speed) {
        const Vec3 way = actors_[random_.below(static_cast<int>(actors_.size()))].position - actor.position;
        return length(way) > 0 ? normalized(way) * (speed * unit_) : Vec3{};
    }
    void steer(Actor& actor) {
        const bool turns = random_.chance(0.02);
        if (actor.motion == Motion::kinematic && turns) {
            const Vec3 home = center_ + Vec3{0, unit_, 0} - actor.position;
            world_.set_velocity(actor.body, length(home) > 4 * unit_ ? normalized(home) * unit_
                                                                     : way_for(actor, random_.real(0, fastest_mover)));
        }
        if (actor.motion != Motion::character) return;
        if (turns) actor.walk = way_for(actor, random_.chance(0.2) ? 0 : random_.real(0.5, fastest_walk));
        if (turns && random_.chance(0.3) && world_.character(actor.body).grounded)
            world_.set_velocity(actor.body,
                                random_.chance(0.7) ? Vec3{0, random_.real(2, 7) * unit_, 0} : way_for(actor, 8));
        if (actor.by_hand)
            static_cast<void>(world_.move(actor.body, actor.walk, time_step));
        else
            world_.set_walk(actor.body, actor.walk);
    }

    void check(Actor& actor) {
        if (actor.motion == Motion::kinematic) return;
        const Vec3 position = world_.position(actor.body);
        actor.highest = std::max(actor.highest, position.y);
        const auto fall_of = [&](const Actor& one) {
            return std::sqrt(2 * 9.81 * unit_ * std::max(one.highest - world_.position(one.body).y, 0.0f));
        };
        for (const Actor& other : actors_)
            if (&other != &actor && length(world_.position(other.body) - actor.position) < 2 * unit_ &&
                other.motion != Motion::kinematic)
                actor.lent_speed = std::max(actor.lent_speed, 2 * fall_of(other));
        const double fall = fall_of(actor) + actor.lent_speed;
        if (length(world_.velocity(actor.body)) >
            fall + (actor.motion == Motion::character ? fastest_walker : fastest_prop) * unit_)
            report(BustleTally::gained_speed, actor, actor);
        actor.crushed_for = std::max(actor.crushed_for - 1, 0);
        if (actor.crusher && !contact(world_.placed(actor.body), world_.placed(actor.crusher), 0)) actor.crusher = {};
        if (actor.crusher) actor.crushed_for = most_deep_steps;
        if (actor.motion != Motion::character) return;

        const CharacterState<3> state = world_.character(actor.body);
        if (state.crushed) actor.crushed_for = most_deep_steps;
        actor.lent_speed = std::max(actor.lent_speed, widen(length(state.ground.velocity)));
        tally_.pushes += bool(state.pushed);
        tally_.rides += state.grounded && world_.motion(state.ground.body) != Motion::fixed;
        if (position == actor.position) return;
        if (level_.is_crossed(widen(actor.position), widen(position)))
            report(BustleTally::left_the_level, actor, actor);
        const auto touch = contact(world_.placed(actor.body), Placed3{mesh_}, 0);
        if (touch && -touch->distance > deepest_in_level * unit_)
            report(BustleTally::sank_into_the_level, actor, actor);
    }

    // Of pairs with a character.
    void check(const Actor& a, const Actor& b, int& deep_steps) {
        if ((a.motion != Motion::character && b.motion != Motion::character) || a.position.y < level_.bottom()) return;
        const bool is_excused = a.crushed_for > 0 || b.crushed_for > 0;
        const auto touch = contact(world_.placed(a.body), world_.placed(b.body), 0);
        const bool is_deep = touch && -touch->distance > deepest_in_each_other * unit_ && !is_excused;
        deep_steps = is_deep ? deep_steps + 1 : 0;
        if (deep_steps == most_deep_steps) report(BustleTally::merged, a, b);

        // The balls within the two never come near to being one.
        const DVec3 from = widen(a.position - b.position),
                    way = widen(world_.position(a.body) - world_.position(b.body)) - from;
        const double share = std::clamp(-dot(from, way) / (length_squared(way) + 1e-30), 0.0, 1.0);
        if (!is_excused && length(from + way * share) < (a.inner_radius + b.inner_radius) / 2)
            report(BustleTally::passed_through, a, b);
    }

    void report(BustleTally::Fault fault, const Actor& a, const Actor& b) {
        if (std::exchange(is_reported_[fault], true)) return;
        ++tally_.faults[fault];
        fmt::print("bustle {}: bodies {} and {} {} in step {}\n", number_, a.body.index, b.body.index,
                   BustleTally::fault_names[fault], step_);
    }

    const Level& level_;
    Shape3 mesh_;
    float unit_;
    int number_;
    BustleTally& tally_;
    test::Random random_;
    World3 world_;
    Vec3 center_;
    std::vector<Actor> actors_;
    std::vector<int> deep_steps_;
    std::array<bool, BustleTally::fault_count> is_reported_{};
    int step_ = 0;
};

}  // namespace

void run_bustle(const Level& level, const Shape3& mesh, float unit, int number, BustleTally& tally) {
    Bustle(level, mesh, unit, number, tally).run();
}

}  // namespace graze::soak
