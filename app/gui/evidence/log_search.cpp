#include "app/gui/evidence/log_search.h"

#include "app/gui/base/parts.h"
#include "app/gui/evidence/log_view.h"

#include <QGuiApplication>
#include <QLineEdit>
#include <QShortcut>

namespace triage::gui {
namespace {

QString countOf(const Lines& matches) {
    return grouped(std::ssize(matches)) + (matches.size() == LogText::mostMatches ? "+" : "");
}

} // namespace

LogSearch::LogSearch(LogView& view)
    : m_view(view), m_field(textField(tr("Search the log"))), m_count(label({}, "muted")) {
    m_field->setPlaceholderText(tr("Search"));
    m_field->setClearButtonEnabled(true);
    setFocusProxy(m_field);
    setLayout(row({m_field, m_count, iconButton("up", tr("Previous match"), [this] { step(-1); }),
                   iconButton("down", tr("Next match"), [this] { step(1); })},
                  4));

    new QShortcut(QKeySequence::FindNext, this, [this] { step(1); });
    new QShortcut(QKeySequence::FindPrevious, this, [this] { step(-1); });
    connect(m_field, &QLineEdit::textChanged, this, [this] { search(true); });
    connect(m_field, &QLineEdit::returnPressed, this, [this] {
        step(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    });
    connect(&m_searching, &Task::progressed, this,
            [this](int percent) { m_count->setText(QString("%1%").arg(percent)); });
}

void LogSearch::setLog(std::shared_ptr<const LogText> log) {
    m_log = std::move(log);
    search(false);
}

void LogSearch::clear() {
    m_field->clear();
}

void LogSearch::search(bool jump) {
    // A line that was copied whole brings its break along.
    const QString wanted = m_field->text().remove('\n').remove('\r');
    if (!m_log || wanted.isEmpty()) {
        m_searching.cancel();
        showMatches({}, {});
        return;
    }
    m_searching.start(
        [log = m_log, wanted](const Job& job) {
            return std::make_shared<const Lines>(log->find(wanted.toStdString(), job));
        },
        [this, wanted, jump](std::shared_ptr<const Lines> matches) {
            showMatches(std::move(matches), wanted);
            if (jump)
                step(0);
        });
}

void LogSearch::showMatches(std::shared_ptr<const Lines> matches, const QString& wanted) {
    m_matches = std::move(matches);
    m_view.setMatches(m_matches, wanted);
    if (!m_matches)
        m_count->clear();
    else
        m_count->setText(m_matches->empty() ? tr("No match") : countOf(*m_matches));
}

/// Goes to the next match that passes the filter, wrapping round. With no direction, the current
/// line counts too.
void LogSearch::step(int direction) {
    if (!m_matches || m_matches->empty())
        return;
    const Lines& matches = *m_matches;
    const std::int64_t count = std::ssize(matches);
    const std::int64_t from = m_view.currentLine().value_or(-1) + (direction > 0 ? 1 : 0);
    const std::int64_t next = std::ranges::lower_bound(matches, from) - matches.begin();
    for (std::int64_t tried = 0; tried < count; ++tried) {
        const std::int64_t index =
            (direction < 0 ? next + count - 1 - tried : next + tried) % count;
        if (m_view.shows(matches[index])) {
            m_view.goTo(matches[index]);
            m_count->setText(tr("%1 of %2").arg(grouped(index + 1), countOf(matches)));
            return;
        }
    }
    m_count->setText(tr("No match"));
}

} // namespace triage::gui
