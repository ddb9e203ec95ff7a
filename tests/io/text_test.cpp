#include <bit>
#include <cmath>
#include <sstream>

#include "graze/io/level.hpp"
#include "graze/io/scene.hpp"
#include "io/support.hpp"
#include "io/text/json_writer.hpp"
#include "io/text/sources.hpp"

namespace graze::io {
namespace {

using namespace std::string_literals;
using test::expect_in;

std::string decoded(const std::string& bytes) try {
    std::istringstream in(bytes);
    return read_text(in, "f");
} catch (const InputError& error) {
    return error.what();
}

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text)
        for (const bool high : {big_endian, !big_endian}) bytes += static_cast<char>(high ? unit >> 8 : unit & 0xFF);
    return bytes;
}

/// The JSON written again, or the complaint about it.
std::string rewritten(const std::string& text) try {
    std::string out;
    JsonWriter writer(out);
    Document(text, "f").read([&](const Json& json) { json.write(writer); });
    return out;
} catch (const InputError& error) {
    return error.what();
}

TEST(Text, EveryEncodingAndLineEndGivesTheSameText) {
    const std::string clean = "a é\n€ 😀\n";
    EXPECT_EQ(decoded("\xEF\xBB\xBF" + clean), clean);
    EXPECT_EQ(decoded("a é\r\n€ 😀\r\n"), clean);
    EXPECT_EQ(decoded("a é\r€ 😀"), clean);
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(decoded(utf16(u"\uFEFFa é\r\n€ 😀\r\n", big_endian)), clean);
        EXPECT_EQ(decoded(utf16(u"a é\n€ 😀", big_endian)), clean);
    }
    EXPECT_EQ(decoded("a \xE9\n\x80"), "a é\n€\n");
    EXPECT_EQ(decoded(""), "");
}

TEST(Text, WhatIsNotTextIsRefused) {
    expect_in(decoded("ab\ncd\0"s), "f:2: this is not text");
    expect_in(decoded(utf16(u"ab", false) + "c"), "in the middle of a character");
    expect_in(decoded(utf16(u"ab\xD800", false)), "surrogate");
}

TEST(Json, CommentsAndTrailingCommasAreAllowedOutsideStrings) {
    EXPECT_EQ(rewritten("// a\n{ # b\n\"u\": \"//#,]\\\"\", /* \"c\n */ \"v\": [1, 2, /**/ ],\n}"),
              R"({"u":"//#,]\"","v":[1,2]})");
}

TEST(Json, SyntaxErrorsHaveALineAndAColumn) {
    expect_in(rewritten("{\n\"é\": 1 \"b\": 2}"), "f:2:10: not valid JSON: unexpected string literal; expected '}'");
    expect_in(rewritten("[1,\nNaN]"), "f:2:1: the number is not finite");
    expect_in(rewritten("[-Infinity]"), "not finite");
    expect_in(rewritten("[1e999]"), "not finite");
    expect_in(rewritten("{'a': 1}"), "double quotes");
    expect_in(rewritten("[True]"), R"(f:1:2: not valid JSON: "True" is not true, false)");
    expect_in(rewritten("[tru]"), R"("tru" is not)");
    expect_in(rewritten("{info: 1}"), R"("info" is not)");
    expect_in(rewritten(" // nothing"), "f: the file is empty");
    for (const char* broken : {"[,]", "[1,,]", "{} {}", "[1 /* open", "\"open", "{\"a\"}"})
        expect_in(rewritten(broken), "not valid JSON");
}

TEST(Json, NestingIsLimited) {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    EXPECT_EQ(rewritten(nested(max_json_depth)), nested(max_json_depth));
    expect_in(rewritten(nested(1'000'000)), "nested more than 128 deep");
}

TEST(Json, ValuesAreCountedBeforeTheyAreParsed) {
    EXPECT_EQ(Document(R"({"a": [1, "[,{", [], {}, /* , */ ], "b": null})", "f").value_count(), 7u);
}

TEST(Text, AFileThatIsTooLargeIsRefusedUnread) {
    const test::ScratchFolder folder;
    const auto file = folder.write("a.tmx", "");
    std::filesystem::resize_file(file, max_file_bytes + 1);
    expect_in(read_scene(file).error(), "a.tmx: the file is larger than 512 MiB");
    expect_in(read_level(file).error(), "a.tmx: the file is larger than 1024 MiB");
}

TEST(Json, PrintedFloatsReadBackWithTheSameBits) {
    std::mt19937 random(1);
    for (int i = 0; i < 5000; ++i) {
        const float number = i == 0 ? unlimited : std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        if (!std::isfinite(number)) continue;
        std::string text;
        JsonWriter(text).value(number);
        ASSERT_EQ(Document(text, "f").read([](const Json& json) { return json.number(); }), number) << text;
    }
}

TEST(Json, ControlCharactersAreEscaped) {
    EXPECT_EQ(quote("a\"\\\n\x1B"), R"("a\"\\\u000a\u001b")");
}

TEST(Json, BytesThatAreNoTextAreReplaced) {
    EXPECT_EQ(quote("caf\xE9 é \xE2\x82"), "\"caf\uFFFD é \uFFFD\"");
}

TEST(Nearest, FindsSlipsAbbreviationsAndWrongCase) {
    const std::vector<std::string_view> known = {"mass", "position", "rotation", "motion", "one_way"};
    expect_in(unknown_name("key", "postion", known), R"(unknown key "postion"; did you mean "position"?)");
    expect_in(unknown_name("key", "pos", known), R"(mean "position"?)");
    expect_in(unknown_name("key", "OneWay", known), R"(mean "one_way"?)");
    expect_in(unknown_name("key", "zzz", known), R"(Known: "mass", "position")");
    EXPECT_LT(unknown_name("key", std::string(1 << 20, 'x'), known).size(), 200u);
}

}  // namespace
}  // namespace graze::io
