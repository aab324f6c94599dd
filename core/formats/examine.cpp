#include "core/formats/contents.h"
#include "core/formats/readers.h"
#include "core/report/text.h"

namespace triage::formats {

namespace {

constexpr std::size_t longestQuotation = 200;

std::string nameOf(Format format) {
    constexpr const char* names[] = {"pickle",    "joblib",      "torch-zip",        "torch-legacy",
                                     "torch-tar", "torchscript", "torchscript-2019", "pt2",
                                     "npy",       "npz",         "safetensors",      "matlab",
                                     "foreign"};
    static_assert(std::size(names) == static_cast<std::size_t>(Format::Foreign) + 1);
    return names[static_cast<std::size_t>(format)];
}

std::string nameOf(Problem::Cause cause) {
    constexpr const char* names[] = {"truncated", "corrupt",     "line-endings", "trailing",
                                     "external",  "unsupported", "limit"};
    static_assert(std::size(names) == static_cast<std::size_t>(Problem::Cause::Limit) + 1);
    return names[static_cast<std::size_t>(cause)];
}

Value textOrUnknown(std::string_view text) {
    return text.empty() ? Value() : Value(printable(text, longestQuotation));
}

Value numberOrUnknown(std::optional<std::uint64_t> number) {
    return number && *number <= INT64_MAX ? Value(static_cast<std::int64_t>(*number)) : Value();
}

/// Downloaders set aside a file's whole length first, so an unfinished one ends in zeros.
bool endsInZeros(const Contents& contents) {
    constexpr std::size_t enough = 4096;
    const std::string_view bytes = contents.source.bytes();
    return contents.format != Format::TorchTar && bytes.size() > enough &&
           bytes.find_first_not_of('\0', bytes.size() - enough) == std::string_view::npos;
}

Fact problemFact(const Problem& problem, const Document& document) {
    const Contents& contents = document.contents();
    const bool isStructure = problem.part == "zip" || problem.part == "pickle";
    const bool isDamage = problem.cause <= Problem::Cause::Corrupt;
    const bool zeroTail = isStructure && isDamage && endsInZeros(contents);
    return {"file.problem",
            {{"cause", nameOf(zeroTail ? Problem::Cause::Truncated : problem.cause)},
             {"part", problem.part},
             {"amount", numberOrUnknown(problem.amount)},
             {"item", textOrUnknown(problem.item)},
             {"zero_tail", zeroTail},
             {"partial", document.status() == ReadStatus::Partial},
             {"size", std::ssize(contents.source.bytes())}}};
}

Fact foreignFact(const Contents& contents) {
    const Foreign& foreign = contents.foreign;
    return {"file.foreign",
            {{"what", foreign.what},
             {"quotation", textOrUnknown(foreign.quotation)},
             {"real_size", numberOrUnknown(foreign.realSize)},
             {"size", std::ssize(contents.source.bytes())}}};
}

} // namespace

Examination examine(const Document& document) {
    const Contents& contents = document.contents();
    Examination examination{.status = document.status()};
    examination.facts.push_back(
        {"file.format",
         {{"name", nameOf(contents.format)},
          {"compression", textOrUnknown(contents.compression)},
          {"pickles", contents.severalPickles ? static_cast<std::int64_t>(contents.root.size())
                                              : std::int64_t{contents.protocol >= 0}},
          {"cyclic", contents.shape.cyclic},
          {"heavily_shared", contents.shape.heavilyShared}}});
    if (contents.format == Format::Foreign)
        examination.facts.push_back(foreignFact(contents));
    // Later problems mostly follow from the first, but a limit must never go unsaid.
    for (const Problem& problem : contents.tree.problems) {
        const bool isLimit = problem.cause == Problem::Cause::Limit;
        if (isLimit || &problem == &contents.tree.problems.front())
            examination.facts.push_back(problemFact(problem, document));
        examination.refused |= isLimit;
    }
    return examination;
}

} // namespace triage::formats
