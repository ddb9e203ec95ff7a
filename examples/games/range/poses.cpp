#include "range/poses.hpp"

namespace range {

void Poses::place(const graze::World3& world, graze::Body body) {
    if (body.index >= strides_.size()) strides_.resize(body.index + 1);
    const graze::Pose3 pose = world.pose(body);
    strides_[body.index] = {pose, pose};
}

void Poses::follow(const graze::World3& world) {
    // One that has stopped is not listed again, and would repeat its last stride for ever.
    for (const graze::Body body : moving_) strides_[body.index].from = strides_[body.index].to;
    moving_.clear();
    for (const graze::MovedBody3& moved : world.moved()) {
        strides_[moved.body.index] = {moved.previous, moved.pose};
        moving_.push_back(moved.body);
    }
}

graze::Pose3 Poses::at(graze::Body body, float share) const {
    const Stride& stride = strides_[body.index];
    return graze::blend(stride.from, stride.to, share);
}

}  // namespace range
