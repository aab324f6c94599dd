#include "app/gui/base/parts.h"

#include "app/gui/base/text_block.h"
#include "app/gui/base/theme.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPainter>
#include <QScrollArea>
#include <QTabBar>
#include <QTabWidget>
#include <QTimer>
#include <QToolButton>

namespace triage::gui {

namespace {

constexpr int copyButtonSize = 20;

class ElidedLabel : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).drawText(rect(), Qt::AlignVCenter,
                                fontMetrics().elidedText(text(), Qt::ElideMiddle, width()));
    }
};

/// Leaves a paste of files or of several lines to the window, which adds it to the case.
class TextField : public QLineEdit {
protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride &&
            static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste)) {
            const QMimeData* held = QGuiApplication::clipboard()->mimeData();
            if (held && (held->hasUrls() || held->text().trimmed().contains('\n')))
                return false;
        }
        return QLineEdit::event(event);
    }
};

QLabel* saying(QLabel* made, const QString& text, const char* role) {
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    made->setProperty("role", role);
    return made;
}

} // namespace

QLabel* label(const QString& text, const char* role) {
    return saying(new QLabel, text, role);
}

QLabel* elidedLabel(const QString& text, const char* role) {
    QLabel* made = saying(new ElidedLabel, text, role);
    made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return made;
}

QComboBox* choiceBox(const QString& name) {
    auto* made = new QComboBox;
    made->setAccessibleName(name);
    made->setAccessibleDescription(name); // On Linux, Qt speaks the choice in place of the name.
    made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return made;
}

QTabWidget* tabWidget(const QString& name) {
    auto* made = new QTabWidget;
    made->setAccessibleName(name);
    made->tabBar()->setAccessibleName(name);
    return made;
}

QLineEdit* textField(const QString& name) {
    auto* made = new TextField;
    made->setAccessibleName(name);
    made->setTextMargins(4, 0, 4, 0);
    return made;
}

QLabel* picture(const QIcon& drawing, int size) {
    auto* made = new QLabel;
    made->setPixmap(drawing.pixmap(size));
    made->setFixedSize(size, size);
    return made;
}

QFrame* panel(const char* role) {
    auto* made = new Panel;
    made->setProperty("role", role);
    return made;
}

QPushButton* button(const QString& text, Callback clicked, const char* role) {
    auto* made = new QPushButton(literalCaption(text));
    made->setProperty("role", role);
    made->setCursor(Qt::PointingHandCursor);
    made->setFocusPolicy(Qt::TabFocus);
    made->setAutoDefault(true);
    made->setMinimumWidth(40);
    if (clicked)
        QObject::connect(made, &QPushButton::clicked, made, std::move(clicked));
    return made;
}

QAbstractButton* iconButton(const QString& iconName, const QString& name, Callback clicked) {
    auto* made = new QToolButton;
    made->setIcon(icon(iconName));
    made->setIconSize({14, 14});
    made->setAutoRaise(true);
    made->setToolTip(literalTip(name));
    made->setAccessibleName(name);
    QObject::connect(made, &QToolButton::clicked, made, std::move(clicked));
    return made;
}

QAbstractButton* copyButton(const QString& text) {
    QAbstractButton* made = iconButton("copy", QObject::tr("Copy"),
                                       [text] { QGuiApplication::clipboard()->setText(text); });
    made->setFixedSize(copyButtonSize, copyButtonSize);
    QObject::connect(made, &QAbstractButton::clicked, made, [made] {
        made->setIcon(icon("good", colours().good));
        QTimer::singleShot(1500, made, [made] { made->setIcon(icon("copy")); });
    });
    return made;
}

QScrollArea* scrollingPane(const QString& name, const QList<QWidget*>& widgets) {
    QFrame* content = panel("pane");
    QVBoxLayout* layout = column(content, 12, 8);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    layout->addStretch();
    return scrolling(name, content);
}

QWidget* fold(const QString& caption, std::function<QWidget*()> make) {
    auto* made = new Panel;
    QVBoxLayout* layout = column(made, 0, 6);
    QPushButton* toggle = button(caption, {}, "fold");
    toggle->setCheckable(true);
    toggle->setIcon(icon("right"));
    layout->addWidget(toggle, 0, Qt::AlignLeft);
    QObject::connect(toggle, &QPushButton::toggled, made,
                     [layout, toggle, make = std::move(make)](bool open) {
                         if (layout->count() == 1)
                             layout->addWidget(make());
                         layout->itemAt(1)->widget()->setVisible(open);
                         toggle->setIcon(icon(open ? "down" : "right"));
                     });
    return made;
}

QWidget* codeBox(const QString& code, const QString& language, const char* role) {
    auto* text = new TextBlock;
    text->setCode(code, language);
    text->setMinimumHeight(copyButtonSize);
    QFrame* made = panel(role);
    made->setLayout(row({text}, 4));
    made->layout()->setContentsMargins(10, 5, 5, 5);
    return made;
}

QWidget* snippet(const QString& code, const QString& language, const char* role) {
    QWidget* made = codeBox(code, language, role);
    static_cast<QHBoxLayout*>(made->layout())->addWidget(copyButton(code), 0, Qt::AlignTop);
    return made;
}

} // namespace triage::gui
