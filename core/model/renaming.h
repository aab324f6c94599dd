#pragma once

#include "core/report/model_overview.h"
#include "core/report/value.h"

#include <map>

namespace triage::model {

using Tensors = std::map<std::string_view, const TensorEntry*>;
Tensors byName(const ModelOverview& model);

/// Old and new prefixes. The first that a key starts with applies.
using Renames = std::vector<std::pair<std::string, std::string>>;

/// What gives the most tensors of `source` the name of one of their shape in `target`.
Renames findRenames(const ModelOverview& source, const ModelOverview& target);

std::string renamed(const std::string& key, const Renames& renames);
Code dictOf(const Renames& renames); ///< In Python.

/// In bytes, counting whole dotted parts only.
std::size_t commonEnding(std::string_view first, std::string_view second);

} // namespace triage::model
