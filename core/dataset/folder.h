#pragma once

#include "core/dataset/survey.h"
#include "core/system/job.h"

#include <filesystem>

namespace triage::dataset {

namespace fs = std::filesystem;

constexpr std::size_t mostFiles = 5'000'000;

/// There may be millions, and a `path` costs several times what its text does.
using FileList = std::vector<std::string>;

/// What lies directly in a folder, sorted. Links are followed; hidden and system files are left
/// out.
struct Listing {
    FileList files;
    std::vector<fs::path> folders;
    std::vector<fs::path> hiddenFolders;
};

/// Looks at no more than `most` entries.
Listing listingOf(const fs::path& folder, std::size_t most = static_cast<std::size_t>(-1));

/// A few files from each of the first folders under `root`, in bounded time.
FileList glanceAt(const fs::path& root);

/// Adds every file under `root` with one of the wanted names. Enters each folder once, however it
/// is linked. Stops once there are more than `mostFiles`.
void addFilesUnder(const fs::path& root, const std::function<bool(const std::string&)>& wanted,
                   FileList& files, const Job& job);

/// `extension` is in lower case, with its dot.
bool hasExtension(const std::string& file, std::string_view extension);
bool hasAnyExtension(const std::string& file, std::initializer_list<std::string_view> extensions);
bool isSample(const std::string& file);
bool isLog(const std::string& file);

/// The absolute path, with no "." or ".." and no slash at the end.
fs::path tidied(const fs::path& path);
/// The path from `root` on, fit to show.
std::string shownFrom(const fs::path& root, const fs::path& file);

/// For labels whose records are these files.
std::function<Evidence(RecordId)> describeFiles(fs::path root, FileList files);

/// Counts files on all cores, one record each and with a split for each role that their paths
/// name. `read` returns false for a file that it cannot read; the survey is told of those,
/// and of a list that was cut short.
LabelSet countFiles(const fs::path& root, const FileList& files, Survey& survey, const Job& job,
                    const std::function<bool(std::size_t index, Tally& tally)>& read);

} // namespace triage::dataset
