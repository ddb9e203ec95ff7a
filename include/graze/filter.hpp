// Which bodies a world query may find.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "graze/body.hpp"
#include "graze/callback.hpp"

namespace graze {

namespace detail {
class IgnoreList;
}

/// Up to four bodies by value, or a view of any number. A temporary vector is taken over.
class BodySet {
public:
    BodySet() = default;
    BodySet(Body first, Body second = {}, Body third = {}, Body fourth = {}) : few_{first, second, third, fourth} {}
    BodySet(std::span<const Body> bodies) : many_(bodies) {}
    BodySet(const std::vector<Body>& bodies) : many_(bodies) {}
    BodySet(std::vector<Body>&& bodies) : owned_(std::move(bodies)) {}

    /// Whether it holds no body.
    bool empty() const { return many().empty() && !few_[0] && !few_[1] && !few_[2] && !few_[3]; }
    /// Whether it holds this one. It looks at each in turn.
    bool contains(Body body) const {
        for (const Body other : many())
            if (other == body) return true;
        return few_[0] == body || few_[1] == body || few_[2] == body || few_[3] == body;
    }

private:
    friend class detail::IgnoreList;

    std::span<const Body> many() const { return owned_.empty() ? many_ : std::span<const Body>(owned_); }

    std::array<Body, 4> few_{};
    std::span<const Body> many_{};
    std::vector<Body> owned_{};
};

/// By default a query finds every body but triggers: `{.layers = enemies, .ignore = me}` narrows that.
struct Filter {
    Layers layers = all_layers;
    bool triggers = false;  ///< Whether triggers count too.
    BodySet ignore{};
    Callback<bool(Body)> accept{};  ///< Asked in no set order; false skips the body. It cannot change the world.
    bool skip_back_faces = false;   ///< Takes every hollow mesh, heightfield and chain to be one-sided.
    bool skip_inside = false;       ///< A ray or a sweep goes on through what it starts in, to the next hit.
};

}  // namespace graze
