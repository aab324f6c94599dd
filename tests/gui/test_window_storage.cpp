#include "app/gui/base/settings.h"
#include "app/gui/base/theme.h"
#include "app/gui/recent_cases.h"
#include "core/system/locations.h"
#include "tests/gui/driver.h"
#include "tests/gui/logs.h"
#include "tests/support/support.h"

#include <QCheckBox>
#include <QDockWidget>
#include <QSplitter>
#include <QTest>

#include <csignal>
#include <fstream>
#include <sys/resource.h>

using namespace triage;
using namespace triage::gui;
using triage::test::Scratch;

namespace {

std::optional<CaseFileError::Reason> refusalOf(const std::function<void()>& attempt) {
    try {
        attempt();
    } catch (const CaseFileError& error) {
        return error.reason;
    }
    return std::nullopt;
}

} // namespace

/// Case files and settings. `released/` holds one of each as version 0.1 wrote it: never change
/// them.
class TestWindowStorage : public WindowTest {
    Q_OBJECT

private Q_SLOTS:
    void aReleasedCaseFileOpensWhole() {
        const Scratch scratch;
        std::filesystem::copy(RELEASED "/0.1.triage", scratch.path());
        for (const std::string name : {"checkpoint.pt", "labels.pkl"})
            std::filesystem::copy(dataFile("samples/" + name), scratch.path());
        Driver user;
        QVERIFY(user.drop({scratch.path("0.1.triage")}));

        const Case& given = user.workspace.session.given();
        QCOMPARE(given.inputs.size(), 3U);
        QVERIFY(given.inputs[0].text.value().ends_with("已放弃 (core dumped)\n"));
        QCOMPARE(given.inputs[1].path, scratch.path("checkpoint.pt"));
        QCOMPARE(given.inputs[2].path, scratch.path("labels.pkl"));
        QCOMPARE(given.dataset.classCount, 26);
        QCOMPARE(given.dataset.ignoreIndex, 255);
        QCOMPARE(given.dataset.labelPath, "annotations[*].label");
        QCOMPARE(given.encoding, "GBK");
        QCOMPARE(user.report().findings.at(0).confidence, Confidence::Proven);
        QVERIFY(!user.shown<QCheckBox>("Step 1 is done")->isChecked());
        QVERIFY(user.shown<QCheckBox>("Step 2 is done")->isChecked());
    }

    void releasedSettingsOpenWhole() {
        std::filesystem::copy(RELEASED "/0.1.ini", settingsFile(),
                              std::filesystem::copy_options::overwrite_existing);
        applyTheme();
        QVERIFY(colours().dark);
        QCOMPARE(recall(Setting::Editor), "emacsclient -n +{line} {file}");
        QCOMPARE(recall(Setting::Folder), "/home/someone/work");
        const QList<QStringList> recent = {
            {"/home/someone/work/case.triage"},
            {"/home/someone/work/checkpoint.pt", "/home/someone/work/labels.pkl"}};
        QCOMPARE(recentCases(), recent);

        Driver user;
        QCOMPARE(user.firstSize, QSize(790, 560));
        QCOMPARE(user.workspace.monitor.chosen(), "/home/someone/work/venv");
        QVERIFY(user.shown<QDockWidget>("inputs") && !user.shown<QDockWidget>("environment"));
        QVERIFY(user.paste(shapeError));
        QVERIFY(user.comesToSay("根本原因"));
        const QList<int> panes = user.shown<QSplitter>()->sizes();
        QVERIFY2(panes.at(0) < panes.at(1), "the evidence was dragged wider than the answer");
    }

    void theFilesOfACaseAreOneRecentEntry() {
        const Scratch scratch;
        {
            Driver user;
            QVERIFY(user.drop({scratch.write("job/a.log", shapeError.toStdString())}));
            QVERIFY(user.drop({scratch.write("job/b.log", deviceError.toStdString())}));
        }
        QCOMPARE(recall(Setting::Recent).toStringList().size(), 1);
        Driver user;
        QVERIFY(user.click("a.log, b.log"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().inputs.size(), 2U);
    }

    void damagedSettingsAreIgnoredAndReplaced_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("not INI") << QByteArray("\xFF\xFE\0\1[[[\n=\n\"", 11);
        QTest::newRow("wrong values") << QByteArray(
            "[General]\ngeometry=@ByteArray(\\x1\\xd9)\ndocks=7\nsplitter=@Variant(\\0)"
            "\nlanguage=xx\ntheme=@Size(1 2)\nrecent=,,\nenvironment=/no/such\n");
    }

    void damagedSettingsAreIgnoredAndReplaced() {
        QFETCH(QByteArray, content);
        std::ofstream(settingsFile()) << content.toStdString();
        {
            Driver user;
            QVERIFY(user.paste(shapeError));
            QVERIFY(user.shown("step") && user.shown<QDockWidget>("environment"));
            user.press(QKeySequence("Ctrl+2"));
            user.window.close();
        }
        QVERIFY(contentOf(settingsFile()).contains("docks=@ByteArray"));
        const Driver user;
        QVERIFY(!user.shown<QDockWidget>("environment"));
    }

