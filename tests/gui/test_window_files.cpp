#include "app/gui/answer/finding_card.h"
#include "app/gui/evidence/histogram.h"
#include "core/report/text.h"
#include "tests/gui/driver.h"
#include "tests/gui/logs.h"
#include "tests/support/support.h"

#include <QAbstractItemModelTester>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QTabWidget>
#include <QTableView>
#include <QTest>
#include <QTreeWidget>

#include <csignal>
#include <format>

using namespace triage;
using namespace triage::gui;
using triage::test::fixture;
using triage::test::Scratch;

namespace {

const QString labelAssertion =
    "Loss.cu:257: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [8,0,0] "
    "Assertion `t >= 0 && t < n_classes` failed.\n"
    "RuntimeError: CUDA error: device-side assert triggered\n";

void type(QLineEdit* field, const QString& text) {
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

const LabelField& labelsOf(const Driver& user) {
    return user.report().inputs.at(0).examination.dataset.value().labels.at(0);
}

/// The dry run's process, which is a child of this one, or 0.
int runningRunner() {
    for (const QString& entry : QDir("/proc").entryList({"[1-9]*"}, QDir::Dirs)) {
        QFile status("/proc/" + entry + "/status");
        const QByteArray text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
        if (text.startsWith("Name:\ttorchtriage-run") &&
            text.contains("\nPPid:\t" + QByteArray::number(QCoreApplication::applicationPid()) +
                          '\n'))
            return entry.toInt();
    }
    return 0;
}

/// It sets its own limits once libtorch has started, just before it loads the model.
bool isConfined(int process) {
    return contentOf(std::format("/proc/{}/limits", process)) != contentOf("/proc/self/limits");
}

} // namespace

class TestWindowFiles : public WindowTest {
    Q_OBJECT

private Q_SLOTS:
    void aDatasetTurnsALikelyCauseIntoItsRecords() {
        Driver user;
        QVERIFY(user.paste(labelAssertion));
        QVERIFY(user.words(user.shown("slot")).contains("Drop your dataset"));
        QVERIFY(user.drop({fixture("window/clips.pkl")}));
        QCOMPARE(user.report().findings.at(0).rule, "label-range/data-one-based");
        QVERIFY(user.words(user.shown<FindingCard>()).contains("annotations[*].label"));
        QVERIFY(!user.words(user.shown("Diagnosis")).contains("device-side assert triggered"));
        QVERIFY(user.click("Symptoms of this"));
        QVERIFY(!user.shown<FindingCard>()->findChildren<FindingCard*>().isEmpty());
    }

    void aBarListsItsRecords() {
        Driver user;
        QVERIFY(user.drop({fixture("window/clips.pkl")}));
        type(user.shown<QLineEdit>("Classes"), "26");
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).confidence, Confidence::Proven);
        QVERIFY(user.comesToSay("Out of range: 4 with label 26"));
        const auto* records = user.shown<QListWidget>("Records");
        QVERIFY(records->item(0)->text().contains("clip_025"));

        const auto& bars = labelsOf(user).histogram;
        const auto third = std::ranges::find(bars, 3, &HistogramBar::low) - bars.begin();
        auto* histogram = user.shown<Histogram>();
        QTest::mouseClick(histogram, Qt::LeftButton, {},
                          histogram->slotOf(static_cast<int>(third)).center().toPoint());
        QVERIFY(records->item(0)->text().contains("clip_002"));
        QTest::keyClick(histogram, Qt::Key_Right);
        QVERIFY(records->item(0)->text().contains("clip_003"));

