#include "core/model/script/proposal.h"

#include "core/model/names.h"
#include "core/report/text.h"

#include <algorithm>
#include <set>

namespace triage::model::script {
namespace {

using Shape = std::vector<std::int64_t>;

constexpr std::size_t mostGuesses = 5;

/// The tensors that an argument may be, likeliest first.
struct Guess {
    std::string dtype = "float32";
    std::vector<Shape> shapes;
};

std::string floatingTypeOf(formats::Node weight) {
    const auto* dtype = findDType(weight.array().typeName);
    return dtype && dtype->floating ? std::string(dtype->name) : "float32";
}

std::optional<Guess> forConvolution(const Operation& operation) {
    const auto weight = operation.argument(1).saved;
    const auto shape = weight.shape();
    if (shape.size() < 3 || shape.size() > 5)
        return std::nullopt;
    const bool low = operation.name == "_convolution";
    const bool transposed =
        low ? operation.argument(6).number == 1 : operation.name.starts_with("conv_t");
    const auto groups =
        std::clamp<std::int64_t>(operation.argument(low ? 8 : 6).integer().value_or(1), 1, 1 << 16);
    const auto channels =
        transposed ? shape[0] : std::min<std::int64_t>(shape[1], 1 << 16) * groups;
    Guess guess{floatingTypeOf(weight)};
    if (shape.size() == 3)
        guess.shapes = {{1, channels, 128}, {1, 128, channels}, {1, channels, 1024}, {1, 16000}};
    else if (shape.size() == 5)
        guess.shapes = {{1, channels, 16, 64, 64}, {1, channels, 16, 112, 112}};
    else if (operation.argument(0).axesDropped != 0 && channels == 12) // YOLO's Focus layer.
        guess.shapes = {{1, 3, 640, 640}, {1, 3, 416, 416}, {1, 12, 64, 64}};
    else
        for (const auto side :
             channels == 3 ? Shape{224, 32, 64, 256, 640} : Shape{28, 32, 64, 128, 224})
            guess.shapes.push_back({1, channels, side, side});
    return guess;
}

std::optional<Guess> forRecurrent(const Operation& operation, const Inventory& inventory) {
    const auto weight = std::ranges::find(
        inventory.weights, childName(operation.module, "weight_ih_l0"), &Weight::name);
    if (weight == inventory.weights.end() || weight->view.shape.size() != 2)
        return std::nullopt;
    return Guess{.shapes = {{1, 8, weight->view.shape[1]}}};
}

std::optional<Guess> fromFirstLayer(std::uint32_t bit, const Flow& flow,
                                    const Inventory& inventory) {
    for (const auto& operation : flow.operations()) {
        if (operation.name == "embedding" && (operation.argument(1).inputs & bit) != 0)
            return Guess{"int64", {{1, 16}, {1, 8}, {1, 1}}};
        if ((operation.argument(0).inputs & bit) == 0)
            continue;
        const auto weight = operation.argument(1).saved;
        if (operation.isConvolution())
            return forConvolution(operation);
        if (operation.isRecurrent())
            return forRecurrent(operation, inventory);
        if (operation.isAnyOf({"linear", "matmul"}) && weight.shape().size() == 2) {
            const auto width = weight.shape()[operation.name == "linear" ? 1 : 0];
            return Guess{floatingTypeOf(weight), {{1, width}, {1, 8, width}, {2, width}}};
        }
    }
    return std::nullopt;
}

/// From the axes and positions that the code picks out of the argument.
Guess fromIndexing(std::uint32_t bit, const Flow& flow) {
    std::int64_t rank = 2;
    std::int64_t width = 8;
    for (const auto& operation : flow.operations()) {
        const auto& tensor = operation.argument(0);
        if (tensor.inputs != bit || !tensor.axesDropped)
            continue;
        if (operation.isAnyOf({"select", "slice", "size", "transpose"}))
            rank = std::max(rank,
                            operation.argument(1).integer().value_or(0) + 1 + *tensor.axesDropped);
        if (operation.name == "permute")
            rank = std::max(rank, std::ssize(operation.argument(1).items) + *tensor.axesDropped);
        if (operation.name == "select")
            width = std::clamp<std::int64_t>(operation.argument(2).integer().value_or(0) + 1, width,
                                             4096);
    }
    const std::vector<Shape> byRank{{16, width}, {1, 16, width}, {1, 3, 32, 32}, {1, 3, 8, 32, 32}};
    return {.shapes = {byRank.begin() + std::min<std::int64_t>(rank - 2, 3), byRank.end()}};
}

/// Detectors take a list of images, and batch them in ways that hide where the data goes.
std::optional<Guess> forImageList(const Flow& flow) {
    const auto first = std::ranges::find_if(flow.operations(), &Operation::isConvolution);
    auto guess = first == flow.operations().end() ? std::nullopt : forConvolution(*first);
    if (guess) {
        for (auto& shape : guess->shapes)
            shape.erase(shape.begin());
    }
    return guess;
}

std::vector<Guess> guessesFor(std::span<const Parameter> parameters, const Flow& flow,
                              const Inventory& inventory) {
    std::vector<Guess> guesses;
    for (const auto& parameter : parameters) {
        const std::uint32_t bit = guesses.size() < 32 ? 1U << guesses.size() : 0;
        auto guess = parameter.name == "images" && spelled(*parameter.type) == "List[Tensor]"
                         ? forImageList(flow)
                         : std::nullopt;
        const bool accompanies = !guesses.empty() && guesses.front().dtype == "int64" &&
                                 containsAny(parameter.name, {"mask", "ids"});
        if (accompanies)
            guess = guesses.front();
        guess = guess ? guess : fromFirstLayer(bit, flow, inventory);
        guesses.push_back(guess ? *guess : fromIndexing(bit, flow));
    }
    return guesses;
}

/// The texts with which the method subscripts one of its arguments.
std::set<std::string> keysAskedOf(const Parameter& parameter, const Statement& method) {
    std::set<std::string> keys;
    forEachExpression(method.body, [&](const Expression& expression) {
        const auto& parts = expression.parts;
        if (expression.kind == Expression::Kind::Subscript && parts.size() == 2 &&
            parts[0].isName(parameter.name) && parts[1].kind == Expression::Kind::String &&
            keys.size() < mostValues)
            keys.insert(printable(parts[1].text));
    });
    return keys;
}

/// Gives a dict of one made-up entry these keys instead, each with that value.
void rekey(Input& dict, const std::set<std::string>& keys) {
    if (dict.kind != Input::Kind::Dict || keys.empty())
        return;
    const auto value = dict.items.back();
    dict.items.clear();
    for (const auto& key : keys)
        dict.items.insert(dict.items.end(), {{Input::Kind::Text, key}, value});
}

class Maker {
public:
    Maker(const Program& program, Input tensor) : m_program(program), m_tensor(std::move(tensor)) {}

