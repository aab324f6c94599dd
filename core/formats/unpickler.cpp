#include "core/formats/unpickler.h"

#include "core/formats/escapes.h"
#include "core/formats/joblib.h"
#include "core/formats/read_limits.h"

#include <utility>

namespace triage::formats {

namespace {

/// Python's stack machine, building records where Python would make objects.
class Unpickler {
public:
    Unpickler(Cursor input, const Reading& reading)
        : m_input(input), m_size(input.left()), m_reading(reading), m_tree(reading.tree) {}

    Pickle read(Cursor& after) {
        try {
            while (readStretch())
                m_reading.job.progress(1 - static_cast<double>(m_input.left()) / m_size);
            m_pickle.root = pop();
        } catch (Problem& problem) {
            m_pickle.problem = std::move(problem);
            if (!m_stack.empty() && m_stack.front().size() > 0)
                m_pickle.root = m_stack.front();
        }
        m_pickle.memoSize = m_memo.size();
        after = m_input;
        return std::move(m_pickle);
    }

private:
    /// Returns whether there is more. Kept as one function with its helpers, for speed.
    [[gnu::flatten]] bool readStretch() {
        for (int steps = 0; steps < 1 << 18; ++steps) {
            const char* opcode = m_input.take(1).data();
            if (!step(opcode))
                return false;
        }
        const std::size_t held = (m_stack.size() + m_marks.size() + m_memo.size()) * sizeof(Node);
        m_tree.arena.charge(held - std::min(held, m_charged));
        if (m_charged == 0)
            reserveMemo();
        m_charged = std::max(held, m_charged);
        return true;
    }

    /// Going by the first stretch, so that it need not be copied as it grows. Room that stays
    /// unused costs nothing.
    [[gnu::noinline]] void reserveMemo() {
        const std::size_t stretches = m_size / (m_size - m_input.left()) + 1;
        m_memo.reserve(std::min<std::size_t>(m_memo.size() * stretches, limits::memory() / 64));
    }

    // clang-format off
    bool step(const char* opcode) {
        switch (const auto op = static_cast<Op>(*opcode)) {
        case Op::None: pushLeaf(Kind::None, opcode, 0); break;
        case Op::NewTrue:
        case Op::NewFalse: pushLeaf(Kind::Bool, opcode, 0); break;
        case Op::BinInt1: pushLeaf(Kind::Int, opcode, 1); break;
        case Op::BinInt2: pushLeaf(Kind::Int, opcode, 2); break;
        case Op::BinInt: pushLeaf(Kind::Int, opcode, 4); break;
        case Op::Long1: pushLeaf(Kind::Int, opcode, u8()); break;
        case Op::Long4: pushLeaf(Kind::Int, opcode, u32()); break;
        case Op::BinFloat: pushLeaf(Kind::Float, opcode, 8); break;
        case Op::ShortBinString:
        case Op::ShortBinUnicode: pushLeaf(Kind::String, opcode, u8()); break;
        case Op::BinString:
        case Op::BinUnicode: pushLeaf(Kind::String, opcode, u32()); break;
        case Op::BinUnicode8: pushLeaf(Kind::String, opcode, u64()); break;
        case Op::ShortBinBytes: pushLeaf(Kind::Bytes, opcode, u8()); break;
        case Op::BinBytes: pushLeaf(Kind::Bytes, opcode, u32()); break;
        case Op::BinBytes8:
        case Op::ByteArray8: pushLeaf(Kind::Bytes, opcode, u64()); break;

        case Op::EmptyList: pushSequence(Kind::List, m_stack.size()); break;
        case Op::EmptyTuple: pushSequence(Kind::Tuple, m_stack.size()); break;
        case Op::EmptySet: pushSequence(Kind::Set, m_stack.size()); break;
        case Op::EmptyDict: pushSequence(Kind::Dict, m_stack.size()); break;
        case Op::Tuple1: pushSequence(Kind::Tuple, last(1)); break;
        case Op::Tuple2: pushSequence(Kind::Tuple, last(2)); break;
        case Op::Tuple3: pushSequence(Kind::Tuple, last(3)); break;
        case Op::Tuple: pushSequence(Kind::Tuple, popMark()); break;
        case Op::Append: addItems(last(1)); break;
        case Op::Appends:
        case Op::AddItems: addItems(popMark()); break;
        case Op::SetItem: addEntries(last(2)); break;
        case Op::SetItems: addEntries(popMark()); break;

        case Op::Memoize: m_memo.push_back(top()); break;
        case Op::BinPut: put(u8()); break;
        case Op::LongBinPut: put(u32()); break;
        case Op::BinGet: get(u8()); break;
        case Op::LongBinGet: get(u32()); break;
        case Op::Mark: m_marks.push_back(m_stack.size()); break;
        case Op::Stop: return false;
        default: rareStep(op, opcode);
        }
        return true;
    }

