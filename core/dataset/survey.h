#pragma once

#include "core/dataset/names.h"
#include "core/dataset/tally.h"
#include "core/report/examination.h"

#include <functional>

namespace triage::dataset {

/// What one record holds in its label field.
enum class Layout {
    Single,   ///< One class.
    Sequence, ///< One for each token, or several tags.
    Boxes,    ///< One for each detected object.
    Mask,     ///< One for each pixel.
    OneHot,
    MultiHot,
    Soft, ///< Probabilities that add up to one.
    Regression,
    Text,
};

/// Why a field was taken for labels. `Position` and `Values` are guesses.
enum class Choice { User, Name, Format, Position, Values };

struct Split {
    std::string name;
    SplitRole role = SplitRole::None;
    Counts counts;
    bool empty = false; ///< It has no samples at all.

    bool mayLackLabels() const { return role == SplitRole::Test || name.contains("unlabel"); }
};

/// The classes that an input lists or counts by itself.
struct DeclaredClasses {
    std::int64_t count = 0;
    std::string path;
    std::vector<std::int64_t>
        ids; ///< Ascending; given only where loaders renumber them, as in COCO.
    TextList names;
};

/// One label field, from whichever format.
struct LabelSet {
    std::string path;
    Choice choice = Choice::Name;
    Layout layout = Layout::Single;
    std::string dtype;      ///< Of arrays.
    std::int64_t width = 0; ///< Of each record's row of values, if all have the same.
    std::int64_t longestRow = 0;
    RecordId longestRecord = 0;
    bool excerpt = false; ///< One file of many, which says nothing about the classes that exist.
    std::optional<std::int64_t> usualVoid; ///< What the file, or its usual loaders, say to skip.
    bool namesAreUsual = false;            ///< The format's own loaders number class names.
    std::vector<Split> splits;
    Counts counts;                ///< Of all splits together.
    std::optional<Counts> picked; ///< Of the records in use, where subsets leave some out.
    std::optional<DeclaredClasses> declared;

    /// Such as "annotations[500] (S001C001P008)".
    std::function<Evidence(RecordId)> describe;
    bool writable = false; ///< We can write the repaired copy ourselves.
    std::string script;    ///< Python that applies a dict called `mapping` to these labels.

    bool holdsClassIds() const { return layout <= Layout::Mask; }
    bool guessed() const { return choice == Choice::Position || choice == Choice::Values; }
    /// Adds up the splits, and corrects the layout where the values show that it is another.
    void settle();
};

/// A record's place, with its own name or id if it has one.
std::string named(const std::string& place, std::string_view name);

/// What a reader found, before any judgement.
struct Survey {
    std::string format; ///< As `dataset.contents` names it.
    std::optional<std::int64_t> records;
    ReadStatus status = ReadStatus::Complete;
    std::vector<LabelSet> labels; ///< The likeliest first.
    std::vector<LabelSet> tokens; ///< Ids that go into an embedding.
    std::vector<OutlineNode> outline;
    std::vector<Fact> facts; ///< What is particular to the format.

    /// Records that only a part was examined, and why: see `dataset.limit`.
    void stopAt(std::string reason, std::int64_t limit = 0, std::string where = {});
};

} // namespace triage::dataset
