#include "core/report/names.h"
#include "core/report/text.h"
#include "core/triage/diagnose.h"
#include "tests/support/support.h"

#include <QRegularExpression>
#include <QStringEncoder>
#include <QTest>

#include <random>
#include <set>
#include <zlib.h>

using namespace triage;
using namespace triage::test;

namespace {

std::string layout(const std::string& name) {
    return std::string(Source::open(std::filesystem::path(LAYOUTS) / name).bytes());
}

const QString traceback = QString::fromStdString(layout("plain.log")).trimmed();

const std::string outOfMemory =
    "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n";

Report reportOn(const std::string& log, const std::string& encoding = {}) {
    return diagnose({.inputs = {{"log", log}}, .encoding = encoding});
}

/// The first finding's family, the line that states its cause, and the frame that it blames.
QString verdictOf(const Report& report) {
    if (report.findings.empty() || report.findings.front().evidence.empty())
        return "nothing";
    const Finding& first = report.findings.front();
    const std::string blame = first.blame ? std::string(baseName(first.blame->file)) + ':' +
                                                std::to_string(first.blame->line.value_or(0))
                                          : "";
    return QString::fromStdString(first.family + " at " +
                                  std::to_string(first.evidence.front().line.value_or(0)) +
                                  " blames " + blame);
}

QString shapeFaultAt(std::int64_t line) {
    return QString("shape at %1 blames net.py:7").arg(line);
}

QString prefixed(const QString& prefix) {
    return prefix + QString(traceback).replace('\n', '\n' + prefix);
}

std::string progress(int lines) {
    std::string text;
    for (int step = 0; step < lines; ++step)
        text += "epoch 1 step " + std::to_string(step) + " loss 0.693\n";
    return text;
}

} // namespace

class LogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsLayouts_data() {
        QTest::addColumn<QString>("verdict");
        const auto add = [](const char* name, const char* verdict) {
            QTest::newRow(name) << verdict;
        };
        add("python-2", "shape at 6 blames net.py:7");
        add("carets", "shape at 8 blames net.py:7");
        add("last-line-alone", "shape at 1 blames ");
        add("headless", "shape at 4 blames net.py:7");
        add("chained", "shape at 4 blames net.py:7");
        add("exception-group", "shape at 9 blames net.py:7");
        add("worker", "shape at 12 blames data.py:21");
        add("ipython-8", "shape at 13 blames net.py:7");
        add("colab", "shape at 10 blames net.py:7");
        add("rich", "shape at 12 blames net.py:7");
        add("dialog", "shape at 3 blames net.py:7");
        add("error-report", "shape at 2 blames net.py:7");
        add("pytest", "shape at 6 blames test_net.py:7");
        add("torchscript", "shape at 11 blames net.py:7");
        add("gdb", "shape at 2 blames main.cpp:18");
        add("android", "shape at 2 blames Classifier.java:42");
        add("interleaved-ranks", "shape at 7 blames net.py:7");
        add("assertion-before-its-symptom", "label-range at 1 blames train.py:88");
        add("assertion-after-its-symptom", "label-range at 5 blames train.py:88");
    }

    void readsLayouts() {
        QTEST(verdictOf(reportOn(layout(QTest::currentDataTag() + std::string(".log")))),
              "verdict");
    }

    void findsTheCauseInAnyLayoutRunTogether_data() { readsLayouts_data(); }

    void findsTheCauseInAnyLayoutRunTogether() {
        QFETCH(QString, verdict);
        const std::string log = layout(QTest::currentDataTag() + std::string(".log"));
        QCOMPARE(verdictOf(reportOn(replaced(log, "\n", " "))).section(' ', 0, 2),
                 verdict.section(' ', 0, 0) + " at 1");
    }

    void undoesDamage_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<int>("line");
        const auto add = [](const char* name, const QString& log, int line = 6) {
            QTest::newRow(name) << log.toUtf8() << line;
        };
        const auto changed = [](const QString& from, const QString& to) {
            return QString(traceback).replace(from, to);
        };
        add("clean", traceback);
        add("fence", "It fails:\n```python\n" + traceback + "\n```\nWhy?", 8);
        add("quoted", prefixed("> "));
        add("bold", changed("RuntimeError:", "**RuntimeError:") + "**");
        add("colours", changed("RuntimeError", "\x1b[1;31mRuntimeError\x1b[0m"));
        add("progress bar", " 12%|█▏ | 12/100 [00:03<00:22, 3.91it/s]" + traceback);
        add("time", prefixed("2026-03-01T10:11:12.123Z "));
        add("rank", prefixed("[rank3]: "));
        add("slurm", prefixed(" 3: "));
        add("docker", prefixed("trainer_1  | "));
        add("ray", prefixed("(RayTrainWorker pid=4242, ip=10.0.0.2) "));
        add("a logger's own prefix", prefixed("job 17 | stderr | "));
        add("joined", changed("\n", " "), 1);
        add("wrapped", changed("shapes cannot", "shapes\ncannot"));
        add("escaped", "{\"error\": \"" + changed("\"", "\\\"").replace('\n', "\\n") + "\"}", 1);
        add("no indentation", QString(traceback).replace(QRegularExpression("\n +"), "\n"));
        add("full width",
            changed(": ", "：").replace(", ", "，").replace('(', "（").replace(')', "）"));
        add("no-break spaces", changed(" ", "\u00a0"));
        add("curly quotes", QString(traceback).replace(QRegularExpression("\"(.*)\""), "“\\1”"));
        add("crlf", changed("\n", "\r\n"));
        add("blank lines", changed("\n", "\n\n"), 11);
        add("zeros", QString(3000, QChar(0)) + traceback);
        add("byte-order mark", QChar(0xfeff) + traceback);
        QStringEncoder utf16(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        QTest::newRow("utf-16") << QByteArray(utf16(changed("\n", "\r\n"))) << 6;
        QTest::newRow("bad bytes") << QByteArray("\xb4\xed\xff\n" + traceback.toUtf8()) << 7;
    }

    void undoesDamage() {
        QFETCH(QByteArray, log);
        QFETCH(int, line);
        QCOMPARE(verdictOf(reportOn(log.toStdString())), shapeFaultAt(line));
    }

    void decodesANamedEncoding() {
        const std::string log =
            replaced(traceback.toStdString(), "/work/", "D:\\\xd1\xb5\xc1\xb7\\");
        QCOMPARE(reportOn(log, "GBK").findings.at(0).blame->file, "D:\\训练\\net.py");
        QVERIFY(reportOn(log, "Klingon").inputs.at(0).summary.contains("not a known encoding"));
    }

    void readsGzip() {
        const Scratch scratch;
        const std::string path = scratch.path("train.log.gz");
        gzFile file = gzopen(path.c_str(), "wb");
        gzputs(file, (progress(5000) + traceback.toStdString()).c_str());
        gzclose(file);
        QCOMPARE(verdictOf(diagnose({.inputs = {{path}}})), shapeFaultAt(5006));

        std::filesystem::resize_file(path, std::filesystem::file_size(path) / 2);
        QCOMPARE(diagnose({.inputs = {{path}}}).inputs.at(0).examination.status,
                 ReadStatus::Partial);
    }

    void readsANotebooksOutputOnly() {
        const Report report = reportOn(layout("notebook.ipynb"));
        QCOMPARE(verdictOf(report), shapeFaultAt(5));
        QCOMPARE(report.findings.size(), 1U);
    }

    void takesAFolderAsOneRun() {
        const Scratch run;
        run.write("rank0.log",
                  "torch.distributed.elastic.multiprocessing.errors.ChildFailedError:");
        run.write("rank1.log", progress(3) + traceback.toStdString());
        std::filesystem::create_directory_symlink(run.path(), run.path("loop"));
        const Report report = diagnose({.inputs = {{run.path()}}});
        QCOMPARE(verdictOf(report), shapeFaultAt(9));
        QCOMPARE(report.findings.at(0).evidence.at(0).file, "rank1.log");
        QCOMPARE(report.findings.at(1).causedBy, 0);
    }

    void putsTheFatalErrorBeforeASurvivedOne() {
        const Report report = reportOn(outOfMemory + progress(20) + traceback.toStdString());
        QCOMPARE(verdictOf(report), shapeFaultAt(27));
        QCOMPARE(report.findings.at(1).family, "memory");
    }

    void putsAnUncaughtErrorBeforeALoggedOne() {
        const Report report = reportOn(layout("caught.log"));
        QCOMPARE(verdictOf(report), "shape at 11 blames net.py:7");
        QCOMPARE(report.findings.at(1).family, "index-range");
    }

    void namesTheForwardCallOfAnAnomaly() {
        const Report report = reportOn(layout("anomaly.log"));
        QCOMPARE(verdictOf(report), "numerics at 11 blames train.py:30");
        QVERIFY(report.findings.at(0).explanation.contains("`net.py`, line 7"));
    }

    void putsAnotherRanksUnknownErrorBeforeALostPeer() {
        const std::string lost =
            "[rank1]: RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.1]:1234\n";
        const Report report = reportOn(lost + "[rank0]: FrobError: the frob is stuck");
        QCOMPARE(verdictOf(report), "general at 2 blames ");
        QCOMPARE(report.findings.at(1).causedBy, 0);
    }

    void takesRepeatedAssertionsAsOne() {
        std::string log;
        for (int thread = 0; thread < 1000; ++thread)
            log +=
                "Loss.cu:250: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [" +
                std::to_string(thread) + ",0,0] Assertion `t >= 0 && t < n_classes` failed.\n";
        const Report report = reportOn(log);
        QCOMPARE(verdictOf(report), "label-range at 1 blames ");
        QCOMPARE(report.findings.size(), 1U);
    }

    void takesTheSourceFromThePrompt() {
        const Report report = reportOn(
            ">>> a @ b\nTraceback (most recent call last):\n  File \"<stdin>\", line 1, in <module>\n" +
            outOfMemory);
        QCOMPARE(report.findings.at(0).blame.value().source, "a @ b");
    }

    void marksWhoseFrameItIs() {
        const Report report = reportOn(replaced(
            traceback.toStdString(), "  File \"/env",
            "  File \"/env/lib/python3.10/site-packages/timm/a.py\", line 1, in f\n  File \"/env"));
        TextList origins;
        for (const Frame& frame : report.findings.at(0).frames)
            origins.push_back(nameOf(frame.origin));
        QCOMPARE(joined(origins, " "), "user library pytorch");
    }

    void writesCommandsForTheLogsShell_data() {
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("command");
        QTest::newRow("posix") << "$ python /home/a/t.py" << "export CUDA_LAUNCH_BLOCKING=1";
        QTest::newRow("cmd") << R"(C:\a>python t.py)" << R"(set "CUDA_LAUNCH_BLOCKING=1")";
        QTest::newRow("powershell")
            << R"(PS C:\a> python t.py)" << "$env:CUDA_LAUNCH_BLOCKING = '1'";
    }

    void writesCommandsForTheLogsShell() {
        QFETCH(QString, place);
        QFETCH(QString, command);
        const Report report = reportOn(place.toStdString() +
                                       "\nRuntimeError: CUDA error: device-side assert triggered");
        QVERIFY(wordsOf(report.findings.at(0)).contains(command.toStdString()));
    }

    void keepsAnUnknownErrorsLineAndFrames() {
        const QString log =
            traceback.section('\n', 0, 4) + "\nacme.Mishap: the frob in /a/b is stuck";
        const Report report = reportOn(log.toStdString());
        QCOMPARE(verdictOf(report), "general at 6 blames net.py:7");
        QVERIFY(report.findings.at(0).generic);
        QVERIFY(report.findings.at(0).searchUrl.ends_with("the%20frob%20in%20is%20stuck"));
    }

    void tellsAFailureOutsideTheStack() {
        const auto ruleFor = [](const std::string& package) {
            const std::string frame =
                "  File \"/e/site-packages/" + package + "/a.py\", line 3, in f\n";
            return reportOn(frame + "acme.Mishap: the tensor's frob is stuck").findings.at(0).rule;
        };
        QCOMPARE(ruleFor("tensorflow"), "general/outside-pytorch");
        QVERIFY(ruleFor("timm") != "general/outside-pytorch");
    }

    void givesNoPyTorchAdviceInAnotherFramework() {
        const std::string error = "_pickle.UnpicklingError: pickle data was truncated";
        QCOMPARE(reportOn(error).findings.at(0).family, "checkpoint");
        const std::string frame = "  File \"/e/site-packages/paddle/io.py\", line 3, in load\n";
        QCOMPARE(reportOn(frame + error).findings.at(0).rule, "general/outside-pytorch");
        QVERIFY(reportOn("mxnet.base.MXNetError: cudaMalloc failed: out of memory")
                    .findings.at(0)
                    .generic);
    }

    void takesABareExceptionForAnError() {
        const std::string dialog = replaced(layout("dialog.log"), "mat1 and mat2 shapes", "frobs");
        QCOMPARE(verdictOf(reportOn(dialog)), "general at 3 blames net.py:7");
        QCOMPARE(verdictOf(reportOn("Exception: the frob is stuck")), "general at 1 blames ");
        const Report printed = reportOn(
            "loading\nthe frob is stuck\nException raised from frob at a.cpp:3 (most recent call first):");
        QCOMPARE(printed.findings.at(0).evidence.at(0).text, "the frob is stuck");
    }

    void quotesTheCodeThatTorchScriptPointsAt() {
        QCOMPARE(reportOn(layout("torchscript.log")).findings.at(0).evidence.at(1).text,
                 "return (fc).forward(x, )");
    }

    void takesAPrintedWhatAsOneIncident() {
        const std::string log = layout("torchscript.log");
        QCOMPARE(joined(rulesOf(reportOn(log.substr(log.find("The following")))), " "),
                 "shape/linear-input-size");
    }

    void raisesNoAlarmOnAHealthyLog() {
        const Report report =
            reportOn(progress(50) + "validation error: 0.12, 0 errors\nTraining finished.\n");
        QCOMPARE(outcomeOf(report), Outcome::Clean);
    }

    void findsOneErrorInALargeLog_data() {
        QTest::addColumn<int>("before");
        QTest::addColumn<int>("after");
        QTest::newRow("start") << 0 << 100'000;
        QTest::newRow("middle") << 61'234 << 50'000;
        QTest::newRow("end") << 100'000 << 0;
    }

    void findsOneErrorInALargeLog() {
        QFETCH(int, before);
        QFETCH(int, after);
        const std::string log = progress(before) + traceback.toStdString() + '\n' + progress(after);
        QCOMPARE(verdictOf(reportOn(log)), shapeFaultAt(before + 6));
    }

    void findsOneErrorAmongThousandsOfNearMisses() {
        const std::string misses =
            replaced(std::string(9000, 'x'), "x", "mat1 and mat2 shapes cannot be multiplied?\n");
        const Report report = reportOn(misses + traceback.toStdString() + '\n' + misses);
        QVERIFY(std::ranges::contains(rulesOf(report), "shape/linear-input-size"));
    }

    void tellsAFailingNumberFromZeroInALargeLog() {
        const std::string fine =
            replaced(std::string(9000, 'x'), "x", "Process finished with exit code 0\n");
        const Report report = reportOn(fine + "Process finished with exit code 4\n" + fine);
        QCOMPARE(verdictOf(report), "general at 9001 blames ");
    }

    void findsAnErrorAmongUnlikeLinesThatSayError() {
        std::string noise;
        for (int line = 0; line < 9000; ++line)
            noise += "error: no file " +
                     std::string(1 + line % 40, static_cast<char>('a' + line % 23)) + '\n';
        const Report report = reportOn(noise + outOfMemory + noise);
        QCOMPARE(verdictOf(report), "memory at 9001 blames ");
    }

    void copesWithNoLineBreaks() {
        const std::string filler = replaced(progress(40'000), "\n", " ");
        const Report report = reportOn(filler + replaced(outOfMemory, "\n", " ") + filler);
        QCOMPARE(verdictOf(report), "memory at 1 blames ");
        QVERIFY(report.findings.at(0).evidence.at(0).text.contains("CUDA out of memory"));
    }

    void keepsLineNumbersTrueUnderRandomCuts() {
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the test is repeatable.
        std::set<std::string> all;
        for (const auto& file : std::filesystem::directory_iterator(LAYOUTS)) {
            if (file.path().extension() == ".log")
                all.insert(layout(file.path()));
        }
        const TextList layouts(all.begin(), all.end());
        for (int round = 0; round < 200; ++round) {
            std::string log = layouts.at(random() % layouts.size());
            log.insert(random() % log.size(), layouts.at(random() % layouts.size()));
            log.erase(random() % log.size(), random() % 200);
            for (const Finding& finding : reportOn(log).findings) {
                for (const Evidence& evidence : finding.evidence) {
                    const auto before = std::string_view(log).substr(0, evidence.offset.value());
                    QCOMPARE(evidence.line.value(), std::ranges::count(before, '\n') + 1);
                }
            }
        }
    }
};

QTEST_GUILESS_MAIN(LogTest)
#include "log_test.moc"
