// Joins a target to libFuzzer.
#include <algorithm>
#include <cstdint>
#include <fstream>
#include <span>

#include "mutate.hpp"
#include "target.hpp"

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

/// Puts the seeds into the corpus, which is the first folder among the arguments.
int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    for (const std::filesystem::path folder : std::span(*arguments, *count).subspan(1)) {
        if (std::error_code unknown; !is_directory(folder, unknown)) continue;
        int number = 0;
        for (const std::string& seed : graze::fuzz::seeds())
            std::ofstream(folder / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
        break;
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    graze::fuzz::run({reinterpret_cast<const char*>(data), size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity, unsigned seed) {
    std::string input(data, data + size);
    const bool as_text = seed % 4 != 0 && input.find('\0') == std::string::npos;
    if (!as_text || !graze::fuzz::mutate_text(input, seed) || input.size() > capacity)
        return LLVMFuzzerMutate(data, size, capacity);
    std::copy(input.begin(), input.end(), data);
    return input.size();
}
}
