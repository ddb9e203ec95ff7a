#include "io/view/svg.hpp"

#include <fmt/core.h>

namespace graze::io::view {
namespace {

std::string escaped(std::string_view text) {
    std::string out;
    for (const char c : plain_text(text)) {
        switch (c) {
            case '&': out += "&amp;"; break;
            case '<': out += "&lt;"; break;
            case '>': out += "&gt;"; break;
            default: out += c;
        }
    }
    return out;
}

std::string number(double value) {
    return fmt::format("{}", std::round(value * 100) / 100 + 0.0);
}

std::string paint(std::string_view attribute, Color color) {
    std::string text = fmt::format(R"({}="#{:06x}")", attribute, color.rgb);
    if (color.opacity < 1) text += fmt::format(R"( {}-opacity="{}")", attribute, number(color.opacity));
    return text;
}

std::string path_of(const std::vector<Contour>& contours, bool closed) {
    std::string path;
    for (const Contour& contour : contours) {
        for (std::size_t i = 0; i < contour.size(); ++i)
            path += (i == 0 ? 'M' : ' ') + number(contour[i][0]) + ',' + number(contour[i][1]);
        if (closed && !contour.empty()) path += 'Z';
    }
    return path;
}

std::string element(const Area& area) {
    const std::string path = path_of(area.contours, true);
    if (path.empty()) return {};
    const std::string end = area.tooltip.empty() ? "/>" : "><title>" + escaped(area.tooltip) + "</title></path>";
    return fmt::format("<path d=\"{}\" {}{}\n", path, paint("fill", area.color), end);
}

std::string element(const Stroke& stroke) {
    const std::string path = path_of(stroke.contours, false);
    if (path.empty()) return {};
    const std::string dashes = stroke.dash > 0 ? " stroke-dasharray=\"" + number(stroke.dash / 2) + '"' : "";
    return fmt::format("<path d=\"{}\" {} stroke-width=\"{}\"{}/>\n", path, paint("stroke", stroke.color),
                       number(stroke.width), dashes);
}

std::string element(const Text& text) {
    return fmt::format("<text x=\"{}\" y=\"{}\" font-size=\"{}\" {}>{}</text>\n", number(text.start[0]),
                       number(text.start[1]), number(text.size), paint("fill", text.color), escaped(text.text));
}

}  // namespace

std::string to_svg(const Sketch& sketch, std::string_view title) {
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" fill="none" )"
        R"(stroke-linecap="round" stroke-linejoin="round" font-family="'DejaVu Sans', Verdana, sans-serif">)"
        "\n",
        sketch.width, sketch.height);
    if (!title.empty()) svg += "<title>" + escaped(title) + "</title>\n";
    for (const auto& item : sketch.items) svg += std::visit([](const auto& part) { return element(part); }, item);
    return svg + "</svg>\n";
}

}  // namespace graze::io::view
