#include "core/model/script/inputs.h"

#include "core/formats/escapes.h"
#include "core/model/names.h"
#include "core/model/script/parser.h"
#include "core/report/text.h"

#include <algorithm>
#include <array>

namespace triage::model::script {
namespace {

using Syntax = Expression::Kind;

constexpr auto dtypes =
    std::to_array<DTypeSpelling>({{"float32", "float", "kFloat32", true},
                                  {"float64", "double", "kFloat64", true},
                                  {"float16", "half", "kFloat16", true},
                                  {"bfloat16", "bf16", "kBFloat16", true},
                                  {"complex64", "cfloat", "kComplexFloat", true},
                                  {"int64", "long", "kInt64", false},
                                  {"int32", "int", "kInt32", false},
                                  {"int16", "short", "kInt16", false},
                                  {"int8", "char", "kInt8", false},
                                  {"uint8", "byte", "kUInt8", false},
                                  {"bool", "bool", "kBool", false}});

std::optional<Input> tensorOf(const Expression& subscript) {
    const auto* dtype = findDType(subscript.parts.front().text);
    if (!dtype)
        return std::nullopt;
    Input tensor{Input::Kind::Tensor, std::string(dtype->name)};
    for (const auto& part : std::span(subscript.parts).subspan(1)) {
        const auto size = formats::parseNumber<std::int32_t>(part.text);
        if (part.kind != Syntax::Number || !size || *size < 0)
            return std::nullopt;
        tensor.shape.push_back(*size);
    }
    return tensor;
}

std::optional<Input> scalarOf(const Expression& expression) {
    if (expression.kind == Syntax::String)
        return Input{Input::Kind::Text, printable(expression.text)};
    if (expression.kind == Syntax::Number) {
        if (const auto whole = formats::parseNumber<std::int64_t>(expression.text))
            return Input{Input::Kind::Int, std::to_string(*whole)};
        const auto real = formats::parseNumber<double>(expression.text);
        return real ? std::optional(Input{Input::Kind::Float, expression.text}) : std::nullopt;
    }
    const auto name = lowered(dottedName(expression));
    if (name == "true" || name == "false")
        return Input{Input::Kind::Bool, name == "true" ? "1" : "0"};
    if (name == "none" || name == "cpu")
        return Input{name == "cpu" ? Input::Kind::Cpu : Input::Kind::None};
    return std::nullopt;
}

std::optional<Input> inputOf(const Expression& expression) {
    if (expression.kind == Syntax::Subscript)
        return tensorOf(expression);
    Input container;
    if (expression.kind == Syntax::List)
        container.kind = Input::Kind::List;
    else if (expression.kind == Syntax::Tuple)
        container.kind = Input::Kind::Tuple;
    else if (expression.kind == Syntax::Dict)
        container.kind = Input::Kind::Dict;
    else
        return scalarOf(expression);
    for (const auto& part : expression.parts) {
        auto item = inputOf(part);
        if (!item)
            return std::nullopt;
        container.items.push_back(std::move(*item));
    }
    return container;
}

} // namespace

const DTypeSpelling* findDType(std::string_view nameOrAlias) {
    const auto* found = std::ranges::find_if(dtypes, [&](const DTypeSpelling& dtype) {
        return dtype.name == nameOrAlias || dtype.alias == nameOrAlias;
    });
    return found == dtypes.end() ? nullptr : found;
}

std::optional<Input> parseInput(std::string_view text) {
    try {
        return inputOf(parseExpression(trimmed(text)));
    } catch (const SyntaxError&) {
        return std::nullopt;
    }
}

std::string spelled(const Input& input) {
    const auto items = spelled(input.items);
    switch (input.kind) {
    case Input::Kind::Tensor:
        return input.text + shapeText(input.shape, ",");
    case Input::Kind::Int:
    case Input::Kind::Float:
        return input.text;
    case Input::Kind::Bool:
        return input.text == "1" ? "True" : "False";
    case Input::Kind::Text:
        return stringLiteral(input.text);
    case Input::Kind::None:
        return "None";
    case Input::Kind::Cpu:
        return "cpu";
    case Input::Kind::List:
        return "[" + joined(items, ", ") + "]";
    case Input::Kind::Tuple:
        return "(" + joined(items, ", ") + (items.size() == 1 ? ",)" : ")");
    case Input::Kind::Dict:
        break;
    }
    TextList entries;
    for (std::size_t index = 0; index + 1 < items.size(); index += 2)
        entries.push_back(items[index] + ": " + items[index + 1]);
    return "{" + joined(entries, ", ") + "}";
}

std::vector<std::string> spelled(const Inputs& inputs) {
    TextList texts;
    for (const auto& input : inputs)
        texts.push_back(spelled(input));
    return texts;
}

std::optional<std::int64_t> batchOf(const Inputs& inputs) {
    constexpr std::int64_t shortestSide = 4;
    if (inputs.empty() || inputs.front().shape.size() < 2)
        return std::nullopt;
    const auto& shape = inputs.front().shape;
    const bool image =
        shape.size() == 3 && shape[1] >= shortestSide &&
        ((shape[0] == 3 && shape[2] >= shortestSide) || (shape[2] == 3 && shape[0] == shape[1]));
    return image ? std::nullopt : std::optional(shape.front());
}

std::optional<Inputs> withAnotherBatch(const Inputs& inputs) {
    const auto batch = batchOf(inputs);
    if (!batch)
        return std::nullopt;
    auto changed = inputs;
    for (auto& input : changed) {
        if (!input.shape.empty() && input.shape.front() == batch)
            ++input.shape.front();
    }
    return changed;
}

} // namespace triage::model::script
