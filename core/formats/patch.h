#pragma once

#include "core/formats/relabel.h"

namespace triage::formats {

/// The quick way to a copy of a pickle: its own bytes, with each label overwritten where it stands.
/// Returns false, having written nothing, unless all labels are single numbers
/// that nothing else refers to and whose new values take no more room.
bool writePatched(const Document& document, const LabelPlaces& places, const LabelMapping& mapping,
                  const std::function<void(std::string_view)>& write);

} // namespace triage::formats
