#pragma once

#include "core/report/fact.h"
#include "core/report/model_overview.h"

namespace triage::model {

/// What it takes to load the weights of `source` into a model like `target`, as the fact
/// `model.comparison`. Nothing for models that have too little in common to be versions of one.
std::optional<Fact> compare(const ModelOverview& source, const ModelOverview& target);

/// The keys that `load_state_dict` complained of.
struct KeyError {
    TextList missing;
    TextList unexpected;
    bool whole = true; ///< Neither list was cut short.
};

/// The renaming that ends the error, as the fact `model.key_error`. Nothing when the error is not
/// about this file, or no renaming would do.
std::optional<Fact> reconcile(const ModelOverview& file, const KeyError& error);

/// The first tensor of which `load_state_dict` said that its shape does not fit.
struct SizeError {
    std::string key; ///< As the model has it.
    std::vector<std::int64_t> saved;
    std::vector<std::int64_t> built;
};

/// What differs, as the fact `model.size_error`. Nothing when the error is not about this file.
std::optional<Fact> reconcile(const ModelOverview& file, const SizeError& error);

} // namespace triage::model
