#include "base/bytes.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "base/bits_as.hpp"
#include "base/text.hpp"

namespace graze::detail {

namespace {

// The magic, the version, the length of the whole, the content, and the checksum of all before it.
constexpr std::size_t version_at = 8, length_at = 12, header_size = 20, checksum_size = 8;

// No stored double is larger, so that products of several stay finite.
constexpr double largest_double = 1e60;

template <class T>
T number_at(std::span<const std::byte> bytes, std::size_t offset) {
    GRAZE_ASSERT(offset + sizeof(T) <= bytes.size());
    T number;
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    return number;
}

String fault_of_envelope(std::span<const std::byte> bytes, const Format& format) {
    const auto that_it = [&](const auto&... words) { return text_of("the ", format.noun, words...); };
    const std::size_t size = bytes.size();
    if (bytes.empty()) return that_it(" is empty");
    if (std::memcmp(bytes.data(), format.magic.data(), std::min(size, format.magic.size())) != 0)
        return text_of("this is not a graze ", format.noun);
    if (size < header_size + checksum_size) return that_it(" is cut short: it has only ", size, " bytes");
    const auto version = number_at<std::uint32_t>(bytes, version_at);
    if (version > format.version)
        return that_it(" is of format version ", version, ", from a newer graze: this one reads up to version ",
                       format.version);
    const auto length = number_at<std::uint64_t>(bytes, length_at);
    if (length > size) return that_it(" is cut short: it has ", size, " of ", length, " bytes");
    if (length < size) return that_it(" is damaged: it has ", size, " bytes, and should have ", length);
    const std::size_t end = bytes.size() - checksum_size;
    if (version == 0 || number_at<std::uint64_t>(bytes, end) != checksum(bytes.first(end)))
        return that_it(" is damaged: its checksum is wrong");
    return {};
}

}  // namespace

std::uint64_t checksum(std::span<const std::byte> bytes) {
    constexpr std::uint64_t p1 = 0x9e3779b185ebca87, p2 = 0xc2b2ae3d27d4eb4f, p3 = 0x165667b19e3779f9,
                            p4 = 0x85ebca77c2b2ae63, p5 = 0x27d4eb2f165667c5;
    std::size_t at = 0;
    const auto mix = [](std::uint64_t lane, std::uint64_t word) { return std::rotl(lane + word * p2, 31) * p1; };
    const auto word = [&](std::size_t offset) { return number_at<std::uint64_t>(bytes, at + offset); };
    const auto left = [&] { return bytes.size() - at; };

    std::uint64_t sum = p5;
    if (left() >= 32) {
        std::uint64_t a = p1 + p2, b = p2, c = 0, d = 0 - p1;
        for (; left() >= 32; at += 32)
            a = mix(a, word(0)), b = mix(b, word(8)), c = mix(c, word(16)), d = mix(d, word(24));
        sum = std::rotl(a, 1) + std::rotl(b, 7) + std::rotl(c, 12) + std::rotl(d, 18);
        for (const std::uint64_t lane : {a, b, c, d}) sum = (sum ^ mix(0, lane)) * p1 + p4;
    }
    sum += bytes.size();
    for (; left() >= 8; at += 8) sum = std::rotl(sum ^ mix(0, word(0)), 27) * p1 + p4;
    for (; left() >= 4; at += 4) sum = std::rotl(sum ^ (number_at<std::uint32_t>(bytes, at) * p1), 23) * p2 + p3;
    for (; left() >= 1; at += 1) sum = std::rotl(sum ^ (number_at<std::uint8_t>(bytes, at) * p5), 11) * p1;
    sum = (sum ^ (sum >> 33)) * p2;
    sum = (sum ^ (sum >> 29)) * p3;
    return sum ^ (sum >> 32);
}

void reseal(std::span<std::byte> bytes) {
    if (bytes.size() < header_size + checksum_size) return;
    const std::uint64_t length = bytes.size();
    std::memcpy(&bytes[length_at], &length, sizeof length);
    const std::uint64_t sum = checksum(bytes.first(bytes.size() - checksum_size));
    std::memcpy(bytes.last(checksum_size).data(), &sum, sizeof sum);
}

ByteWriter::ByteWriter(const Format& format) {
    GRAZE_ASSERT(format.magic.size() == version_at && format.version != 0);
    raw(format.magic.data(), format.magic.size());
    (*this)(format.version, std::uint64_t{0});
}

void ByteWriter::raw(const void* data, std::size_t size) {
    // Not `insert`, in which GCC 12 sees an overflow that is not there.
    const std::size_t end = bytes_.size();
    bytes_.resize(end + size);
    std::copy_n(static_cast<const std::byte*>(data), size, bytes_.data() + end);
}

void ByteWriter::text(std::string_view text) {
    list(text);
}

std::vector<std::byte> ByteWriter::seal() const {
    GRAZE_ASSERT(bytes_.size() >= header_size);
    std::vector<std::byte> sealed;
    sealed.reserve(bytes_.size() + checksum_size);
    sealed.assign(bytes_.begin(), bytes_.end());
    sealed.resize(sealed.size() + checksum_size);
    reseal(sealed);
    return sealed;
}

ByteReader::ByteReader(std::span<const std::byte> bytes, const Format& format)
    : noun_(format.noun), error_(fault_of_envelope(bytes, format)) {
    if (!*this) return;
    version_ = number_at<std::uint32_t>(bytes, version_at);
    rest_ = bytes.subspan(header_size, bytes.size() - header_size - checksum_size);
}

void ByteReader::refuse(String message) {
    GRAZE_ASSERT(!message.empty());
    if (*this) error_ = std::move(message);
    rest_ = {};
}

bool ByteReader::check(const char* cause) {
    if (cause && *this) refuse(text_of("the ", noun_, " is invalid: ", cause));
    return static_cast<bool>(*this);
}

std::span<const std::byte> ByteReader::raw(std::size_t size) {
    if (!require(size <= rest_.size(), cut_short)) return {};
    const std::span<const std::byte> taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
}

std::uint32_t ByteReader::count(std::size_t item_size) {
    GRAZE_ASSERT(item_size != 0);
    const auto items = next<std::uint32_t>();
    return require(items <= rest_.size() / item_size, "a list is longer than what is left") ? items : 0;
}

std::string_view ByteReader::text() {
    const std::span<const std::byte> bytes = raw(count(1));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void ByteReader::read(double& number) {
    number = bits_as<double>(next<std::uint64_t>());
    if (!require(std::abs(number) <= largest_double, "a number is not finite, or is absurdly large")) number = 0;
}

}  // namespace graze::detail
