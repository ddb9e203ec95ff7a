#include "io/tiled/project.hpp"

#include <fmt/core.h>

#include "io/text/values.hpp"

namespace graze::io::tiled {
namespace {

bool lists_folder(const Sources::Source& project, const std::filesystem::path& folder) {
    const auto folders = optional_list(project.root, "folders");
    return std::any_of(folders.begin(), folders.end(), [&](const Json& name) {
        const std::filesystem::path way =
            ("." / folder)
                .lexically_normal()
                .lexically_relative(("." / locate(project.folder, name)).lexically_normal());
        return !way.empty() && *way.begin() != "..";
    });
}

}  // namespace

// The nearest folder counts that has a project: any in the map's own, and further up one that lists the map's.
void Project::look_for_projects() {
    const LevelOptions& options = draft_.options;
    if (!options.project.empty()) return add_classes(sources_.open(options.project), options.project);
    std::error_code unknown;
    const std::filesystem::path home =
        (options.reader ? folder_ / "" : std::filesystem::absolute(folder_ / ".", unknown))
            .lexically_normal()
            .parent_path();
    for (std::filesystem::path folder = home;; folder = folder.parent_path()) {
        bool found = false;
        for (const std::string& name : files_in(folder, options.reader, options.lister)) {
            if (!ascii_lower(name).ends_with(".tiled-project")) continue;
            const Sources::Source project = sources_.open(folder / to_path(name));
            if (folder != home && !lists_folder(project, home)) continue;
            add_classes(project, folder / to_path(name));
            found = true;
        }
        if (found || folder == folder.parent_path()) return;
    }
}

void Project::add_classes(const Sources::Source& project, const std::filesystem::path& file) {
    const auto add = [&](const Element& definition) {
        const auto [entry, is_new] = classes_.try_emplace(definition.text("name"), Class{definition, to_text(file)});
        if (entry->second.file != to_text(file)) entry->second.rival_file = to_text(file);
    };
    for (const Json& type : optional_list(project.root, "propertyTypes"))
        if (const Element definition{type, false}; definition.text("type") == "class") add(definition);

    // Before Tiled 1.9 the types of objects had a file of their own.
    const Json* name = project.root.find("objectTypesFile");
    if (!name || name->string().empty()) return;
    const Sources::Source types = sources_.open(project.folder, *name);
    for (const Json& type : types.root.children)
        if (type.kind == Json::Kind::object) add({type, types.is_xml});
}

const Project::Class* Project::find(std::string_view class_name) {
    if (class_name.empty()) return nullptr;
    if (!std::exchange(has_looked_, true)) look_for_projects();
    const auto found = classes_.find(class_name);
    if (found == classes_.end()) return nullptr;
    if (const Class& type = found->second; !type.rival_file.empty())
        draft_.fail(fmt::format("both {} and {} define the class {}: choose with the option project", type.file,
                                type.rival_file, quote(class_name)));
    return &found->second;
}

void Project::add_defaults(Properties& properties, const std::string& prefix, std::string_view class_name) {
    const Class* type = find(class_name);
    if (!type) return;
    const Element& definition = type->definition;
    draft_.budget.spend(Budget::per_point + prefix.size());
    if (static_cast<std::size_t>(std::count(prefix.begin(), prefix.end(), '.')) > max_json_depth)
        definition.json.fail("the class holds itself");
    for (const Element& member : definition.list("members", "member"))
        add_listed(properties, prefix, member.json, draft_.budget, defaults());
    for (const Property& property : definition.properties(draft_.budget, [](auto&&...) {}).all)
        properties.all.push_back({prefix + property.name, property.value});
}

ClassDefaults Project::defaults() {
    return [this](Properties& properties, const std::string& prefix, std::string_view class_name) {
        add_defaults(properties, prefix, class_name);
    };
}

Properties Project::own_properties(const Element& element) {
    return element.properties(draft_.budget, defaults());
}

Properties Project::resolved(const Properties& own, std::string_view class_name, std::string_view use) {
    const Class* type = find(class_name);
    if (!type) return own;
    if (const Json* uses = type->definition.value("useAs");
        uses &&
        std::none_of(uses->children.begin(), uses->children.end(), [&](const Json& one) { return one.text == use; }))
        return own;
    Properties inherited;
    add_defaults(inherited, "", class_name);
    settle(inherited);
    return merged(inherited, own);
}

}  // namespace graze::io::tiled
