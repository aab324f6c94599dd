#include "core/model/script/snippet.h"

#include "core/model/names.h"
#include "core/report/text.h"

#include <format>

namespace triage::model::script {
namespace {

constexpr int deepestResult = 6;
constexpr std::size_t mostLines = 200;

std::string cppType(const Input& input);

TextList cppTypes(const Inputs& inputs) {
    TextList types;
    for (const auto& input : inputs)
        types.push_back(cppType(input));
    return types;
}

std::string cppType(const Input& input) {
    static const std::map<Input::Kind, std::string> plain{
        {Input::Kind::Tensor, "torch::Tensor"}, {Input::Kind::Int, "int64_t"},
        {Input::Kind::Float, "double"},         {Input::Kind::Bool, "bool"},
        {Input::Kind::Text, "std::string"},     {Input::Kind::None, "c10::optional<torch::Tensor>"},
        {Input::Kind::Cpu, "torch::Device"}};
    if (const auto found = plain.find(input.kind); found != plain.end())
        return found->second;
    const auto types = cppTypes(input.items);
    if (input.kind == Input::Kind::Tuple)
        return "std::tuple<" + joined(types, ", ") + ">";
    if (input.kind == Input::Kind::List)
        return "c10::List<" + (types.empty() ? "torch::Tensor" : types[0]) + ">";
    return "c10::Dict<" +
           (types.empty() ? "std::string, torch::Tensor" : types[0] + ", " + types[1]) + ">";
}

std::string cppTensor(const Input& tensor) {
    const auto& dtype = *findDType(tensor.text);
    const auto shape = shapeText(tensor.shape);
    return std::format("torch::{}({{{}}}, torch::{})", dtype.floating ? "rand" : "ones",
                       shape.substr(1, shape.size() - 2), dtype.cpp);
}

std::string cppValue(const Input& input) {
    TextList items;
    for (const auto& item : input.items)
        items.push_back(cppValue(item));
    switch (input.kind) {
    case Input::Kind::Tensor:
        return cppTensor(input);
    case Input::Kind::Float:
        return input.text;
    case Input::Kind::Bool:
        return input.text == "1" ? "true" : "false";
    case Input::Kind::Text:
        return "std::string(" + stringLiteral(input.text) + ")";
    case Input::Kind::Cpu:
        return "torch::Device(torch::kCPU)";
    case Input::Kind::Tuple:
        return "std::make_tuple(" + joined(items, ", ") + ")";
    case Input::Kind::Dict:
        break;
    default:
        return cppType(input) + "{" + (items.empty() ? input.text : joined(items, ", ")) + "}";
    }
    std::string code = "[] { " + cppType(input) + " dict;";
    for (std::size_t index = 0; index + 1 < items.size(); index += 2)
        code += " dict.insert(" + items[index] + ", " + items[index + 1] + ");";
    return code + " return dict; }()";
}

/// Writes the statements that take a result apart, down to its tensors and numbers.
class Unpacker {
public:
    explicit Unpacker(const Program& program) : m_program(program) {}

    std::string run(const Expression& type) && {
        unpack(type, "result", "output", 0);
        return joined(m_lines, "");
    }

private:
    void line(const std::string& code) {
        m_lines.push_back(std::string(8 + 4 * m_indent, ' ') + code + "\n");
    }

    void block(const std::string& head, const Expression& type, const std::string& value,
               const std::string& name, int depth) {
        line(head + " {");
        ++m_indent;
        unpack(type, value, name, depth + 1);
        --m_indent;
        line("}");
    }

    bool unpackPlain(const Expression& type, const std::string& value, const std::string& name) {
        static const ByName<std::pair<std::string, std::string>> getters{
            {"Tensor", {"torch::Tensor", "toTensor"}},
            {"int", {"int64_t", "toInt"}},
            {"float", {"double", "toDouble"}},
            {"bool", {"bool", "toBool"}},
            {"str", {"std::string", "toStringRef"}}};
        const auto found = getters.find(dottedName(type));
        if (found == getters.end())
            return false;
        line(std::format("const {} {} = {}.{}();", found->second.first, name, value,
                         found->second.second));
        line(std::format(R"(std::cout << "{0}: " << {0}{1} << '\n';)", name,
                         type.isName("Tensor") ? ".sizes()" : ""));
        return true;
    }

    std::vector<const Expression*> tupleItems(const Expression& type) const {
        std::vector<const Expression*> items;
        const auto* named = m_program.findClass(dottedName(type));
        if (named && named->base == "NamedTuple") {
            for (const auto& field : named->fields)
                items.push_back(named->members.at(field).type);
        } else if (type.kind == Expression::Kind::Subscript && type.parts[0].isName("Tuple")) {
            for (const auto& part : std::span(type.parts).subspan(1))
                items.push_back(&part);
        }
        std::erase(items, nullptr);
        return items;
    }

    void unpack(const Expression& type, const std::string& value, const std::string& name,
                int depth) {
        if (unpackPlain(type, value, name))
            return;
        const bool open = depth < deepestResult && m_lines.size() < mostLines;
        const auto generic =
            open && type.kind == Expression::Kind::Subscript ? type.parts[0].text : "";
        const auto items = open ? tupleItems(type) : std::vector<const Expression*>();
        for (std::size_t index = 0; index < items.size(); ++index) {
            unpack(*items[index], std::format("{}.toTupleRef().elements()[{}]", value, index),
                   std::format("{}_{}", name, index), depth + 1);
        }
        const auto item = "item" + std::to_string(depth);
        if (generic == "Optional") {
            block("if (!" + value + ".isNone())", type.parts.back(), value, name, depth);
        } else if (generic == "List") {
            block(std::format("for (const torch::IValue& {} : {}.toListRef())", item, value),
                  type.parts.back(), item, name, depth);
        } else if (generic == "Dict") {
            block(std::format("for (const auto& {} : {}.toGenericDict())", item, value),
                  type.parts.back(), item + ".value()", name, depth);
        } else if (items.empty()) {
            line(std::format(R"(std::cout << "{}: " << {} << '\n';)", name, value));
        }
    }

    const Program& m_program;
    TextList m_lines;
    std::size_t m_indent = 0;
};

} // namespace

std::string cppSnippet(const SnippetRequest& request, const Program& program) {
    const auto& method = request.method;
    std::string arguments;
    for (const auto& input : request.inputs) {
        const bool tracked = request.gradients && input.kind == Input::Kind::Tensor &&
                             findDType(input.text)->floating;
        arguments += "        inputs.emplace_back(" + cppValue(input) +
                     (tracked ? ".requires_grad_()" : "") + ");\n";
    }
    const auto callee =
        method.name == "forward" ? "forward" : "get_method(" + stringLiteral(method.name) + ")";
    return std::format(
        R"(#include <torch/script.h>

#include <iostream>

int main() {{
    try {{
        torch::jit::Module module = torch::jit::load({}, torch::kCPU);
{}{}        std::vector<torch::IValue> inputs;
{}        const torch::IValue result = module.{}(inputs);
{}    }} catch (const std::exception& error) {{
        std::cerr << error.what() << '\n';
        return 1;
    }}
    return 0;
}})",
        stringLiteral(request.path), request.hasModes ? "        module.eval();\n" : "",
        request.gradients ? "" : "        const torch::NoGradGuard no_grad;\n", arguments, callee,
        Unpacker(program).run(method.type.value_or(Expression())));
}

} // namespace triage::model::script
