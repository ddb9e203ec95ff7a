// A map says what is solid with a collision layer, with marks, or by having only one layer that could be. A mark speaks
// for its own thing, and never against another. What nothing speaks for is undecided, and never guessed.
#include "io/map/solidity.hpp"

namespace graze::io {
namespace {

using Kind = LayerClues::Kind;

struct Verdict {
    Role role;
    const char* reason;
    bool is_presumed = false;  ///< It holds only if something else in the map is a body.
};

NameMeaning meaning_of(const Part& part) {
    return part.clues.word ? io::meaning_of(*part.clues.word) : NameMeaning{};
}

bool is_open(const Part& part) {
    return !part.traits.rule() && !meaning_of(part).says_open;
}

bool is_passed_through(const LayerClues& layer) {
    return layer.meaning.says_open || (layer.has_parallax && !layer.meaning.is_collision_layer());
}

/// All the layers of one name in one map.
struct LayerSurvey {
    std::set<const std::string*> open_words;  ///< Of the parts that are yet to be decided.
    std::uint64_t cells = 0, open_cells = 0;
    bool has_marks = false;

    /// As the ground of a map that is seen from above is.
    bool is_slab() const { return cells > 0 && open_cells >= cells - cells / 20; }
};

struct MapSurvey {
    std::map<std::pair<const std::string*, Kind>, LayerSurvey> layers;
    std::map<Kind, std::set<const std::string*>> candidates;  ///< The layers that might be the solid one.
    bool has_collision_layer = false, has_int_grid = false, has_marked_tiles = false, has_bodies = false;

    LayerSurvey& of(const LayerClues& layer) { return layers[{layer.name, layer.kind}]; }
};

class Judge {
public:
    explicit Judge(Plan& plan) : plan_(plan) {}

    void decide() {
        if (plan_.draft.rules.leaves_solids_to_file()) {
            for (const TileLayer& layer : plan_.layers) survey_cells(layer);
            for_each_part([&](const LayerClues& layer, Part& part) { survey(layer, part); });
            for_each_part([&](const LayerClues& layer, Part& part) {
                const Role role = part.traits.rule() ? part.traits.role() : verdict_on(layer, part).role;
                maps_[layer.map].has_bodies |= role != Role::none;
            });
        }
        for_each_part([&](const LayerClues& layer, Part& part) {
            if (!part.traits.rule()) {
                Verdict verdict = verdict_on(layer, part);
                if (verdict.is_presumed && !maps_[layer.map].has_bodies)
                    verdict = {Role::undecided, "nothing else in the map is a body"};
                plan_.draft.rules.give(part.traits, verdict.role, verdict.reason);
            }
            plan_.draft.rulings.note(*layer.name, part.clues.word ? *part.clues.word : std::string_view(), part.traits);
        });
        for (const std::string* name : plan_.layer_names) plan_.draft.rulings.note_if_unruled(*name);
    }

private:
    template <class Visit>
    void for_each_part(const Visit& visit) {
        for (TileLayer& layer : plan_.layers)
            for (std::vector<Part>& tile : layer.tiles)
                for (Part& part : tile) visit(layer.layer, part);
        for (Thing& thing : plan_.things)
            for (Part& part : thing.parts) visit(thing.layer, part);
    }

    void survey_cells(const TileLayer& layer) {
        MapSurvey& map = maps_[layer.layer.map];
        map.has_int_grid |= layer.layer.kind == Kind::int_grid && !is_passed_through(layer.layer);
        // Even an empty one casts doubt on the others.
        if (layer.layer.meaning.is_collision_layer()) map.candidates[layer.layer.kind].insert(layer.layer.name);

        std::vector<bool> is_open_tile;
        is_open_tile.reserve(layer.tiles.size());
        for (const std::vector<Part>& tile : layer.tiles) is_open_tile.push_back(is_open(tile.front()));
        Bounds<2> used = Bounds<2>::empty();
        std::uint64_t open = 0;
        layer.for_each_cell([&](int column, int row, std::uint32_t tile) {
            used = used.joined(DVec2{1.0 * column, 1.0 * row});
            open += is_open_tile[tile];
        });
        if (open == 0) return;
        const DVec2 size = used.max - used.min + detail::splat<2>(1);
        LayerSurvey& survey = map.of(layer.layer);
        survey.cells +=
            layer.is_infinite ? static_cast<std::uint64_t>(size[0] * size[1]) : layer.blocks[0].cells.size();
        if (size[0] >= 3 && size[1] >= 3) survey.open_cells += open;
    }

