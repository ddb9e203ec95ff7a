// JSON that remembers where it was written, so that every complaint can name the place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/nearest.hpp"
#include "io/text/text.hpp"

namespace graze::io {

inline constexpr std::size_t max_json_depth = 128;
inline constexpr std::size_t max_json_values = 20'000'000;

/// Each accessor throws a Fault if the value is not what it asks for.
struct Json {
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    Kind kind = Kind::null;
    std::uint32_t offset = 0;  ///< In the text.
    double scalar = 0;         ///< A number, or 1 for true.
    std::string key;           ///< Its name in the object that holds it.
    std::string text;          ///< A string.
    std::vector<Json> children;

    [[noreturn]] void fail(std::string cause) const;
    [[noreturn]] void fail_expecting(std::string_view wanted) const;

    bool boolean() const;
    /// Finite as a float.
    float number() const;
    /// 5.0 counts as 5.
    std::int64_t integer(std::int64_t min, std::int64_t max) const;
    template <class T>
    T count(T min = 0, T max = std::numeric_limits<T>::max()) const {
        return static_cast<T>(integer(min, max));
    }
    const std::string& string() const;
    std::span<const Json> array() const;
    std::span<const Json> array(std::size_t length, std::string_view wanted) const;

    /// The member of this name, or null. A member that is `null` counts as left out.
    const Json* find(std::string_view name) const;
    const Json& at(std::string_view name) const;
    /// The member that decides which other keys are allowed. If it is missing, a key that looks like it is blamed.
    const Json& selector(std::string_view name) const;
    /// Refuses repeated keys, and all but these and "note".
    void allow_keys(Names keys, Names more_keys = {}) const;

    /// The entry of `table` whose `name` is this string.
    template <class Entry, std::size_t N>
    const Entry& choose(std::string_view what, const Entry (&table)[N]) const {
        std::string_view names[N];
        for (std::size_t i = 0; i < N; ++i) {
            if (table[i].name == string()) return table[i];
            names[i] = table[i].name;
        }
        fail(unknown_name(what, text, names));
    }
};

/// What is wrong with a value. The Document that holds it adds the place.
struct Fault {
    const Json* value;
    std::string cause;
};

/// One JSON text. Comments (`//`, `/* */`, `#`) and a comma before a closing bracket are allowed.
class Document {
public:
    /// `text` starts on line `first_line` of the input called `name`.
    Document(std::string text, std::string_view name, std::size_t first_line = 1);

    /// An XML text as the same kind of tree. The root's one member is the root element. An element is an object that
    /// has its tag for a key and its characters for a text; its members are its attributes, as strings, and then its
    /// elements.
    static Document from_xml(std::string text, std::string_view name);

    /// The text without the spaces and comments around it.
    std::string_view content() const;

    /// Calls `reader` with the root. A syntax error or a Fault comes out as an InputError.
    template <class Reader>
    auto read(const Reader& reader) const {
        try {
            return reader(root());
        } catch (const Fault& fault) {
            blame(fault);
            throw;
        }
    }

    /// Throws an InputError if there is a syntax error.
    const Json& root() const;
    /// Throws the fault as an InputError with its place, if it is about a value of this document.
    void blame(const Fault& fault) const;
    std::size_t value_count() const { return value_count_; }

    /// A member of the root object as JSON, even if there is a syntax error elsewhere; "null" if there is none.
    std::string salvage(std::string_view key) const;
    bool has_member(std::string_view key) const { return start_of_member(key) != std::string::npos; }

private:
    Document() = default;

    /// Notes an error if there are too many values.
    bool has_room();
    void note_syntax_error(std::size_t offset, std::string_view cause);
    std::size_t start_of_member(std::string_view key) const;
    std::size_t line_at(std::size_t offset) const;

    std::string text_, name_;
    std::size_t first_line_ = 1, value_count_ = 0;
    Json root_;
    std::string syntax_error_;
};

}  // namespace graze::io
