#include "core/model/script/runner.h"

#include "core/formats/read_limits.h"
#include "core/report/text.h"
#include "core/system/locations.h"

#include <algorithm>
#include <cstdlib>
#include <iomanip>
#include <sstream>
#include <thread>
#include <utility>

namespace triage::model::script {
namespace {

/// In the prefix notation that app/runner/engine.h describes.
void encode(const Input& input, const std::string& fill, std::ostream& words) {
    static const std::map<Input::Kind, const char*> names{
        {Input::Kind::Tensor, "tensor"}, {Input::Kind::Int, "int"},   {Input::Kind::Float, "float"},
        {Input::Kind::Bool, "bool"},     {Input::Kind::Text, "text"}, {Input::Kind::None, "none"},
        {Input::Kind::Cpu, "cpu"},       {Input::Kind::List, "list"}, {Input::Kind::Tuple, "tuple"},
        {Input::Kind::Dict, "dict"}};
    words << names.at(input.kind) << ' ';
    if (input.kind == Input::Kind::Tensor)
        words << input.text << ' ' << fill << ' ' << input.shape.size();
    else if (input.kind == Input::Kind::Text)
        words << std::quoted(input.text);
    else if (input.kind == Input::Kind::List || input.kind == Input::Kind::Tuple ||
             input.kind == Input::Kind::Dict)
        words << input.items.size() / (input.kind == Input::Kind::Dict ? 2 : 1);
    else
        words << input.text;
    for (const auto size : input.shape)
        words << ' ' << size;
    words << ' ';
    for (const auto& item : input.items)
        encode(item, fill, words);
}

std::vector<Trial> planTrials(const std::vector<Inputs>& sets) {
    std::vector<Trial> trials;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        // Uniform values come first: they pass thresholds that zeros never do.
        trials.push_back({sets[set], "uniform", set});
        if (const auto other = withAnotherBatch(sets[set]))
            trials.push_back({*other, "uniform", set, true});
        for (const char* fill : {"normal", "ones", "zeros"})
            trials.push_back({sets[set], fill, set});
    }
    return trials;
}

void appendTrials(const std::vector<Trial>& trials, bool gradients,
                  std::vector<std::string>& arguments) {
    std::size_t set = 0;
    for (const auto& trial : trials) {
        if (std::exchange(set, trial.set) != trial.set)
            arguments.emplace_back("or");
        std::ostringstream words;
        words << gradients << ' ';
        for (const auto& input : trial.inputs)
            encode(input, trial.fill, words);
        arguments.push_back(words.str());
    }
}

void readEvents(RunnerReport& report) {
    static const std::map<std::string, Trial::Result> results{{"started", Trial::Result::Started},
                                                              {"passed", Trial::Result::Passed},
                                                              {"nan", Trial::Result::Nan},
                                                              {"failed", Trial::Result::Failed}};
    std::istringstream lines(report.child.output);
    std::string event;
    std::size_t trial = 0;
    std::string text;
    while (lines >> event >> trial >> std::quoted(text)) {
        if (event == "libtorch")
            report.libtorch = printable(text, 40);
        else if (event == "unloadable")
            report.loadError = text;
        report.confined &= event != "unconfined";
        report.done |= event == "done";
        if (results.contains(event) && trial < report.trials.size()) {
            report.trials[trial].result = results.at(event);
            report.trials[trial].text = text;
        }
    }
    std::erase_if(report.trials,
                  [](const Trial& one) { return one.result == Trial::Result::NotRun; });
}

std::filesystem::path runnerProgram() {
    const char* own = std::getenv("TORCHTRIAGE_RUNNER");
    return own && *own ? own : childProgram("torchtriage-runner");
}

} // namespace

RunnerReport runModel(const Source& source, const Call& call, const std::vector<Inputs>& sets,
                      const Options& options, const Context& context) {
    constexpr std::uint64_t workingMemory = std::uint64_t{6} << 30;
    constexpr unsigned mostThreads = 8;
    RunnerReport report{.trials = planTrials(sets), .memoryLimit = options.memoryLimit};
    if (report.memoryLimit == 0)
        report.memoryLimit =
            std::min(formats::limits::memory(), workingMemory + 2 * source.bytes().size());

    const bool inMemory = source.path().empty();
    ChildRequest request{.program = runnerProgram(), .timeout = options.timeLimit};
    request.arguments = {inMemory ? "-" : std::filesystem::absolute(source.path()).string(),
                         call.method, std::to_string(report.memoryLimit),
                         std::to_string(options.timeLimit.count() + 1)};
    appendTrials(report.trials, call.gradients, request.arguments);
    if (inMemory)
        request.input = source.bytes();
    // Each thread's stack counts against the memory limit, and waiting threads should not spin.
    request.environment = {
        {"OMP_NUM_THREADS",
         std::to_string(std::clamp(std::thread::hardware_concurrency(), 1U, mostThreads))},
        {"OMP_WAIT_POLICY", "PASSIVE"},
        {"KMP_WARNINGS", "0"}};
    report.child = context.launch(request, context.job);
    readEvents(report);
    return report;
}

} // namespace triage::model::script
