#include "core/model/script/own_values.h"

#include "core/model/names.h"
#include "core/model/script/run_errors.h"

#include <algorithm>

namespace triage::model::script {
namespace {

bool hasIntegers(const Inputs& inputs) {
    return std::ranges::any_of(inputs, [](const Input& input) {
        return input.kind == Input::Kind::Tensor ? input.text.contains("int")
                                                 : hasIntegers(input.items);
    });
}

/// An operator wants values of a special kind, such as probabilities or an invertible matrix.
bool needsSpecialValues(std::string_view gist) {
    return containsAny(gist,
                       {"singular", "positive-definite", "failed to converge", "probability tensor",
                        "invalid multinomial distribution", "should be between 0 and 1",
                        "must be sorted in decreasing order", "offsets["});
}

} // namespace

bool isOurValuesFault(const Trial& trial, std::span<const Trial> trials) {
    if (trial.returned())
        return false;
    const auto gist = gistOf(trial.text);
    const auto passesOn = [&](std::string_view fill) {
        const auto found = std::ranges::find(trials, fill, &Trial::fill);
        return found != trials.end() && found->returned();
    };
    // Lengths, counts and divisors cannot be 0.
    const bool zeroRefused = hasIntegers(trial.inputs) && passesOn("ones") && !passesOn("zeros");
    const bool refusedByModel = containsAny(gist, {"builtins.", "AssertionError"});
    const bool negativeIndex =
        trial.fill == "normal" && containsAny(gist, {"out of range", "out of bounds"});
    return needsSpecialValues(gist) || zeroRefused ||
           (!trial.otherBatch && passesOn("uniform") && (refusedByModel || negativeIndex));
}

} // namespace triage::model::script
