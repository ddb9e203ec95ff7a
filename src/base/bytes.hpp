// Little-endian bytes, the same on every platform, and the envelope that every stored format shares.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "base/bits_as.hpp"
#include "base/memory.hpp"
#include "base/numbers.hpp"

namespace graze::detail {

static_assert(std::endian::native == std::endian::little, "graze stores numbers as they lie in memory");

// XXH64, with a seed of 0.
std::uint64_t checksum(std::span<const std::byte> bytes);

struct Format {
    std::string_view magic;  // eight bytes
    std::uint32_t version;   // the one that is written, and the newest that is read
    const char* noun;        // for messages
};

class ByteWriter {
public:
    // Bare bytes, with no envelope.
    ByteWriter() = default;
    explicit ByteWriter(const Format& format);

    template <class... T>
    void operator()(const T&... values) {
        const auto put = [&](auto number) { raw(&number, sizeof number); };
        (for_each_number(values, put), ...);
    }
    void count(std::size_t items) { (*this)(static_cast<std::uint32_t>(items)); }
    void text(std::string_view text);
    // A count and the items, which must have no padding.
    template <class Items>
    void list(const Items& items) {
        count(items.size());
        raw(items.data(), items.size() * sizeof(items[0]));
    }
    void raw(const void* data, std::size_t size);

    std::span<const std::byte> bytes() const { return bytes_; }
    // The bytes in their closed envelope, for the game to keep.
    std::vector<std::byte> seal() const;

private:
    Array<std::byte> bytes_;
};

// The first fault sticks, and from then on everything reads as zero. So a caller checks only before it relies on what
// it read.
class ByteReader {
public:
    // Checks the envelope.
    ByteReader(std::span<const std::byte> bytes, const Format& format);

    explicit operator bool() const { return error_.empty(); }
    const String& error() const { return error_; }
    // Of the format, as the envelope gives it; 0 if the envelope was refused.
    std::uint32_t version() const { return version_; }

    // Refuses a number that is not finite, and a flag that is neither 0 nor 1. Enumerators are the caller's to check.
    template <class... T>
    void operator()(T&... values) {
        const auto get = [&](auto& number) { read(number); };
        (for_each_number(values, get), ...);
    }
    template <class T>
    T next() {
        T value{};
        (*this)(value);
        return value;
    }
    // The length of a list whose items take at least `item_size` bytes each, so that no file can ask for much more
    // memory than it fills.
    std::uint32_t count(std::size_t item_size);
    std::string_view text();
    // The items are not checked.
    template <class T>
    Array<T> list() {
        Array<T> items(count(sizeof(T)));
        if (!items.empty()) std::memcpy(items.data(), raw(items.size() * sizeof(T)).data(), items.size() * sizeof(T));
        return items;
    }
    // Empty if there are not so many.
    std::span<const std::byte> raw(std::size_t size);

    // Notes that the content cannot be right, unless `condition` holds. Returns whether all is still well.
    bool require(bool condition, const char* cause) { return condition ? error_.empty() : check(cause); }
    // For a cause that is null when all is well.
    bool check(const char* cause);
    // For a fault that is not the content's.
    void refuse(String message);
    bool finish() { return require(rest_.empty(), "it goes on after its last part"); }

private:
    void read(bool& flag) {
        const auto byte = next<std::uint8_t>();
        flag = require(byte <= 1, "a flag is neither 0 nor 1") && byte == 1;
    }
    void read(float& number) {
        const auto bits = next<std::uint32_t>();
        number = require((~bits & 0x7f800000) != 0, "a number is not finite") ? bits_as<float>(bits) : 0;
    }
    void read(double& number);
    template <class Whole>
    void read(Whole& number) {
        number = {};
        if (!require(sizeof number <= rest_.size(), cut_short)) return;
        std::memcpy(&number, rest_.data(), sizeof number);
        rest_ = rest_.subspan(sizeof number);
    }

    static constexpr const char* cut_short = "it ends in the middle of a part";

    std::span<const std::byte> rest_;
    const char* noun_;
    String error_;
    std::uint32_t version_ = 0;
};

// Mends the length and the checksum of bytes that were changed on purpose, as by a test.
void reseal(std::span<std::byte> bytes);

}  // namespace graze::detail
