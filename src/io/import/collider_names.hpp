// The names by which artists mark colliders for Godot and Unreal.
#pragma once

#include <string>
#include <string_view>

namespace graze::io {

struct ColliderName {
    enum class Form {
        unmarked,
        left_out,  ///< -noimp, -occonly
        navmesh,   ///< -navmesh
        rigid,     ///< -rigid
        mesh,      ///< -col, -colonly
        hull,      ///< -convcol, -convcolonly
        // These stand in for the mesh that they name.
        hulls,    ///< UCX_
        box,      ///< UBX_
        sphere,   ///< USP_
        capsule,  ///< UCP_
    };

    Form form = Form::unmarked;
    std::string stem;          ///< The name without the mark and without `copy`.
    std::string copy;          ///< The number that follows, as the ".001" that Blender gives a duplicate.
    bool is_doubtful = false;  ///< The mark may be a mere word: "stone_col" could be a column.

    bool is_godots_collider() const { return form >= Form::rigid && form <= Form::hull; }
    bool stands_in() const { return form >= Form::hulls; }
};

ColliderName parse_collider_name(std::string_view name);

/// "Crate" for "Crate_01", which is how the second collider of one mesh is named.
std::string_view without_number(std::string_view name, char separator);

}  // namespace graze::io
