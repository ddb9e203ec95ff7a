// Runs a target without libFuzzer: on the files named, or else on its seeds and on mutants of them.
#include <cstdio>
#include <random>
#include <span>

#include "mutate.hpp"
#include "target.hpp"

int main(int count, char** arguments) {
    using namespace graze::fuzz;
    for (const char* file : std::span(arguments, count).subspan(1))
        std::printf("%s: %s\n", file, run(contents_of(file)) ? "accepted" : "refused");
    if (count > 1) return 0;

    constexpr std::size_t mutants = 300;
    const std::vector<std::string> all = seeds();
    require(!all.empty(), "there are seeds");
    for (std::size_t i = 0; i < all.size(); ++i) require(run(all[i]), "seed " + std::to_string(i + 1) + " is accepted");

    std::mt19937 random(1);
    for (std::size_t i = 0; i < mutants; ++i) {
        std::string input = all[i % all.size()];
        const std::size_t place = random() % (input.size() + 1);
        const auto how = static_cast<unsigned>(random());
        if (how % 8 == 0)
            input.resize(place);
        else if ((how % 8 == 1 || input.find('\0') != std::string::npos || !mutate_text(input, how)) &&
                 place < input.size())
            input[place] = static_cast<char>(how >> 8);
        run(input);
    }
    return 0;
}
