#include "character/soak/walker.hpp"

#include <fmt/core.h>

namespace graze::soak {

using detail::narrow;
using detail::widen;

namespace {

// In metres.
constexpr float height = 1.8f, step_height = 0.3f;
constexpr double getaway = 0.5;
constexpr float flush = 0.002f;  // a corner may be this deep in what the faces beside it would rest on

constexpr DVec3 up{0, 1, 0};
constexpr std::size_t window_steps = 20;
constexpr const char* shape_names[] = {"capsule", "box", "cylinder"};

DVec3 heading(double radians) {
    const auto [sine, cosine] = detail::sine_cosine(radians);
    return {cosine, 0, sine};
}

}  // namespace

Walker::Walker(Stage& stage, int number) : stage_(stage), number_(number), random_(number) {
    const float radius = random_.real(0.25, 0.45) * stage.unit, tall = height * stage.unit;
    const auto figure = [&](float less) {
        const float r = radius - less, h = tall - 2 * less;
        return number % 3 == 0 ? capsule(r, h) : number % 3 == 1 ? box(2 * r, h, 2 * r) : cylinder(r, h);
    };
    shape_ = figure(0), core_ = figure(flush * stage.unit);
    body_ = stage.world.add({.shape = shape_, .motion = Motion::character, .layer = stage.walkers});
    spawn();
}

void Walker::spawn() {
    for (int attempt = 0; attempt < 1000; ++attempt) {
        position_ = widen(narrow(stage_.level.spot_on_floor(random_) + up * (stage_.unit * (height / 2 + 0.4))));
        if (!contact(Placed3{shape_, narrow(position_)}, stage_.mesh, 0.01f * stage_.unit)) break;
    }
    stage_.world.set_position(body_, narrow(position_));
    stage_.world.set_velocity(body_, {});
    grounded_ = false;
    leg_left_ = 0;
    trail_.clear();
    ++stage_.spawns;
}

void Walker::choose_leg() {
    const double speed = random_.chance(0.05)  ? 0
                         : random_.chance(0.2) ? random_.real(0.2, 1.5)
                                               : random_.real(1.5, 10);
    // Levels are built along the axes, and so are the ties.
    const double angle = random_.chance(0.2) ? random_.below(8) * detail::pi / 4 : random_.real(0, 2 * detail::pi);
    walk_ = heading(angle) * (speed * stage_.unit);
    stage_.world.set_walk(body_, narrow(walk_));
    if (random_.chance(0.25) && grounded_) stage_.world.set_velocity(body_, {0, random_.real(2, 7) * stage_.unit, 0});
    leg_left_ = 20 + random_.below(160);
    window_.clear();
}

void Walker::before_step() {
    // It starts afresh now and then, or all would end up in the lowest pit.
    if (position_[1] < stage_.level.bottom() - 5 * stage_.unit || (leg_left_ == 0 && random_.chance(0.02))) spawn();
    if (leg_left_ == 0) choose_leg();
}

void Walker::after_step() {
    const CharacterState<3> state = stage_.world.character(body_);
    const DVec3 before = std::exchange(position_, widen(state.position));
    const bool walked = std::exchange(grounded_, state.grounded) && grounded_;
    const double gone = length(flatten(position_ - before, up));
    const bool blocked = walked && gone < 0.02 * length(walk_) * time_step;
    ++step_, --leg_left_;
    ++stage_.moves;
    stage_.grounded_moves += grounded_;
    stage_.blocked_moves += blocked;
    stage_.metres += gone / stage_.unit;

    if (!(position_ == before)) {
        if (stage_.level.is_crossed(before, position_)) report(passed_through);
        const auto touch = contact(Placed3{shape_, state.position}, stage_.mesh, 0);
        if (touch && -touch->distance > flush * stage_.unit) report(overlapped);
    }
    if (!walked) trail_.clear();
    if (grounded_ && (trail_.empty() || length(position_ - trail_.back()) > 0.05 * stage_.unit))
        trail_.push_back(position_);
    if (trail_.size() > 64) trail_.pop_front();

    window_.push_back({position_, grounded_});
    if (window_.size() == window_steps) {
        check_for_shiver();
        if (blocked) check_for_snag();
        window_.clear();
    }
    if (blocked && leg_left_ == 0) check_for_trap();
}

// It is held up, though there is room straight ahead.
void Walker::check_for_snag() {
    const DVec3 ahead = walk_ * (0.02 * stage_.unit / length(walk_));
    if (!sweep(Placed3{core_, narrow(position_)}, narrow(ahead), stage_.mesh)) report(snagged);
}

// With the same input all the while, it goes back and forth, flickers on and off the ground, or hangs in the air.
void Walker::check_for_shiver() {
    const double unit = stage_.unit;
    int reversals = 0, flickers = 0;
    double reach = 0;
    DVec3 last_move{};
    for (std::size_t i = 1; i < window_.size(); ++i) {
        const DVec3 move = window_[i].position - window_[i - 1].position;
        reach = std::max(reach, length(window_[i].position - window_[0].position));
        flickers += window_[i].grounded != window_[i - 1].grounded;
        if (length(move) < 1e-4 * unit) continue;
        reversals += dot(move, last_move) < 0;
        last_move = move;
    }
    if (reach < 0.4 * unit && (reversals >= 4 || flickers >= 4)) report(shivered);
    if (reach < 0.001 * unit && flickers == 0 && !grounded_) report(hovered);
}

// It walked here from a little way off, coming down by less than a step, and no walk takes it that far away again.
void Walker::check_for_trap() {
    std::vector<DVec3> way_back;
    for (auto point = trail_.rbegin(); point != trail_.rend(); ++point) {
        if ((*point)[1] > position_[1] + step_height * stage_.unit) return;
        way_back.push_back(*point);
        if (length(flatten(*point - position_, up)) < 1.2 * getaway * stage_.unit) continue;
        ++stage_.dead_ends;
        if (probe_gets_away(way_back)) return;
        for (int direction = 0; direction < 16; ++direction)
            if (probe_gets_away({position_ + heading(direction * detail::pi / 8) * (2.0 * stage_.unit)})) return;
        return report(trapped);
    }
}

// Steers a twin to each target in turn.
bool Walker::probe_gets_away(const std::vector<DVec3>& targets) {
    World3& world = stage_.world;
    const Body twin = world.add(
        {.shape = shape_, .position = narrow(position_), .motion = Motion::character, .layer = stage_.walkers});
    DVec3 at = position_;
    for (const DVec3& target : targets) {
        for (int move = 0; move < 30; ++move) {
            const DVec3 way = flatten(target - at, up);
            if (length(way) < 0.005 * stage_.unit) break;
            const double speed = std::min(length(way) / time_step, 2.0 * stage_.unit);
            at = widen(world.move(twin, narrow(way * (speed / length(way))), time_step)->position);
        }
    }
    world.remove(twin);
    return length(flatten(at - position_, up)) > getaway * stage_.unit;
}

void Walker::report(Fault fault) {
    if (++stage_.faults[fault] > 20) return;
    fmt::print("walker {} ({}) {} in step {} at {:.4f} {:.4f} {:.4f}, walking {:.4f} {:.4f}\n", number_,
               shape_names[number_ % 3], fault_names[fault], step_, position_[0], position_[1], position_[2], walk_[0],
               walk_[2]);
}

}  // namespace graze::soak
