// The bodies of a world, as flat arrays that a handle's index points into.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "graze/body.hpp"
#include "math/frame.hpp"

namespace graze::detail {

inline constexpr std::uint32_t no_index = ~0u;

// Which tree a body is in. Only movers cost anything in a step.
enum class Set : std::uint8_t {
    absent,  // removed or disabled
    fixed,
    idle,  // a sleeping dynamic body, or a kinematic one that has stood still for a while
    moving,
};

// What detection needs of a body, in one cache line.
template <int D>
struct Collider {
    Shape<D> shape;
    Vec<D> position;
    Rotation<D> rotation{};
    std::uint8_t layer = 0;
    Motion motion = Motion::fixed;
    Set set = Set::absent;
    bool trigger : 1 = false;
    bool one_way : 1 = false;
    bool vetoes : 1 = false;
    bool ignores_some : 1 = false;  // it is in the list of ignored pairs
    bool listed : 1 = false;        // in the list of movers, which is tidied only when a step begins
    bool propelled : 1 = false;     // a kinematic body with a velocity or a target

    bool is_dynamic_solid() const { return motion == Motion::dynamic && !trigger; }
    // Whether solid contacts hold it back.
    bool yields() const { return motion >= Motion::dynamic && !trigger; }
    bool is_asleep() const { return set == Set::idle && motion == Motion::dynamic; }

    GRAZE_INLINE Basis<D> basis() const {
        return shape.kind() == ShapeKind::ball ? Basis<D>::identity() : basis_of(rotation);
    }
    GRAZE_INLINE Frame<D> frame() const { return {widen(position), basis()}; }
};

template <int D>
struct Dynamics {
    Vec<D> velocity;
    Turn<D> angular_velocity{};
    float mass = 1, gravity_scale = 1, bounce = 0, friction = 0;
    Vec<D> residue;        // what rounding took off its last free move, so that slow bodies get somewhere far out
    Vec<D> rest_position;  // it has stayed close to here for `rest_time`
    float rest_time = 0;
    Vec<D> footing{};            // the normal of the contact that last bore it most
    bool in_large_pile = false;  // when it was last awake
};

struct Label {
    std::uint64_t user = 0;
    const std::string* name = nullptr;
    std::uint32_t added_at = 0;  // the number of the first step that it is part of
};

template <int D>
class Bodies {
public:
    std::vector<Collider<D>> colliders;
    std::vector<Dynamics<D>> dynamics;
    std::vector<Label> labels;
    std::vector<std::uint32_t> edited_at;  // the number of the step that follows its last teleport or change

    std::size_t slots() const { return generations_.size(); }
    std::size_t count() const { return count_; }

    // A slot's generation is odd while it is in use, and goes up on removal.
    bool contains(Body body) const {
        return body.index < slots() && generations_[body.index] == body.generation && body.generation % 2 == 1;
    }
    bool is_alive(std::uint32_t index) const { return generations_[index] % 2 == 1; }
    // For a removed body, the handle that it had.
    Body handle(std::uint32_t index) const { return {index, (generations_[index] - 1) | 1}; }
    Body find(std::string_view name) const;

    std::uint32_t create(std::string_view name);
    // A slot that pairs may name keeps its user data, and is not reused, until the next step has reported its exits.
    void destroy(std::uint32_t index, bool may_be_paired);
    void recycle();

private:
    void release(std::uint32_t index);

    std::vector<std::uint32_t> generations_, free_, retired_;
    std::map<std::string, std::uint32_t, std::less<>> names_;
    std::size_t count_ = 0;
};

}  // namespace graze::detail
