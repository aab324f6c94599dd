#include "app/gui/session.h"

#include "core/triage/diagnose.h"

#include <QDir>

#include <algorithm>
#include <format>
#include <thread>

namespace triage::gui {
namespace {

constexpr std::size_t changesKept = 20;

std::string stepKey(const Finding& finding, int step) {
    // One rule may find the same fault at several of the user's lines.
    const std::int64_t line = finding.blame ? finding.blame->line.value_or(0) : 0;
    return std::format("{}:{}#{}", finding.rule, line, step + 1);
}

bool cameFrom(const InputReport& input, const std::string& prefix) {
    const Value named = factField(input, "log.context", "prefix");
    const auto* path = std::get_if<std::string>(&named);
    // Compared as text: a path is never opened because a log names it.
    return path && QDir::cleanPath(path->c_str()) == QDir::cleanPath(prefix.c_str());
}

/// A named encoding is for files. Pasted text is UTF-8 already, which a byte-order mark says.
Case withPastesMarked(Case given) {
    for (CaseInput& input : given.inputs) {
        if (input.text && !given.encoding.empty())
            input.text->insert(0, "\xEF\xBB\xBF");
    }
    return given;
}

/// The scan of a large model's values takes every core, and would hold up its structure.
void letTheWindowDrawFirst(const std::string& model) {
    constexpr qint64 large = 256 << 20;
    constexpr std::chrono::milliseconds oneFrame{12};
    if (QFileInfo(QString::fromStdString(model)).size() >= large)
        std::this_thread::sleep_for(oneFrame);
}

} // namespace

Session::Session(Language language) {
    m_case.given.language = language;
    connect(&m_diagnosis, &Task::failed, this, [this] { setAnswer({}); });
}

void Session::open(SavedCase saved) {
    keepForUndo();
    replace(std::move(saved));
}

void Session::undo() {
    if (!canUndo())
        return;
    SavedCase before = std::move(m_history.back());
    m_history.pop_back();
    replace(std::move(before));
}

void Session::keepForUndo() {
    if (isEmpty())
        return;
    if (m_history.size() == changesKept)
        m_history.erase(m_history.begin());
    m_history.push_back(m_case);
}

void Session::replace(SavedCase saved) {
    saved.given.language = given().language;
    m_case = std::move(saved);
    m_environmentDeclined = false;
    reload();
    setAnswer({});
    Q_EMIT opened();
    Q_EMIT edited();
}

void Session::add(const std::vector<CaseInput>& inputs) {
    keepForUndo();
    for (const CaseInput& input : inputs) {
        const auto same = [&](const CaseInput& known) {
            return known.text == input.text && (input.text || known.path == input.path);
        };
        if (std::ranges::none_of(given().inputs, same))
            m_case.given.inputs.push_back(input);
    }
    reload();
    Q_EMIT edited();
}

void Session::remove(int input) {
    keepForUndo();
    auto& inputs = m_case.given.inputs;
    if (input >= std::ssize(inputs)) {
        setEnvironment(std::nullopt);
        return;
    }
    inputs.erase(inputs.begin() + input);
    if (isEmpty())
        replace({});
    else
        reload();
}

void Session::setDatasetOptions(const dataset::Options& options) {
    m_case.given.dataset = options;
    reload();
}

void Session::setEncoding(const std::string& encoding) {
    m_case.given.encoding = encoding;
    reload();
}

void Session::setLanguage(Language language) {
    if (std::exchange(m_case.given.language, language) != language)
        reload();
}

void Session::setEnvironment(const std::optional<std::string>& prefix) {
    if (given().environment == prefix)
        return;
    m_case.given.environment = prefix;
    m_environmentDeclined = !prefix;
    reload();
}

void Session::offerEnvironment(const std::string& prefix) {
    if (!m_answer || m_diagnosis.isRunning() || given().environment || m_environmentDeclined ||
        prefix.empty())
        return;
    if (std::ranges::any_of(m_answer->report.inputs,
                            [&](const InputReport& input) { return cameFrom(input, prefix); }))
        setEnvironment(prefix);
}

void Session::dryRun(int input, const std::vector<std::string>& arguments) {
    // The case has changed since the answer was shown, so this is not what the user asked to run.
    if (!m_answer || (m_diagnosis.isRunning() && !m_dryRunning))
        return;
    Case asked = given();
    asked.dryRun = true;
    asked.dryRunInputs = arguments;
    asked.dryRunOnly = asked.inputs.at(input).path;
    diagnose(std::move(asked));
}

void Session::reload() {
    diagnose(given());
}

void Session::cancel() {
    if (!m_diagnosis.isRunning())
        return;
    m_diagnosis.cancel();
    // Only a dry run leaves the case as the last answer knew it.
    if (!m_dryRunning)
        setAnswer({});
}

bool Session::isDone(const Finding& finding, int step) const {
    return m_case.doneSteps.contains(stepKey(finding, step));
}

void Session::setDone(const Finding& finding, int step, bool done) {
    if (done)
        m_case.doneSteps.insert(stepKey(finding, step));
    else
        m_case.doneSteps.erase(stepKey(finding, step));
}

void Session::diagnose(Case asked) {
    m_dryRunning = asked.dryRun;
    if (isEmpty()) {
        m_diagnosis.cancel();
        setAnswer({});
    } else {
        m_diagnosis.start(
            [this, marked = withPastesMarked(std::move(asked))](const Job& job) {
                Case watched = marked;
                watched.onStructure = [&](const std::string& path, const ModelOverview& model) {
                    deliver(job.stop, [this, path, model] { showStructure(path, model); });
                    letTheWindowDrawFirst(path);
                };
                return std::make_shared<const Answer>(
                    Answer{marked, triage::diagnose(watched, job)});
            },
            [this](std::shared_ptr<const Answer> answer) { setAnswer(std::move(answer)); });
    }
    Q_EMIT caseChanged();
}

void Session::showStructure(const std::string& path, const ModelOverview& model) {
    if (m_answer && std::ranges::count(m_answer->given.inputs, path, &CaseInput::path) > 0)
        return;
    const InputReport input{.path = path,
                            .examination = {.kind = InputKind::Model, .model = model}};
    Q_EMIT structureKnown(std::make_shared<const Answer>(Answer{.report = {.inputs = {input}}}));
}

void Session::setAnswer(std::shared_ptr<const Answer> answer) {
    m_answer = std::move(answer);
    Q_EMIT answerChanged();
}

} // namespace triage::gui
