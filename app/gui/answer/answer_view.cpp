#include "app/gui/answer/answer_view.h"

#include "app/gui/answer/finding_card.h"
#include "app/gui/base/parts.h"
#include "app/gui/base/text_block.h"
#include "app/gui/base/theme.h"
#include "app/gui/base/words.h"
#include "app/gui/requests.h"
#include "app/gui/session.h"

#include <QCoreApplication>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace triage::gui {
namespace {

constexpr int cardsAtOnce = 20;
constexpr int layoutDepth = 10;
constexpr QMargins pageMargins(12, 12, 3, 12); ///< The scroll bar is the rest of the right one.

bool readAlike(const Finding& one, const Finding& other) {
    const auto said = [](const Finding& finding) {
        return std::tie(finding.rule, finding.title, finding.explanation, finding.evidence,
                        finding.frames, finding.blame, finding.confidence, finding.causedBy,
                        finding.wants, finding.input);
    };
    const auto stepsAlike = [](const Step& left, const Step& right) {
        return left.text == right.text && left.code == right.code;
    };
    return said(one) == said(other) && std::ranges::equal(one.steps, other.steps, stepsAlike);
}

/// As a followed log grows, the reader keeps their place and their open folds.
bool readAlike(const Report& one, const Report& other) {
    return outcomeOf(one) != Outcome::Clean && one.ruleProblems == other.ruleProblems &&
           std::ranges::equal(one.inputs, other.inputs, {}, &InputReport::path,
                              &InputReport::path) &&
           std::ranges::equal(
               one.findings, other.findings,
               [](const Finding& left, const Finding& right) { return readAlike(left, right); });
}

/// The first error or warning that is about the input or quotes it.
const Finding* faultIn(const Report& report, int input) {
    const auto found = std::ranges::find_if(report.findings, [input](const Finding& finding) {
        return finding.severity != Severity::Note &&
               (finding.input == input ||
                std::ranges::contains(finding.evidence, input, &Evidence::input));
    });
    return found == report.findings.end() ? nullptr : &*found;
}

QLayout* summaryOf(const InputReport& input) {
    auto* words = new Panel;
    QVBoxLayout* lines = column(words, 0, 2);
    if (!input.summary.contains('`' + input.path + '`'))
        lines->addWidget(new TextBlock(fileName(input.path), TextBlock::Tone::Strong));
    lines->addWidget(new TextBlock(toQt(input.summary)));
    QHBoxLayout* layout = hanging(picture(iconFor(input.examination.kind)), words, 10);
    layout->setContentsMargins(2, 0, 0, 0);
    return layout;
}

QVBoxLayout* addMessage(QVBoxLayout* layout, const QIcon& drawing, const QString& title) {
    QFrame* card = panel("card");
    QVBoxLayout* inside = column(card, 16, 10);
    inside->addLayout(hanging(picture(drawing, 20), new TextBlock(title, TextBlock::Tone::Title)));
    layout->addWidget(card);
    return inside;
}

} // namespace

AnswerView::AnswerView(Session& session, Requests& requests)
    : m_session(session), m_requests(requests), m_area(scrolling(tr("Diagnosis"))) {
    // A bar with nothing to scroll is not drawn, and the cards keep one width.
    m_area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setFocusProxy(m_area);
    setMinimumWidth(380);
    column(this, 0, 0)->addWidget(m_area);
    connect(&session, &Session::answerChanged, this, &AnswerView::present);
    connect(&session, &Session::caseChanged, this, [this] {
        if (!m_session.answer())
            present();
    });
    present();
}

void AnswerView::present() {
    const auto before = std::exchange(m_shown, m_session.answer());
    if (!m_shown) {
        presentWaiting();
        return;
    }
    const Report& report = m_shown->report;
    if (before && readAlike(before->report, report))
        return;

    auto* page = new Panel;
    QVBoxLayout* layout = column(page, pageMargins, 8);
    addVerdict(layout);
    QVBoxLayout* cards = column(nullptr, 0, 8);
    layout->addLayout(cards);
    addCards(cards, 0);
    if (!report.ruleProblems.empty()) {
        QVBoxLayout* inside = addMessage(layout, iconFor(Severity::Warning),
                                         tr("Some of your own rules were left out"));
        for (const std::string& problem : report.ruleProblems)
            inside->addWidget(new TextBlock(toQt(problem)));
    }
    layout->addStretch();
    replaceContent(m_area, page);
    if (before && m_shown->given.inputs.size() > before->given.inputs.size())
        introduce(static_cast<int>(m_shown->given.inputs.size()) - 1);
    else if (before && m_shown->given.environment && !before->given.environment)
        reveal(faultIn(report, static_cast<int>(report.inputs.size()) - 1));
}

