#include "io/gltf/accessors.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/bits_as.hpp"
#include "io/gltf/codecs.hpp"
#include "io/text/sources.hpp"

namespace graze::io::gltf {
namespace {

struct Component {
    int code;
    std::size_t size;
    double largest;  ///< Of a whole number; 0 for a float.
    bool is_signed;

    double read(std::string_view bytes, std::size_t offset) const {
        const std::uint32_t word = word_at(bytes, offset, size);
        if (largest == 0) return detail::bits_as<float>(word);
        return is_signed && word > largest ? word - 2 * (largest + 1) : word;
    }
};

const Component& component_of(const Json& code) {
    static constexpr Component components[] = {{5120, 1, 127, true},           {5121, 1, 255, false},
                                               {5122, 2, 32767, true},         {5123, 2, 65535, false},
                                               {5125, 4, 4294967295.0, false}, {5126, 4, 0, true}};
    for (const Component& component : components)
        if (component.code == code.count<int>()) return component;
    code.fail("this is no component type of glTF");
}

std::uint64_t size_in(const Json& holder, std::string_view key) {
    return holder.find(key) ? holder.at(key).count<std::uint32_t>() : 0;
}

/// Blender writes a space in a file's name as "%20".
std::string without_escapes(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned code = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2 && code != 0;
        name += escaped ? static_cast<char>(code) : uri[i];
        if (escaped) i += 2;
    }
    return name;
}

/// The decoders take it on trust that their arguments suit each other.
MeshoptView checked_meshopt(const Json& json, std::string_view packed) {
    const MeshoptView view{
        packed, json.at("mode").string(), json.find("filter") ? std::string_view(json.at("filter").string()) : "NONE",
        json.at("count").count<std::uint32_t>(1), json.at("byteStride").count<std::uint32_t>(2, 256)};
    const bool suits_filter = view.filter == "NONE" || view.filter == "EXPONENTIAL" ||
                              (view.filter == "OCTAHEDRAL" && view.stride <= 8) ||
                              (view.filter == "QUATERNION" && view.stride == 8);
    const bool is_indices = view.mode == "INDICES" || (view.mode == "TRIANGLES" && view.count % 3 == 0);
    if (view.mode == "ATTRIBUTES" ? view.stride % 4 != 0 || !suits_filter
                                  : !is_indices || view.filter != "NONE" || (view.stride != 2 && view.stride != 4))
        json.fail("the mode, the filter, the count and the stride do not go together");
    return view;
}

}  // namespace

std::string_view Accessors::buffer(const Json& index) {
    const Json& json = item_of(root_, "buffers", index);
    const Json* uri = json.find("uri");
    if (!uri && index.scalar != 0) json.fail("the buffer has no data");
    if (!uri) return binary_;
    if (const auto known = bytes_.find(&json); known != bytes_.end()) return known->second;

    const std::string_view text = uri->string();
    if (text.starts_with("data:")) return bytes_[&json] = from_base64(text.substr(text.find(',') + 1), *uri);
    try {
        Json name = *uri;
        name.text = without_escapes(text);
        bytes_[&json] = read_bytes(locate(folder_, name), reader_);
    } catch (const InputError& error) {
        uri->fail(error.what());
    } catch (const Fault& fault) {
        uri->fail(fault.cause);
    }
    budget_.spend(bytes_[&json].size());
    return bytes_[&json];
}

std::string_view Accessors::slice(const Json& view) {
    const std::string_view bytes = buffer(view.at("buffer"));
    const std::uint64_t offset = size_in(view, "byteOffset"), length = view.at("byteLength").count<std::uint32_t>();
    if (offset + length > bytes.size())
        view.fail(fmt::format("it ends at byte {} of a buffer that has {}", offset + length, bytes.size()));
    return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
}

std::string_view Accessors::view(const Json& index) {
    const Json& json = item_of(root_, "bufferViews", index);
    const Json* meshopt = any_extension(json, {"EXT_meshopt_compression", "KHR_meshopt_compression"});
    if (!meshopt) return slice(json);
    if (const auto known = bytes_.find(&json); known != bytes_.end()) return known->second;
    const MeshoptView packed = checked_meshopt(*meshopt, slice(*meshopt));
    budget_.spend(packed.count, packed.stride);
    std::string bytes = unpack_meshopt(packed, *meshopt);
    return bytes_[&json] = std::move(bytes);
}

/// What `holder` points at with its `bufferView` and `byteOffset`.
std::vector<double> Accessors::stored(const Json& holder, const Json& component_type, std::size_t count,
                                      std::size_t width) {
    const Component& component = component_of(component_type);
    const std::string_view bytes = view(holder.at("bufferView"));
    const std::uint64_t offset = size_in(holder, "byteOffset"), packed = width * component.size;
    const std::uint64_t stride =
        std::max(packed, size_in(item_of(root_, "bufferViews", holder.at("bufferView")), "byteStride"));
    if (count > 0 && offset + stride * (count - 1) + packed > bytes.size())
        holder.fail("it reaches past the end of its buffer view");
    std::vector<double> numbers(count * width);
    for (std::size_t i = 0; i < count; ++i)
        for (std::size_t k = 0; k < width; ++k)
            numbers[i * width + k] =
                component.read(bytes, static_cast<std::size_t>(offset + i * stride + k * component.size));
    return numbers;
}

std::vector<double> Accessors::numbers(const Json& index, std::size_t width, const std::vector<double>* unpacked) {
    const Json &json = item_of(root_, "accessors", index), &component_type = json.at("componentType");
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    if (json.at("type").string() != type) json.at("type").fail_expecting(quote(type));
    const std::size_t count = unpacked ? unpacked->size() / width : json.at("count").count<std::uint32_t>();
    budget_.spend(count, 4 * width);
    std::vector<double> numbers = unpacked                  ? *unpacked
                                  : json.find("bufferView") ? stored(json, component_type, count, width)
                                                            : std::vector<double>();
    numbers.resize(count * width);

    if (const Json* sparse = json.find("sparse")) {
        const auto changed = static_cast<std::size_t>(sparse->at("count").integer(0, static_cast<std::int64_t>(count)));
        const Json& indices = sparse->at("indices");
        const std::vector<double> places = stored(indices, indices.at("componentType"), changed, 1),
                                  values = stored(sparse->at("values"), component_type, changed, width);
        for (std::size_t i = 0; i < changed; ++i) {
            if (!(places[i] >= 0 && places[i] < static_cast<double>(count))) indices.fail("an index is out of range");
            std::copy_n(&values[i * width], width, &numbers[static_cast<std::size_t>(places[i]) * width]);
        }
    }
    if (const double largest = component_of(component_type).largest;
        largest != 0 && json.find("normalized") && json.at("normalized").boolean())
        for (double& number : numbers) number = std::max(number / largest, -1.0);
    if (!std::all_of(numbers.begin(), numbers.end(), [](double number) { return std::abs(number) <= unlimited; }))
        json.fail("a number in it is not finite");
    return numbers;
}

}  // namespace graze::io::gltf