    void aCaseReopensWithItsTicks() {
        const Scratch scratch;
        const std::string file = scratch.path("mine.triage");
        {
            Driver user;
            QVERIFY(user.paste(shapeError));
            QVERIFY(user.click("Step 1 is done"));
            user.press(QKeySequence::Save);
            QVERIFY(user.chooseFile(file));
        }
        QCOMPARE(recall(Setting::Recent).toStringList(), QStringList(file.c_str()));
        Driver user;
        QVERIFY(user.drop({file}));
        QVERIFY(user.shown<QCheckBox>("Step 1 is done")->isChecked());
        user.drop({scratch.write("cut.triage", contentOf(file).left(40).toStdString())});
        QVERIFY(user.comesToSay("cut.triage is damaged"));
        QCOMPARE(user.report().findings.at(0).family, "shape");
    }

    void aCaseFileKeepsItsCaseWhenItsFolderMoves() {
        const Scratch scratch;
        const SavedCase saved{
            .given = {.inputs = {{.path = scratch.write("old/data/train.pkl", "")},
                                 {.path = "/elsewhere/model.pt"},
                                 {.path = "粘贴", .text = "line\r\n\"two\""}},
                      .dataset = {.classCount = 26, .ignoreIndex = -1, .labelPath = "[*].y"},
                      .dryRun = true,
                      .dryRunInputs = {"float32[1,4]"},
                      .environment = "/opt/torch",
                      .encoding = "GBK"},
            .doneSteps = {"shape/a#1"}};
        saveCase(saved, scratch.path("old/case.triage"));
        std::filesystem::rename(scratch.path("old"), scratch.path("new"));

        const auto [given, doneSteps] = loadCase(scratch.path("new/case.triage"));
        QCOMPARE(given.inputs.at(0).path, scratch.path("new/data/train.pkl"));
        QCOMPARE(given.inputs.at(1).path, "/elsewhere/model.pt");
        QCOMPARE(given.inputs.at(2).text, saved.given.inputs[2].text);
        QCOMPARE(given.dataset.classCount, 26);
        QCOMPARE(given.dataset.ignoreIndex, -1);
        QCOMPARE(given.dataset.labelPath, "[*].y");
        QCOMPARE(given.encoding, "GBK");
        QCOMPARE(doneSteps, saved.doneSteps);
        QVERIFY(!given.dryRun && given.dryRunInputs.empty() && !given.environment);
    }

    void aBadCaseFileIsRefused_data() {
        using enum CaseFileError::Reason;
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<CaseFileError::Reason>("reason");
        const QByteArray start = R"({"format": "torchtriage-case", "version": )";
        QTest::newRow("empty") << QByteArray() << Damaged;
        QTest::newRow("other JSON") << QByteArray("[1, 2]") << Damaged;
        QTest::newRow("cut short") << QByteArray(start + "1, \"inp") << Damaged;
        QTest::newRow("wrong type")
            << QByteArray(start + R"(1, "inputs": [{"path": 7}]})") << Damaged;
        QTest::newRow("deep") << QByteArray(start + "1, \"inputs\": " + QByteArray(100'000, '[') +
                                            QByteArray(100'000, ']') + '}')
                              << Damaged;
        QTest::newRow("newer") << QByteArray(start + "2}") << Newer;
    }

    void aBadCaseFileIsRefused() {
        QFETCH(QByteArray, content);
        QFETCH(CaseFileError::Reason, reason);
        const Scratch scratch;
        const std::string file = scratch.write("case.triage", content.toStdString());
        QCOMPARE(refusalOf([&] { loadCase(file); }), reason);
    }

    void aFullDiskLeavesTheEarlierCaseFile() {
        const Scratch scratch;
        const std::string file = scratch.path("case.triage");
        saveCase({.doneSteps = {"earlier"}}, file);
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit little{10, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &little);
        const auto refusal = refusalOf([&] { saveCase({}, file); });
        setrlimit(RLIMIT_FSIZE, &usual);
        QCOMPARE(refusal, CaseFileError::Reason::Unwritable);
        QVERIFY(loadCase(file).doneSteps.contains("earlier"));
    }

    void aCaseFileOutOfReachIsReported() {
        const Scratch scratch;
        const std::string file = scratch.path("no/such/case.triage");
        QCOMPARE(refusalOf([&] { loadCase(file); }), CaseFileError::Reason::Unreadable);
        QCOMPARE(refusalOf([&] { saveCase({}, file); }), CaseFileError::Reason::Unwritable);
    }
};

QTEST_MAIN(TestWindowStorage)
#include "test_window_storage.moc"