    std::optional<Input> make(const Expression& type, int depth = 0) {
        static const ByName<Input> plain{
            {"int", {Input::Kind::Int, "1"}},       {"number", {Input::Kind::Int, "1"}},
            {"float", {Input::Kind::Float, "0.5"}}, {"bool", {Input::Kind::Bool, "0"}},
            {"str", {Input::Kind::Text, "text"}},   {"Device", {Input::Kind::Cpu}}};
        if (depth > deepestInput || ++m_values > mostValues)
            return std::nullopt;
        if (type.isName("Tensor") || type.isName("Any"))
            return m_tensor;
        if (const auto found = plain.find(dottedName(type)); found != plain.end())
            return found->second;
        std::vector<const Expression*> parts;
        if (const auto* named = m_program.findClass(dottedName(type));
            named && named->base == "NamedTuple") {
            for (const auto& field : named->fields)
                parts.push_back(named->members.at(field).type);
            return container(Input::Kind::Tuple, parts, depth);
        }
        if (type.kind != Expression::Kind::Subscript || type.parts.size() < 2)
            return std::nullopt;
        for (const auto& part : std::span(type.parts).subspan(1))
            parts.push_back(&part);
        return generic(type.parts.front().text, parts, depth);
    }

private:
    std::optional<Input> generic(std::string_view name, const std::vector<const Expression*>& parts,
                                 int depth) {
        if (name == "Optional")
            return Input{Input::Kind::None};
        if (name == "Union")
            return make(*parts.front(), depth + 1);
        if (name == "Dict" && parts.size() == 2)
            return container(Input::Kind::Dict, parts, depth);
        if (name == "List" || name == "Tuple")
            return container(name == "List" ? Input::Kind::List : Input::Kind::Tuple, parts, depth);
        return std::nullopt;
    }

    std::optional<Input> container(Input::Kind kind, const std::vector<const Expression*>& types,
                                   int depth) {
        Input result{kind};
        for (const auto* type : types) {
            auto item = type ? make(*type, depth + 1) : std::nullopt;
            if (!item)
                return std::nullopt;
            result.items.push_back(std::move(*item));
        }
        return result;
    }

    const Program& m_program;
    Input m_tensor;
    std::size_t m_values = 0;
};

} // namespace

std::vector<Inputs> guessInputs(const Flow& flow, const Program& program,
                                const Inventory& inventory) {
    if (flow.entries().empty() || flow.entries().front().definition->parameters.empty())
        return {};
    const auto all = std::span(flow.entries().front().definition->parameters).subspan(1);
    const std::span required(all.begin(), std::ranges::find_if(all, [](const Parameter& parameter) {
                                 return parameter.fallback || !parameter.type;
                             }));
    if (required.size() > mostValues)
        return {};
    const auto guesses = guessesFor(required, flow, inventory);
    std::vector<Inputs> sets;
    for (std::size_t attempt = 0; attempt < mostGuesses; ++attempt) {
        Inputs inputs;
        for (const auto& guess : guesses) {
            const auto& shape = guess.shapes[std::min(attempt, guess.shapes.size() - 1)];
            auto input = Maker(program, {Input::Kind::Tensor, guess.dtype, shape})
                             .make(*required[inputs.size()].type);
            if (!input)
                return {};
            rekey(*input, keysAskedOf(required[inputs.size()], *flow.entries().front().definition));
            inputs.push_back(std::move(*input));
        }
        if (sets.empty() || sets.back() != inputs)
            sets.push_back(std::move(inputs));
    }
    return sets;
}

} // namespace triage::model::script