    [[gnu::noinline]] void rareStep(Op op, const char* opcode) {
        switch (op) {
        case Op::Int:
        case Op::Long:
        case Op::Float: pushDecimal(op, opcode); break;
        case Op::String: push(m_tree.counted(Kind::String, Op::BinString, fromStringLiteral(line()))); break;
        case Op::Unicode: push(m_tree.string(fromRawUnicodeEscape(m_input.line()))); break;
        case Op::List: pushSequence(Kind::List, popMark()); break;
        case Op::Dict: pushDict(); break;
        case Op::FrozenSet: pushFrozenSet(); break;
        case Op::Put: put(index()); break;
        case Op::Get: get(index()); break;

        case Op::Global: push(namedGlobal()); break;
        case Op::StackGlobal: pushStackGlobal(); break;
        case Op::Ext1: pushExtension(u8()); break;
        case Op::Ext2: pushExtension(m_input.read<std::uint16_t>()); break;
        case Op::Ext4: pushExtension(u32()); break;
        case Op::Reduce:
        case Op::NewObj:
        case Op::NewObjEx: pushCall(op); break;
        case Op::Inst:
        case Op::Obj: pushOldInstance(op); break;
        case Op::PersId: pushInstance(Op::BinPersId, {}, m_tree.string(line())); break;
        case Op::BinPersId: pushInstance(op, {}, pop()); break;
        case Op::Build: build(); break;

        case Op::Proto: setProtocol(u8()); break;
        case Op::Frame: u64(); break;
        case Op::Dup: pushAgain(top()); break;
        case Op::Pop: discard(); break;
        case Op::PopMark: m_stack.resize(popMark()); break;
        case Op::NextBuffer: throw Problem{Problem::Cause::External, "buffer"};
        case Op::ReadOnlyBuffer: break;
        default: corrupt("pickle");
        }
    }
    // clang-format on

    std::uint8_t u8() { return m_input.read<std::uint8_t>(); }
    std::uint32_t u32() { return m_input.read<std::uint32_t>(); }
    std::uint64_t u64() { return m_input.read<std::uint64_t>(); }

    /// A line that Python refuses with CR at its end.
    std::string_view line() {
        const std::string_view text = m_input.line();
        if (text.ends_with('\r'))
            throw Problem{Problem::Cause::LineEndings, "pickle"};
        return text;
    }

    std::size_t index() {
        const auto number = parseNumber<std::uint32_t>(line());
        require(number.has_value());
        return *number;
    }

    [[noreturn, gnu::noinline]] static void fail() { corrupt("pickle"); }
    static void require(bool condition) {
        if (!condition) [[unlikely]]
            fail();
    }

    void push(Node node) { m_stack.push_back(node); }
    Node top() const { return m_stack[last(1)]; }
    Node pop() {
        const Node node = top();
        m_stack.pop_back();
        return node;
    }

    /// Where the last `count` values start.
    std::size_t last(std::size_t count) const {
        require(count <= m_stack.size());
        return m_stack.size() - count;
    }

    std::size_t popMark() {
        require(!m_marks.empty() && m_marks.back() <= m_stack.size());
        const std::size_t start = m_marks.back();
        m_marks.pop_back();
        return start;
    }

    std::span<const Node> from(std::size_t start) const {
        return std::span(m_stack).subspan(start);
    }
    void dropFrom(std::size_t start) { m_stack.erase(m_stack.begin() + start, m_stack.end()); }

    void discard() {
        if (!m_marks.empty() && m_marks.back() == m_stack.size())
            m_marks.pop_back();
        else
            pop();
    }

    void put(std::size_t slot) {
        if (slot == m_memo.size())
            return m_memo.push_back(top());
        // Each slot below this one was filled by an opcode, or by one that was optimised away.
        require(slot <= m_size - m_input.left() + 256);
        m_memo.resize(std::max(m_memo.size(), slot + 1));
        m_memo[slot] = top();
    }

    void get(std::size_t slot) {
        require(slot < m_memo.size() && m_memo[slot]);
        pushAgain(m_memo[slot]);
    }

    /// A few bytes may be the value of a NumPy scalar.
    void pushAgain(Node node) {
        if (Record* record = NodeAccess::record(node))
            record->isRecalled = true;
        else if (node.kind() < Kind::String || (node.is(Kind::Bytes) && node.text().size() <= 8))
            m_tree.sharesNumbers = true;
        push(node);
    }

    void setProtocol(int protocol) {
        if (protocol > 5)
            throw Problem{Problem::Cause::Unsupported, "pickle", {}, std::to_string(protocol)};
        m_pickle.protocol = protocol;
    }

    void pushLeaf(Kind kind, const char* opcode, std::uint64_t length) {
        m_input.take(length);
        push(NodeAccess::leaf(kind, opcode));
    }