        type(user.shown<QLineEdit>("Ignore index"), "26");
        QVERIFY(user.answered());
        QCOMPARE(labelsOf(user).outOfRange, 0);
    }

    void anotherFieldCanBePickedInTheTree() {
        Driver user;
        QVERIFY(user.drop({fixture("window/clips.pkl")}));
        user.shown<QTabWidget>()->setCurrentIndex(1);
        auto* tree = user.shown<QTreeWidget>("Structure");
        tree->setCurrentItem(
            tree->findItems("camera", Qt::MatchContains | Qt::MatchRecursive).at(0));
        QVERIFY(user.click("Use as the labels"));
        QVERIFY(user.answered());
        QCOMPARE(labelsOf(user).path, "annotations[*].camera");
        QCOMPARE(labelsOf(user).max, 2);
    }

    void aFixedCopyIsWrittenAndChecked() {
        const Scratch scratch;
        Driver user;
        QVERIFY(user.drop({fixture("window/clips.pkl")}));
        QVERIFY(user.click("Save fixed copy"));
        QVERIFY(user.chooseFile(scratch.path("mended.pkl")));
        QVERIFY(user.comesToSay("The copy was diagnosed: no error or warning found."));
        QVERIFY(user.click("Open the copy"));
        QVERIFY(user.answered());
        QCOMPARE(labelsOf(user).min, 0);
        QCOMPARE(labelsOf(user).max, 25);
        QVERIFY(user.comesToSay("No error or warning found"));
        QVERIFY(user.click("Back to the case"));
        QVERIFY(user.answered());
        QCOMPARE(labelsOf(user).max, 26);
    }

    void aModelShowsItsTensorsAndTheCodeThatLoadsIt() {
        Driver user;
        bool listedEarly = false;
        const Session& session = user.workspace.session;
        connect(&session, &Session::structureKnown, this,
                [&] { listedEarly = !session.answer() && user.window.findChild<QTableView*>(); });
        QVERIFY(user.drop({fixture("window/healthy.pt")}));
        QVERIFY2(listedEarly, "the tensors are listed before their values are scanned");
        QAbstractItemModel* tensors = user.shown<QTableView>("Tensors")->model();
        const QAbstractItemModelTester tester(tensors);
        QCOMPARE(tensors->index(0, 0).data(), "head.weight");
        QCOMPARE(tensors->index(0, 1).data(), "[6, 4]");
        Q_EMIT user.workspace.requests.showEvidence({.text = "head.bias float32[6]: 1 NaN"});
        QCOMPARE(user.shown<QTableView>("Tensors")->currentIndex().data(), "head.bias");
        auto* tabs = user.shown<QTabWidget>();
        tabs->setCurrentIndex(tabs->count() - 1);
        QVERIFY(user.comesToSay("torch::jit::load"));
    }

    void aFaultIsShownAtItsLineAndThenConfirmedByADryRun() {
        Driver user;
        QVERIFY(user.drop({fixture("window/decoder.pt")}));
        QVERIFY(user.words(user.shown("userFrame")).contains("boxes[kept]"));
        const QString thrown = "Input must be of ints, floats, or bools, got Tensor";
        const auto quotesTheRun = [&] {
            return std::ranges::any_of(user.report().findings, [&](const Finding& finding) {
                return std::ranges::any_of(finding.evidence, [&](const Evidence& evidence) {
                    return evidence.text.contains(thrown.toStdString());
                });
            });
        };
        QVERIFY(!quotesTheRun());
        QVERIFY(user.click("Dry run"));
        QVERIFY(user.answered());
        QVERIFY(quotesTheRun());
        QVERIFY(user.comesToSay(thrown, user.shown<FindingCard>()));
        QVERIFY(user.comesToSay("It did not pass"));
    }

    void aMendedModelDroppedBesideTheOldOneIsSaidToBeSound() {
        Driver user;
        QVERIFY(user.paste("Process finished with exit code -1073740791 (0xC0000409)"));
        QVERIFY(user.drop({fixture("window/decoder.pt")}));
        QVERIFY(user.drop({fixture("window/healthy.pt")}));
        QVERIFY(user.comesToSay("No error or warning was found in healthy.pt"));
        QVERIFY(user.click("Show it alone"));
        QVERIFY(user.comesToSay("No error or warning found"));
        QVERIFY(user.click("Dry run"));
        QVERIFY(user.comesToSay("No failure on these inputs"));
    }

    void theDryRunsInputsCanBeEdited() {
        Driver user;
        QVERIFY(user.drop({fixture("window/healthy.pt")}));
        type(user.shown<QLineEdit>("Input 1"), "float32[2,9]");
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).family, "shape");
        QCOMPARE(user.shown<QLineEdit>("Input 1")->text(), "float32[2,9]");

        user.press(QKeySequence("F5"));
        QVERIFY(user.answered());
        QVERIFY2(outcomeOf(user.report()) == Outcome::Clean, "edited inputs do not run it again");
        QCOMPARE(user.shown<QLineEdit>("Input 1")->text(), "float32[2,9]");
    }

    void aDryRunLeavesTheCasesOtherModelsAlone() {
        const Scratch scratch;
        std::filesystem::copy(fixture("window/healthy.pt"), scratch.path("other.pt"));
        Driver user;
        QVERIFY(user.drop({scratch.path("other.pt")}));
        QVERIFY(user.drop({fixture("window/healthy.pt")}));
        type(user.shown<QLineEdit>("Input 1"), "float32[2,9]");
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).family, "shape");
        for (const Finding& finding : user.report().findings)
            QVERIFY(finding.input == 1 || finding.severity == Severity::Note);
    }

    void aModelExportedAgainIsCheckedOnReturningToTheWindow() {
        const Scratch scratch;
        const std::string model = scratch.path("model.pt");
        std::filesystem::copy(fixture("window/decoder.pt"), model);
        Driver user;
        QVERIFY(user.drop({model}));
        user.workspace.follower.setUserAway(true);
        user.settle();
        std::filesystem::remove(model);
        std::filesystem::copy(fixture("window/healthy.pt"), model);
        user.workspace.follower.setUserAway(false);
        QVERIFY(user.comesToSay("No error or warning found"));
        QVERIFY(user.comesToSay("changed on disk"));
    }

    void quittingEndsTheDryRun() {
        {
            Driver user;
            QVERIFY(user.drop({fixture("window/endless.pt")}));
            QVERIFY(user.click("Dry run"));
            QVERIFY(eventually([] { return runningRunner() != 0; }));
            user.press(QKeySequence("Ctrl+Q"));
            QVERIFY(user.window.isHidden());
        }
        Task::waitForWorkers();
        QCOMPARE(runningRunner(), 0);
    }

    void aDryRunCanBeCancelled() {
        Driver user;
        QVERIFY(user.drop({fixture("window/endless.pt")}));
        QVERIFY(user.click("Dry run"));
        QVERIFY(eventually([] { return runningRunner() != 0; }));
        QVERIFY(user.click("Cancel"));
        QVERIFY(eventually([] { return runningRunner() == 0; }));
        QVERIFY(user.shown("Input 1"));
    }

    void aCrashedDryRunIsAFinding() {
        Driver user;
        QVERIFY(user.drop({fixture("window/endless.pt")}));
        QVERIFY(user.click("Dry run"));
        int runner = 0;
        QVERIFY(eventually([&] { return (runner = runningRunner()) != 0; }));
        QVERIFY(eventually([&] { return isConfined(runner); }));
        QCOMPARE(kill(runner, SIGSEGV), 0);
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).rule, "torchscript/model-run-crashed");
        QVERIFY(user.shown<FindingCard>());
    }
};

QTEST_MAIN(TestWindowFiles)
#include "test_window_files.moc"
