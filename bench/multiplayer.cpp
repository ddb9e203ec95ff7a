#include "multiplayer.hpp"

#include <memory>

#include "graze/graze.hpp"

namespace bench {
namespace {

using namespace graze;

bool is_baseline(const Engine& engine) {
    return engine.name != "graze";
}

// The movers and the scenery of idle3d. Its step only detects, so it is the cheapest that such a world can take.
class RolledWorld {
public:
    explicit RolledWorld(double scale) {
        const auto statics = static_cast<std::size_t>(std::max(200'000 * scale, 200.0));
        scene_ = workloads::idle3d(statics, statics / 200);
        for (const workloads::Body& body : scene_.bodies) {
            const bool moves = movers_.size() < scene_.moving;
            const Body added = world.add({.shape = moves ? sphere(body.shape.radius) : box(Vec3(body.shape.half) * 2),
                                          .position = body.pose.position,
                                          .rotation = body.pose.rotation,
                                          .motion = moves ? Motion::kinematic : Motion::fixed});
            if (moves) movers_.push_back(added);
        }
    }

    void teleport() {
        advance(scene_);
        for (const Body body : movers_) world.set_position(body, scene_.bodies[body.index].pose.position);
    }
    void step() { world.step(step_seconds); }

    World3 world{{.threads = 1}};
    Checkpoint3 saved[2];

private:
    workloads::Scene3d scene_;
    std::vector<Body> movers_;
};

constexpr int players = 64, hit_boxes = 16, ticks = 64;

// Players run, turn and swing their limbs in a yard 60 m wide.
class Match {
public:
    explicit Match(bool as_compounds) {
        std::vector<Placed3> parts(hit_boxes);
        for (int i = 0; i < hit_boxes; ++i)
            parts[i].shape = i == 0 ? sphere(0.12f) : i < 4 ? box(0.35f, 0.2f, 0.22f) : Shape3(capsule(0.07f, 0.36f));
        const Layer layer = world.layer("hit boxes");
        world.ignore(layer, layer);
        world.keep_history(layer, ticks);
        std::vector<Body> bodies;
        const int count = players * (as_compounds ? 1 : hit_boxes);
        bodies.reserve(count);
        for (int i = 0; i < count; ++i)
            bodies.push_back(world.add({.shape = as_compounds ? compound(parts) : parts[i % hit_boxes].shape,
                                        .motion = Motion::kinematic,
                                        .layer = layer}));

        std::vector<Pose3> poses(hit_boxes);
        for (int tick = 0; tick < ticks; ++tick) {
            for (int player = 0; player < players; ++player) {
                const Pose3 pose = pose_of(player, tick);
                for (int i = 0; i < hit_boxes; ++i) {
                    poses[i] = pose_of_part(player, i, tick);
                    if (!as_compounds)
                        world.move_to_pose(
                            bodies[player * hit_boxes + i],
                            {pose.position + rotate(pose.rotation, poses[i].position), poses[i].rotation});
                }
                if (!as_compounds) continue;
                world.set_part_poses(bodies[player], poses);
                world.move_to_pose(bodies[player], pose);
            }
            world.step(step_seconds);
            world.record(tick);
        }
    }

    static Pose3 pose_of(int player, double tick) {
        workloads::detail::Random random{static_cast<std::uint64_t>(player)};
        const double x = random.real(0, 60), z = random.real(0, 60), angle = random.real(0, 6.28) + tick / 40;
        return {vec(x + 4 * std::cos(angle), 0, z + 4 * std::sin(angle)),
                axis_angle({0, 1, 0}, static_cast<float>(-angle))};
    }

    World3 world{{.threads = 1}};

private:
    static Vec3 vec(double x, double y, double z) {
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    }

    // A head, three blocks of trunk, and four limbs of three parts.
    static Pose3 pose_of_part(int player, int part, int tick) {
        if (part < 4) return {vec(0, 1.68 - 0.22 * part, 0)};
        const int limb = (part - 4) / 3, joint = (part - 4) % 3;
        const double side = limb % 2 == 0 ? 1 : -1, swing = side * 0.7 * std::sin(player + tick / 6.0);
        const double along = 0.15 + 0.28 * joint;
        return {vec(side * (limb < 2 ? 0.26 : 0.1), (limb < 2 ? 1.5 : 0.92) - along * std::cos(swing),
                    -along * std::sin(swing)),
                axis_angle({1, 0, 0}, static_cast<float>(swing))};
    }
};

struct Shot {
    Ray3 ray;
    double tick;
};

// From anywhere in the yard, at about where a player was. Each rewound shot is at a tick of its own.
std::vector<Shot> aim(std::size_t count, bool rewound) {
    workloads::detail::Random random{1};
    std::vector<Shot> shots;
    while (shots.size() < count) {
        const double past = random.real(0, ticks - 1), tick = rewound ? past : ticks - 1;
        const Vec3 target = Match::pose_of(static_cast<int>(random.index(players)), tick).position;
        Vec3 eye = random.point(0, 60);
        eye.y = 1.6f;
        shots.push_back({{eye, target + Vec3{0, 1.2f, 0} + Vec3(random.point(-0.5, 0.5)) - eye, 100}, tick});
    }
    return shots;
}

Planner shoot(const Sources& from, bool as_compounds) {
    return [count = static_cast<std::size_t>(std::max(200'000 * from.scale, 5'000.0)), as_compounds](
               const Engine& engine, Threads) {
        const bool rewound = !is_baseline(engine);
        const auto shots = std::make_shared<std::vector<Shot>>(aim(count, rewound));
        const auto set_up = [=] {
            return for_each(*shots, [=, match = std::make_shared<Match>(as_compounds)](const Shot& shot, Tally& tally) {
                const World3& world = match->world;
                if (const auto hit = rewound ? world.at(shot.tick).raycast(shot.ray) : world.raycast(shot.ray))
                    tally.add_hit(hit->distance);
            });
        };
        return Plan{.set_up = set_up, .warmup = 1, .queries = count};
    };
}

}  // namespace

// graze saves the world, and goes back to the save of a step ago. The count is of the contacts after the last step.
Planner rollback(const Sources& from) {
    return [scale = from.scale](const Engine& engine, Threads) {
        const auto game = std::make_shared<std::optional<RolledWorld>>();
        const bool plain = is_baseline(engine);
        const auto set_up = [=]() -> Run {
            RolledWorld& rolled = game->emplace(scale);
            rolled.step();
            if (!plain) rolled.world.save(rolled.saved[0]);
            return [&rolled, plain] {
                if (plain) {
                    rolled.step();
                } else {
                    rolled.world.save(rolled.saved[1]);
                    rolled.world.restore(rolled.saved[0]);
                    std::swap(rolled.saved[0], rolled.saved[1]);
                }
                return Tally{};
            };
        };
        const auto advance = [=] {
            RolledWorld& rolled = **game;
            if (!plain) rolled.world.restore(rolled.saved[0]);
            rolled.teleport();
            if (!plain) rolled.step();
        };
        const auto check = [=] {
            RolledWorld& rolled = **game;
            if (!plain) rolled.world.restore(rolled.saved[0]);
            std::vector<BodyContact<3>> contacts;
            rolled.world.contacts(contacts);
            Tally tally;
            for (const BodyContact<3>& contact : contacts) tally.add_depth(-contact.distance);
            return tally;
        };
        return Plan{.set_up = set_up, .warmup = 20, .steps = 200, .advance = advance, .check = check};
    };
}

Planner rewound_rays(const Sources& from) {
    return shoot(from, true);
}

Planner rewound_bodies(const Sources& from) {
    return shoot(from, false);
}

}  // namespace bench
