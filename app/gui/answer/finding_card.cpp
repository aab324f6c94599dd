#include "app/gui/answer/finding_card.h"

#include "app/gui/answer/excerpts.h"
#include "app/gui/answer/slot.h"
#include "app/gui/base/text_block.h"
#include "app/gui/base/theme.h"
#include "app/gui/base/words.h"
#include "app/gui/requests.h"
#include "app/gui/session.h"

#include <QCheckBox>
#include <QDesktopServices>
#include <QMouseEvent>
#include <QUrl>

namespace triage::gui {
namespace {

constexpr std::size_t symptomsShown = 30;

std::vector<int> symptomsOf(const Finding& cause, const Report& report) {
    std::vector<int> symptoms;
    for (const Finding& finding : report.findings) {
        if (finding.causedBy == cause.id)
            symptoms.push_back(finding.id);
    }
    return symptoms;
}

std::ptrdiff_t otherFaultsIn(const Report& report) {
    return std::ranges::count_if(report.findings, [](const Finding& finding) {
        return finding.id != 0 && !finding.causedBy && finding.severity != Severity::Note;
    });
}

void addCode(QVBoxLayout* layout, const Step& step) {
    const QString language = toQt(step.language);
    if (step.before.empty()) {
        layout->addWidget(snippet(toQt(step.code), language));
        return;
    }
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    grid->addWidget(label(FindingCard::tr("Before"), "muted"), 0, 0);
    grid->addWidget(codeBox(toQt(step.before), language, "before"), 0, 1);
    grid->addWidget(label(FindingCard::tr("After"), "muted"), 1, 0);
    grid->addWidget(snippet(toQt(step.code), language, "after"), 1, 1);
    layout->addLayout(grid);
}

} // namespace

FindingCard::FindingCard(std::shared_ptr<const Answer> answer, int finding, Session& session,
                         Requests& requests)
    : m_answer(std::move(answer)), m_finding(m_answer->report.findings.at(finding)),
      m_session(session), m_requests(requests) {
    setProperty("role", "card");
    setAccessibleName(wordFor(m_finding.severity) + ": " + toQt(m_finding.title));
    const int padding = finding == 0 ? 16 : 9;
    QVBoxLayout* layout = column(this, {16, padding, 16, padding}, 8);
    m_header = makeHeader();
    layout->addWidget(m_header);
    setOpen(finding == 0);
}

void FindingCard::setOpen(bool open) {
    if (open && !m_body) {
        m_body = makeBody();
        layout()->addWidget(m_body);
    }
    if (m_body)
        m_body->setVisible(open);
    if (m_toggle)
        m_toggle->setIcon(icon(open ? "up" : "down"));
}

void FindingCard::mouseReleaseEvent(QMouseEvent* event) {
    if (m_toggle && event->button() == Qt::LeftButton &&
        event->position().y() <= m_header->geometry().bottom() + 8)
        m_toggle->click();
}

QWidget* FindingCard::makeHeader() {
    const bool first = m_finding.id == 0;
    auto* title = new TextBlock(toQt(m_finding.title),
                                first ? TextBlock::Tone::Title : TextBlock::Tone::Strong);
    title->setObjectName("title");
    QHBoxLayout* layout = hanging(picture(iconFor(m_finding.severity), first ? 20 : 16), title);
    auto* header = new Panel;
    header->setLayout(layout);
    if (first)
        return header;
    title->setAttribute(Qt::WA_TransparentForMouseEvents);
    header->setCursor(Qt::PointingHandCursor);
    m_toggle = iconButton("down", tr("Show or hide the details"),
                          [this] { setOpen(!m_body || m_body->isHidden()); });
    m_toggle->setAccessibleDescription(toQt(m_finding.title));
    m_toggle->setFixedSize(18, 18);
    layout->addWidget(m_toggle, 0, Qt::AlignTop);
    return header;
}

QWidget* FindingCard::makeBody() {
    auto* body = new Panel;
    QVBoxLayout* layout = column(body, 0, 10);
    layout->addLayout(makeBadges());
    if (!m_finding.explanation.empty())
        layout->addWidget(new TextBlock(toQt(m_finding.explanation)));
    // A bare "<stdin>:1" would tell the user nothing.
    if (const auto& blame = m_finding.blame;
        blame && !(blame->file.starts_with('<') && blame->source.empty()))
        layout->addWidget(frameExcerpt(*blame, m_finding.input, m_requests));
    if (m_finding.wants)
        layout->addWidget(
            slotFor(*m_finding.wants, m_answer->report.inputs.at(m_finding.input), m_requests));
    if (!m_finding.steps.empty()) {
        layout->addSpacing(2);
        layout->addWidget(label(tr("What to do"), "heading"));
    }
    for (int index = 0; index < std::ssize(m_finding.steps); ++index)
        layout->addWidget(makeStep(index));
    if (!m_finding.searchUrl.empty()) {
        const QUrl url(toQt(m_finding.searchUrl));
        QPushButton* search =
            button(tr("Search the web for this error"), [url] { QDesktopServices::openUrl(url); });
        search->setToolTip(literalTip(url.toDisplayString()));
        layout->addLayout(row({search, nullptr}));
    }
    addGrounds(layout);
    return body;
}

QLayout* FindingCard::makeBadges() {
    const bool root = m_finding.id == 0 && m_finding.severity == Severity::Error;
    QString standing = wordFor(m_finding.severity);
    if (m_finding.generic)
        standing = tr("Not a known error");
    else if (root)
        standing = tr("Root cause");
    auto* rule = elidedLabel(toQt(m_finding.rule), "muted");
    rule->setToolTip(literalTip(tr("The rule that found this: %1").arg(toQt(m_finding.rule))));
    const bool proven = m_finding.confidence == Confidence::Proven;
    QHBoxLayout* badges =
        row({label(standing, "badge"),
             label(wordFor(m_finding.confidence), proven ? "proven" : "badge"), rule},
            6);
    badges->setStretch(2, 1);
    // They lie below this card, and as a rule out of sight.
    if (const auto others = otherFaultsIn(m_answer->report); m_finding.id == 0 && others > 0) {
        badges->addWidget(
            button(tr("Also found: %1").arg(others), [this] { Q_EMIT othersRequested(); }, "link"));
    }
    return badges;
}

QWidget* FindingCard::makeStep(int index) {
    const Step& step = m_finding.steps[index];
    auto* text = new TextBlock;
    auto* content = new Panel;
    QVBoxLayout* layout = column(content, 0, 6);
    layout->addWidget(text);
    if (!step.code.empty())
        addCode(layout, step);
    const int input = m_finding.input;
    const char* weight = index == 0 ? "primary" : "";
    if (step.action == Action::FixLabels) {
        const auto fix = [this, input] { Q_EMIT m_requests.saveFixedCopy(input); };
        layout->addLayout(row({button(tr("Save fixed copy…"), fix, weight), nullptr}));
    } else if (step.action == Action::DryRun) {
        const auto run = [this, input] { Q_EMIT m_requests.dryRun(input); };
        layout->addLayout(row({button(tr("Dry run"), run, weight), nullptr}));
    }

    auto* tick = new QCheckBox(QString("%1.").arg(index + 1));
    tick->setAccessibleName(tr("Step %1 is done").arg(index + 1));
    tick->setAccessibleDescription(toQt(step.text));
    tick->setFixedHeight(tick->fontMetrics().height());
    const auto present = [text, &step](bool done) {
        text->setProse(toQt(step.text), done ? TextBlock::Tone::Muted : TextBlock::Tone::Body);
    };
    tick->setChecked(m_session.isDone(m_finding, index));
    present(tick->isChecked());
    connect(tick, &QCheckBox::toggled, this, [this, index, present](bool done) {
        m_session.setDone(m_finding, index, done);
        present(done);
    });

    auto* made = new Panel;
    made->setObjectName("step");
    made->setLayout(hanging(tick, content, 2));
    return made;
}

void FindingCard::addGrounds(QVBoxLayout* body) {
    const auto& evidence = m_finding.evidence;
    if (!evidence.empty()) {
        body->addSpacing(2);
        body->addWidget(label(tr("Evidence"), "heading"));
    }
    QVBoxLayout* grounds = column(nullptr, 0, 5);
    body->addLayout(grounds);
    if (!evidence.empty())
        grounds->addWidget(evidenceExcerpts(m_finding, m_answer->report, m_requests));
    if (!m_finding.frames.empty()) {
        grounds->addWidget(fold(tr("Call stack (%1)").arg(m_finding.frames.size()),
                                [this] { return stackExcerpt(m_finding, m_requests); }));
    }
    if (const auto symptoms = symptomsOf(m_finding, m_answer->report); !symptoms.empty()) {
        grounds->addWidget(fold(tr("Symptoms of this (%1)").arg(symptoms.size()),
                                [this, symptoms] { return makeSymptoms(symptoms); }));
    }
}

QWidget* FindingCard::makeSymptoms(const std::vector<int>& symptoms) {
    auto* list = new Panel;
    QVBoxLayout* layout = column(list, 0, 6);
    for (std::size_t index = 0; index < std::min(symptoms.size(), symptomsShown); ++index)
        layout->addWidget(new FindingCard(m_answer, symptoms[index], m_session, m_requests));
    if (symptoms.size() > symptomsShown)
        layout->addWidget(label(tr("Export the report to see the rest."), "muted"));
    return list;
}

} // namespace triage::gui
