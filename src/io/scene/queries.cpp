#include "graze/io/queries.hpp"

#include <ostream>

#include "io/scene/answers.hpp"
#include "io/scene/shapes.hpp"
#include "io/text/values.hpp"
#include "io/text/words.hpp"

namespace graze::io {
namespace {

template <int D>
void add_members(Output& json, const RayCrossing<D>& crossing) {
    io::add_members(json, static_cast<const RayHit<D>&>(crossing));
    json.update({{"exit_distance", crossing.exit_distance}, {"exit_normal", crossing.exit_normal}});
}

template <int D>
void add_members(Output& json, const ClosestPoint<D>& closest) {
    json.update({{"distance", closest.distance}, {"point", closest.point}, {"normal", closest.normal}});
    add_piece(json, closest);
}

template <int D>
void add_members(Output& json, const Manifold<D>& patch) {
    json.update({{"normal", patch.normal}, {"points", Output::array()}});
    for (const auto& point : std::span(patch.points).first(patch.count))
        json["points"].push_back({{"point_a", point.point_a},
                                  {"point_b", point.point_b},
                                  {"distance", point.distance},
                                  {"id", std::to_string(point.id)}});
    add_piece(json, patch.piece_a, "_a");
    add_piece(json, patch.piece_b, "_b");
}

/// One query: each op reads its keys, asks the library and writes the members of the answer.
template <int D>
class Query {
public:
    Query(const Json& json, Files& files, Output& out) : json_(json), context_{files, layers_}, out_(out) {}

    void answer() {
        struct Op {
            std::string_view name;
            void (Query::*answer)();
        };
        static constexpr Op ops[] = {
            {"relation", &Query::relation},
            {"contact", &Query::contact},
            {"circles", &Query::circles},
            {"raycast", &Query::raycast},
            {"sweep", &Query::sweep},
            {"raycast_all", &Query::raycast_all},
            {"time_of_impact", &Query::time_of_impact},
            {"manifold", &Query::manifold},
            {"manifolds", &Query::manifolds},
            {"contains", &Query::contains},
            {"closest_point", &Query::closest_point},
            {"bounds", &Query::bounds},
        };
        (this->*json_.selector("op").choose("op", ops).answer)();
    }

private:
    void relation() {
        allow_keys({"a", "b"});
        const auto [a, b] = pair();
        out_["relation"] = name_of(*checked(graze::relation(a, b)));
    }

    void contact() {
        allow_keys({"a", "b", "max_distance"});
        const auto [a, b] = pair();
        float max_distance = unlimited;
        read_optional(json_, "max_distance", max_distance, read_non_negative);
        const auto found = checked(graze::contact(a, b, max_distance));
        if (json_.find("max_distance") || !found) out_["hit"] = static_cast<bool>(found);
        if (found) add_members(out_, *found);
    }

    void circles() {
        allow_keys({"a", "b"});
        const Circle a = circle("a"), b = circle("b");
        const auto octant_or_null = [](int number) { return number == 0 ? Output() : Output(number); };
        out_ = {{"relation", name_of(graze::relation(a, b))},
                {"point", collision_point(a, b)},
                {"octant_a", octant_or_null(octant(a, b))},
                {"octant_b", octant_or_null(octant(b, a))}};
    }

    void raycast() {
        allow_keys({"origin", "direction", "max_distance", "target"});
        const Ray<D> ray = read_ray<D>(json_);
        write_hit(graze::raycast(ray, placed("target")));
    }

    void raycast_all() {
        allow_keys({"origin", "direction", "max_distance", "target"});
        const Ray<D> ray = read_ray<D>(json_);
        std::vector<RayCrossing<D>> crossings;
        check(graze::raycast_all(ray, placed("target"), crossings));
        write_list("crossings", crossings);
    }

    void sweep() {
        allow_keys({"a", "translation", "b"});
        const auto [a, b] = pair();
        write_hit(graze::sweep(a, read_vector<D>(json_.at("translation")), b));
    }

    void time_of_impact() {
        allow_keys({"a", "move_a", "b", "move_b"});
        const auto [a, b] = pair();
        const Move<D> move_a = move("move_a"), move_b = move("move_b");
        write_hit(graze::time_of_impact(a, move_a, b, move_b));
    }

