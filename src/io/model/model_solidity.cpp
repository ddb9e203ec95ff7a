#include "io/model/model_solidity.hpp"

#include "io/level/name_meaning.hpp"

namespace graze::io {

ModelSolidity::ModelSolidity(const ImportedModel& model, const std::vector<ModelNode>& nodes, bool has_own_colliders,
                             Rules& rules)
    : nodes_(nodes), rules_(rules) {
    const char* settled = has_own_colliders ? "the file has colliders of its own" : nullptr;
    const char* doubted = model.has_unread_colliders ? "its colliders are of a kind that is not read" : nullptr;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const ImportedModel::Node& source = model.nodes[i];
        const NameMeaning meaning = meaning_of(source.is_made_up || has_own_colliders ? "" : nodes[i].name.stem);
        const Naming outer = source.parent == no_object ? Naming::none : namings_[source.parent];
        const Naming own = !meaning.says_collision || meaning.says_open                          ? Naming::none
                           : meaning.has_other_words || meaning.says_wall || meaning.says_ground ? Naming::of_one_thing
                                                                                                 : Naming::of_the_level;
        namings_.push_back(std::max(outer, own));

        if (source.meshes.empty() || nodes[i].traits.has(Role::ignored)) continue;

        const ColliderName& name = nodes[i].name;
        const bool is_for_godot =
            name.is_godots_collider() && name.form != ColliderName::Form::rigid && !name.is_doubtful;
        is_for_godot_ |= is_for_godot;
        if (is_for_godot)
            settled = settled ? settled : "as in Godot, only meshes with a suffix collide";
        else if (namings_[i] == Naming::of_the_level)
            settled = settled ? settled : "the model has a node for its collision meshes";
        else if (name.is_godots_collider())
            doubted = name.is_doubtful ? "a name ends in a word that may or may not be Godot's suffix"
                                       : "some meshes have Godot's -rigid, and none its -col";
        else if (namings_[i] == Naming::of_one_thing || nodes[i].traits.has(Role::solid))
            doubted = "other meshes are marked as solid, and these are unmarked";
    }
    if (settled || doubted) {
        unmarked_role_ = settled ? Role::none : Role::undecided;
        unmarked_reason_ = settled ? settled : doubted;
    }
}

Traits ModelSolidity::decided(std::uint32_t node, Traits traits) const {
    const ColliderName& name = nodes_[node].name;
    const bool is_marked = name.is_godots_collider() || !nodes_[node].stand_ins.empty();
    if (is_marked) traits = rules_.as_collider(traits);
    const bool is_rigid = name.form == ColliderName::Form::rigid;
    if (is_rigid && (is_for_godot_ || !name.is_doubtful)) rules_.give(traits, Role::dynamic, "it has Godot's -rigid");
    if (traits.rule()) return traits;

    if (!rules_.leaves_solids_to_file())
        rules_.give(traits, Role::none, "no option names it");
    else if (name.form == ColliderName::Form::navmesh)
        rules_.give(traits, Role::none, "it has Godot's -navmesh");
    else if (is_rigid)
        rules_.give(traits, unmarked_role_, unmarked_reason_);
    else if (is_marked)
        rules_.give(traits, Role::solid,
                    name.is_godots_collider() ? "it has Godot's suffix" : "it has Unreal's colliders");
    else if (namings_[node] != Naming::none)
        rules_.give(traits, Role::solid, "it is named as a collider");
    else
        rules_.give(traits, unmarked_role_, unmarked_reason_);
    return traits;
}

}  // namespace graze::io
