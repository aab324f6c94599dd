// torchtriage-runner MODEL METHOD MEMORY_BYTES SECONDS TRIAL... [or TRIAL...]...
//
// Loads a TorchScript file (- is standard input) and calls one method, as a plain C++ program
// would. Each TRIAL describes the arguments of one call: see Engine::call. `or` separates
// alternative sets of inputs; the first set whose first trial passes is the last one tried.
//
// Progress is written as it happens, so that it outlasts a crash. Each line is
// EVENT TRIAL_NUMBER "TEXT", and the events are: libtorch, unconfined, loaded, unloadable,
// started, passed, nan, failed, done.

#include "app/runner/confine.h"
#include "app/runner/engine.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <ranges>
#include <span>
#include <sstream>
#include <unistd.h>
#include <vector>

namespace triage::runner {
namespace {

using Clock = std::chrono::steady_clock;

class Reporter {
public:
    /// Takes standard output for itself, so that a model's `print` cannot pass for an event.
    Reporter() : m_stream(fdopen(dup(STDOUT_FILENO), "w")) {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        close(nowhere);
    }

    void say(const char* event, int trial = 0, const std::string& text = {}) const {
        std::ostringstream line;
        line << event << ' ' << trial << ' ' << std::quoted(text) << '\n';
        const auto bytes = line.str();
        std::fwrite(bytes.data(), 1, bytes.size(), m_stream);
        std::fflush(m_stream);
    }

private:
    std::FILE* m_stream;
};

std::unique_ptr<Engine> load(const std::string& path) {
    if (path != "-") {
        std::ifstream file(path, std::ios::binary);
        return std::make_unique<Engine>(file);
    }
    std::stringstream seekable;
    seekable << std::cin.rdbuf();
    return std::make_unique<Engine>(seekable);
}

class Trials {
public:
    Trials(Engine& engine, std::string method, Clock::time_point lastStart,
           const Reporter& reporter)
        : m_engine(engine), m_method(std::move(method)), m_lastStart(lastStart),
          m_reporter(reporter) {}

    void runSets(std::span<const std::string> words) {
        const bool alone = !std::ranges::contains(words, "or");
        int first = 0;
        for (const auto set : words | std::views::split(std::string("or"))) {
            const int count = static_cast<int>(set.size());
            // The JIT profiles the first call, optimises in the second, and runs that in the third.
            const bool fits = count > 0 && run(set.front(), first, 3);
            if (fits || alone || !hasTime()) {
                for (int index = 1; index < count && hasTime(); ++index)
                    run(set[index], first + index, 2);
                return;
            }
            first += count;
        }
    }

private:
    bool hasTime() const { return Clock::now() < m_lastStart; }

    bool run(const std::string& arguments, int trial, int calls) {
        m_reporter.say("started", trial);
        try {
            Output output = m_engine.call(m_method, arguments);
            for (int call = 1; call < calls && hasTime(); ++call)
                output = m_engine.call(m_method, arguments);
            m_reporter.say(output.hasNan ? "nan" : "passed", trial, output.description);
            return true;
        } catch (const std::exception& error) {
            m_reporter.say("failed", trial, Engine::messageOf(error));
            return false;
        }
    }

    Engine& m_engine;
    std::string m_method;
    Clock::time_point m_lastStart;
    const Reporter& m_reporter;
};

} // namespace
} // namespace triage::runner

int main(int argc, char** argv) {
    using namespace triage::runner;
    const std::vector<std::string> words(argv + 1, argv + argc);
    const std::uint64_t memoryBytes = words.size() > 4 ? std::strtoull(argv[3], nullptr, 10) : 0;
    const unsigned seconds = words.size() > 4 ? std::strtoul(argv[4], nullptr, 10) : 0;
    if (memoryBytes == 0 || seconds == 0) {
        std::cerr << "This program is started by Torch Triage: torchtriage diagnose --dry-run\n";
        return 2;
    }

    // A slow model gets fewer trials, so that running out of time means that one call took long.
    const auto lastStart = Clock::now() + std::chrono::milliseconds(seconds * 1000 / 3);
    const Reporter reporter;
    reporter.say("libtorch", 0, Engine::libtorchVersion());
    // Loading runs the model's __setstate__, so the walls go up first.
    if (!confine(memoryBytes, seconds))
        reporter.say("unconfined");
    std::unique_ptr<Engine> engine;
    try {
        engine = load(words[0]);
        reporter.say("loaded");
    } catch (const std::exception& error) {
        reporter.say("unloadable", 0, Engine::messageOf(error));
    }
    if (engine)
        Trials(*engine, words[1], lastStart, reporter).runSets(std::span(words).subspan(4));
    reporter.say("done");
    // Unregistering libtorch's thousands of operators takes longer than most runs.
    std::_Exit(0);
}
