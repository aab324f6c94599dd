#pragma once

#include "core/model/script/syntax.h"

#include <cstdint>

namespace triage::model::script {

/// One argument of a call, as `--input` describes it.
struct Input {
    enum class Kind { Tensor, Int, Float, Bool, Text, None, Cpu, List, Tuple, Dict };
    Kind kind = Kind::None;
    std::string text; ///< A tensor's dtype, a number as written, "0" or "1", or a text.
    std::vector<std::int64_t> shape;
    std::vector<Input> items; ///< A dict's keys and values alternate.
    bool operator==(const Input&) const = default;
};

using Inputs = std::vector<Input>;

/// Limits on the inputs that a file can make us build.
constexpr int deepestInput = 6;
constexpr std::size_t mostValues = 256;

/// How the model is to be called.
struct Call {
    std::string method;
    bool gradients = false; ///< The code differentiates, as a force field does.
};

struct DTypeSpelling {
    std::string_view name;
    std::string_view alias;
    std::string_view cpp;
    bool floating;
};

/// Null for a dtype that a dry run cannot make.
const DTypeSpelling* findDType(std::string_view nameOrAlias);

/// Reads `float32[1,3,224,224]`, `3`, `0.5`, `True`, `None`, `cpu`, `'text'`, and lists, tuples and
/// dicts of these.
std::optional<Input> parseInput(std::string_view text);

std::string spelled(const Input& input);
std::vector<std::string> spelled(const Inputs& inputs);

/// The first size of the first input, unless that is a vector or a single colour image.
std::optional<std::int64_t> batchOf(const Inputs& inputs);

/// The inputs with one more sample, when they have a batch.
std::optional<Inputs> withAnotherBatch(const Inputs& inputs);

} // namespace triage::model::script
