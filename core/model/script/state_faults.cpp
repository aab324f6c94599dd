#include "core/model/script/suspicion.h"

#include "core/model/names.h"
#include "core/report/text.h"

#include <algorithm>
#include <ranges>

namespace triage::model::script {
namespace {

bool dropsOut(const Operation& operation) {
    if (operation.isRecurrent()) {
        // (input, hx, params, has_biases, num_layers, dropout, train, bidirectional, batch_first)
        return operation.argument(4).number > 1 && operation.argument(5).number > 0 &&
               operation.argument(6).number == 1 && operation.argument(2).is(Known::Kind::List);
    }
    if (operation.name == "scaled_dot_product_attention")
        return operation.argument(4).number > 0;
    return operation.name.contains("dropout") && operation.argument(1).number > 0 &&
           operation.argument(2).number == 1;
}

/// Without running statistics, batch norm uses the batch's own in either mode.
bool updatesStatistics(const Operation& operation) {
    return operation.name == "batch_norm" && operation.argument(5).number == 1 &&
           operation.argument(3).is(Known::Kind::Tensor);
}

/// Whether the module at `path`, or one above it, was saved with `training` set.
bool isInTraining(formats::Node root, std::string_view path) {
    auto module = root;
    bool training = module.find("training").integer() == 1;
    for (const auto name : split(path, '.')) {
        module = module.find(name);
        training |= module.find("training").integer() == 1;
    }
    return training;
}

/// The call of a `@torch.jit.unused` function is compiled to a raise with this text.
bool isStub(const Operation& raise) {
    return raise.argument(0).text.value_or("").contains("annotated to be ignored");
}

} // namespace

std::optional<Suspicion> findTrainingMode(const Subject& subject) {
    const Operation* first = nullptr;
    TextList modules;
    bool dropout = false;
    bool batchNorm = false;
    for (const auto& operation : subject.flow.operations()) {
        const bool drops = dropsOut(operation);
        if (!drops && !updatesStatistics(operation))
            continue;
        (drops ? dropout : batchNorm) = true;
        first = first ? first : &operation;
        const auto& name = operation.module.empty() ? operation.name : operation.module;
        if (modules.empty() || modules.back() != name)
            modules.push_back(name);
    }
    if (!first)
        return std::nullopt;
    std::string cause = "constant";
    if (subject.wasTraced(*first))
        cause = "trace";
    else if (isInTraining(subject.document.root(), first->module))
        cause = "flag";
    return Suspicion{{"model.training",
                      {{"cause", cause},
                       {"dropout", dropout},
                       {"batch_norm", batchNorm},
                       {"modules", firstFew(modules)}}},
                     first->frame,
                     nullptr,
                     "when training"};
}

/// Other exceptions that only some calls reach are checks of the arguments.
std::optional<Suspicion> findRaise(const Subject& subject) {
    const auto& operations = subject.flow.operations();
    auto raises = operations | std::views::filter([](const Operation& operation) {
                      return operation.name == "prim::RaiseException" &&
                             (operation.isCertain() || isStub(operation));
                  });
    const auto raise = std::ranges::max_element(raises, {}, &Operation::isCertain);
    if (raise == raises.end())
        return std::nullopt;
    Fact fact{"model.raises",
              {{"stub", isStub(*raise)},
               {"certain", raise->isCertain()},
               {"training", isInTraining(subject.document.root(), raise->module)}}};
    if (const auto& message = raise->argument(0).text)
        fact.fields["message"] = printable(trimmed(*message), 300);
    return Suspicion{std::move(fact), raise->frame};
}

} // namespace triage::model::script
