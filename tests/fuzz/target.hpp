// What a fuzz target defines, and what it may use.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace graze::fuzz {

/// Defined by each target: feeds `input` to the code under test, and says whether that accepted it.
bool run(std::string_view input);
/// Defined by each target: inputs to start from, all of which must be accepted.
std::vector<std::string> seeds();

/// The contents of the files in a folder of the project, in order of name.
std::vector<std::string> files_in(std::string_view folder);
std::string contents_of(const std::filesystem::path& file);

/// Ends the program, as a crash would, unless `promise` holds.
void require(bool promise, std::string_view what);

}  // namespace graze::fuzz
