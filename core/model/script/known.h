#pragma once

#include "core/model/script/program.h"

namespace triage::model::script {

struct Operation;

/// What can be told about a value without running anything.
struct Known {
    enum class Kind {
        Unknown,
        Unset, ///< `uninitialized(T)`: stands in on a path that never uses it.
        None,
        Number, ///< Booleans too.
        Scalar, ///< What `item()` returns: a number whose type shows only at run time.
        Text,
        Device,
        Tensor,
        List,
        Tuple,
        Dict,
        Object,
        Path, ///< A namespace, operator, class or function, by its dotted name.
    };
    Kind kind = Kind::Unknown;
    bool maybeNone = false;
    std::optional<double> number;
    std::optional<bool>
        byDefault; ///< Of a flag among the arguments, when the caller leaves it out.
    /// The value of a text or device, or where a saved object or tensor lies under the root.
    std::optional<std::string> text;
    /// Of a tuple, or of a list as it was first written; or the modules that an object may be.
    std::vector<const Known*> items;
    const Known* element = nullptr; ///< Stands for any item of a list or value of a dict.
    const Class* type = nullptr;    ///< Of an object or named tuple.
    formats::Node saved;            ///< The object or tensor in the archive.
    const Operation* producer = nullptr;
    std::uint32_t inputs = 0; ///< One bit for each of the method's arguments whose data it holds.
    /// For a tensor with the axes of such an argument: how many of them indexing has removed.
    std::optional<int> axesDropped;
    bool batched = false; ///< Its first axis is still that of an argument.

    bool is(Kind wanted) const { return kind == wanted; }
    bool isListOf(Kind wanted) const; ///< Lists of such lists count too.
    /// The number, when it is of a size that an index or a dimension can have.
    std::optional<std::int64_t> integer() const;
};

/// A step in the chain of calls that leads to an operation.
struct CallFrame {
    Site site;
    const CallFrame* caller = nullptr;
};

/// Which calls of `forward` with its default flags get to a place.
enum class Reach { Never, Some, All };

/// One use of an operator, by one module.
struct Operation {
    std::string name; ///< "view" for `aten::view`; others keep their namespace: "prim::dtype".
    std::vector<const Known*> arguments;
    ByName<const Known*> keywords;
    CallFrame frame;
    std::string module; ///< Dotted, and empty for the root.
    Reach reach = Reach::Some;

    /// An unknown value where there is no such argument.
    const Known& argument(std::size_t position) const;
    bool isAnyOf(std::initializer_list<std::string_view> names) const;
    bool isCertain() const { return reach == Reach::All; }
    bool isConvolution() const { return name.starts_with("conv") || name == "_convolution"; }
    bool isRecurrent() const { return isAnyOf({"lstm", "gru", "rnn_tanh", "rnn_relu"}); }
};

/// Owns values, which refer to each other freely.
class KnownPool {
public:
    explicit KnownPool(const Program& program) : m_program(program) {}

    const Known* add(Known known) { return &m_values.emplace_back(std::move(known)); }
    const Known* unknown() const { return &m_values.front(); }
    const Known* sequence(Known::Kind kind, std::vector<const Known*> items);

    /// Any value of a declared type. Tensors in it hold the data of `inputs`.
    const Known* ofType(const Expression& type, std::uint32_t inputs = 0);
    /// `value`, with what its declared type adds.
    const Known* narrowed(const Known* value, const Expression& type);
    /// What holds for a value that is one or the other.
    const Known* either(const Known* first, const Known* second);
    /// Only the kind of value, for a variable that a loop changes.
    const Known* widened(const Known* value);

private:
    Known ofGenericType(const Expression& type, std::uint32_t inputs);

    const Program& m_program;
    std::deque<Known> m_values{1};
};

} // namespace triage::model::script