    void manifold() {
        allow_keys({"a", "b", "margin"});
        const auto [a, b] = pair();
        write_hit(graze::manifold(a, b, margin()));
    }

    void manifolds() {
        allow_keys({"a", "b", "margin"});
        const auto [a, b] = pair();
        std::vector<Manifold<D>> found;
        check(graze::manifolds(a, b, found, margin()));
        write_list("manifolds", found);
    }

    void contains() {
        allow_keys({"target", "point"});
        const Vec<D> point = read_vector<D>(json_.at("point"));
        const auto piece = checked(graze::contains(placed("target"), point));
        out_["contains"] = static_cast<bool>(piece);
        if (piece) add_piece(out_, *piece);
    }

    void closest_point() {
        allow_keys({"target", "point"});
        const Vec<D> point = read_vector<D>(json_.at("point"));
        write_hit(graze::closest_point(placed("target"), point));
    }

    void bounds() {
        allow_keys({"target"});
        const Placed<D> target = placed("target");
        const Aabb<D> box = target.shape.bounds({target.position, target.rotation});
        out_ = {{"min", box.min}, {"max", box.max}};
    }

    // Reading

    void allow_keys(Names keys) const { json_.allow_keys(keys, {"op", "dim", "id", "expect"}); }

    Placed<D> placed(std::string_view key) const { return read_placed<D>(json_.at(key), context_); }
    std::pair<Placed<D>, Placed<D>> pair() const { return {placed("a"), placed("b")}; }

    Circle circle(std::string_view key) const {
        const Json& shape = json_.at(key).at("shape");
        if (shape.selector("type").string() != "circle") shape.at("type").fail_expecting("\"circle\" for this op");
        return {read_placed<2>(json_.at(key), context_).position, shape.at("radius").number()};
    }

    Move<D> move(std::string_view key) const {
        const Json* member = json_.find(key);
        if (!member) return {};
        member->allow_keys({"translation", "turn"});
        return read_move<D>(*member);
    }

    float margin() const {
        const Json* member = json_.find("margin");
        return member ? read_non_negative(*member) : 0;
    }

    // Writing

    template <class T>
    void check(const Result<T>& result) const {
        if (result.error()) json_.fail(result.error());
    }
    template <class T>
    Result<T> checked(const Result<T>& result) const {
        check(result);
        return result;
    }

    template <class T>
    void write_hit(const Result<T>& hit) {
        out_["hit"] = static_cast<bool>(checked(hit));
        if (hit) add_members(out_, *hit);
    }

    template <class T>
    void write_list(const char* key, const std::vector<T>& items) {
        Output& list = out_[key] = Output::array();
        for (const T& item : items) add_members(list.emplace_back(), item);
    }

    const Json& json_;
    std::vector<std::string> layers_{"default"};
    SceneContext context_;
    Output& out_;
};

Output answer(const Document& query, Files& files) try {
    Output out;
    query.read([&](const Json& json) {
        if (read_dimension(json) == 2)
            Query<2>(json, files, out).answer();
        else
            Query<3>(json, files, out).answer();
    });
    return out;
} catch (const InputError& error) {
    const bool is_braced = query.content().starts_with('{') && query.content().ends_with('}');
    const std::string hint = is_braced ? "" : " (each line must hold one whole query, from { to })";
    return {{"error", error.what() + hint}};
}

}  // namespace

Loaded<std::size_t> answer_queries(std::istream& in, std::ostream& out, std::string_view name,
                                   const std::filesystem::path& folder) try {
    Files files(folder);
    LineReader lines(in, name);
    std::size_t refused = 0;
    for (std::string line; out && lines.next(line);) {
        const Document query(line, name, lines.line_number());
        if (query.content().empty()) continue;
        const Output members = answer(query, files);
        refused += members.contains("error");
        // The id is joined on as text, since it may hold numbers that no float does.
        out << "{\"id\":" << query.salvage("id") << ',' << printed(members).substr(1) << '\n' << std::flush;
    }
    return refused;
} catch (const InputError& error) {
    return Failure{error.what()};
}

Loaded<std::size_t> answer_queries(const std::filesystem::path& file, std::ostream& out) try {
    std::ifstream in = open_file(file);
    return answer_queries(in, out, to_text(file), file.parent_path());
} catch (const InputError& error) {
    return Failure{error.what()};
}

}  // namespace graze::io
