#include "world/bodies.hpp"

#include "base/buffer.hpp"

namespace graze::detail {

template <int D>
Body Bodies<D>::find(std::string_view name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? Body{} : handle(found->second);
}

template <int D>
std::uint32_t Bodies<D>::create(std::string_view name) {
    auto index = static_cast<std::uint32_t>(slots());
    if (free_.empty()) {
        colliders.emplace_back();
        dynamics.emplace_back();
        labels.emplace_back();
        edited_at.push_back(0);
        generations_.push_back(0);
    } else {
        index = free_.back();
        free_.pop_back();
    }
    ++generations_[index];
    ++count_;
    labels[index].name = name.empty() ? nullptr : &names_.emplace(name, index).first->first;
    return index;
}

template <int D>
void Bodies<D>::destroy(std::uint32_t index, bool may_be_paired) {
    if (const std::string* name = std::exchange(labels[index].name, nullptr)) names_.erase(names_.find(*name));
    ++generations_[index];
    --count_;
    colliders[index].shape = {};
    if (may_be_paired)
        retired_.push_back(index);
    else
        release(index);
}

template <int D>
void Bodies<D>::recycle() {
    make_room(free_, free_.size() + retired_.size());
    for (const std::uint32_t index : retired_) release(index);
    retired_.clear();
}

template <int D>
void Bodies<D>::release(std::uint32_t index) {
    if (generations_[index] != no_index - 1) free_.push_back(index);  // a worn-out slot would revive old handles
}

template class Bodies<2>;
template class Bodies<3>;

}  // namespace graze::detail
