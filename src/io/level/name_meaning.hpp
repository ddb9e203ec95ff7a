// What the words in the name of a layer, a class or a node say about collision.
#pragma once

#include <string_view>

namespace graze::io {

struct NameMeaning {
    bool says_collision = false;   ///< "Collision Layer", "MainColliders", but not "No collision".
    bool says_solid = false;       ///< "Solids", "Blocking".
    bool says_wall = false;        ///< What blocks in any game: "Walls", "Obstacles".
    bool says_ground = false;      ///< What blocks from the side, and is walked over from above: "Floor", "stone".
    bool says_open = false;        ///< "Background", "Wall shadows", "ladder", "No collision".
    bool says_scenery = false;     ///< It is open as it is only for show, where water or a coin is part of the game.
    bool has_other_words = false;  ///< Beyond all those, numbers, and such as "layer".

    /// "Enemy collision" may be for enemies alone.
    bool is_collision_layer() const { return (says_collision || says_solid) && !has_other_words && !says_open; }
    bool hints_at_solids() const { return (says_collision || says_solid || says_wall || says_ground) && !says_open; }
    /// The meaning of a layer inside a group of this meaning.
    NameMeaning around(const NameMeaning& inner) const;
};

NameMeaning meaning_of(std::string_view name);

}  // namespace graze::io
