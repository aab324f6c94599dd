#include "core/formats/escapes.h"
#include "core/model/comparison.h"
#include "core/model/examine.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::model {

namespace {

const Fact* findFact(const Examination& examination, std::string_view type) {
    const auto found = std::ranges::find(examination.facts, type, &Fact::type);
    return found == examination.facts.end() ? nullptr : &*found;
}

/// Whether the file is more likely the model to load into than the weights to load.
int targetRank(const Examination& examination) {
    const auto& model = *examination.model;
    if (!model.modules.empty())
        return 2;
    return findFact(examination, "model.prefix") ? 0 : 1;
}

/// Without spaces, since a terminal may have wrapped the line inside a key.
std::optional<std::string> captured(const rules::Hit& hit, const char* name) {
    const auto capture = hit.captures.find(name);
    if (capture == hit.captures.end())
        return std::nullopt;
    return replaced(std::get<std::string>(capture->second), " ", "");
}

/// From the lists of quoted keys that the rule `checkpoint/model-renamed-keys` captures.
std::optional<KeyError> keyErrorIn(const rules::Hit& hit) {
    KeyError error;
    for (const auto& [name, keys] :
         {std::pair("missing_keys", &error.missing), {"unexpected_keys", &error.unexpected}}) {
        const auto list = captured(hit, name);
        if (!list)
            return std::nullopt;
        const auto pieces = split(*list, '"');
        for (std::size_t index = 1; index < pieces.size(); index += 2)
            keys->emplace_back(pieces[index]);
        error.whole &= list->ends_with("\".");
    }
    return error;
}

/// From what the rule `checkpoint/size-mismatch` captures.
std::optional<SizeError> sizeErrorIn(const rules::Hit& hit) {
    SizeError error;
    const auto key = captured(hit, "name");
    for (const auto& [name, shape] : {std::pair("saved", &error.saved), {"built", &error.built}}) {
        const auto list = captured(hit, name);
        if (!key || !list || !list->starts_with('['))
            return std::nullopt;
        for (const auto size : split(std::string_view(*list).substr(1, list->size() - 2), ','))
            if (const auto number = formats::parseNumber<std::int64_t>(size))
                shape->push_back(*number);
    }
    error.key = *key;
    return error;
}

void addAbout(Examination& examination, std::size_t input, Fact fact) {
    for (auto& evidence : fact.evidence)
        evidence.input = static_cast<int>(input);
    examination.facts.push_back(std::move(fact));
}

/// Tells the fact whether its layer is the model's head or one of its embeddings.
void addRoleOfLayer(Fact& fact, const Examination& examination) {
    const auto layer = fact.fields.find("layer");
    if (layer == fact.fields.end())
        return;
    for (const auto& known : examination.facts) {
        const bool head = known.type == "model.classes";
        if ((head || known.type == "model.embedding") && known.fields.at("layer") == layer->second)
            fact.fields["role"] = head ? Value(std::string("head")) : known.fields.at("role");
    }
}

/// From the first of the file's state_dicts that the error is about.
template <typename Error>
std::optional<Fact> reconcileAny(const Examination& examination, const Error& error) {
    if (auto fact = reconcile(*examination.model, error)) {
        fact->fields["load"] = findFact(examination, "model.file")->fields.at("load");
        addRoleOfLayer(*fact, examination);
        return fact;
    }
    for (const auto& [load, tensors] : examination.model->otherStateDicts) {
        if (auto fact = reconcile({.tensors = tensors}, error)) {
            fact->fields["load"] = Code{load};
            return fact;
        }
    }
    return std::nullopt;
}

/// Each model answers for the first error of a kind that is about it.
template <typename Error>
void addReconciled(std::span<Examination* const> examinations, const std::optional<Error>& error) {
    for (std::size_t index = 0; error && index < examinations.size(); ++index) {
        auto& examination = *examinations[index];
        auto fact = examination.model ? reconcileAny(examination, *error) : std::nullopt;
        if (fact && !findFact(examination, fact->type))
            addAbout(examination, index, std::move(*fact));
    }
}

} // namespace

std::optional<std::int64_t> classCount(const Examination& examination) {
    const auto* classes = findFact(examination, "model.classes");
    if (!classes)
        return std::nullopt;
    return std::get<std::int64_t>(classes->fields.at("count"));
}

void noteNothingToRun(std::span<Examination* const> examinations) {
    if (std::ranges::contains(examinations, InputKind::Model, &Examination::kind))
        return;
    const auto data = std::ranges::find(examinations, InputKind::Dataset, &Examination::kind);
    if (data != examinations.end() && (*data)->status == ReadStatus::Complete)
        (*data)->facts.push_back({"model.absent"});
}

void join(std::span<Examination* const> examinations) {
    std::vector<std::size_t> models;
    for (std::size_t index = 0; index < examinations.size(); ++index) {
        if (examinations[index]->model && !examinations[index]->model->tensors.empty())
            models.push_back(index);
    }
    if (models.size() < 2)
        return;
    // Of equals, the last is the target.
    const auto target = *std::ranges::max_element(models, {}, [&](std::size_t index) {
        return std::pair(targetRank(*examinations[index]), index);
    });
    for (const auto index : models) {
        auto& source = *examinations[index];
        // Nothing is loaded from one TorchScript file into another.
        if (index == target || findFact(source, "model.script"))
            continue;
        if (auto fact = compare(*source.model, *examinations[target]->model)) {
            fact->fields["target"] = static_cast<std::int64_t>(target);
            addAbout(source, index, std::move(*fact));
        }
    }
}

void join(std::span<Examination* const> examinations, std::span<const rules::Incident> incidents) {
    for (const auto& incident : incidents) {
        for (const auto& hit : incident.hits) {
            addReconciled(examinations, keyErrorIn(hit));
            addReconciled(examinations, sizeErrorIn(hit));
        }
    }
}

} // namespace triage::model
