#pragma once

#include "core/formats/arena.h"
#include "core/formats/document.h"
#include "core/formats/opcodes.h"
#include "core/formats/problem.h"

#include <array>
#include <deque>
#include <map>

namespace triage::formats {

/// What we know a class or function to do.
enum class Role : std::uint8_t {
    Unknown,
    DictType,
    ListType,
    SetType,
    BytesType,
    Encode,
    Reconstructor,
    NewObject,
    Identity,
    NumPyArray,
    NumPyBuffer,
    NumPyScalar,
    NumPyType,
    TypedArray,
    JoblibArray,
    JoblibSideFile,
    Tensor,
    TensorWithType,
    TensorSubclass,
    TensorOnDevice,
    MetaTensor,
    Parameter,
    EmbeddedStorage,
    Pandas,
    Arrow,
};

struct Named : Record {
    std::string_view text;
};

/// A class or function.
struct Symbol : Named {
    Role role = Role::Unknown;
    std::string_view module; ///< As the file spells it.
    std::string_view name;
    std::size_t index = 0; ///< In `Tree::globals`.
};

/// The result of a call. It keeps all that the pickle said, so that it can be written again; the
/// `Record` part, `text` and `array` say what it means.
struct Instance : Named {
    Op op = Op::Synthetic;
    std::uint32_t turn = 0; ///< Its place in `Pickle::instances`.
    Node callable;
    Node arguments; ///< For a persistent id, the id.
    Node keywords;
    Node items;
    Node entries;
    Node state;

    Node type;   ///< Its class, when `callable` only makes it.
    Node source; ///< The part that holds its values or bytes.
    const ArrayView* array = nullptr;
};

struct NodeAccess {
    static Node leaf(Kind kind, const char* opcode) {
        return make(static_cast<std::uint64_t>(kind), opcode);
    }
    static Node of(const Record* record) { return make(Node::recordTag, record); }
    static Record* record(Node node) { return const_cast<Record*>(node.record()); }
    static const char* opcode(Node node) { return node.address(); }

private:
    static Node make(std::uint64_t tag, const void* address) {
        Node node;
        node.m_word = tag << Node::tagShift | reinterpret_cast<std::uintptr_t>(address);
        return node;
    }
};

inline Node nodeOf(const Record& record) {
    return NodeAccess::of(&record);
}

inline Instance* instanceOf(Node node) {
    Record* record = NodeAccess::record(node);
    return record && record->isInstance ? static_cast<Instance*>(record) : nullptr;
}

/// Looks through the persistent id in which a legacy file wraps a module's class.
const Symbol* symbolOf(Node node);
Role roleOf(Node callable);

/// A plain value's opcode and argument.
std::string_view spellingOf(Node leaf);

/// `values()`, or the elements of an array of objects.
std::span<Node> childrenOf(Node node);

/// Makes `instance` stand for the same value as its part `source`.
void adopt(Instance& instance, Node source);

/// Makes and owns nodes, and collects what went wrong on the way.
class Tree {
public:
    Arena arena;
    std::vector<Global> globals;
    std::vector<Problem> problems;
    bool irregular = false;     ///< A pickle did something that we would not write back.
    bool sharesNumbers = false; ///< A pickle refers to a number again, as Python's never do.

    static Node none();
    Node integer(std::int64_t value);
    Node string(std::string_view text) { return counted(Kind::String, Op::BinUnicode, text); }
    /// A value whose opcode is followed by a length.
    Node counted(Kind kind, Op op, std::string_view payload);
    Node symbol(std::string_view module, std::string_view name);
    std::string_view copy(std::string_view text);

    Node sequence(Kind kind, std::span<const Node> items = {});
    /// `pairs` alternates keys and values.
    Node dict(std::span<const Node> pairs = {});
    void append(Record& sequence, std::span<const Node> items);
    void insert(Record& dict, std::span<const Node> pairs);

    Instance& instance(Op op);
    /// An array that is a view of `source`, or of no node.
    Node array(ArrayView view, Node source = {});
    void makeArray(Instance& instance, ArrayView view, Node source);

    void report(Problem problem);

private:
    void reserve(Record& record, std::size_t extra, bool withKeys);
    Node* keysOf(std::span<const Node> pairs);

    std::map<std::pair<std::string_view, std::string_view>, Node> m_symbols;
    std::map<std::string_view, std::size_t> m_globalIndex;
    std::deque<ArrayView> m_arrays;
    std::array<std::span<Node>, 64> m_recentKeys;
};

} // namespace triage::formats
