#include "app/gui/answer/welcome_page.h"

#include "app/gui/base/parts.h"
#include "app/gui/base/theme.h"
#include "app/gui/recent_cases.h"
#include "app/gui/requests.h"
#include "app/gui/samples.h"

#include <QMimeData>
#include <QPlainTextEdit>
#include <QScrollArea>

namespace triage::gui {
namespace {

constexpr int recentShown = 3;

/// A paste is diagnosed at once. What is typed waits for Enter.
class PasteArea : public QPlainTextEdit {
public:
    explicit PasteArea(Requests& requests) : m_requests(requests) {
        setProperty("role", "paste");
        setFrameShape(QFrame::Box);
        setLineWidth(10);
        setTabChangesFocus(true);
    }

protected:
    /// While there is no typing to take back, Undo is the window's, and brings the last case back.
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride && document()->isEmpty() &&
            static_cast<QKeyEvent*>(event)->matches(QKeySequence::Undo))
            return false;
        return QPlainTextEdit::event(event);
    }

    void insertFromMimeData(const QMimeData* source) override {
        if (document()->isEmpty() || source->hasUrls())
            Q_EMIT m_requests.addPasted(source);
        else
            submit(toPlainText() + source->text());
    }

    void keyPressEvent(QKeyEvent* event) override {
        const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (enter && !event->modifiers().testFlag(Qt::ShiftModifier))
            submit(toPlainText());
        else
            QPlainTextEdit::keyPressEvent(event);
    }

private:
    void submit(const QString& text) {
        clear();
        Q_EMIT m_requests.addText(text);
    }

    Requests& m_requests;
};

} // namespace

WelcomePage::WelcomePage(Language language, Requests& requests)
    : m_requests(requests), m_recent(new QWidget) {
    QLabel* title = label(tr("What went wrong?"));
    QFont large = scaled(font(), 1.9);
    large.setWeight(QFont::DemiBold);
    title->setFont(large);
    QLabel* promise =
        label(tr("Paste the error from PyTorch or libtorch, or drop logs, datasets and "
                 "models anywhere in this window. Nothing leaves this machine, and "
                 "opening a file runs nothing in it."),
              "muted");
    promise->setWordWrap(true);

    auto* area = new PasteArea(requests);
    area->setObjectName("paste");
    area->setAccessibleName(tr("Paste area"));
    area->setPlaceholderText(tr("Paste here (Ctrl+V), or type a message and press Enter"));
    area->setFixedHeight(120);
    setFocusProxy(area);

    auto* middle = new QWidget;
    middle->setMaximumWidth(700);
    QVBoxLayout* layout = column(middle, 24, 12);
    layout->addStretch(2);
    layout->addLayout(row({picture(icon("torchtriage"), 36), title, nullptr}, 12));
    layout->addWidget(promise);
    layout->addWidget(area);
    layout->addSpacing(8);
    layout->addLayout(makeSamples(language));
    layout->addWidget(m_recent);
    column(m_recent, {0, 8, 0, 0}, 4);
    layout->addStretch(3);

    auto* page = new QWidget;
    QHBoxLayout* centred = row({nullptr, middle, nullptr}, 0);
    centred->setStretch(1, 100);
    page->setLayout(centred);
    QScrollArea* scroller = scrolling({}, page);
    scroller->setFocusPolicy(Qt::NoFocus);
    column(this, 0, 0)->addWidget(scroller);
}

void WelcomePage::showEvent(QShowEvent* event) {
    if (!event->spontaneous())
        listRecent();
}

void WelcomePage::listRecent() {
    qDeleteAll(m_recent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    const QList<QStringList> cases = recentCases().mid(0, recentShown);
    if (!cases.isEmpty())
        m_recent->layout()->addWidget(label(tr("Recent"), "heading"));
    for (const QStringList& files : cases) {
        QPushButton* open = button(
            captionOfCase(files), [this, files] { Q_EMIT m_requests.openPaths(files); }, "link");
        open->setToolTip(literalTip(files.join('\n')));
        m_recent->layout()->addWidget(open);
    }
}

QLayout* WelcomePage::makeSamples(Language language) {
    QVBoxLayout* layout = column(nullptr, 0, 6);
    layout->addWidget(label(tr("Or try a sample"), "heading"));
    for (const Sample& sample : samples(language)) {
        QPushButton* open = button(
            sample.title, [this, sample] { Q_EMIT m_requests.openPaths(sample.files); }, "sample");
        open->setIcon(icon(sample.icon));
        layout->addWidget(open);
    }
    return layout;
}

} // namespace triage::gui
