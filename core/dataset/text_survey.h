#pragma once

#include "core/dataset/examine.h"
#include "core/dataset/survey.h"

/// The readers of text files and folders. Each returns nothing, after a glance, for what is not
/// its format.
namespace triage::dataset {

/// A whole-number label, as it stands in a decoded text.
struct LabelSpan {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::int64_t label = 0;
};

/// A file that a repaired copy is made of.
struct LabelFile {
    std::filesystem::path path; ///< Empty for the input itself.
    std::vector<LabelSpan> spans;
};

struct TextSurvey {
    Survey survey;
    std::vector<LabelFile> files; ///< Only when the reading asked for them.
    std::filesystem::path root;   ///< The folder that holds them all.
};

struct Reading {
    const Options& options;
    const Job& job;
    std::string encoding;
    bool forRepair = false;
};

/// Tries every reader.
std::optional<TextSurvey> surveyText(const Source& source, const Reading& reading);

/// A text input, of which only the beginning is decoded until a reader wants all.
class TextInput {
public:
    TextInput(const Source& source, std::string encoding);

    /// Whole lines, unless the first line alone is longer than a glance.
    const Source& head() const { return m_head; }
    Source whole() const;
    std::string fileName() const;
    std::string stem() const;
    std::string extension() const; ///< In lower case, with the dot.
    bool isNamedForLabels() const; ///< Or for a split.

private:
    const Source& m_source;
    std::string m_encoding;
    Source m_head;
};

std::optional<TextSurvey> readTable(const TextInput& input, const Reading& reading);
std::optional<TextSurvey> readPathList(const TextInput& input, const Reading& reading);
std::optional<TextSurvey> readJson(const TextInput& input, const Reading& reading);
/// For a folder, a `data.yaml` or one label file.
std::optional<TextSurvey> readYolo(const Source& source, const Reading& reading);
/// Every YOLO label file under a folder, whatever a YAML file there says.
Survey surveyLabelFiles(const std::filesystem::path& folder, const Job& job);
/// For a folder or one image.
std::optional<TextSurvey> readMasks(const Source& source, const Reading& reading);
std::optional<TextSurvey> readClassFolders(const Source& source, const Reading& reading);
/// For a folder in which each file is a pickle or an archive with labels of its own.
std::optional<TextSurvey> readSampleFiles(const Source& source, const Reading& reading);

/// Says where the labels of a folder are, if we cannot take them from it.
std::optional<TextSurvey> readOtherFolder(const Source& source, const Reading& reading);

} // namespace triage::dataset
