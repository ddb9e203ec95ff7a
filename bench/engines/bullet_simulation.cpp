#include "engines/bullet_common.hpp"
#include "engines/simulation.hpp"

namespace bench {
namespace {

class BulletWorld {
public:
    explicit BulletWorld(const Trial& trial) : trial_(trial), world_(new_dynamics_world(trial.scene.gravity)) {}

    const btRigidBody* add(const workloads::Item& item) {
        const float mass = item.moved == workloads::Moved::by_contacts ? 1 : 0;
        btRigidBody* body = add_rigid_body(*world_, item.shape, item.position, mass, trial_.scene.friction);
        body->setRestitution(std::sqrt(trial_.scene.bounce));  // a pair uses the product
        if (trial_.locks(item)) lock_rotation(*body);
        return body;
    }
    void step() { world_->stepSimulation(step_seconds, 0); }
    static workloads::Vec3 centre(const btRigidBody* body) { return centre_of(*body); }

private:
    Trial trial_;
    btDiscreteDynamicsWorld* world_;
};

}  // namespace

Run simulate_bullet(const Trial& trial) {
    return simulate<BulletWorld>(trial);
}

}  // namespace bench
