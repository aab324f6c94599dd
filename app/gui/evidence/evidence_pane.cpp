#include "app/gui/evidence/evidence_pane.h"

#include "app/gui/base/parts.h"
#include "app/gui/base/text_block.h"
#include "app/gui/base/theme.h"
#include "app/gui/evidence/dataset_page.h"
#include "app/gui/evidence/environment_page.h"
#include "app/gui/evidence/log_page.h"
#include "app/gui/evidence/model_page.h"
#include "app/gui/evidence/unread_page.h"
#include "app/gui/requests.h"
#include "app/gui/session.h"

#include <QStackedWidget>

namespace triage::gui {
namespace {

/// What the user added last, or in a new case what the root cause is about.
int inputToShow(const Answer& now, const Answer* before, int shown) {
    const int count = static_cast<int>(now.report.inputs.size());
    if (!before)
        return now.report.findings.empty() ? 0 : now.report.findings.front().input;
    if (now.given.inputs.size() > before->given.inputs.size())
        return static_cast<int>(now.given.inputs.size()) - 1;
    return std::clamp(shown, 0, count - 1);
}

} // namespace

EvidencePane::EvidencePane(Session& session, Follower& follower, Requests& requests)
    : m_session(session), m_follower(follower), m_requests(requests),
      m_name(elidedLabel({}, "heading")), m_summary(new TextBlock), m_stack(new QStackedWidget) {
    setProperty("role", "pane");
    setAccessibleName(tr("Evidence"));
    setMinimumWidth(320);
    QPalette onSurface;
    onSurface.setColor(QPalette::Window, colours().surface);
    setPalette(onSurface);
    m_stack->addWidget(new QWidget);

    QVBoxLayout* heading = column(nullptr, {12, 12, 12, 8}, 4);
    heading->addWidget(m_name);
    heading->addWidget(m_summary);
    QVBoxLayout* layout = column(this, 0, 0);
    layout->addLayout(heading);
    layout->addWidget(m_stack, 1);

    connect(&session, &Session::answerChanged, this, &EvidencePane::followAnswer);
    connect(&session, &Session::structureKnown, this,
            [this](const std::shared_ptr<const Answer>& partial) {
                m_input = -1;
                showPage(partial, 0);
            });
    connect(&requests, &Requests::showInput, this, &EvidencePane::present);
    connect(&requests, &Requests::showEvidence, this, [this](const Evidence& evidence) {
        Q_EMIT m_requests.showInput(evidence.input);
        pageFor(m_answer->report.inputs.at(evidence.input).examination.kind)->reveal(evidence);
    });
    connect(&requests, &Requests::dryRun, this, [this](int input) {
        Q_EMIT m_requests.showInput(input);
        if (auto* page = qobject_cast<ModelPage*>(m_stack->currentWidget()))
            page->dryRun();
    });
    followAnswer();
}

void EvidencePane::startSearch() {
    if (!m_answer)
        return;
    const auto& inputs = m_answer->report.inputs;
    const auto isLog = [](const InputReport& input) {
        return input.examination.kind == InputKind::Log;
    };
    const auto log = m_input >= 0 && isLog(inputs.at(m_input))
                         ? inputs.begin() + m_input
                         : std::ranges::find_if(inputs, isLog);
    if (log == inputs.end())
        return;
    Q_EMIT m_requests.showInput(static_cast<int>(log - inputs.begin()));
    pageFor(InputKind::Log)->setFocus(Qt::ShortcutFocusReason);
}

void EvidencePane::followAnswer() {
    const auto before = std::exchange(m_answer, m_session.answer());
    const int shown = std::exchange(m_input, -1);
    if (m_answer) {
        Q_EMIT m_requests.showInput(inputToShow(*m_answer, before.get(), shown));
        return;
    }
    m_name->clear();
    m_summary->setProse({});
    m_stack->setCurrentIndex(0);
    // The log's page is kept ready, so that a paste does not wait for it to be made.
    auto* log = static_cast<LogPage*>(pageFor(InputKind::Log));
    log->forget();
    for (const auto& [kind, page] : std::exchange(m_pages, {{InputKind::Log, log}})) {
        if (page != log)
            page->deleteLater();
    }
}

void EvidencePane::present(int input) {
    if (!m_answer || input >= std::ssize(m_answer->report.inputs) || input == m_input)
        return;
    m_input = input;
    showPage(m_answer, input);
}

void EvidencePane::showPage(const std::shared_ptr<const Answer>& answer, int input) {
    const InputReport& shown = answer->report.inputs[input];
    m_name->setText(fileName(shown.path));
    m_name->setToolTip(literalTip(toQt(shown.path)));
    m_summary->setProse(toQt(shown.summary), TextBlock::Tone::Muted);
    m_summary->setHidden(shown.summary.empty());
    InputPage* page = pageFor(shown.examination.kind);
    m_stack->setCurrentWidget(page);
    page->present(answer, input);
}

InputPage* EvidencePane::pageFor(InputKind kind) {
    InputPage*& page = m_pages[kind];
    if (page)
        return page;
    if (kind == InputKind::Log)
        page = new LogPage(m_follower, m_requests);
    else if (kind == InputKind::Dataset)
        page = new DatasetPage(m_session, m_requests);
    else if (kind == InputKind::Model)
        page = new ModelPage(m_session, m_requests);
    else if (kind == InputKind::Environment)
        page = new EnvironmentPage(m_follower, m_requests);
    else
        page = new UnreadPage(m_session);
    m_stack->addWidget(page);
    return page;
}

} // namespace triage::gui
