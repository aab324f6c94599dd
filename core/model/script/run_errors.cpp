#include "core/model/script/run_errors.h"

#include "core/formats/escapes.h"
#include "core/model/names.h"
#include "core/model/script/operators.h"
#include "core/report/text.h"
#include "core/system/regex.h"

namespace triage::model::script {
namespace {

/// Members of the archive and their lines, outermost first.
using SerializedStack = std::vector<std::pair<std::string, std::int64_t>>;

SerializedStack serializedStack(std::string_view error) {
    static const Regex frame(R"re(File "(code/[^"]+)", line (\d+))re");
    SerializedStack stack;
    for (auto found = frame.find(error); found;
         found = frame.find(error, endIn(error, found->front())))
        stack.emplace_back((*found)[1],
                           formats::parseNumber<std::int64_t>((*found)[2]).value_or(0));
    return stack;
}

/// How many of the error's innermost frames are those of `frame`.
std::size_t framesInCommon(const CallFrame* frame, const SerializedStack& stack) {
    std::size_t count = 0;
    for (auto place = stack.rbegin(); frame && frame->site.file && place != stack.rend(); ++place) {
        const auto& [file, offset, function] = frame->site;
        if (file->member != place->first || file->lineAt(offset) != place->second)
            break;
        ++count;
        frame = frame->caller;
    }
    return count;
}

} // namespace

std::string gistOf(std::string_view error) {
    static const Regex named(R"(\A[\w.]*(Error|Exception): )");
    std::string_view gist;
    for (const auto line : split(error, '\n')) {
        if (gist.empty() || named.occursIn(line))
            gist = trimmed(line);
    }
    return printable(gist, longestMessage);
}

bool ranOutOfMemory(std::string_view error) {
    return containsAny(error, {"can't allocate memory", "not enough memory", "bad_alloc"});
}

bool isOurLibtorchsLack(std::string_view error, bool loading) {
    if (loading && containsAny(error, {"Unknown builtin op", "maximum supported version",
                                       "Arguments for call are not valid", "Expected at most",
                                       "Keyword argument", "Unknown type name", "Unknown qualified",
                                       "_rebuild_tensor_v3", "ScalarType"}))
        return true;
    return containsAny(error,
                       {"Could not run '", "Didn't find engine", "NoQEngine", "not compiled with",
                        "not linked with", "not implemented for 'Half'", "Cannot initialize CUDA",
                        "not implemented for 'BFloat16'", "not implemented for 'Float8"});
}

bool failedAt(std::string_view error, const CallFrame& frame) {
    return framesInCommon(&frame, serializedStack(error)) > 0;
}

std::vector<const Operation*> operationsAt(std::string_view error, const Flow& flow) {
    const auto stack = serializedStack(error);
    std::vector<const Operation*> found;
    std::size_t best = 1;
    for (const auto& operation : flow.operations()) {
        // A list that does not unpack fails with no stack, so any list of an input's parts may
        // be it.
        const bool unpacked = stack.empty() && error.contains("elements in a list") &&
                              returnsTensorList(operation) && operation.argument(0).inputs != 0;
        const auto common = unpacked ? 1 : framesInCommon(&operation.frame, stack);
        if (common > best)
            found.clear();
        best = std::max(best, common);
        if (common == best)
            found.push_back(&operation);
    }
    return found;
}

} // namespace triage::model::script
