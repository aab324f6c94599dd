#pragma once

#include "core/formats/document.h"

#include <stdexcept>

namespace triage::formats {

/// Where labels are. Give every place, even two that lead to one shared value: what is reached
/// in any other way keeps its old value.
struct LabelPlace {
    /// From the root, positions in `Node::values()`; in an `Object` array, row-major indices. It
    /// ends at a number, an array, or a sequence in which everything, at any depth, is a label.
    std::vector<std::uint32_t> route;
    /// When only some of the array at the end is labels: a `select` or `narrow` of its view.
    std::optional<ArrayView> part;
};

/// Shows a visitor each place, as often as it is called: there may be too many to keep.
using PlaceVisitor = std::function<void(const LabelPlace&)>;
using LabelPlaces = std::function<void(const PlaceVisitor&)>;

/// The new value of a label. It is also given floats that are whole numbers.
using LabelMapping = std::function<std::int64_t(std::int64_t)>;

struct RelabelError : std::runtime_error {
    enum class Reason {
        Format,     ///< We do not write this format, or this way of storing labels.
        Incomplete, ///< The file was read only in part.
        DoesNotFit, ///< A new label is outside the range of its array's type, which `what()` names.
        Shared,     ///< The labels cannot be parted from something else that uses them.
    };
    RelabelError(Reason why, const std::string& detail) : std::runtime_error(detail), reason(why) {}
    Reason reason;
};

/// Whether `writeRelabelled` writes files like this one.
bool canRelabel(const Document& document);

/// Hands `write`, piece by piece, a copy of the file in which only these labels differ. Throws
/// `RelabelError` before the first piece, and passes on whatever `write` throws.
void writeRelabelled(const Document& document, const LabelPlaces& places,
                     const LabelMapping& mapping,
                     const std::function<void(std::string_view)>& write);

} // namespace triage::formats
