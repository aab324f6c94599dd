#pragma once

#include "app/gui/answer/answer.h"
#include "app/gui/base/task.h"
#include "core/triage/case_file.h"

namespace triage::gui {

/// The open case. Each change starts a new diagnosis.
class Session : public QObject {
    Q_OBJECT
public:
    explicit Session(Language language);

    const Case& given() const { return m_case.given; }
    const SavedCase& saved() const { return m_case; }
    bool isEmpty() const { return given().inputs.empty() && !given().environment; }
    std::shared_ptr<const Answer> answer() const { return m_answer; }
    const Task& diagnosis() const { return m_diagnosis; }
    bool isDryRunning() const { return m_dryRunning && m_diagnosis.isRunning(); }

    void open(SavedCase saved);
    void add(const std::vector<CaseInput>& inputs);
    void remove(int input); ///< By its index in the report.
    void setDatasetOptions(const dataset::Options& options);
    void setEncoding(const std::string& encoding);
    void setLanguage(Language language);
    void setEnvironment(const std::optional<std::string>& prefix);

    /// Joins the environment to the case if a log came from it, unless the user has taken it out.
    void offerEnvironment(const std::string& prefix);

    /// Of one model, by its index in the report.
    void dryRun(int input, const std::vector<std::string>& arguments);

    /// Reads the files again. They may have changed, so a dry run needs a new request.
    void reload();
    void cancel();

    /// Takes back the last opening, addition or removal.
    void undo();
    bool canUndo() const { return !m_history.empty(); }

    bool isDone(const Finding& finding, int step) const;
    void setDone(const Finding& finding, int step, bool done);

Q_SIGNALS:
    void opened(); ///< Another case, or none, has taken this one's place.
    void edited(); ///< It was opened, or an input was added.
    void caseChanged();
    void answerChanged();
    /// Of a model that was just added, whose values are still being scanned. It is the one input.
    void structureKnown(const std::shared_ptr<const triage::gui::Answer>& partial);

private:
    void keepForUndo();
    void replace(SavedCase saved);
    void diagnose(Case asked);
    void showStructure(const std::string& path, const ModelOverview& model);
    void setAnswer(std::shared_ptr<const Answer> answer);

    SavedCase m_case;
    std::vector<SavedCase> m_history;
    std::shared_ptr<const Answer> m_answer;
    Task m_diagnosis;
    bool m_dryRunning = false;
    bool m_environmentDeclined = false;
};

} // namespace triage::gui
