#include "app/gui/answer/finding_card.h"
#include "app/gui/base/settings.h"
#include "app/gui/base/syntax.h"
#include "app/gui/base/text_block.h"
#include "app/gui/evidence/log_view.h"
#include "app/gui/samples.h"
#include "tests/gui/driver.h"
#include "tests/gui/logs.h"
#include "tests/support/support.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QScrollArea>
#include <QTest>
#include <QTreeWidget>

#include <ranges>

using namespace triage;
using namespace triage::gui;
using triage::test::Scratch;

class TestWindowLogs : public WindowTest {
    Q_OBJECT

private Q_SLOTS:
    void aPasteShowsTheCauseAndItsFirstStepWithoutScrolling() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        QCOMPARE(user.report().findings.at(0).family, "shape");
        QVERIFY(user.words(user.shown<FindingCard>()).contains("Root cause"));
        QVERIFY(user.words(user.shown("userFrame")).contains("loss = head(features)"));
        QVERIFY(eventually([&] {
            const QWidget* step = user.shown("step");
            return step->visibleRegion().boundingRect() == step->rect();
        }));
        QCOMPARE(user.window.size(), QSize(1280, 720));
    }

    void aTypedMessageWaitsForEnter() {
        Driver user;
        QTest::keyClicks(QApplication::focusWidget(), deviceError.trimmed());
        QVERIFY(user.workspace.session.isEmpty());
        user.press(Qt::Key_Return);
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).family, "device");
    }

    void everySampleIsSolved_data() {
        QTest::addColumn<int>("sample");
        for (const auto& [index, sample] : std::views::enumerate(samples(Language::English)))
            QTest::newRow(qPrintable(sample.title)) << static_cast<int>(index);
    }

    void everySampleIsSolved() {
        QFETCH(int, sample);
        Driver user;
        QVERIFY(user.openSample(sample));
        QVERIFY(!user.report().findings.at(0).generic);
        QVERIFY(user.shown("step"));
    }

    void aSecondPasteJoinsTheCaseAndCanBeRemoved() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        QVERIFY(user.paste(deviceError));
        auto* inputs = user.shown<QTreeWidget>("Inputs");
        QCOMPARE(inputs->topLevelItemCount(), 2);
        QVERIFY(user.comesToSay("cuda:0"));
        inputs->setCurrentItem(inputs->topLevelItem(0));
        QTest::keyClick(inputs, Qt::Key_Delete);
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.size(), 1U);
        QCOMPARE(user.report().findings[0].family, "device");
    }

    void aSecondFailureIsBroughtIntoSightAndCanBeShownAlone() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        QVERIFY(user.paste(deviceError));
        const auto* second = user.shown("Diagnosis")->findChildren<FindingCard*>().at(1);
        QVERIFY(eventually([&] { return second->visibleRegion().boundingRect().height() > 200; }));
        user.shown<QScrollArea>("Diagnosis")->ensureVisible(0, 0);
        QVERIFY(user.click("Also found: 1"));
        QVERIFY(eventually([&] { return second->visibleRegion().boundingRect().height() > 200; }));
        QVERIFY(user.click("Show it alone"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).family, "device");
        QVERIFY(user.click("Back to the case"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().inputs.size(), 2U);
    }

    void aLinkToAFileElsewhereIsNotTakenForALog() {
        Driver user;
        auto* link = new QMimeData;
        link->setUrls({QUrl("sftp://gpu.example/train.log")});
        QApplication::clipboard()->setMimeData(link);
        user.press(QKeySequence::Paste);
        QVERIFY(user.comesToSay("train.log is not a file on this machine"));
        QVERIFY(user.workspace.session.isEmpty());
    }

    void framesAreHighlightedAndLibraryOnesFolded() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        QVERIFY(user.click("Call stack"));
        QVERIFY(!user.words().contains("F.linear(input"));
        QVERIFY(user.click("Library frames"));
        QVERIFY(user.comesToSay("F.linear(input"));
        const auto formats = [] {
            return Syntax::instance().formats("x ValueError: y", "traceback");
        };
        QVERIFY(eventually([&] { return !formats().isEmpty(); }));
        QCOMPARE(formats()[0].start, 2);
        QCOMPARE(formats()[0].length, 10);
        QVERIFY(!Syntax::instance().formats("import torch", "python").isEmpty());
    }

    void aCompiledExtensionIsNamedWithItsPackage() {
        Driver user;
        QVERIFY(user.click("Importing detectron2"));
        QVERIFY(user.answered());
        QVERIFY(user.words(user.shown("userFrame")).startsWith("detectron2/_C.cpython-310"));
    }

    void markupInALogOrItsNameStaysText() {
        const Scratch scratch;
        Driver user;
        QVERIFY(user.drop({scratch.write("<b>run & co.log", "Traceback (most recent call last):\n"
                                                            "OddError: <i>slanted</i> &amp;\n")}));
        QVERIFY(user.comesToSay("<i>slanted</i> &amp;"));
        for (const QLabel* caption : user.window.findChildren<QLabel*>())
            QVERIFY(!caption->text().contains('<') || caption->textFormat() == Qt::PlainText);
        QVERIFY(user.shown<QAbstractButton>("evidence")->text().startsWith("<b>run && co.log"));
    }

    void aMissingOrEmptyFileIsNamed() {
        const Scratch scratch;
        Driver user;
        QVERIFY(user.drop({scratch.path("gone.log"), scratch.write("empty.log", "")}));
        const QString answer = user.words(user.shown("Diagnosis"));
        QVERIFY(answer.contains("gone.log") && answer.contains("empty.log"));
        QVERIFY(!answer.contains("No error or warning found"));
        QVERIFY(user.paste(shapeError));
        QVERIFY(user.shown<FindingCard>());
        QVERIFY(user.words(user.shown("message")).contains("gone.log"));
        Q_EMIT user.workspace.requests.showInput(0);
        QVERIFY(user.click("Remove from the case"));
        QVERIFY(user.answered());
        QVERIFY(!user.words(user.shown("message")).contains("gone.log"));
    }

    void evidenceAndSearchGoToTheirLines() {
        const Scratch scratch;
        Driver user;
        QVERIFY(user.drop(
            {scratch.write("train.log", healthyLines(50'000) + shapeError.toStdString())}));
        const auto* view = user.shown<LogView>();
        QVERIFY(eventually([&] { return view->currentLine() == 50'005; }));
        user.press(QKeySequence::Find);
        QTest::keyClicks(QApplication::focusWidget(), "STEP 1234");
        QVERIFY(eventually([&] { return view->currentLine() == 1233; }));
        QVERIFY(user.comesToSay("1 of 11"));
        user.press(Qt::Key_Return);
        QCOMPARE(view->currentLine(), 12'339);
        QVERIFY(user.click("train.log, line 50,006"));
        QCOMPARE(view->currentLine(), 50'005);
    }

    void aTracebackPastedWhileSearchingJoinsTheCase() {
        Driver user;
        QVERIFY(user.paste(deviceError));
        user.press(QKeySequence::Find);
        QVERIFY(user.paste("two devices\n"));
        QVERIFY(user.comesToSay("1 of 1"));
        QVERIFY(user.paste(shapeError));
        QCOMPARE(user.report().inputs.size(), 2U);
    }

    void theRankFilterHidesOtherRanks() {
        Driver user;
        QVERIFY(user.paste("[rank0]: step 1\n[rank1]: step 1\n[rank0]: step 2\n[rank1]: " +
                           deviceError));
        QVERIFY(eventually([&] { return user.shown<QComboBox>("Rank") != nullptr; }));
        user.shown<QComboBox>("Rank")->setCurrentText("Rank 0");
        const auto* view = user.shown<LogView>();
        QVERIFY(eventually([&] { return view->rowCount() == 2; }));
        QVERIFY(view->shows(2) && !view->shows(3));
    }

    void aFolderOfLogsOpensAtTheFileThatFailed() {
        const Scratch scratch;
        scratch.write("run/rank0.log", healthyLines(30));
        scratch.write("run/rank1.log", healthyLines(10) + deviceError.toStdString());
        Driver user;
        QVERIFY(user.drop({scratch.path("run")}));
        const auto* view = user.shown<LogView>();
        auto* files = user.shown<QComboBox>("File");
        QVERIFY(eventually([&] { return view->currentLine() == 10 && files->count() == 2; }));
        QTest::keyClick(files, Qt::Key_Up);
        QVERIFY(eventually([&] { return view->rowCount() == 30; }));
        QVERIFY(user.click("rank1.log, line 11"));
        QVERIFY(eventually([&] { return view->currentLine() == 10; }));
        QCOMPARE(files->currentText(), "rank1.log");
    }

    void aFollowedLogMayGrowBeTruncatedAndRotate() {
        const Scratch scratch;
        Driver user;
        const std::string path = scratch.write("run.log", healthyLines(5000));
        QVERIFY(user.drop({path}));
        QVERIFY(user.comesToSay("No error or warning found"));
        QVERIFY(user.click("Follow"));
        const auto comesToBlame = [&](std::string_view family) {
            return eventually([&] {
                return !user.report().findings.empty() &&
                       user.report().findings[0].family == family;
            });
        };
        scratch.write("run.log", healthyLines(5000) + shapeError.toStdString());
        QVERIFY(comesToBlame("shape"));

        QVERIFY(eventually([&] { return user.shown<LogView>()->rowCount() == 5006; }));
        scratch.write("run.log", deviceError.toStdString());
        user.shown<LogView>()->grab(); // Reads lines that are no longer in the file.
        QVERIFY(comesToBlame("device"));

        std::filesystem::rename(path, path + ".1");
        scratch.write("run.log", shapeError.toStdString());
        QVERIFY(comesToBlame("shape"));
    }

    void aLogThatVanishesWhileOpenIsNamed() {
        const Scratch scratch;
        Driver user;
        const std::string path = scratch.write("run.log", shapeError.toStdString());
        QVERIFY(user.drop({path}));
        QVERIFY(eventually([&] { return user.shown<LogView>()->rowCount() == 6; }));
        std::filesystem::remove(path);
        user.press(QKeySequence("F5"));
        QVERIFY(user.comesToSay("run.log does not exist", user.shown("Diagnosis")));
        QVERIFY(!user.shown<FindingCard>());
    }

    void aNamedEncodingAppliesToFilesButNotToPastes() {
        const Scratch scratch;
        Driver user;
        QVERIFY(user.drop({scratch.write("gbk.log", "OddError: \xCA\xA7\xB0\xDC\n")}));
        QVERIFY(user.paste("OtherError: 错误\n"));
        QVERIFY(user.trigger("Simplified Chinese (GBK)"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).evidence.at(0).text, "OddError: 失败");
        QCOMPARE(user.report().findings.at(1).evidence.at(0).text, "OtherError: 错误");
    }

    void wordsCanBeSelectedAndCopied() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        auto* source = user.shown("userFrame")->findChild<TextBlock*>();
        QTest::mouseDClick(source, Qt::LeftButton, {}, {8, 5});
        QTest::keySequence(source, QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->text(), "loss");
    }

    void codeIsCopiedAsItIsShown() {
        Driver user;
        QVERIFY(user.paste(shapeError));
        const auto& steps = user.report().findings.at(0).steps;
        const auto step =
            std::ranges::find_if(steps, [](const Step& it) { return !it.code.empty(); });
        QVERIFY(user.click("Copy"));
        QCOMPARE(QApplication::clipboard()->text().toStdString(), step->code);
    }

    void theUsersFrameOpensInTheirEditor() {
        const Scratch scratch;
        const QString source = scratch.write("my work/train.py", "").c_str();
        const std::string editor = scratch.write("editor.sh", "printf '%s|' \"$@\" > \"$0.args\"");
        remember(Setting::Editor, QString("sh \"%1\" +{line} {file}").arg(editor.c_str()));
        Driver user;
        QVERIFY(user.paste(shapeError));
        QVERIFY(user.click("train.py:88"));
        QVERIFY(user.comesToSay("is not on this machine"));
        user.press(QKeySequence::New);
        QVERIFY(user.paste(QString(shapeError).replace("/home/someone/work/train.py", source)));
        QVERIFY(user.click("train.py:88"));
        QVERIFY(eventually([&] { return contentOf(editor + ".args") == "+88|" + source + '|'; }));

        std::filesystem::remove(editor + ".args");
        auto* view = user.shown<LogView>();
        view->goTo(1);
        QTest::keyClick(view, Qt::Key_Return);
        QVERIFY(eventually([&] { return contentOf(editor + ".args").startsWith("+88|"); }));
    }
};

QTEST_MAIN(TestWindowLogs)
#include "test_window_logs.moc"
