#pragma once

#include "status.hpp"

namespace graze::cli {

ExitStatus query(const std::string& file);

}  // namespace graze::cli
