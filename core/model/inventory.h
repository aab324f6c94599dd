#pragma once

#include "core/formats/document.h"
#include "core/model/parts.h"

namespace triage::model {

namespace script {
class Program;
}

struct Weight {
    std::string name;
    formats::ArrayView view;
    bool optional = false; ///< See `TensorEntry::optional`.
};

/// The modules and tensors of a model file.
struct Inventory {
    /// "torchscript", "torchscript-2019", "export", "safetensors", "state_dict", "checkpoint",
    /// "module", "parameters" or "optimizer".
    std::string format;
    std::vector<Part> parts; ///< Of a pickle or safetensors file; `weights` are the first's.
    std::vector<ModuleEntry> modules; ///< Only where the file keeps them.
    std::vector<Weight> weights;
    /// What is scanned but is not the model's own: further copies, optimizer state, constants.
    std::vector<Weight> others;
    TextList uninitialised; ///< The tensors of lazy layers that have neither shape nor values yet.
    bool complete = true;

    Part mainPart() const { return parts.empty() ? Part() : parts.front(); }
};

/// The tensors of one part, by the names that they have in it.
std::vector<Weight> weightsOf(const Part& part);

/// Nothing, and quickly, for a document that holds no model.
std::optional<Inventory> takeInventory(const formats::Document& document);

Inventory takeInventory(const formats::Document& document, const script::Program& program);

} // namespace triage::model
