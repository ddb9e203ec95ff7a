#include "world/persist/checkpoint.hpp"

namespace graze {

template <int D>
Checkpoint<D>::Checkpoint(const Checkpoint& other) : saved_(other.saved_) {
    if (saved_) saved_->add_user();
}

template <int D>
Checkpoint<D>::~Checkpoint() {
    if (saved_) saved_->drop_user();
}

template class Checkpoint<2>;
template class Checkpoint<3>;

}  // namespace graze
