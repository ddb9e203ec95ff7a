#include "world/store/slots.hpp"

#include "base/buffer.hpp"
#include "base/pages.hpp"
#include "world/store/field_hasher.hpp"

namespace graze::detail {

namespace {

template <int D>
bool are_equal(std::uint32_t index, const BodyRecord<D>& saved, const BodyView<D>& now) {
    const BodyView<D> then{saved.collider, saved.dynamics, saved.label, saved.edited_at, saved.generation};
    return hash_of(index, then) == hash_of(index, now) && then.edited_at == now.edited_at &&
           ((then.collider.flags ^ now.collider.flags) & ~flag::listed) == 0 && then.label.user == now.label.user &&
           then.label.text() == now.label.text() && then.label.added_at == now.label.added_at;
}

}  // namespace

Shared<Name> name_of(std::string_view text) {
    if (text.empty()) return {};
    auto* name = Counted::make<Name>();
    name->text = text;
    return Shared<Name>(name);
}

template <int D>
Body Slots<D>::find(std::string_view name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? Body{} : handle(found->second);
}

template <int D>
void Slots<D>::resize(std::size_t slots) {
    resize_slots(colliders_, slots);
    dynamics_.grow(slots);
    labels_.grow(slots);
    resize_slots(edited_at_, slots);
    resize_slots(generations_, slots);
}

// While slots are being restored, a name may reach its new slot before it has left the old one.
template <int D>
void Slots<D>::rename(std::uint32_t index, const Shared<Name>& name) {
    const Label& label = labels_[index];
    if (label.name.get() == name.get()) return;
    if (const auto old = names_.find(label.text()); old != names_.end() && old->second == index) names_.erase(old);
    labels_.edit(index).name = name;
    if (name.get()) names_.insert_or_assign(name->text, index);
}

template <int D>
void Slots<D>::set_dynamics(std::uint32_t index, const Dynamics<D>& value) {
    const Collider<D>& collider = colliders_[index];
    const bool step_may_edit = collider.motion >= Motion::dynamic || collider.has(flag::propelled);
    if (dynamics_.is_stored(index) || step_may_edit || !is_blank(value)) edit_dynamics(index) = value;
}

template <int D>
void Slots<D>::set_label(std::uint32_t index, const Label& label) {
    rename(index, label.name);
    if (labels_.is_stored(index) || label.user != 0 || label.added_at != Label{}.added_at || label.teleports != 0)
        labels_.edit(index) = label;
}

template <int D>
std::uint32_t Slots<D>::create(const Label& label) {
    auto index = static_cast<std::uint32_t>(slots());
    if (vacant_.empty()) {
        resize(slots() + 1);
    } else {
        index = vacant_.back();
        vacant_.pop_back();
    }
    GRAZE_ASSERT(!is_alive(index) && colliders_[index].set == Set::absent);
    note(index);
    ++generations_[index];
    ++count_;
    set_label(index, {label.user, label.name, label.added_at, labels_[index].teleports});
    return index;
}

template <int D>
void Slots<D>::destroy(std::uint32_t index, bool may_be_paired) {
    GRAZE_ASSERT(is_alive(index) && colliders_[index].set == Set::absent);
    note(index);
    rename(index, {});
    ++generations_[index];
    --count_;
    colliders_[index].shape = {};
    if (may_be_paired)
        retired_.push_back(index);
    else
        release(index);
}

template <int D>
void Slots<D>::recycle_retired() {
    make_room(vacant_, vacant_.size() + retired_.size());
    for (const std::uint32_t index : retired_) release(index);
    retired_.clear();
}

template <int D>
void Slots<D>::release(std::uint32_t index) {
    if (generations_[index] != worn_out) vacant_.push_back(index);
}

template <int D>
void Slots<D>::get(std::uint32_t index, BodyRecord<D>& record) const {
    record.collider = colliders_[index];
    record.dynamics = dynamics_[index];
    record.label = labels_[index];
    record.edited_at = edited_at_[index];
    record.generation = generations_[index];
}

template <int D>
void Slots<D>::put(std::uint32_t index, const BodyRecord<D>& record) {
    const bool moves = record.collider.set == Set::moving;
    if (!moves || colliders_[index].set != Set::moving) note(index);
    count_ -= is_alive(index);
    colliders_[index] = record.collider;
    set_listed(index, moves);
    set_dynamics(index, record.dynamics);
    set_label(index, record.label);
    edited_at_[index] = record.edited_at;
    generations_[index] = record.generation;
    count_ += is_alive(index);
}

template <int D>
void Slots<D>::save_slots(Saved& saved) {
    saved.records = mirror_.save(slots(), [&](std::uint32_t index) {
        BodyRecord<D> record;
        record.collider.set = colliders_[index].set;
        if (record.collider.set != Set::moving) get(index, record);
        return record;
    });
    copy_to(saved.vacant, vacant_);
    copy_to(saved.retired, retired_);
}

template <int D>
void Slots<D>::restore_slots(const Saved& saved, FunctionRef<void(std::uint32_t, const BodyRecord<D>&)> put_back,
                             FunctionRef<void()> put_movers) {
    for (std::size_t index = saved.records.size(); index < slots(); ++index)
        put_back(static_cast<std::uint32_t>(index), {});
    resize(saved.records.size());
    put_movers();
    mirror_.restore(saved.records, [&](std::uint32_t index, const BodyRecord<D>& record) {
        if (record.collider.set != Set::moving) put_back(index, record);
    });
    copy_to(vacant_, saved.vacant);
    copy_to(retired_, saved.retired);
}

template <int D>
const char* Slots<D>::find_fault_in_slots() const {
    Array<int> listings(slots());
    for (const auto* list : {&vacant_, &retired_})
        for (const std::uint32_t index : *list) ++listings[index];
    std::size_t alive = 0, named = 0;
    for (std::uint32_t index = 0; index < slots(); ++index) {
        const bool may_be_unlisted = is_alive(index) || generations_[index] == worn_out;
        if (listings[index] > (is_alive(index) ? 0 : 1) || (listings[index] == 0 && !may_be_unlisted))
            return "a slot is neither in use nor free, or is both";
        alive += is_alive(index);
        named += !labels_[index].text().empty();
        if (!labels_[index].text().empty() && find(labels_[index].text()) != handle(index))
            return "a name does not lead to its body";

        const BodyRecord<D>* saved = mirror_.trusted(index);
        if (!saved) continue;
        if (saved->collider.set != colliders_[index].set ||
            (saved->collider.set != Set::moving && !are_equal(index, *saved, view(index))))
            return "a body has changed, and the journal of saves does not know";
    }
    return alive == count_ && named == names_.size() ? nullptr : "the bodies or their names are miscounted";
}

template class Slots<2>;
template class Slots<3>;

}  // namespace graze::detail
