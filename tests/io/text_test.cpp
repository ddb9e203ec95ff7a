#include <bit>
#include <cmath>
#include <sstream>

#include "graze/io/level.hpp"
#include "graze/io/scene.hpp"
#include "io/support.hpp"
#include "io/text/output.hpp"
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

/// The member "a", written again, or the complaint about the text.
std::string rewritten(const std::string& text) try {
    const Document document(text, "f");
    static_cast<void>(document.root());
    return document.salvage("a");
} catch (const InputError& error) {
    return error.what();
}

TEST(Text, EveryEncodingAndLineEndGivesTheSameText) {
    const std::string clean = "a é\n€ 😀\n";
    EXPECT_EQ(decoded("\xEF\xBB\xBF" + clean), clean);
    EXPECT_EQ(decoded("a é\r\n€ 😀\r\n"), clean);
    EXPECT_EQ(decoded("a é\r€ 😀\r"), clean);
    for (const bool big_endian : {false, true}) EXPECT_EQ(decoded(utf16(u"\uFEFFa é\r\n€ 😀\r\n", big_endian)), clean);
    EXPECT_EQ(decoded(""), "");
}

TEST(Text, WhatIsNotTextIsRefused) {
    expect_in(decoded("ab\ncd\0"s), "f:2: this is not valid text, as it holds a zero byte: save the file as UTF-8");
    expect_in(decoded(utf16(u"\uFEFFab", false) + "c"), "f:1: this is not valid UTF-16");
    expect_in(decoded(utf16(u"\uFEFFa\nb\xD800", false)), "f:2: this is not valid UTF-16");
    expect_in(rewritten("{\n\"a\": \"caf\xE9\"}"), "f:2:11: not valid JSON");
    expect_in(rewritten("{\n\"a\": \"caf\xE9\"}"), "UTF-8");
    EXPECT_EQ(rewritten("{\"a\": 1} // caf\xE9"), "1");
}

TEST(Json, CommentsAndTrailingCommasAreAllowedOutsideStrings) {
    EXPECT_EQ(rewritten("// a\n{\"a\": { # b\n\"u\": \"//#,]\\\"\", /* \"c\n */ \"v\": [1, 2, /**/ ],\n}}"),
              R"({"u":"//#,]\"","v":[1,2]})");
}

TEST(Json, SyntaxErrorsHaveALineAndAColumn) {
    expect_in(rewritten("{\n\"é\": 1 \"b\": 2}"), "f:2:10: not valid JSON: syntax error while parsing object");
    expect_in(rewritten("[1,\nNaN]"), "f:2:1: not valid JSON");
    expect_in(rewritten("[1e999]"), "number overflow");
    expect_in(rewritten(" // nothing"), "f: the file is empty");
    for (const char* broken : {"[,]", "[1,,]", "{} {}", "[1 /* open", "\"open", "{\"a\"}", "{'a': 1}", "[True]"})
        expect_in(rewritten(broken), "not valid JSON");
    EXPECT_LT(rewritten('"' + std::string(1 << 20, 'x')).size(), 300u);
}

TEST(Json, NestingIsLimited) {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    EXPECT_EQ(rewritten("{\"a\":" + nested(max_json_depth - 1) + '}'), nested(max_json_depth - 1));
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
        const std::string text = printed(number);
        ASSERT_EQ(Document(text, "f").read([](const Json& json) { return json.number(); }), number) << text;
    }
}

TEST(Json, ControlCharactersAreEscaped) {
    EXPECT_EQ(quote("a\"\\\n\x1B"), R"("a\"\\\n\u001b")");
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