    void survey(const LayerClues& layer, Part& part) {
        const bool is_for_show = is_passed_through(layer) && (layer.meaning.says_scenery || layer.has_parallax);
        if (layer.kind != Kind::objects && is_for_show && !layer.is_marked && part.traits.role() == Role::solid &&
            part.traits.has(Role::solid)) {
            part.traits.take_back(Role::solid);
            plan_.draft.rules.give(part.traits, Role::undecided, "tiles that are marked solid lie in scenery");
        }
        MapSurvey& map = maps_[layer.map];
        map.has_collision_layer |= layer.meaning.is_collision_layer();
        map.of(layer).has_marks |= part.traits.has(Role::solid);
        map.has_marked_tiles |= layer.kind != Kind::objects && part.traits.has(Role::solid);
        if (!is_open(part) || is_passed_through(layer)) return;
        map.of(layer).open_words.insert(part.clues.word);
        if (!part.clues.has_marked_set) map.candidates[layer.kind].insert(layer.name);
    }

    Verdict verdict_on(const LayerClues& layer, const Part& part) {
        if (!plan_.draft.rules.leaves_solids_to_file()) return {Role::none, "no option names it"};
        if (layer.meaning.says_open) return {Role::none, "the layer is named as something that does not block"};
        if (is_passed_through(layer)) return {Role::none, "the layer has parallax"};
        if (meaning_of(part).says_open) return {Role::none, "it is named as something that does not block"};

        MapSurvey& map = maps_[layer.map];
        if (layer.meaning.is_collision_layer())
            return is_doubtful_value(layer, part) ? doubtful_value : Verdict{Role::solid, "it is a collision layer"};
        if (layer.meaning.says_collision) return {Role::undecided, "the name speaks of collision, but of more too"};
        if (map.has_collision_layer) return {Role::none, "the map has a collision layer"};
        return layer.kind == Kind::objects ? verdict_on_object(layer, part) : verdict_on_tile(layer, part);
    }

    Verdict verdict_on_object(const LayerClues& layer, const Part& part) {
        if (maps_[layer.map].of(layer).has_marks) return {Role::none, "the layer marks its solid objects"};
        if (part.clues.has_marked_set) return {Role::none, "its tileset marks the solid tiles", true};
        if (part.clues.is_drawn) return {Role::undecided, "objects have collision shapes, but no mark"};
        const NameMeaning own = meaning_of(part);
        if (layer.meaning.hints_at_solids() || (own.hints_at_solids() && !own.has_other_words))
            return {Role::undecided, "objects are named as something solid, but have no mark"};
        return {Role::none, "an object needs a mark", true};
    }

    Verdict verdict_on_tile(const LayerClues& layer, const Part& part) {
        MapSurvey& map = maps_[layer.map];
        if (layer.kind == Kind::tiles && map.has_int_grid)
            return {Role::none, "tiles beside an IntGrid are for show", true};
        if (part.clues.has_marked_set) return {Role::none, "its tileset marks the solid tiles", true};
        if (map.candidates[layer.kind].size() > 1)
            return {Role::undecided, "there are several such layers, and no collision layer with anything in it"};
        if (is_doubtful_value(layer, part)) return doubtful_value;
        if (!meaning_of(part).says_wall) {
            if (map.has_marked_tiles) return {Role::undecided, "other tiles are marked solid, and these are unmarked"};
            if (map.of(layer).is_slab()) return {Role::undecided, "the layer fills the map"};
        }
        return {Role::solid, "no other layer could be"};
    }

    /// An IntGrid has values so as to tell things apart.
    bool is_doubtful_value(const LayerClues& layer, const Part& part) {
        const LayerSurvey& survey = maps_[layer.map].of(layer);
        const NameMeaning own = meaning_of(part);
        const bool is_for_blocking = layer.meaning.is_collision_layer() || layer.meaning.says_wall;
        return layer.kind == Kind::int_grid && (survey.open_words.size() > 1 || survey.has_marks) && !own.says_wall &&
               !own.is_collision_layer() && !(own.says_ground && is_for_blocking);
    }

    static constexpr Verdict doubtful_value{Role::undecided,
                                            "the layer has several values, and their names do not tell"};

    Plan& plan_;
    std::map<int, MapSurvey> maps_;
};

}  // namespace

void decide_solids(Plan& plan) {
    Judge(plan).decide();
}

}  // namespace graze::io
