// A scene that can be seen at any step.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "io/scene/performer.hpp"

namespace graze::player {

/// A scout plays the scene once and leaves snapshots behind. A seek goes on from the last of them before its step.
template <int D>
class Timeline {
public:
    /// The scene must outlive the timeline.
    explicit Timeline(const io::Scene<D>& scene) : scout_(scene), shown_(std::in_place, scene) {}

    const io::Performer<D>& scout() {
        scout_.step();
        if (scout_.steps_done() % spacing_ == 0) keep_snapshot();
        return scout_;
    }

    const io::Performer<D>& seek(int step) {
        if (step < shown_->steps_done()) shown_.emplace(scout_.scene());
        const auto later = std::partition_point(snapshots_.begin(), snapshots_.end(),
                                                [&](const Snapshot& snapshot) { return snapshot.step <= step; });
        // A resume that fails changes nothing, and the steps below then cover the whole way.
        if (later != snapshots_.begin() && later[-1].step > shown_->steps_done() + spacing_ / 2)
            static_cast<void>(shown_->resume(later[-1].bytes));
        while (shown_->steps_done() < step) shown_->step();
        return *shown_;
    }

private:
    struct Snapshot {
        int step;
        std::vector<std::byte> bytes;
    };
    static constexpr std::size_t most_bytes = std::size_t{64} << 20;

    void keep_snapshot() {
        snapshots_.push_back({scout_.steps_done(), scout_.world().snapshot()});
        std::size_t bytes = 0;
        for (const Snapshot& snapshot : snapshots_) bytes += snapshot.bytes.size();
        if (bytes <= most_bytes) return;
        spacing_ *= 2;
        std::erase_if(snapshots_, [&](const Snapshot& snapshot) { return snapshot.step % spacing_ != 0; });
    }

    io::Performer<D> scout_;
    std::optional<io::Performer<D>> shown_;
    std::vector<Snapshot> snapshots_;
    int spacing_ = 60;
};

}  // namespace graze::player
