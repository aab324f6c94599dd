#include "core/log/examine.h"

#include "core/log/clean.h"
#include "core/log/context_fact.h"
#include "core/log/error_fact.h"
#include "core/log/excerpts.h"
#include "core/log/incidents.h"
#include "core/log/notebook.h"
#include "core/log/pieces.h"
#include "core/log/text.h"
#include "core/system/regex.h"

#include <algorithm>

namespace triage::logs {
namespace {

constexpr std::size_t mostFiles = 4096;
constexpr std::size_t mostFolderEntries = 200'000;

Excerpts cleanedExcerptsOf(std::string_view text, const rules::RuleSet& rules, const Job& job) {
    Excerpts excerpts = isNotebook(text)
                            ? Excerpts{notebookOutput(text), std::ranges::count(text, '\n')}
                            : excerptsOf(text, rules, job);
    excerpts.lines = cleaned(std::move(excerpts.lines));
    return excerpts;
}

struct Folder {
    std::vector<std::string> logs; ///< Relative paths.
    bool whole = true;
};

Folder logsIn(const std::filesystem::path& folder) {
    static const Regex logName(
        R"((?i)(?:\.(?:log|out|err|txt|[eo]\d+)|^(?:std(?:err|out)|(?:worker)?log|rank)[._-]?\d*)(?:\.\d+)?(?:\.gz)?$)");
    Folder found;
    std::size_t visited = 0;
    std::error_code error;
    using Walk = std::filesystem::recursive_directory_iterator;
    for (Walk entry(folder, std::filesystem::directory_options::skip_permission_denied, error);
         entry != Walk(); entry.increment(error)) {
        found.whole = found.logs.size() < mostFiles && ++visited < mostFolderEntries;
        if (!found.whole)
            break;
        if (logName.occursIn(entry->path().filename().string()) && entry->is_regular_file(error))
            found.logs.push_back(entry->path().lexically_relative(folder).generic_string());
    }
    std::ranges::sort(found.logs);
    return found;
}

std::optional<int> rankInName(const std::string& name) {
    static const Regex rank(
        R"((?i)(?:rank|worker|workerlog)[._-]?(\d{1,6})|(?:^|/)(\d{1,6})/std(?:err|out))");
    const auto groups = rank.find(name);
    if (!groups)
        return std::nullopt;
    return std::stoi(std::string((*groups)[1]).append((*groups)[2]));
}

void addFile(Excerpts& run, Excerpts file, const std::string& name) {
    const auto rank = rankInName(name);
    run.lineCount += file.lineCount;
    for (Line& line : file.lines) {
        line.file = name;
        line.stream = name + ':' + line.stream;
        line.rank = line.rank ? line.rank : rank;
        run.lines.push_back(std::move(line));
    }
}

/// A crash can leave runs of zeros in a log, so those do not count.
bool looksBinary(std::string_view text) {
    const std::string_view start = text.substr(0, 4096);
    const auto controls = std::ranges::count_if(start, [](unsigned char byte) {
        return byte != 0 && byte < ' ' && (byte < '\a' || byte > '\r') && byte != 0x1b;
    });
    return controls * 50 > std::ssize(start);
}

} // namespace

std::vector<std::string> logFilesIn(const std::filesystem::path& folder) {
    return logsIn(folder).logs;
}

void compilePatterns() {
    const Lines lines = cleaned(physicalLines("Traceback (most recent call last):\n"
                                              "  File \"/a.py\", line 1, in <module>\n"
                                              "RuntimeError: [a]\n"));
    const Structure structure = structureOf(lines);
    errorFactOf(structure.blocks.front(), lines, Owner::Unknown, false);
    contextFactOf(lines);
}

Reading examine(const Source& source, const rules::RuleSet& rules, const std::string& encoding,
                const Job& job) {
    Reading reading{.examination = {.kind = InputKind::Log}};
    Excerpts run;
    Fields counts;
    bool whole = true;
    if (source.isFolder()) {
        const Folder folder = logsIn(source.path());
        whole = folder.whole;
        for (const std::string& name : folder.logs) {
            job.progress(static_cast<double>(&name - folder.logs.data()) /
                         static_cast<double>(folder.logs.size()));
            try {
                const LogText text =
                    textOf(Source::open(source.path() / name), encoding, {job.stop});
                addFile(run, cleanedExcerptsOf(text.source.bytes(), rules, {job.stop}), name);
                whole &= text.whole;
            } catch (const OpenError&) {
                whole = false;
            }
        }
        counts["files"] = static_cast<std::int64_t>(folder.logs.size());
    } else {
        const LogText text = textOf(source, encoding, job);
        run = cleanedExcerptsOf(text.source.bytes(), rules, job);
        whole = text.whole;
        counts["binary"] = looksBinary(text.source.bytes());
    }
    reading.examination.status = whole ? ReadStatus::Complete : ReadStatus::Partial;
    counts["partial"] = !whole;
    reading.incidents = incidentsIn(run.lines, rules);
    counts["lines"] = run.lineCount;
    counts["errors"] = static_cast<std::int64_t>(
        std::ranges::count_if(reading.incidents, [](const rules::Incident& incident) {
            return std::ranges::any_of(incident.hits, [](const rules::Hit& hit) {
                return hit.rule->severity != Severity::Note;
            });
        }));
    Fact context = contextFactOf(run.lines);
    context.fields.merge(counts);
    reading.examination.facts.push_back(std::move(context));
    return reading;
}

} // namespace triage::logs
