// Letters as outlines.
#pragma once

#include <filesystem>
#include <memory>

#include "io/view/sketch.hpp"

namespace graze::io::view {

class Font {
public:
    // With no file, one of the system's, or else a built-in one that has only ASCII. Throws an InputError.
    explicit Font(const std::filesystem::path& file);
    static Font built_in() { return {}; }
    Font(Font&&) noexcept;
    ~Font();

    double width(std::string_view text, double size) const;
    // `text`, cut short with dots if it is wider than `room`.
    std::string fitted(std::string_view text, double size, double room) const;
    Area outlines(const Text& text) const;

private:
    struct Face;
    Font();
    // Returns the width in ems. The outlines are in ems too, from the start of the baseline.
    double lay_out(std::string_view text, std::vector<Contour>* contours) const;

    std::unique_ptr<Face> face_;
};

}  // namespace graze::io::view
