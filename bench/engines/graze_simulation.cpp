#include "engines/graze_common.hpp"
#include "engines/simulation.hpp"

namespace bench {
namespace {

template <int D>
class GrazeWorld {
public:
    explicit GrazeWorld(const Trial& trial)
        : trial_(trial), world_(new_world<D>(trial.threads, in_dimension<D>({0, -trial.scene.gravity, 0}))) {}

    graze::Body add(const workloads::Item& item) {
        graze::BodyDef<D> def{
            .shape = shape_of<D>(item.shape),
            .position = in_dimension<D>(item.position),
            .motion = by_motion(item, graze::Motion::fixed, graze::Motion::kinematic, graze::Motion::dynamic),
            .velocity = in_dimension<D>(item.velocity),
            .bounce = trial_.scene.bounce,
            .friction = trial_.scene.friction};
        if (const graze::Vec<D> offset = in_dimension<D>(item.offset); offset != graze::Vec<D>{})
            def.shape = graze::compound(std::vector<graze::Placed<D>>{{def.shape, offset}});
        if constexpr (D == 2)
            def.angular_velocity = item.spin.z;
        else
            def.angular_velocity = item.spin;
        if (trial_.locks(item)) def.lock_rotation = true;
        return world_.add(def);
    }
    void steer(graze::Body body, workloads::Vec3 velocity) { world_.set_velocity(body, in_dimension<D>(velocity)); }
    void step() { world_.step(step_seconds); }
    workloads::Vec3 centre(graze::Body body) const {
        const graze::Vec<D> at = world_.position(body);
        if constexpr (D == 2)
            return {at.x, at.y, 0};
        else
            return at;
    }

private:
    Trial trial_;
    graze::World<D>& world_;
};

}  // namespace

Run simulate_graze2d(const Trial& trial) {
    return simulate<GrazeWorld<2>>(trial);
}

Run simulate_graze3d(const Trial& trial) {
    return simulate<GrazeWorld<3>>(trial);
}

}  // namespace bench
