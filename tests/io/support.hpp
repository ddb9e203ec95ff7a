// What the tests of graze::io share.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include "io/text/text.hpp"

namespace graze::test {

/// A new folder that goes away with the test.
class ScratchFolder {
public:
    ScratchFolder() : path_(testing::TempDir() + "graze-" + std::to_string(std::random_device()())) {
        std::filesystem::create_directories(path_);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path_); }

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(std::string_view name, std::string_view content) const {
        std::filesystem::path file = path_ / io::to_path(name);
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << content;
        return file;
    }

private:
    std::filesystem::path path_;
};

inline void expect_in(std::string_view text, std::string_view part) {
    EXPECT_NE(text.find(part), std::string_view::npos) << "expected\n  " << part << "\nin\n  " << text;
}

/// A square of 2 by 2 at y = 0.
inline constexpr std::string_view square_obj = "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n";

}  // namespace graze::test
