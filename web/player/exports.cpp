// The module plays one scene. Each call returns JSON, which lasts until the next call.

#include <new>
#include <sstream>

#include "host.hpp"
#include "io/text/output.hpp"
#include "io/text/text.hpp"
#include "reports.hpp"
#include "timeline.hpp"

namespace graze::player {
namespace {

std::optional<io::AnyScene> scene;
std::optional<std::variant<Timeline<2>, Timeline<3>>> timeline;
std::set<std::uint64_t> known_shapes;

std::string report_error(std::string_view message) {
    return io::printed({{"error", message}});
}

template <class Report>
const char* answer(const Report& report) {
    static std::string text;
    try {
        text = report();
    } catch (const std::bad_alloc&) {
        text = report_error("there is not enough memory for this scene");
    }
    return text.c_str();
}

template <int D>
std::string start(io::Scene<D>& opened) {
    opened.world.threads = 1;
    opened.world.on_error = {};  // there is no standard error
    timeline.emplace(std::in_place_type<Timeline<D>>, opened);
    return report_overview(std::get<Timeline<D>>(*timeline).seek(0));
}

std::string open() {
    const std::string path = host::scene_path();
    std::istringstream in(host::scene_text());
    const io::FileReader reader = [](const std::filesystem::path& file) -> io::Loaded<std::vector<std::byte>> {
        const host::Answer named = host::read_file(io::to_text(file));
        if (!named) return io::Failure{named.error()};
        return io::bytes_of(*named);
    };
    const io::FolderLister lister = [](const std::filesystem::path& folder) {
        std::vector<std::string> names;
        std::istringstream lines(host::file_names(io::to_text(folder)));
        for (std::string line; std::getline(lines, line);) names.push_back(line);
        return names;
    };
    io::Loaded<io::AnyScene> loaded =
        io::read_scene(in, path, io::to_path(path).parent_path(), reader, {.lister = lister, .allow_undecided = true});
    if (!loaded) return report_error(loaded.error());
    scene = std::move(*loaded);
    return std::visit([](auto& opened) { return start(opened); }, *scene);
}

}  // namespace

extern "C" {

[[gnu::used, clang::export_name("open_scene")]] const char* open_scene() {
    return answer(open);
}

[[gnu::used, clang::export_name("scout_step")]] const char* scout_step() {
    return answer([] { return std::visit([](auto& any) { return report_step(any.scout()); }, *timeline); });
}

[[gnu::used, clang::export_name("frame_at")]] const char* frame_at(int step) {
    return answer(
        [&] { return std::visit([&](auto& any) { return report_frame(any.seek(step), known_shapes); }, *timeline); });
}
}

}  // namespace graze::player
