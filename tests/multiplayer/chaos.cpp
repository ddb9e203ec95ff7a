#include "chaos.hpp"

namespace graze::test {

namespace {

constexpr int skeleton_parts = 3;

template <int D>
WorldDef<D> definition(std::uint64_t seed, int threads) {
    WorldDef<D> def{.gravity = Dice<D>::vec(0, -10, 0), .threads = threads};
    def.friction_rule = static_cast<Combine>(seed % 5);
    def.bounce_rule = static_cast<Combine>(seed % 3 + 1);
    def.allow_contact = [](const BodyContact<D>& contact) { return (contact.a.index + contact.b.index) % 3 != 0; };
    def.on_error = {};  // many edits are refused, and that must be repeatable too
    return def;
}

}  // namespace

template <int D>
Chaos<D>::Chaos(std::uint64_t seed, int bodies, int threads)
    : world(definition<D>(seed, threads)), players(world.layer("players")), seed_(seed), population_(bodies) {
    reseed(0, 0);
    world.layer("debris");
    build_level();
    while (world.body_count() < population_) add_body();
}

template <int D>
void Chaos<D>::reseed(int tick, int purpose) {
    static_cast<Dice<D>&>(*this) = Dice<D>((seed_ << 32) + static_cast<std::uint64_t>(tick) * 4 + purpose);
}

template <int D>
Vec<D> Chaos<D>::place() {
    Vec<D> p = point(1, 31);
    p.y = real(2, D == 2 ? 24 : 8);
    return p;
}

template <int D>
Shape<D> Chaos<D>::any_shape() {
    return below(5) != 0 ? convex_shape() : skeleton();
}

template <int D>
Shape<D> Chaos<D>::skeleton() {
    std::vector<Placed<D>> parts;
    while (parts.size() < skeleton_parts) parts.push_back({convex_shape(), point(-1, 1) * 0.5f, rotation()});
    return compound(parts).with_material(7);
}

template <int D>
void Chaos<D>::build_level() {
    if constexpr (D == 2) {
        std::vector<std::uint16_t> cells(32 * 8);
        for (int i = 0; i < 32 * 8; ++i)
            cells[i] = static_cast<std::uint16_t>(i < 32 ? 1 : below(9) == 0 ? below(4) : 0);
        const std::vector<Vec2> slope{{0, 0}, {1, 0}, {1, 1}};
        world.add({.shape = tiles(32, cells, {1, 1}, {Tile{}, Tile{.outline = slope}, Tile{.one_way = true}}),
                   .name = "ground"});
        world.add({.shape = chain({{2, 14}, {6, 11}, {9, 12}}, {.materials = {3, 4}}).one_sided().scaled({1, -1}),
                   .position = {0, 25}});
        world.add({.shape = polygon({{0, 0}, {5, 0}, {5, 2}, {2, 1}, {0, 2}}), .position = {20, 11}});
    } else {
        std::vector<float> heights(17 * 17);
        for (float& height : heights) height = below(4) == 0 ? real(1, 2) : 1;
        world.add({.shape = heightfield(17, heights, {2, 2}), .name = "ground"});
        const std::vector<Vec3> corners{{-3, 0, -3}, {3, 0, -3}, {3, 0, 3}, {-3, 0, 3}, {0, 2, 0}};
        const std::vector<Triangle> faces{{0, 4, 1}, {1, 4, 2}, {2, 4, 3}, {3, 4, 0}, {0, 1, 2}, {0, 2, 3}};
        const Shape3 pyramid = mesh(corners, faces, {.materials = {1, 2, 3, 4, 5, 6}});
        world.add({.shape = pyramid, .position = {8, 1, 8}});
        world.add({.shape = pyramid.one_sided().scaled({2, 1, -1}), .position = {20, 1, 22}, .rotation = rotation()});
        world.add({.shape = mesh(corners, faces, {.solid = true}), .position = {22, 1, 8}, .trigger = true});
    }
    world.add({.shape = plane(vec(0, 1, 0))});
    for (int axis = 0; axis < D; axis += 2) {
        Vec<D> inward, back;  // not -inward, as -ffast-math may give its zeros either sign
        inward[axis] = 1;
        back[axis] = -1;
        world.add({.shape = compound(std::vector<Placed<D>>{{plane(inward)}, {plane(back), inward * 32}})});
    }
}

template <int D>
void Chaos<D>::add_body() {
    const std::string name = below(4) == 0 ? "a body with the number " + std::to_string(below(40)) : "";
    BodyDef<D> def{.shape = any_shape(), .position = place(), .rotation = rotation(), .motion = Motion::dynamic};
    def.layer = {static_cast<std::uint8_t>(below(3))};
    def.user = static_cast<std::uint64_t>(below(1000));
    def.name = name;
    def.vetoes = below(30) == 0;
    def.trigger = below(12) == 0;
    def.lock_rotation = below(3) == 0;
    const int role = def.trigger ? below(4) : below(20);
    if (role < 2) {
        def.motion = Motion::fixed;
        def.one_way = role == 0;
    } else if (role < 4) {
        def.motion = Motion::kinematic;
        if (below(2) == 0) def.angular_velocity = turn();
    } else if (role < 6) {
        def.shape = below(2) == 0 ? Shape<D>(capsule(0.375f, 1.75f)) : box(vec(0.75f, 1.5f, 0.75f));
        def.rotation = {};
        def.motion = Motion::character;
        def.walk = point(-3, 3);
        def.layer = players;
    } else if (role == 6) {
        def.velocity = point(-300, 300);
        def.bounce = 0.5f;
    } else {
        def.mass = real(1, 20);
    }
    world.add(def);
}

template <int D>
void Chaos<D>::edit_response(Body body) {
    const bool is_given = below(3) != 0;
    switch (below(8)) {
        case 0: world.set_lock_rotation(body, !is_given); break;
        case 1: world.set_lock_axes(body, {below(2) == 0, below(2) == 0, below(2) == 0}); break;
        case 2: world.set_center_of_mass(body, is_given ? std::optional(point(-1, 1) * 0.25f) : std::nullopt); break;
        case 3:
            if constexpr (D == 2)
                world.set_inertia(body, is_given ? std::optional(real(1, 4)) : std::nullopt);
            else
                world.set_inertia(body, is_given ? std::optional(point(2, 4)) : std::nullopt);
            break;
        case 4: world.set_linear_damping(body, real(0, 2)); break;
        case 5: world.set_angular_damping(body, real(0, 2)); break;
        case 6: world.set_rolling_resistance(body, real(0, 1) * 0.125f); break;
        default: world.set_surface_velocity(body, is_given ? point(-2, 2) : Vec<D>{});
    }
}

template <int D>
void Chaos<D>::edit_parts(Body body) {
    if (world.shape(body).kind() != ShapeKind::compound) world.set_shape(body, skeleton());
    const auto part = static_cast<std::uint32_t>(below(skeleton_parts));
    std::vector<CompoundPart<D>> parts;
    static_cast<void>(parts_of(world.shape(body), parts));
    std::vector<Pose<D>> poses;
    while (poses.size() < parts.size()) poses.push_back({point(-1, 1), rotation()});
    switch (below(7)) {
        case 0: world.set_part_poses(body, poses); break;
        case 1: static_cast<void>(world.add_part(body, {convex_shape(), point(-1, 1) * 0.5f, rotation()})); break;
        case 2: world.remove_part(body, part); break;
        case 3: world.set_part_role(body, part, {.trigger = true}); break;
        case 4: world.set_part_role(body, part, {Layer{static_cast<std::uint8_t>(below(3))}, below(3) == 0}); break;
        default: world.set_motion(body, Motion::kinematic), world.move_parts_to(body, poses);
    }
}

template <int D>
void Chaos<D>::load_body(Body body) {
    const Vec<D> push = point(-8, 8), at = world.position(body) + point(-1, 1) * 0.5f;
    switch (below(6)) {
        case 0: world.apply_impulse(body, push); break;
        case 1: world.apply_impulse(body, push, at); break;
        case 2: world.apply_angular_impulse(body, turn()); break;
        case 3: world.apply_force(body, push * 32); break;
        case 4: world.apply_force(body, push * 32, at); break;
        default: world.apply_torque(body, turn() * 32);
    }
}

template <int D>
void Chaos<D>::edit_body(Body body, Digest& digest) {
    const bool is_character = world.motion(body) == Motion::character;
    const auto other = [&] { return world.bodies()[below(static_cast<int>(world.body_count()))]; };
    switch (is_character && below(3) != 0 ? 28 + below(6) : below(28)) {
        case 0: world.set_position(body, place()); break;
        case 1: world.set_rotation(body, rotation()); break;
        case 2: world.set_poses({body}, {Pose<D>{place(), rotation()}}); break;
        case 3: world.move_to_pose(body, {place(), rotation()}); break;
        case 4: world.set_velocity(body, point(-4, 4)); break;
        case 5: world.set_angular_velocity(body, below(3) == 0 ? turn() : Turn<D>{}); break;
        case 6: world.set_shape(body, below(2) == 0 ? any_shape() : world.shape(body).with_material(9)); break;
        case 7: world.set_motion(body, static_cast<Motion>(below(4))); break;
        case 8: world.set_layer(body, {static_cast<std::uint8_t>(below(4))}); break;
        case 9: world.set_trigger(body, below(3) == 0); break;
        case 10: world.set_enabled(body, below(2) == 0); break;
        case 11: world.set_mass(body, real(1, 50)); break;
        case 12: world.set_gravity_scale(body, below(2) == 0 ? 1e-41f : 2); break;  // one is subnormal
        case 13: world.set_bounce(body, real(0, 1) * 0.5f); break;
        case 14: world.set_friction(body, real(0, 1)); break;
        case 15: world.set_user(body, static_cast<std::uint64_t>(below(1000))); break;
        case 16: world.wake(body); break;
        case 17: {
            const Body second = other();
            world.ignore(body, second, below(4) != 0);
            break;
        }
        case 18: edit_parts(body); break;
        case 19:
        case 20:
        case 21: edit_response(body); break;
        case 22:
        case 23:
        case 24: load_body(body); break;
        case 28: world.set_walk(body, point(-4, 4)); break;
        case 29:
            for (int moves = 1 + below(3); moves > 0; --moves)
                digest(world.move(body, point(-9, 9), 0.0625f)->position);
            break;
        case 30: world.set_velocity(body, vec(0, 6, 0)); break;
        case 31: digest(std::uint64_t{world.resize(body, capsule(0.375f, real(1, 2)))}); break;
        case 32: world.drop_through(body); break;
        case 33: world.set_character(body, {.step_height = real(0, 1), .max_slope_degrees = real(30, 60)}); break;
        default: world.remove(body);
    }
}

template <int D>
void Chaos<D>::edit_world() {
    const int choice = below(24), column = below(17), row = 1 + below(7);
    const Body ground = world.find("ground");
    if (choice == 0) {
        world.set_gravity(vec(0, -real(8, 12), 0));
    } else if (choice == 1) {
        world.shift_origin(point(-1, 1) * 0.25f);
    } else if (choice == 2) {
        const Layer a = world.layer("late"), b{static_cast<std::uint8_t>(2 + below(2))};
        world.ignore(a, b, below(2) == 0);
    } else if (choice == 3) {
        world.ignore(players, world.layer("debris"), below(2) == 0);
    } else if (choice < 7) {
        MaterialDef def;
        if (below(3) != 0) def.friction = real(0, 2);
        if (below(3) == 0) def.bounce = real(0, 1) * 0.5f;
        world.set_material(static_cast<std::uint32_t>(below(10)), def);
    } else if (choice < 9) {
        std::vector<BodyDef<D>> rubble;
        while (rubble.size() < 3)
            rubble.push_back({.shape = convex_shape(), .position = place(), .motion = Motion::fixed});
        rubble[0].motion = Motion::dynamic;
        std::vector<Body> added;
        world.add_chunk(BodyChunk<D>(rubble), added);
        world.remove_bodies({added[static_cast<std::size_t>(below(3))]});
    } else if constexpr (D == 2) {
        world.set_tile(ground, column, row, static_cast<std::uint16_t>(below(4)));
    } else if (choice < 13) {
        world.set_hole(ground, column, row, below(3) != 0);
    } else {
        world.set_height(ground, column, row, real(1, 2));
    }
}

template <int D>
std::uint64_t Chaos<D>::edit(int tick) {
    reseed(tick, 1);
    Digest digest;
    constexpr int level_bodies = D == 2 ? 5 : 7;
    const bool calm = tick % 128 >= 48;  // long enough for bodies to fall asleep
    for (int edits = calm ? below(12) / 11 : below(8); edits > 0; --edits) {
        const std::vector<Body> bodies = world.bodies();
        if (below(5) == 0 && bodies.size() < population_ + 20)
            add_body();
        else if (below(8) == 0)
            edit_world();
        else if (below(6) == 0 && bodies.size() > level_bodies)
            edit_parts(bodies[level_bodies + below(static_cast<int>(bodies.size()) - level_bodies)]);
        else if (bodies.size() > level_bodies)
            edit_body(bodies[level_bodies + below(static_cast<int>(bodies.size()) - level_bodies)], digest);
    }
    inspect(world);
    digest(world.hash());
    return digest.value;
}

template <int D>
std::uint64_t Chaos<D>::step(int tick) {
    Digest digest;
    for (const WorldEvent<D>& event : world.step(tick % 37 == 36 ? 0 : 0x1p-6f)) digest(event);
    inspect(world);
    for (const MovedBody<D>& moved : world.moved())
        digest(moved.body, blend(moved.previous, moved.pose, 0.5f).position);
    std::vector<BodyContact<D>> contacts;
    world.contacts(contacts);
    for (const BodyContact<D>& contact : contacts) digest(contact);
    for (const Body body : world.bodies()) {
        digest(body, world.user(body), world.find(world.name(body)), std::uint64_t{world.is_asleep(body)});
        if (world.is_trigger(body))
            for (const Body inside : world.inside(body)) digest(inside);
    }
    digest(world.hash(), ask(world, tick));
    return digest.value;
}

template <int D>
std::uint64_t Chaos<D>::ask(const WorldView<D>& view, int tick) {
    reseed(tick, 2);
    Digest digest;
    const Filter filter{.triggers = below(2) == 0, .skip_back_faces = below(3) == 0, .skip_inside = below(3) == 0};
    for (int i = 0; i < 4; ++i) {
        const Ray<D> ray{place(), point(-1, 1), 40};
        const auto hit = view.raycast(ray, filter);
        digest(hit->body, hit->distance, hit->point, hit->normal, Piece(*hit), std::uint64_t{view.raycast_any(ray)});
    }
    std::vector<OnBody<RayCrossing<D>>> crossings;
    view.raycast_all({place(), point(-1, 1), 40}, crossings, filter);
    for (const auto& crossing : crossings) digest(crossing.body, crossing.distance, crossing.exit_distance);

    const Placed<D> probe{any_shape(), place(), rotation()};
    const Move<D> move{point(-8, 8), turn()};
    for (const auto& hit : {view.sweep(probe, move.translation, filter), view.time_of_impact(probe, move, filter)})
        digest(hit->body, hit->fraction, hit->point, hit->normal);
    for (const auto& hit : view.sweep_all(probe, move, filter)) digest(hit.body, hit.fraction, hit.depth, Piece(hit));
    for (const auto& touch : view.overlap_contacts(probe, 0.5f, filter))
        digest(touch.body, touch.distance, touch.normal);
    std::vector<OnBody<Face<D>>> faces;
    view.triangles({probe.position, probe.position + vec(1, 1, 1)}, faces, filter, 6);
    for (const auto& face : faces) digest(face.body, face.corners[0], face.corners[2]);
    const auto nearest = view.nearest(probe, unlimited, filter);
    const auto closest = view.closest_point(probe.position, 5, filter);
    digest(nearest->body, nearest->distance, nearest->normal, nearest->point_a, closest->body, closest->point);
    std::vector<Body> found;
    view.overlap(probe, found, filter);
    for (const Body body : found) digest(body);
    return digest.value;
}

template class Chaos<2>;
template class Chaos<3>;

}  // namespace graze::test
