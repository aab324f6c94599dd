#include "app/gui/base/theme.h"
#include "tests/gui/driver.h"
#include "tests/gui/logs.h"
#include "tests/support/support.h"

#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QTest>

using namespace triage;
using namespace triage::gui;
using triage::test::Scratch;

/// The commands that work on a whole case, or on the window.
class TestWindowCases : public WindowTest {
    Q_OBJECT

private Q_SLOTS:
    void cancellingLeavesNoStaleAnswer() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        user.workspace.session.add({{.path = "more", .text = deviceError.toStdString()}});
        QVERIFY(user.trigger("Cancel"));
        QVERIFY(user.comesToSay("The diagnosis was stopped"));
        QVERIFY(user.click("Diagnose again"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().inputs.size(), 2U);
    }

    void quittingInTheMiddleOfAScanDropsIt() {
        const Scratch scratch;
        const std::string log = scratch.write("long.log", healthyLines(200'000));
        int answers = 0;
        {
            Driver user;
            Q_EMIT user.workspace.requests.openPaths({log.c_str()});
            connect(&user.workspace.session, &Session::answerChanged, this, [&] { ++answers; });
            QVERIFY(user.workspace.session.diagnosis().isRunning());
            QVERIFY(user.trigger("Quit"));
            QVERIFY(user.window.isHidden());
        }
        Task::waitForWorkers();
        QApplication::processEvents();
        QCOMPARE(answers, 0);
    }

    void aNewCaseCanBeUndone() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        user.press(QKeySequence::New);
        QVERIFY(user.shown("Paste area"));
        user.press(QKeySequence::Undo);
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).family, "shape");
    }

    void exportsAreRedactedUnlessTheUserSaysOtherwise() {
        const Scratch scratch;
        Driver user;
        QVERIFY(user.paste(shapeError));
        QVERIFY(user.trigger("Save as HTML…"));
        QVERIFY(user.chooseFile(scratch.path("report")));
        const QString page = contentOf(scratch.path("report.html"));
        QVERIFY(page.contains("train.py") && !page.contains("someone"));
        QVERIFY(user.trigger("Take Out User Names, Hosts and Tokens"));
        QVERIFY(user.trigger("Copy as Markdown"));
        QVERIFY(QApplication::clipboard()->text().contains("/home/someone/work/train.py"));
    }

    void languageThemeAndLayoutAreSwitchedAndRemembered() {
        {
            Driver user;
            QVERIFY(user.paste(shapeError));
            user.press(QKeySequence("Ctrl+2"));
            const int dockWidth = user.shown<QDockWidget>("inputs")->width();
            QVERIFY(user.trigger("Dark"));
            QVERIFY(eventually([] { return colours().dark; }));
            user.press(QKeySequence::Find); // The focus is in a pane that is about to go.
            QVERIFY(user.trigger("简体中文"));
            QVERIFY(user.comesToSay("根本原因"));
            QVERIFY(eventually([&] { return user.report().language == Language::Chinese; }));
            QCOMPARE(user.shown<QDockWidget>("inputs")->width(), dockWidth);
            user.window.close();
        }
        const Driver user;
        QVERIFY(user.comesToSay("哪里出错了"));
        QVERIFY(!user.shown<QDockWidget>("environment"));
    }
};

QTEST_MAIN(TestWindowCases)
#include "test_window_cases.moc"
