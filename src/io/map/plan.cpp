#include "io/map/plan.hpp"

#include "io/map/solidity.hpp"
#include "io/map/sorting.hpp"
#include "io/map/tile_shapes.hpp"

namespace graze::io {
namespace {

using namespace detail;

void add_body(Plan& plan, const Drawing& drawing, const Sorting& sorting, std::size_t group, Placed2 placed) {
    const Sorting::Group& kind = sorting.groups[group];
    plan.draft.add_body(sorting.name_of(kind), drawing.object, std::move(placed), kind.role, kind.traits);
    plan.draft.level.bodies.back().def.enabled &= drawing.enabled;
}

void add_bodies(Plan& plan, const TileLayer& layer) {
    Sorting sorting(layer, true);
    // First come the tiles that give the body with the layer's own name, as that one keeps the editor's grid.
    for (const bool is_main : {true, false}) {
        for (const std::vector<Part>& tile : layer.tiles)
            for (const Part& part : tile)
                if (!is_main || sorting.is_plain(part.traits)) sorting.group_of(part.traits);
    }
    if (sorting.groups.empty()) return;
    std::vector<Placed2> shapes = tile_shapes(layer, plan, [&](const Traits& traits) {
        const auto group = sorting.group_of(traits);
        return group ? std::optional(Destination{*group}) : std::nullopt;
    });
    for (std::size_t i = 0; i < shapes.size(); ++i) add_body(plan, layer, sorting, i, std::move(shapes[i]));
}

void add_bodies(Plan& plan, const Thing& thing) {
    Sorting sorting(thing, false);
    std::vector<std::vector<const Part*>> groups;
    for (const Part& part : thing.parts) {
        const auto group = sorting.group_of(part.traits);
        groups.resize(sorting.groups.size());
        if (group) groups[*group].push_back(&part);
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        Bounds<2> bounds = Bounds<2>::empty();
        for (const Part* part : groups[i]) bounds = bounds.joined(part->figure.bounds());
        std::vector<Placed2> parts;
        for (const Part* part : groups[i]) parts.push_back(shape_of_part(*part, bounds.center(), plan));
        const Vec2 position = plan.in_level(turned_by(thing.degrees, thing.position).to_world(bounds.center()));
        add_body(plan, thing, sorting, i, {joined(parts), position, plan.draft.level.objects[thing.object].rotation});
    }
}

/// "group/layer", from the outermost group.
std::string path_of(const std::vector<LevelObject<2>>& objects, std::uint32_t index) {
    const LevelObject<2>& object = objects[index];
    return object.parent == no_object ? object.name : path_of(objects, object.parent) + '/' + object.name;
}

}  // namespace

Plan::Plan(std::string_view file, const LevelOptions& options) : draft(file, options) {
    draft.level.up = {0, -1};
}

std::uint32_t Plan::add(LevelObject<2> object, const DVec2& position, const Bounds<2>& bounds,
                        const std::vector<DVec2>& points) {
    object.position = in_level(position);
    object.bounds = {in_level(bounds.min), in_level(bounds.max)};
    for (const DVec2& point : points) object.points.push_back(in_level(point));
    return draft.add(std::move(object));
}

Part Plan::part(const Figure& figure, const Affine<2>& outer, const Traits& traits, const PartClues& clues) {
    Part made{figure.within(outer), traits, clues};
    draft.budget.spend(4 + made.figure.outline().size(), Budget::per_point);
    return made;
}

Level2 Plan::finish() {
    decide_solids(*this);
    for (const TileLayer& layer : layers) add_bodies(*this, layer);
    for (const Thing& thing : things) add_bodies(*this, thing);
    return draft.finish();
}

Shape2 Plan::layer_shape(const std::string& name) {
    const auto sort = [](const Traits& traits) {
        return std::optional(Destination{0, traits.role() == Role::one_way});
    };
    std::set<std::string_view> known;
    for (const TileLayer& layer : layers) known.insert(draft.level.objects[layer.object].name);
    if (known.empty()) draft.fail("there is no tile layer");
    if (name.empty() && known.size() > 1) {
        std::string list;
        for (const std::string_view other : known)
            if (list.size() < 200) list += (list.empty() ? "" : ", ") + quote(other);
        draft.fail("say which \"layer\" is meant: " + list);
    }

    std::vector<Placed2> parts;
    for (const TileLayer& layer : layers) {
        // Ids must not depend on which layer is asked for first.
        for (const std::vector<Part>& tile : layer.tiles)
            for (const Part& part : tile) draft.material_id(part.traits.material);
        const bool is_meant =
            name.empty() || draft.level.objects[layer.object].name == name ||
            (name.find('/') != std::string::npos && path_of(draft.level.objects, layer.object) == name);
        if (is_meant && layer.enabled) parts.push_back(tile_shapes(layer, *this, sort).front());
    }
    if (parts.empty()) draft.fail(unknown_name("tile layer", name, std::vector(known.begin(), known.end())));
    return joined(parts);
}

}  // namespace graze::io
