#pragma once

#include "core/formats/node.h"

namespace triage::model {

/// What belongs to a model in a file that `torch.save` or `pickle` wrote.
struct Part {
    enum class Kind { StateDict, Module, Parameters, Optimizer };
    Kind kind = Kind::StateDict;
    formats::Node node;
    std::string path;       ///< Dotted, and empty for the whole file.
    std::string subscripts; ///< The same in Python: `["model"]`.
    bool inObject = false;  ///< Some of the way there leads through an attribute.
    bool uncalled = false;  ///< What was saved is the module's method `state_dict`, not its result.

    /// An average or a teacher, which keeps a copy of the model in a layout of its own, or a loss.
    bool isCompanion() const;
};

/// The likeliest to be the model itself comes first. Empty, and quickly, for data.
std::vector<Part> findParts(formats::Node root);

bool isPickledModule(formats::Node node);

/// A parameter or buffer of a lazy layer that has never been called.
bool isUninitialised(formats::Node node);

} // namespace triage::model
