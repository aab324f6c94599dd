#include "core/model/script/subject.h"

#include "core/report/text.h"

namespace triage::model::script {
namespace {

std::optional<Input> savedInput(formats::Node node, int depth, std::size_t& values) {
    if (depth > deepestInput || ++values > mostValues)
        return std::nullopt;
    if (node.is(formats::Kind::Array)) {
        const auto& view = node.array();
        return findDType(view.typeName)
                   ? std::optional(
                         Input{Input::Kind::Tensor, std::string(view.typeName), view.shape})
                   : std::nullopt;
    }
    const bool dict = node.is(formats::Kind::Dict);
    if (!dict && !node.is(formats::Kind::List) && !node.is(formats::Kind::Tuple))
        return std::nullopt;
    Input result{dict                           ? Input::Kind::Dict
                 : node.is(formats::Kind::List) ? Input::Kind::List
                                                : Input::Kind::Tuple};
    for (std::size_t index = 0; index < node.size(); ++index) {
        auto item = savedInput(node.at(index), depth + 1, values);
        if (!item)
            return std::nullopt;
        if (dict)
            result.items.push_back({Input::Kind::Text, printable(node.keys()[index].text())});
        result.items.push_back(std::move(*item));
    }
    return result;
}

std::optional<Inputs> tracedInputs(const formats::Document& document, std::string_view method) {
    std::size_t values = 0;
    const auto all = savedInput(document.pickleMember("traced_inputs.pkl").find(method), 0, values);
    return all ? std::optional(all->items) : std::nullopt;
}

/// Older traces keep no example input, but their source ranges hold stacks.
bool isTraced(const Flow& flow, const SourceMap& sources) {
    constexpr int mostTried = 20;
    int tried = 0;
    for (const auto& operation : flow.operations()) {
        if (const auto original = sources.find(operation.frame.site))
            return original->traced;
        if (++tried == mostTried)
            break;
    }
    return false;
}

} // namespace

Subject::Subject(const formats::Document& archive, const Program& code, const Job& job)
    : document(archive), program(code), flow(archive, code, job), sources(archive),
      method(flow.entries().empty() ? nullptr : flow.entries().front().definition),
      example(method ? tracedInputs(archive, method->name) : std::nullopt),
      traced(example || isTraced(flow, sources)) {}

bool Subject::wasTraced(const Operation& operation) const {
    const auto original = sources.find(operation.frame.site);
    return original ? original->traced : traced;
}

std::optional<std::int64_t> Subject::tracedBatch() const {
    return example.and_then(batchOf);
}

bool Subject::mayBeTracedBatch(std::int64_t size) const {
    // With no example to tell, three are likelier the colours of one image than a batch.
    return example ? size == tracedBatch() : size != 3;
}

} // namespace triage::model::script
