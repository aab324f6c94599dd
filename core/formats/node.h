#pragma once

#include "core/formats/array.h"

namespace triage::formats {

enum class Kind : std::uint8_t {
    Missing, ///< What a failed look-up returns. Every accessor is safe on it.
    None,
    Bool,
    Int,
    Float,
    String, ///< Python 2's `str` too, so not always valid UTF-8.
    Bytes,
    Global, ///< A class or function. `text()` is its dotted name.
    List,   ///< Also a deque, or TorchScript's typed lists.
    Tuple,
    Set,
    Dict,   ///< Also an OrderedDict, defaultdict, .npz, safetensors file or structured array.
    Table,  ///< A DataFrame: keys are column names, values are one-dimensional arrays.
    Array,  ///< A tensor, ndarray, NumPy scalar or Series.
    Object, ///< An instance of any other class, or any other call. Nothing was run.
};

struct Record;

/// A value in a document: one word, passed by value, valid as long as the document lives.
/// Containers may be shared and may contain themselves; `Document::shape` says when.
class Node {
public:
    Node() = default;

    Kind kind() const;
    bool is(Kind wanted) const { return kind() == wanted; }
    explicit operator bool() const { return m_word != 0; }

    /// Identity, like Python's `is`. Equal keys of different records are usually identical too.
    bool operator==(const Node&) const = default;
    std::uint64_t id() const { return m_word; }

    /// Of an `Int` that fits, a `Bool`, or an integer array without dimensions.
    std::optional<std::int64_t> integer() const;
    /// The same, and of floating-point values.
    std::optional<double> number() const;
    /// Of a `String`, `Bytes` or `Global`; else empty. NumPy's string scalars are `String`s.
    std::string_view text() const;

    /// The items of a sequence, the values of a `Dict`, the columns of a `Table`, or the fields of
    /// an `Object`. An object's fields are its attributes; what else it was built from is under
    /// "args", "state" and "items". Empty for anything else, arrays included.
    std::span<const Node> values() const;
    /// One for each value of a `Dict`, `Table` or `Object`; else empty. Records with the same keys
    /// mostly share this very span, so a position found in one holds while `data()` is the same.
    std::span<const Node> keys() const;
    std::size_t size() const { return values().size(); }
    Node at(std::size_t position) const;
    Node find(std::string_view key) const; ///< By a linear search.
    std::optional<std::size_t> positionOf(std::string_view key) const;

    /// The class or function that made this, such as "collections.OrderedDict" or
    /// "__torch__.Net"; empty for plain values. Python 2's module names are brought up to date.
    std::string_view typeName() const;
    Node arguments() const; ///< The tuple that it was called with.
    Node state() const;     ///< What `__setstate__` would get, such as a state_dict's `_metadata`.

    const ArrayView& array() const; ///< Of an `Array`; else a view with no data.
    DType dtype() const { return array().dtype; }
    std::span<const std::int64_t> shape() const { return array().shape; }

private:
    friend struct NodeAccess;
    static constexpr int tagShift = 56;
    static constexpr std::uint64_t recordTag = 0xff;

    const char* address() const;
    const Record* record() const;

    // A tag above an address. A plain value is the address of its own opcode in the pickle, and is
    // decoded when asked for; anything else is the address of a `Record`.
    std::uint64_t m_word = 0;
};

/// What all containers and objects start with. Use it through `Node`.
struct Record {
    Kind kind = Kind::Missing;
    bool isInstance : 1 = false;
    bool isFrozen : 1 = false;
    bool hasRoom : 1 = false;    ///< Its arrays are as long as the next power of two.
    bool isRecalled : 1 = false; ///< Its pickle refers to it more than once.
    bool onPath : 1 = false;
    std::uint16_t height = 0; ///< 0 until the graph has been measured.
    std::uint32_t size = 0;
    Node* values = nullptr;
    Node* keys = nullptr;
};

inline const char* Node::address() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<const char*>(m_word & ((std::uint64_t{1} << tagShift) - 1));
}

inline const Record* Node::record() const {
    return m_word >> tagShift == recordTag ? reinterpret_cast<const Record*>(address()) : nullptr;
}

inline Kind Node::kind() const {
    const Record* found = record();
    return found ? found->kind : static_cast<Kind>(m_word >> tagShift);
}

inline std::span<const Node> Node::values() const {
    const Record* found = record();
    return found ? std::span<const Node>(found->values, found->size) : std::span<const Node>();
}

inline std::span<const Node> Node::keys() const {
    const Record* found = record();
    return found && found->keys ? std::span<const Node>(found->keys, found->size)
                                : std::span<const Node>();
}

inline Node Node::at(std::size_t position) const {
    return position < size() ? values()[position] : Node();
}

/// A short form for people, like Python's `repr`: `'cat'`, `3`, `int64[4, 2]`, `list of 12`.
std::string describe(Node node);

} // namespace triage::formats
