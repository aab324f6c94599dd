#pragma once

#include "core/formats/open.h"
#include "core/rules/context.h"
#include "core/rules/incident.h"

#include <span>

namespace triage::model {

struct Options {
    bool dryRun = false;
    std::vector<std::string> inputs;    ///< Such as "float32[1,3,224,224]", one for each argument.
    std::string targetPrefix;           ///< The environment that the model must run in.
    std::chrono::seconds timeLimit{25}; ///< Of a dry run.
    std::uint64_t memoryLimit = 0;      ///< Of a dry run, in bytes; 0 chooses by the file's size.
    /// Called with the modules and tensors as soon as they are known, before values are scanned.
    std::function<void(const ModelOverview&)> onStructure;

    bool asksToRun() const { return dryRun || !inputs.empty(); }
};

/// Returns nothing for a document that is not a model.
std::optional<Examination> examine(const formats::Document& document, const Options& options,
                                   const Context& context);

/// `model.loose_nan`, for a file of nothing but floating-point tensors: it may be weights or data.
std::optional<Fact> checkLooseTensors(const formats::Document& document, const Job& job);

/// The number of classes that an examined model predicts, when its head can be told.
std::optional<std::int64_t> classCount(const Examination& examination);

/// For a case in which a dry run was asked for: says so if there is data, but no model.
void noteNothingToRun(std::span<Examination* const> examinations);

/// Adds to the case's examinations what shows only across inputs.
void join(std::span<Examination* const> examinations);

/// Adds what the models' keys and shapes say about a log's `load_state_dict` errors.
void join(std::span<Examination* const> examinations, std::span<const rules::Incident> incidents);

} // namespace triage::model
