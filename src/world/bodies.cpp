#include "world/bodies.hpp"

#include <cstddef>
#include <cstring>

#include "base/buffer.hpp"
#include "base/pages.hpp"

namespace graze::detail {

Shared<Name> name_of(std::string_view text) {
    if (text.empty()) return {};
    auto* name = Counted::make<Name>();
    name->text = text;
    return Shared<Name>(name);
}

template <int D>
Body Bodies<D>::find(std::string_view name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? Body{} : handle(found->second);
}

template <int D>
void Bodies<D>::resize(std::size_t slots) {
    resize_slots(colliders, slots);
    dynamics.grow(slots);
    labels.grow(slots);
    resize_slots(edited_at, slots);
    resize_slots(generations, slots);
}

// While slots are being restored, a name may reach its new slot before it has left the old one.
template <int D>
void Bodies<D>::rename(std::uint32_t index, const Shared<Name>& name) {
    const Label& label = labels[index];
    if (label.name.get() == name.get()) return;
    if (const auto old = names_.find(label.text()); old != names_.end() && old->second == index) names_.erase(old);
    labels.edit(index).name = name;
    if (name.get()) names_.insert_or_assign(name->text, index);
}

// By bits, as a negative zero must not come back different from a page that happens to be stored.
template <int D>
void Bodies<D>::set_dynamics(std::uint32_t index, const Dynamics<D>& value) {
    static constexpr Dynamics<D> blank{};
    const Collider<D>& collider = colliders[index];
    if (dynamics.is_stored(index) || collider.motion >= Motion::dynamic || collider.propelled || value.in_large_pile ||
        std::memcmp(&value, &blank, offsetof(Dynamics<D>, in_large_pile)) != 0)
        dynamics.edit(index) = value;
}

template <int D>
void Bodies<D>::set_label(std::uint32_t index, const Label& label) {
    rename(index, label.name);
    if (labels.is_stored(index) || label.user != 0 || label.added_at != Label{}.added_at || label.teleports != 0)
        labels.edit(index) = label;
}

template <int D>
std::uint32_t Bodies<D>::create(const Label& label) {
    auto index = static_cast<std::uint32_t>(slots());
    if (vacant.empty()) {
        resize(slots() + 1);
    } else {
        index = vacant.back();
        vacant.pop_back();
    }
    touch(index);
    ++generations[index];
    ++count_;
    set_label(index, {label.user, label.name, label.added_at, labels[index].teleports});
    return index;
}

template <int D>
void Bodies<D>::destroy(std::uint32_t index, bool may_be_paired) {
    touch(index);
    rename(index, {});
    ++generations[index];
    --count_;
    colliders[index].shape = {};
    if (may_be_paired)
        retired.push_back(index);
    else
        release(index);
}

template <int D>
void Bodies<D>::recycle() {
    make_room(vacant, vacant.size() + retired.size());
    for (const std::uint32_t index : retired) release(index);
    retired.clear();
}

template <int D>
void Bodies<D>::release(std::uint32_t index) {
    if (generations[index] != worn_out) vacant.push_back(index);
}

template <int D>
void Bodies<D>::get(std::uint32_t index, BodyRecord<D>& record) const {
    record.collider = colliders[index];
    record.dynamics = dynamics[index];
    record.label = labels[index];
    record.edited_at = edited_at[index];
    record.generation = generations[index];
}

template <int D>
void Bodies<D>::put(std::uint32_t index, const BodyRecord<D>& record) {
    const bool moves = record.collider.set == Set::moving;
    if (!moves || colliders[index].set != Set::moving) touch(index);
    count_ -= is_alive(index);
    colliders[index] = record.collider;
    colliders[index].listed = moves;
    set_dynamics(index, record.dynamics);
    set_label(index, record.label);
    edited_at[index] = record.edited_at;
    generations[index] = record.generation;
    count_ += is_alive(index);
}

template <int D>
void Bodies<D>::save(Saved& saved) {
    saved.slots = mirror_.save(slots(), [&](std::uint32_t index) {
        BodyRecord<D> record;
        record.collider.set = colliders[index].set;
        if (record.collider.set != Set::moving) get(index, record);
        return record;
    });
    copy_to(saved.vacant, vacant);
    copy_to(saved.retired, retired);
}

template <int D>
void Bodies<D>::restore(const Saved& saved, FunctionRef<void(std::uint32_t, const BodyRecord<D>&)> put_back,
                        FunctionRef<void()> put_movers) {
    for (std::size_t index = saved.slots.size(); index < slots(); ++index)
        put_back(static_cast<std::uint32_t>(index), {});
    resize(saved.slots.size());
    put_movers();
    mirror_.restore(saved.slots, [&](std::uint32_t index, const BodyRecord<D>& record) {
        if (record.collider.set != Set::moving) put_back(index, record);
    });
    copy_to(vacant, saved.vacant);
    copy_to(retired, saved.retired);
}

template class Bodies<2>;
template class Bodies<3>;

}  // namespace graze::detail