void AnswerView::presentWaiting() {
    auto* page = new Panel;
    QVBoxLayout* layout = column(page, pageMargins, 0);
    if (m_session.diagnosis().isRunning()) {
        addMessage(layout, icon("refresh", colours().accent), tr("Reading…"))
            ->addWidget(new TextBlock(tr("You can go on adding files. Esc cancels."),
                                      TextBlock::Tone::Muted));
    } else if (!m_session.isEmpty()) {
        addMessage(layout, iconFor(Severity::Note), tr("The diagnosis was stopped"))
            ->addLayout(
                row({button(tr("Diagnose again"), [this] { m_session.reload(); }), nullptr}));
    }
    layout->addStretch();
    replaceContent(m_area, page);
}

void AnswerView::addVerdict(QVBoxLayout* layout) const {
    const Report& report = m_shown->report;
    const bool findingsSpeak = outcomeOf(report) != Outcome::Clean && !report.findings.empty();
    QList<QLayout*> summaries;
    bool whole = outcomeOf(report) == Outcome::Clean;
    for (int index = 0; index < std::ssize(report.inputs); ++index) {
        const InputReport& input = report.inputs[index];
        whole &= input.examination.status == ReadStatus::Complete;
        if (!findingsSpeak || (input.examination.refused && !faultIn(report, index)))
            summaries << summaryOf(input);
    }
    if (summaries.isEmpty())
        return;
    QVBoxLayout* inside =
        whole ? addMessage(layout, iconFor(LinkState::Good), tr("No error or warning found"))
              : addMessage(layout, iconFor(Severity::Warning), tr("Not everything could be read"));
    inside->parentWidget()->setObjectName("message");
    for (QLayout* summary : std::as_const(summaries))
        inside->addLayout(summary);
}

void AnswerView::addCards(QVBoxLayout* layout, std::size_t from) {
    const auto& findings = m_shown->report.findings;
    for (int added = 0; from < findings.size() && added < cardsAtOnce; ++from) {
        if (findings[from].causedBy)
            continue;
        if (layout->count() == 1)
            layout->addWidget(label(tr("Also found"), "heading"));
        auto* card = new FindingCard(m_shown, findings[from].id, m_session, m_requests);
        connect(card, &FindingCard::othersRequested, this,
                [this, layout] { scrollTo(layout->itemAt(1)->widget()); });
        layout->addWidget(card);
        ++added;
    }
    if (from == findings.size())
        return;
    QPushButton* more = button(tr("Show more"), {});
    layout->addWidget(more);
    connect(more, &QPushButton::clicked, this, [this, layout, from, more] {
        more->hide();
        addCards(layout, from);
    });
}

/// What was just added may be a second failure, or the mended version of the file at fault. The top
/// of the answer shows neither.
void AnswerView::introduce(int input) {
    const Report& report = m_shown->report;
    if (outcomeOf(report) == Outcome::Clean || report.findings.empty())
        return;
    const InputReport& added = report.inputs[input];
    const InputReport& blamed = report.inputs.at(report.findings.front().input);
    const InputKind kind = added.examination.kind;
    const Finding* fault = faultIn(report, input);
    QString remark;
    if (reveal(fault) && kind == InputKind::Log) {
        remark =
            tr("`%1` shows another failure. The first one is above it.").arg(fileName(added.path));
    } else if (!fault && kind == blamed.examination.kind &&
               added.examination.status == ReadStatus::Complete) {
        remark = tr("No error or warning was found in `%1`. The answer below is about `%2`.")
                     .arg(fileName(added.path), fileName(blamed.path));
    } else {
        return;
    }
    const Case alone = caseAround(m_session.given().inputs.at(input), kind, *m_shown);
    Q_EMIT m_requests.tell(remark, tr("Show it alone"), [&requests = m_requests, alone] {
        Q_EMIT requests.openAside(
            alone, tr("This is `%1`, as a case of its own.").arg(fileName(alone.inputs[0].path)));
    });
}

/// Opens an error that lies folded under the root cause, and scrolls to it.
bool AnswerView::reveal(const Finding* fault) {
    if (!fault || fault->id == 0 || fault->severity != Severity::Error)
        return false;
    const auto cards = m_area->widget()->findChildren<FindingCard*>();
    const auto found = std::ranges::find(
        cards, fault->id, [](const FindingCard* card) { return card->finding().id; });
    if (found == cards.end())
        return false;
    (*found)->setOpen(true);
    scrollTo(*found);
    return true;
}

void AnswerView::scrollTo(const QWidget* part) {
    QTimer::singleShot(0, part, [this, part] {
        // Each round of layout carries the heights of text one level outward.
        for (int level = 0; level < layoutDepth; ++level)
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        m_area->verticalScrollBar()->setValue(part->y() - 32);
    });
}

} // namespace triage::gui
