// The defaults that a Tiled project gives to classes. Maps do not repeat them, nor say which project is theirs.
#pragma once

#include <map>

#include "io/text/sources.hpp"
#include "io/tiled/element.hpp"

namespace graze::io::tiled {

class Project {
public:
    /// That of the maps in `folder`. It is looked for only once a class is asked about.
    Project(std::filesystem::path folder, Sources& sources, Draft<2>& draft)
        : folder_(std::move(folder)), sources_(sources), draft_(draft) {}

    Properties own_properties(const Element& element);
    /// `own` on top of the defaults of a class, if that is meant for this `use`: "object", "tile", "layer" and so on.
    Properties resolved(const Properties& own, std::string_view class_name, std::string_view use);

private:
    struct Class {
        Element definition;
        std::string file;
        std::string rival_file{};  ///< Of another project that has a class of this name.
    };

    const Class* find(std::string_view class_name);
    void look_for_projects();
    void add_classes(const Sources::Source& project, const std::filesystem::path& file);
    void add_defaults(Properties& properties, const std::string& prefix, std::string_view class_name);
    ClassDefaults defaults();

    std::filesystem::path folder_;
    Sources& sources_;
    Draft<2>& draft_;
    bool has_looked_ = false;
    std::map<std::string_view, Class> classes_;
};

}  // namespace graze::io::tiled
