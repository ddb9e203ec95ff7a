#include "query.hpp"

#include <iostream>

#include "graze/io/queries.hpp"
#include "io/text/text.hpp"

namespace graze::cli {

ExitStatus query(const std::string& file) {
    const auto refused = file == standard_input ? io::answer_queries(std::cin, std::cout, standard_input_name)
                                                : io::answer_queries(io::to_path(file), std::cout);
    if (!refused) return fail(refused.error());
    return finish(*refused == 0 ? success : some_queries_refused);
}

}  // namespace graze::cli