    void pushDecimal(Op op, const char* opcode) {
        const std::string_view text = line();
        if (op == Op::Float) {
            require(parseNumber<double>(text).has_value());
            return push(NodeAccess::leaf(Kind::Float, opcode));
        }
        require(!text.empty() && text.find_first_not_of("-0123456789L") == std::string_view::npos);
        push(NodeAccess::leaf(text == "00" || text == "01" ? Kind::Bool : Kind::Int, opcode));
    }

    void pushSequence(Kind kind, std::size_t start) {
        const Node made = m_tree.sequence(kind, from(start));
        dropFrom(start);
        push(made);
    }

    void pushFrozenSet() {
        pushSequence(Kind::Set, popMark());
        NodeAccess::record(top())->isFrozen = true;
    }

    void pushDict() {
        const std::size_t start = popMark();
        require(from(start).size() % 2 == 0);
        const Node made = m_tree.dict(from(start));
        dropFrom(start);
        push(made);
    }

    /// The container below `start`, or the one in which an instance collects such additions.
    Record& target(std::size_t start, Kind kind, Node Instance::* part) {
        require(start > 0);
        Node node = m_stack[start - 1];
        if (Instance* instance = instanceOf(node)) {
            if (!(instance->*part))
                instance->*part = m_tree.sequence(kind);
            node = instance->*part;
            takeTurn(*instance);
        }
        require(node.is(kind) || (kind == Kind::List && node.is(Kind::Set)));
        return *NodeAccess::record(node);
    }

    void addItems(std::size_t start) {
        m_tree.append(target(start, Kind::List, &Instance::items), from(start));
        dropFrom(start);
    }

    void addEntries(std::size_t start) {
        require(from(start).size() % 2 == 0);
        m_tree.insert(target(start, Kind::Dict, &Instance::entries), from(start));
        dropFrom(start);
    }

    Node namedGlobal() {
        const std::string_view module = line();
        return m_tree.symbol(module, line());
    }

    void pushStackGlobal() {
        const Node name = pop();
        const Node module = pop();
        require(module.is(Kind::String) && name.is(Kind::String));
        push(m_tree.symbol(module.text(), name.text()));
    }

    // Only the writing program's `copyreg` knows what the code stands for.
    void pushExtension(std::uint32_t code) {
        m_tree.irregular = true;
        push(m_tree.symbol("copyreg", "extension_" + std::to_string(code)));
    }

    /// Moves the instance behind all that have been changed so far.
    void takeTurn(Instance& instance) {
        std::vector<Instance*>& order = m_pickle.instances;
        if (!order.empty() && order.back() == &instance)
            return;
        if (instance.turn < order.size() && order[instance.turn] == &instance)
            order[instance.turn] = nullptr;
        instance.turn = order.size();
        order.push_back(&instance);
    }

    Instance& pushInstance(Op op, Node callable, Node arguments) {
        Instance& instance = m_tree.instance(op);
        instance.callable = callable;
        instance.arguments = arguments;
        takeTurn(instance);
        push(nodeOf(instance));
        if (const Symbol* symbol = symbolOf(callable)) {
            Global& global = m_tree.globals[symbol->index];
            if (!std::exchange(global.called, true))
                global.firstCall = nodeOf(instance);
        }
        return instance;
    }

    void pushCall(Op op) {
        const Node keywords = op == Op::NewObjEx ? pop() : Node();
        const Node arguments = pop();
        pushInstance(op, pop(), arguments).keywords = keywords;
    }

    void pushOldInstance(Op op) {
        const std::size_t start = popMark();
        require(op == Op::Inst || start < m_stack.size());
        const Node callable = op == Op::Inst ? namedGlobal() : m_stack[start];
        const Node arguments = m_tree.sequence(Kind::Tuple, from(start + (op == Op::Obj)));
        dropFrom(start);
        pushInstance(Op::Obj, callable, arguments);
    }

    void build() {
        const Node state = pop();
        Instance* instance = instanceOf(top());
        m_tree.irregular |= !instance || instance->state;
        if (!instance)
            return;
        instance->state = state;
        if (roleOf(instance->callable) == Role::JoblibArray) {
            m_pickle.usesJoblib = true;
            readJoblibArray(*instance, m_input, m_reading);
        }
        takeTurn(*instance);
    }

    Cursor m_input;
    std::size_t m_size;
    const Reading& m_reading;
    Tree& m_tree;
    Pickle m_pickle;
    std::vector<Node> m_stack;
    std::vector<std::size_t> m_marks;
    std::vector<Node, BlockAllocator<Node>> m_memo;
    std::size_t m_charged = 0;
};

} // namespace

Reading Reading::embedded() const {
    if (depth >= limits::embeddedFiles)
        pastLimit("embedding", limits::embeddedFiles);
    return {tree, job, depth + 1};
}

Pickle unpickle(Cursor& input, const Reading& reading) {
    return Unpickler(input, reading).read(input);
}

} // namespace triage::formats
