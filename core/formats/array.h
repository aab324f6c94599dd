#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace triage::formats {

class Node;

enum class DType : std::uint8_t {
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float16,
    BFloat16,
    Float32,
    Float64,
    Float8E4M3,     ///< No infinity; NaN is 0x7f and 0xff.
    Float8E5M2,     ///< Laid out like the upper byte of a `Float16`.
    Float8E4M3Fnuz, ///< No infinity; NaN is 0x80.
    Float8E5M2Fnuz, ///< No infinity; NaN is 0x80.
    Complex32,
    Complex64,
    Complex128,
    Bytes,   ///< NumPy's fixed-width "S".
    Unicode, ///< NumPy's fixed-width "U".
    Object,  ///< Each element is a `Node`: object arrays, and text or categorical columns.
    Other,   ///< Dates, quantized and packed types. See `ArrayView::typeName`.
};

constexpr bool isInteger(DType type) {
    return type >= DType::Int8 && type <= DType::UInt64;
}
constexpr bool isFloating(DType type) {
    return type >= DType::Float16 && type <= DType::Float8E5M2Fnuz;
}
constexpr bool isComplex(DType type) {
    return type >= DType::Complex32 && type <= DType::Complex128;
}
/// Whether `ArrayView::number` can read it.
constexpr bool isNumeric(DType type) {
    return type <= DType::Float8E5M2Fnuz;
}

enum class ArrayOrigin : std::uint8_t {
    Tensor,
    NumPy,
    NumPyScalar,
    Column,
    Python, ///< Such as an `array.array`, whose items are plain numbers once taken out.
};

/// Elements that lie a fixed step apart. They need not be aligned.
struct Run {
    const char* data = nullptr;
    std::int64_t count = 0;
    std::int64_t stride = 0; ///< In bytes; the item size when the run is contiguous.
    std::int64_t first = 0;  ///< The row-major index of the first element.

    /// As stored: mind `ArrayView::bigEndian`.
    template <typename T>
    T at(std::int64_t index) const {
        T value;
        std::memcpy(&value, data + index * stride, sizeof value);
        return value;
    }
};

/// A tensor, ndarray, NumPy scalar or column. Every element was checked to lie within `storage`.
/// Valid as long as its document lives.
struct ArrayView {
    DType dtype = DType::Other;
    ArrayOrigin origin = ArrayOrigin::Tensor;
    bool bigEndian = false;
    bool parameter = false; ///< Saved as an `nn.Parameter`.
    bool requiresGrad = false;
    std::int64_t itemSize = 0;
    std::string_view typeName; ///< "int64", "bfloat16", "qint8", "datetime64" …
    std::string_view device;   ///< Of a tensor, as saved: "cpu", "cuda:1", "meta".
    std::vector<std::int64_t> shape;
    std::vector<std::int64_t> strides; ///< In bytes. Never negative.
    const char* data = nullptr;        ///< Null when the file does not hold the values.
    std::string_view storage;          ///< The whole buffer, which other arrays may share.

    /// Zero strides let this be far larger than the file: see `withoutRepeats`.
    std::int64_t size() const;
    bool hasData() const { return data != nullptr; }
    bool isContiguous() const;

    /// Visits all elements in row-major order, in runs as long as the layout allows. A contiguous
    /// array is one run. Visits nothing without data.
    void forEachRun(const std::function<void(const Run&)>& visit) const;

    /// Elements by row-major index. These throw `std::out_of_range`.
    const char* address(std::int64_t index) const;
    double number(std::int64_t index) const; ///< NaN unless the type is numeric.
    std::optional<std::int64_t> integer(std::int64_t index) const; ///< Of integers and booleans.
    std::string text(std::int64_t index) const; ///< Of strings, in UTF-8; else empty.
    Node node(std::int64_t index) const;        ///< Of an `Object` array; else a missing node.

    /// Like `torch.select`: drops `axis`, keeping position `index` of it.
    ArrayView select(std::size_t axis, std::int64_t index) const;
    /// Like `torch.narrow`.
    ArrayView narrow(std::size_t axis, std::int64_t start, std::int64_t length) const;
    /// Axes that `expand` made are cut to length 1.
    ArrayView withoutRepeats() const;
};

/// The element of a numeric type at `address`, such as one of a `Run`.
double numberAt(const char* address, DType type, bool bigEndian);
/// The same, exactly, of integers and booleans.
std::optional<std::int64_t> integerAt(const char* address, DType type, bool bigEndian);

} // namespace triage::formats
