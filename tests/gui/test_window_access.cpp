#include "app/gui/samples.h"
#include "tests/environment/machines.h"
#include "tests/gui/driver.h"
#include "tests/gui/logs.h"

#include <QAbstractItemView>
#include <QAccessible>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QTest>

using namespace triage;
using namespace triage::gui;

namespace {

QString spokenName(QWidget* widget) {
    return QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
}

/// What takes the keyboard or a click. Qt's own parts of a list or a field are spoken with it.
bool isControl(const QWidget* widget) {
    for (const QWidget* above = widget->parentWidget(); above; above = above->parentWidget()) {
        if (above->inherits("QComboBox") || above->inherits("QAbstractItemView") ||
            above->inherits("QLineEdit"))
            return false;
    }
    if (widget->inherits("QAbstractButton"))
        return !widget->objectName().startsWith("qt_");
    return (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy();
}

/// Those on hidden tabs too.
QStringList namelessIn(const QWidget& window) {
    QStringList nameless;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        // A list of choices is spoken as its present choice, which does not say what is chosen.
        const bool named = widget->inherits("QComboBox") ? !widget->accessibleName().isEmpty()
                                                         : !spokenName(widget).isEmpty();
        if (isControl(widget) && !named)
            nameless << QString("%1 in %2")
                            .arg(widget->metaObject()->className(),
                                 widget->parent()->metaObject()->className());
    }
    return nameless;
}

/// Opening one fold may show more of them.
void unfoldAll(const Driver& user) {
    const auto isClosedFold = [](const QAbstractButton* button) {
        return button->isCheckable() && !button->isChecked() && !button->inherits("QCheckBox");
    };
    for (;;) {
        const auto buttons = user.window.findChildren<QAbstractButton*>();
        const auto closed = std::ranges::find_if(buttons, isClosedFold);
        if (closed == buttons.end())
            return;
        (*closed)->setChecked(true);
    }
}

bool isInSight(const QWidget* widget) {
    return widget->visibleRegion().boundingRect().height() == widget->height();
}

/// Presses the key until the control that is spoken so has the focus.
bool goTo(Driver& user, const QString& name, const QKeySequence& key = Qt::Key_Tab) {
    for (int presses = 0; presses < 100; ++presses) {
        user.press(key);
        if (spokenName(QApplication::focusWidget()).startsWith(name))
            return true;
    }
    return false;
}

} // namespace

/// The window without a mouse, and as a screen reader meets it.
class TestWindowAccess : public WindowTest {
    Q_OBJECT

private Q_SLOTS:
    void everyControlHasAName() {
        Driver user;
        QCOMPARE(namelessIn(user.window), QStringList());
        for (const Sample& sample : samples(Language::English))
            Q_EMIT user.workspace.requests.openPaths(sample.files);
        QVERIFY(user.paste(test::Collected{.available = "False", .driver = "470.82"}.text()));
        Q_EMIT user.workspace.requests.openPaths({"/no/such/file"});
        QVERIFY(user.paste(shapeError));
        for (int input = 0; input < std::ssize(user.report().inputs); ++input) {
            Q_EMIT user.workspace.requests.showInput(input);
            unfoldAll(user);
            QCOMPARE(namelessIn(user.window), QStringList());
        }
        for (const char* entry : {"Choose an Editor…", "Another…"}) {
            QVERIFY(user.trigger(entry));
            QCOMPARE(namelessIn(*user.shown<QDialog>()), QStringList());
            user.shown<QDialog>()->reject();
        }
        const QCheckBox planted(&user.window);
        QCOMPARE(namelessIn(user.window).size(), 1);
    }

    void tabGoesInReadingOrderAndBringsEachControlIntoSight_data() {
        QTest::addColumn<bool>("forward");
        QTest::newRow("Tab") << true;
        QTest::newRow("Shift+Tab") << false;
    }

    void tabGoesInReadingOrderAndBringsEachControlIntoSight() {
        QFETCH(bool, forward);
        Driver user;
        QVERIFY(user.paste(shapeError));
        QVERIFY(user.click("Call stack"));
        QWidget* start = user.shown("Diagnosis");
        start->setFocus();
        QStringList names;
        do {
            user.press(forward ? Qt::Key_Tab : Qt::Key_Backtab);
            QWidget* control = QApplication::focusWidget();
            QVERIFY2(eventually([control] { return isInSight(control); }),
                     qPrintable(spokenName(control)));
            names << spokenName(control);
        } while (QApplication::focusWidget() != start && names.size() < 100);
        const QStringList order = {
            "train.py:88", "Step 1 is done", "Library frames (1)", "Search the log",
            "Log",         "Inputs"};
        if (!forward)
            std::ranges::reverse(names);
        names.removeDuplicates();
        names.removeIf([&](const QString& name) { return !order.contains(name); });
        QCOMPARE(names, order);
    }

    void textGrowsAndShrinksBack() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        const auto titleHeight = [&] {
            const QWidget* title = user.shown("title");
            return title ? title->heightForWidth(5000) : 0;
        };
        const int usual = titleHeight();
        user.press(QKeySequence("Ctrl+="));
        QVERIFY(eventually([&] { return titleHeight() > usual; }));
        user.press(QKeySequence("Ctrl+0"));
        QVERIFY(eventually([&] { return titleHeight() == usual; }));
    }

    void f6GoesFromPaneToPane() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        for (const char* pane : {"Evidence", "inputs", "environment", "Diagnosis"}) {
            user.press(Qt::Key_F6);
            QVERIFY2(user.shown(pane)->isAncestorOf(QApplication::focusWidget()), pane);
        }
    }

    void aCaseIsWorkedThroughWithKeysAlone() {
        const test::Scratch scratch;
        Driver user;
        QVERIFY(goTo(user, "CUDA assertion"));
        user.press(Qt::Key_Return);
        QVERIFY(user.answered());
        QVERIFY(goTo(user, "Step 1 is done"));
        user.press(Qt::Key_Space);
        QVERIFY(user.shown<QCheckBox>("Step 1 is done")->isChecked());
        QVERIFY(goTo(user, "Save fixed copy"));
        user.press(Qt::Key_Return);
        QVERIFY(user.chooseFile(scratch.path("mended.pkl")));
        QVERIFY(user.comesToSay("no error or warning found"));
        QVERIFY(goTo(user, "Open the copy", Qt::Key_Backtab));
        user.press(Qt::Key_Return);
        QVERIFY(user.comesToSay("No error or warning found"));
        QVERIFY(goTo(user, "Back to the case", Qt::Key_Backtab));
    }
};

QTEST_MAIN(TestWindowAccess)
#include "test_window_access.moc"
