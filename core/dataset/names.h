#pragma once

#include <string>
#include <string_view>
#include <vector>

/// What the name of a field, column, file or folder says about its contents.
namespace triage::dataset {

/// In lower case: "gtLabels_3d" gives "gt", "labels", "3", "d".
std::vector<std::string> wordsOf(std::string_view name);

enum class SplitRole { None, Train, Validation, Test };

constexpr std::size_t splitRoleCount = 4;

SplitRole splitRoleOf(std::string_view name);
std::string usualNameOf(SplitRole role);

/// `splitRoleOf` for the few names that a column repeats many times.
class SplitNames {
public:
    SplitRole roleOf(std::string_view name);

private:
    std::vector<std::pair<std::string, SplitRole>> m_seen;
};

/// The name without the words that tell a split, so that "y_train" and "y_test" are alike.
std::string withoutSplit(std::string_view name);

/// How surely a name stands for labels, the surest last.
enum class LabelName {
    Never,   ///< Indices, sizes, pixels, token ids …
    Unknown, ///< Only the values can tell.
    Derived, ///< "orig_label", "pred_labels"
    Topic,   ///< "action", "sentiment"
    Mask,    ///< "mask", "seg": labels if there is one for each pixel.
    Class,   ///< "class_id", "category", "ner_tags"
    Kind,    ///< "fine_labels", "bbox_label"
    Target,  ///< "target", "y"
    Label,
};

LabelName labelNameOf(std::string_view name);

bool namesDomain(std::string_view name); ///< As in domain adaptation: "source_y", "tgt_labels".
bool namesTokens(std::string_view name);
bool namesSamples(std::string_view name);
bool namesBoxes(std::string_view name);
/// May be rows of a box and its class: "boxes", "label", "annot".
bool namesBoxRows(std::string_view name);
bool namesWords(std::string_view name);         ///< Token ids, or tokens as text.
bool namesSplitIndices(std::string_view name);  ///< "train_idx"
bool namesGroupsByClass(std::string_view name); ///< "files_by_class", "label_to_paths"
bool namesOutputs(std::string_view name);       ///< Of a model that writes sequences: "tgt".
bool namesIgnoreIndex(std::string_view name);
bool namesSplitColumn(std::string_view name);
/// The fields of a training log or of a structured log, such as "loss", or "level" and "message".
bool nameLogFields(const std::vector<std::string>& names);
/// An image, a video, a sound or a saved array.
bool isMediaFile(std::string_view name);
bool namesClassCount(std::string_view name);
bool namesClassList(std::string_view name);
/// Above zero for a field that identifies its record; higher is more telling.
int identifierRank(std::string_view name);

} // namespace triage::dataset
