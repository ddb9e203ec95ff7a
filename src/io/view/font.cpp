#include "io/view/font.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_easy_font.h>
#include <stb_truetype.h>
#include <utf8.h>

#include <iterator>
#include <span>

#include "io/text/text.hpp"

namespace graze::io::view {
namespace {

constexpr const char* system_fonts[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
    "/System/Library/Fonts/Supplemental/Verdana.ttf",
    "C:/Windows/Fonts/verdana.ttf",
};

std::filesystem::path system_font() {
    std::error_code unknown;
    for (const char* file : system_fonts)
        if (std::filesystem::is_regular_file(file, unknown)) return file;
    return {};
}

std::u32string codes_of(std::string_view text) {
    const std::string plain = plain_text(text);
    std::u32string codes;
    utf8::unchecked::utf8to32(plain.begin(), plain.end(), std::back_inserter(codes));
    return codes;
}

double lay_out_built_in(const std::u32string& codes, std::vector<Contour>* contours) {
    constexpr double dots_per_em = 10, baseline = 7;
    struct Corner {
        float x, y, z;
        unsigned char color[4];
    };
    std::string ascii;
    for (const char32_t code : codes) ascii += code < 0x7f ? static_cast<char>(code) : '?';
    if (contours) {
        std::vector<Corner> corners(64 * ascii.size());
        const int quads = stb_easy_font_print(0, 0, ascii.data(), nullptr, corners.data(),
                                              static_cast<int>(corners.size() * sizeof(Corner)));
        for (int i = 0; i < 4 * quads; ++i) {
            if (i % 4 == 0) contours->emplace_back();
            contours->back().push_back(DVec2{corners[i].x, corners[i].y - baseline} / dots_per_em);
        }
    }
    return stb_easy_font_width(ascii.data()) / dots_per_em;
}

void add_glyph(const stbtt_fontinfo& info, int glyph, double left, double em, std::vector<Contour>& contours) {
    constexpr int curve_steps = 6;
    const auto place = [&](int x, int y) { return DVec2{left + x * em, -y * em}; };
    stbtt_vertex* vertices = nullptr;
    const int count = stbtt_GetGlyphShape(&info, glyph, &vertices);
    for (const stbtt_vertex& vertex : std::span(vertices, static_cast<std::size_t>(count))) {
        if (vertex.type == STBTT_vmove) contours.emplace_back();
        Contour& contour = contours.back();
        const DVec2 end = place(vertex.x, vertex.y);
        if (vertex.type == STBTT_vcurve || vertex.type == STBTT_vcubic) {
            Contour controls{contour.back(), place(vertex.cx, vertex.cy), end};
            if (vertex.type == STBTT_vcubic) controls.insert(controls.end() - 1, place(vertex.cx1, vertex.cy1));
            for (int step = 1; step < curve_steps; ++step) {
                Contour blend = controls;
                for (; blend.size() > 1; blend.pop_back())
                    for (std::size_t i = 0; i + 1 < blend.size(); ++i)
                        blend[i] += (blend[i + 1] - blend[i]) * (1.0 * step / curve_steps);
                contour.push_back(blend[0]);
            }
        }
        contour.push_back(end);
    }
    stbtt_FreeShape(&info, vertices);
}

}  // namespace

struct Font::Face {
    std::vector<unsigned char> bytes;
    stbtt_fontinfo info{};
};

Font::Font() = default;
Font::Font(Font&&) noexcept = default;
Font::~Font() = default;

Font::Font(const std::filesystem::path& file) {
    constexpr std::size_t smallest_font = 1024;
    const std::filesystem::path chosen = file.empty() ? system_font() : file;
    if (chosen.empty()) return;
    std::ifstream in = open_file(chosen);
    face_ = std::make_unique<Face>();
    face_->bytes.assign(std::istreambuf_iterator<char>(in), {});
    const int start = face_->bytes.size() < smallest_font ? -1 : stbtt_GetFontOffsetForIndex(face_->bytes.data(), 0);
    if (start < 0 || !stbtt_InitFont(&face_->info, face_->bytes.data(), start))
        throw InputError(to_text(chosen) + ": not a TrueType font");
}

double Font::lay_out(std::string_view text, std::vector<Contour>* contours) const {
    const std::u32string codes = codes_of(text);
    if (!face_) return lay_out_built_in(codes, contours);
    const stbtt_fontinfo& info = face_->info;
    const double em = stbtt_ScaleForMappingEmToPixels(&info, 1);
    double left = 0;
    int previous = 0;
    for (const char32_t code : codes) {
        const int glyph = stbtt_FindGlyphIndex(&info, static_cast<int>(code));
        if (previous != 0) left += em * stbtt_GetGlyphKernAdvance(&info, previous, glyph);
        if (contours) add_glyph(info, glyph, left, em, *contours);
        int advance = 0;
        stbtt_GetGlyphHMetrics(&info, glyph, &advance, nullptr);
        left += em * advance;
        previous = glyph;
    }
    return left;
}

double Font::width(std::string_view text, double size) const {
    return lay_out(text, nullptr) * size;
}

std::string Font::fitted(std::string_view text, double size, double room) const {
    constexpr std::size_t longest = 400;
    std::string kept = plain_text(text.substr(0, longest));
    if (width(kept, size) <= room) return kept;
    while (!kept.empty() && width(kept + "...", size) > room) {
        auto end = kept.end();
        utf8::unchecked::prior(end);
        kept.erase(end, kept.end());
    }
    return kept.empty() ? kept : kept + "...";
}

Area Font::outlines(const Text& text) const {
    Area area{{}, text.color};
    lay_out(text.text, &area.contours);
    const DVec2 start{text.start[0], std::round(text.start[1])};  // a baseline between two rows would blur
    for (Contour& contour : area.contours)
        for (DVec2& point : contour) point = start + point * text.size;
    return area;
}

}  // namespace graze::io::view
