#include "graze/io/playback.hpp"

#include "io/scene/performer.hpp"

namespace graze::io {

template <int D>
Playback<D>::Playback(const Scene<D>& scene) : performer_(std::make_unique<Performer<D>>(scene)) {}

template <int D>
Playback<D>::Playback(Playback&& other) noexcept = default;

template <int D>
Playback<D>& Playback<D>::operator=(Playback&& other) noexcept = default;

template <int D>
Playback<D>::~Playback() = default;

template <int D>
Outcome Playback<D>::resume(List<std::byte> snapshot) {
    return performer_->resume(snapshot);
}

template <int D>
std::span<const WorldEvent<D>> Playback<D>::step() {
    return performer_->step();
}

template <int D>
int Playback<D>::steps_done() const {
    return performer_->steps_done();
}

template <int D>
const Scene<D>& Playback<D>::scene() const {
    return performer_->scene();
}

template <int D>
World<D>& Playback<D>::world() {
    return performer_->world();
}

template <int D>
const World<D>& Playback<D>::world() const {
    return performer_->world();
}

template <int D>
std::string_view Playback<D>::name(std::uint64_t user) const {
    return performer_->name(user);
}

template class Playback<2>;
template class Playback<3>;

}  // namespace graze::io
