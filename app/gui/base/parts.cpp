#include "app/gui/base/parts.h"

#include "app/gui/base/text_block.h"
#include "app/gui/base/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QTimer>
#include <QToolButton>

namespace triage::gui {

constexpr int copyButtonSize = 20;

QLabel* label(const QString& text, const char* role) {
    auto* made = new QLabel;
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    made->setProperty("role", role);
    return made;
}

QLineEdit* textField(const QString& name) {
    auto* made = new QLineEdit;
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
    auto* made = new QFrame;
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

QWidget* fold(const QString& caption, std::function<QWidget*()> make) {
    auto* made = new QWidget;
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
