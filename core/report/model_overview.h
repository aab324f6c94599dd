#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace triage {

struct TensorEntry {
    std::string name;
    std::string dtype;
    std::vector<std::int64_t> shape;
    std::string device;
    bool optional = false; ///< A module's buffer or attribute, which its state_dict may lack.
};

struct ModuleEntry {
    std::string name; ///< Dotted, and empty for the root.
    std::string type;
};

/// A further state_dict in a checkpoint, such as a discriminator's.
struct StateDictEntry {
    std::string load; ///< Python that reads it into `state`.
    std::vector<TensorEntry> tensors;
};

struct ModelOverview {
    std::vector<ModuleEntry> modules;
    std::vector<TensorEntry> tensors;
    std::vector<StateDictEntry> otherStateDicts;
    std::string method; ///< The signature of the method that a dry run calls.
    bool canDryRun = false;
    std::vector<std::string> proposedInputs; ///< One for each argument, as `--input` takes it.
    std::string cppSnippet;                  ///< Loads and calls the model.
};

} // namespace triage
