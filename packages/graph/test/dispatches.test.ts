import { extractFiles } from '@codemap/extract'
import { buildCodeGraph, exportGraph, findPaths, updateCodeGraph } from '@codemap/graph'
import { expect, test } from 'vitest'
import { graphOf } from '../../../tooling/fixture.js'

const nameOf = (id) => id.split('#')[1] ?? id
const dispatchesIn = (graph) =>
  [...graph.edges(['dispatches'])].map(({ from, to, via }) => `${nameOf(from)} ${via} ${nameOf(to)}`)

test.each([
  [
    'a function passed as an argument, and not one that is only kept',
    `//- a.ts
function retry(times, work, spare) { work() }
function load() {}
function save() {}
function main() { retry(3, load, save); setTimeout(save); removeEventListener('x', load) }`,
    ['retry argument load', 'main argument save'],
  ],
  [
    'callbacks in a set',
    `//- a.ts
class Scene {
  private callbacks = new Set()
  onUpdate(callback) { this.callbacks.add(callback) }
  update() { for (const each of Array.from(this.callbacks)) each() }
}
function paint() {}
new Scene().onUpdate(paint)`,
    ['Scene.update callback-list paint'],
  ],
  [
    'a closure, by what it calls',
    '//- a.rs\nfn locked(work: impl Fn()) { work() }\nfn save() {}\nfn main() { locked(|| save()) }',
    ['locked closure save'],
  ],
  [
    'a field in Python, and a keyword argument',
    `//- a.py
from collections import defaultdict
class Job:
    def __init__(self, name, done=None):
        self.done = done
        self.table = defaultdict(lambda: print(1))
    def run(self):
        self.done()
        self.table[1]()
def ring(): pass
Job("a", done=ring)`,
    ['Job.run callback ring'],
  ],
  [
    'a list of middleware in Go',
    `//- a.go
package a
type Router struct { handlers []func() }
func (r *Router) Use(handlers ...func()) { r.handlers = append(r.handlers, handlers...) }
func (r *Router) Serve() { for _, handler := range r.handlers { handler() } }
func logger() {}
func setUp(r *Router) { r.Use(logger) }`,
    ['Router.Serve callback-list logger'],
  ],
  [
    'a method reference and an interface in Java',
    `//- A.java
interface Door { void open(); }
class Gate implements Door { public void open() {} }
class A {
  void later(Runnable task) { task.run(); }
  void save() {}
  void main() { later(this::save); }
}`,
    ['Door.open interface Gate.open', 'A.later argument A.save'],
  ],
  [
    'events by name',
    `//- a.js
function opened() {}
function closed() {}
function wire(bus) { bus.on('open', opened); bus.on('close', closed) }
function open(bus) { bus.emit('open') }`,
    ['open event opened'],
  ],
  [
    'props, wrapped components and state',
    `//- a.tsx
function Base({ onSave }) { onSave() }
const Form = memo(Base)
class App extends Component {
  save = () => { this.setState({}) }
  render() { return <Form onSave={this.save} /> }
}
function Counter() {
  const [count, setCount] = useState(0)
  function add() { setCount(count + 1) }
}`,
    [
      'Base named-argument App.save',
      'App.save react-render App.render',
      'App.render callback Base',
      'Counter.add react-render Counter',
    ],
  ],
  [
    "the members of a React context, through the hooks that return it, and not a hook's options",
    `//- auth.tsx
const Auth = createContext(null)
export const Close = createContext(null)
export function Provider() {
  const logout = useCallback(() => {}, [])
  function login() {}
  function close() {}
  const value = useMemo(() => ({ logout, enter: login }), [])
  return <Auth.Provider value={value}><Close.Provider value={close} /></Auth.Provider>
}
function useAuthOrNull(options) { return useContext(Auth) }
export function useAuth() { const auth = useAuthOrNull({ logout: spare }); return auth }
function spare() {}
//- menu.tsx
import { Close, useAuth } from './auth'
function leave() { const { logout } = useAuth(); logout() }
function come() { useAuth().enter() }
function shut() { const close = useContext(Close); close() }
function other() { useOther().logout() }`,
    ['leave context Provider.logout', 'come context Provider.login', 'shut context Provider.close'],
  ],
  [
    'what Vue and Svelte provide under a string or a constant',
    `//- a.js
const TILL = Symbol()
function ring() {}
function open() {}
function shut() {}
function parent() { provide('bell', ring); provide('door', { shut }); setContext(TILL, { open }) }
function knock() { const bell = inject('bell'); bell() }
function leave() { const { shut } = inject('door'); shut() }
function pay() { const till = getContext(TILL); till.open() }
function idle() { const bell = inject('horn'); bell() }`,
    ['knock context ring', 'leave context shut', 'pay context open'],
  ],
  [
    "a Vue component's events, which reach only the handlers on its own tag",
    `//- Row.vue
<template><button @click="$emit('drop')" /></template>
<script>export default { methods: { save() { this.$emit('rowSaved') }, ping() { socket.emit('drop') } } }</script>
//- Other.vue
<template><p /></template>
//- Table.vue
<template><Row @row-saved.once="reload" v-on:drop="remove(1)" /><Other @drop="spare" /></template>
<script setup>
import Row from './Row.vue'
import Other from './Other.vue'
function reload() {}
function remove(id) {}
function spare() {}
</script>`,
    ['Row.vue event remove', 'default.methods.save event reload'],
  ],
  [
    'store actions',
    `//- a.js
function cart(state, action) { switch (action.type) { case 'add': return 1 } }
function user(state, action) { switch (action.type) { case 'login': return 1 } }
export const store = createStore({ mutations: { empty(state) {} } })
function click(dispatch) { dispatch({ type: 'add' }) }
function clear(context) { context.commit('cart/empty') }`,
    ['click store-action cart', expect.stringMatching(/^clear store-action .*empty$/)],
  ],
  [
    'a delegate, an event and a table in C#',
    `//- A.cs
class Pump {
  public event Action Filled;
  Action done;
  Dictionary<string, Action> steps = new() { ["prime"] = Prime };
  public Pump(Action done) { this.done = done; }
  static void Prime() {}
  public void Stop() { done?.Invoke(); }
  public void Fill() { Filled(); }
  public void Step(string name) { steps[name](); }
}
class Shed {
  void Ring() {}
  void Log() {}
  void Main() { var pump = new Pump(Ring); pump.Filled += Log; }
}`,
    ['Pump.Stop callback Shed.Ring', 'Pump.Fill callback-list Shed.Log', 'Pump.Step callback Pump.Prime'],
  ],
  [
    'a property, a list and a trailing lambda in Kotlin',
    `//- a.kt
class Pump(val done: () -> Unit) {
  val listeners = mutableListOf<() -> Unit>()
  fun listen(listener: () -> Unit) { listeners.add(listener) }
  fun stop() { done() }
  fun fill() { listeners.forEach { it() } }
}
fun locked(work: () -> Unit) { work() }
fun ring() {}
fun log() {}
fun save() {}
fun main() {
  val pump = Pump(::ring)
  pump.listen { log() }
  locked { save() }
}`,
    ['Pump.stop callback ring', 'Pump.fill callback-list log', 'locked closure save'],
  ],
  [
    'a property, a list and a trailing closure in Swift',
    `//- a.swift
class Pump {
  var done: (() -> Void)?
  var listeners: [() -> Void] = []
  func listen(_ listener: @escaping () -> Void) { listeners.append(listener) }
  func stop() { done?() }
  func fill() { for listener in listeners { listener() } }
}
func locked(work: () -> Void) { work() }
func ring() {}
func log() {}
func save() {}
func main() {
  let pump = Pump()
  pump.done = ring
  pump.listen { log() }
  locked { save() }
}`,
    ['Pump.stop callback ring', 'Pump.fill callback-list log', 'locked closure save'],
  ],
  [
    'a block that is kept, one that is yielded to, and a table in Ruby',
    `//- a.rb
class Pump
  def initialize
    @listeners = []
  end
  def listen(&block)
    @listeners << block
  end
  def fill
    @listeners.each { |listener| listener.call }
  end
  def locked
    yield
  end
end
class Shed
  STEPS = { prime: -> { Shed.prime } }
  def self.prime; end
  def log; end
  def save; end
  def step(name)
    STEPS[name].call
  end
  def main
    pump = Pump.new
    pump.listen { log() }
    pump.locked { save() }
  end
end`,
    ['Pump.fill callback-list Shed.log', 'Pump.locked closure Shed.save', 'Shed.step callback-list Shed.prime'],
  ],
  [
    'a property, a list and the forms of a callable in PHP',
    `//- a.php
<?php
class Pump {
  private array $listeners = [];
  public function __construct(private Closure $done) {}
  public function listen(callable $listener) { $this->listeners[] = $listener; }
  public function stop() { ($this->done)(); }
  public function fill() { foreach ($this->listeners as $listener) { call_user_func($listener); } }
}
class Shed {
  function ring() {}
  function log() {}
  function save() {}
  function main() {
    $pump = new Pump($this->ring(...));
    $pump->listen([$this, 'log']);
    $pump->listen(fn() => $this->save());
  }
}`,
    ['Pump.stop callback Shed.ring', 'Pump.fill callback-list Shed.log', 'Pump.fill callback-list Shed.save'],
  ],
  [
    'the fields of a struct in C, filled by name, in order and by assignment',
    `//- a.c
struct ops { void (*open)(void); void (*close)(void); void (*sync)(void); };
struct command { const char *name; void (*run)(void); };
void open_file(void) {}
void close_file(void) {}
void help(void) {}
void quit(void) {}
static struct ops file_ops = { .open = open_file };
static struct command commands[] = { { "help", help }, { "quit", quit } };
void set_up(struct ops *ops) { ops->close = &close_file; }
void start(struct ops *ops) { ops->open(); }
void stop(struct ops *ops) { (*ops->close)(); ops->sync(); }
void obey(int at) { commands[at].run(); }`,
    ['start callback open_file', 'stop callback close_file', 'obey callback help', 'obey callback quit'],
  ],
  [
    'a std::function and a vector of them in C++',
    `//- a.cpp
class Pump {
 public:
  explicit Pump(std::function<void()> done) : done_(std::move(done)) {}
  void listen(std::function<void()> listener) { listeners_.push_back(listener); }
  void stop() { done_(); }
  void fill() { for (auto& listener : listeners_) listener(); }
 private:
  std::function<void()> done_;
  std::vector<std::function<void()>> listeners_;
};
void ring() {}
void note() {}
int main() {
  Pump pump(ring);
  pump.listen([] { note(); });
}`,
    ['Pump.stop callback ring', 'Pump.fill callback-list note'],
  ],
  [
    'a channel in Go, and a function that is sent on it',
    `//- a.go
package a
type Pool struct { jobs chan func(); idle chan bool }
func New() *Pool { return &Pool{jobs: make(chan func()), idle: make(chan bool)} }
func (p *Pool) Submit(job func()) { p.jobs <- job }
func (p *Pool) work() { for job := range p.jobs { job() } }
func (p *Pool) wait() { <-p.idle }
func save() {}
func main() { New().Submit(save) }`,
    ['Pool.Submit channel Pool.work', 'Pool.work callback-list save'],
  ],
  [
    'the two ends of a channel in Rust',
    `//- a.rs
fn produce(sender: Sender<u8>) { sender.send(1); }
fn consume(receiver: Receiver<u8>) { receiver.recv(); }
fn other(receiver: Receiver<u8>) { receiver.recv(); }
fn main() {
  let (sender, receiver) = mpsc::channel();
  produce(sender);
  consume(receiver);
}`,
    ['produce channel consume'],
  ],
  [
    'a queue between threads in Python',
    `//- a.py
import queue
class Pool:
    def __init__(self):
        self.jobs = queue.Queue()
        self.names = {}
    def submit(self, job):
        self.jobs.put(job)
    def work(self):
        self.jobs.get()
    def name(self):
        self.names.get("a")`,
    ['Pool.submit channel Pool.work'],
  ],
  [
    'a blocking queue in Java',
    `//- Pool.java
class Pool {
  private final BlockingQueue<String> jobs = new LinkedBlockingQueue<>();
  void submit(String job) { jobs.put(job); }
  void work() { jobs.take(); }
}`,
    ['Pool.submit channel Pool.work'],
  ],
  [
    'a channel in Kotlin',
    `//- a.kt
class Pool {
  private val jobs = Channel<String>()
  suspend fun submit(job: String) { jobs.send(job) }
  suspend fun work() { for (job in jobs) println(job) }
}`,
    ['Pool.submit channel Pool.work'],
  ],
  [
    'a channel in C#',
    `//- Pool.cs
class Pool {
  readonly Channel<string> jobs = Channel.CreateUnbounded<string>();
  async Task Submit(string job) { await jobs.Writer.WriteAsync(job); }
  async Task Work() { await jobs.Reader.ReadAsync(); }
}`,
    ['Pool.Submit channel Pool.Work'],
  ],
  [
    'a table of functions, and one key of a table of objects',
    `//- a.ts
function add() {}
function drop() {}
function undo() {}
const steps = { add, drop }
const tools = [{ run: add, revert: undo }]
function step(name) { steps[name]() }
function revert() { for (const tool of tools) tool.revert() }`,
    ['step callback-list add', 'step callback-list drop', 'revert callback-list undo'],
  ],
  [
    'a table in Python',
    `//- a.py
def add(): pass
def drop(): pass
STEPS = {"add": add, "drop": drop}
def step(name):
    STEPS.get(name)()`,
    ['step callback-list add', 'step callback-list drop'],
  ],
  [
    'a table in Go',
    `//- a.go
package a
func add() {}
var steps = map[string]func(){"add": add}
func step(name string) { if run, ok := steps[name]; ok { run() } }`,
    ['step callback add'],
  ],
  [
    'a promise, and a deferred that keeps its callbacks',
    `//- a.js
class Deferred {
  waiting = []
  done(callback) { this.waiting.push(callback) }
  resolve() { while (this.waiting.length) this.waiting.shift()() }
}
function show() {}
function warn() {}
function load() { fetch('x').catch(warn); new Deferred().done(show) }`,
    ['Deferred.resolve callback-list show', 'load argument warn'],
  ],
  [
    "a future's and a deferred's callbacks in Python",
    `//- a.py
def show(result): pass
def warn(failure): pass
def load(future, deferred):
    future.add_done_callback(show)
    deferred.addErrback(warn)`,
    ['load argument show', 'load argument warn'],
  ],
  [
    'a visitor that is an object of functions',
    `//- a.js
function walk(tree, visitor) { visitor.enter(tree) }
function count() {}
function skip() {}
function main(tree) { walk(tree, { enter: count, leave: skip }) }`,
    ['walk named-argument count'],
  ],
  [
    'a visitor whose methods are written in place',
    `//- a.js
function walk(tree, visitor) { visitor.enter(tree) }
function count() {}
function main(tree) { walk(tree, { enter(node) { count() } }) }`,
    ['walk named-argument main.enter'],
  ],
  [
    "a visitor that finds its method by a name's start",
    `//- a.py
class Walker:
    def visit(self, node):
        method = getattr(self, "visit_" + node.kind, None)
        method(node)
    def visit_leaf(self, node): pass
    def reset(self): pass
class Printer(Walker):
    def visit_branch(self, node): pass`,
    ['Walker.visit reflection Walker.visit_leaf', 'Walker.visit reflection Printer.visit_branch'],
  ],
  [
    'a protocol in Python, and only the classes that have all of it',
    `//- a.py
from typing import Protocol
class Store(Protocol):
    def read(self, key): ...
    def write(self, key, value): ...
class Disk:
    def read(self, key): pass
    def write(self, key, value): pass
class Socket:
    def read(self, key): pass`,
    ['Store.read protocol Disk.read', 'Store.write protocol Disk.write'],
  ],
  [
    'such a name in a variable, and in Ruby, JavaScript and PHP',
    `//- a.js
class Tap { turn(event) { this[\`on\${event}\`]() } onOpen() {} shut() {} }
//- a.php
<?php class Hose { function turn($event) { $name = 'on' . $event; $this->$name(); } function onOpen() {} }
//- a.rb
class Can
  def turn(event); send("on_#{event}"); end
  def on_open; end
end`,
    ['Tap.turn reflection Tap.onOpen', 'Hose.turn reflection Hose.onOpen', 'Can.turn reflection Can.on_open'],
  ],
])('%s', async (_, fixture, expected) => {
  expect(dispatchesIn(await graphOf(fixture))).toEqual(expected)
})

test('a call with too many possible targets has no edge, and what a test passes does not count', async () => {
  const users = (count) =>
    Array.from({ length: count }, (_, index) => `function f${index}() {}\nrun(f${index})`).join('\n')
  const edges = async (count) =>
    dispatchesIn(
      await graphOf(
        `//- a.ts\nexport function run(f) { f() }\n${users(count)}\n//- a.test.ts\nimport { run } from './a'\n${users(5)}`,
      ),
    )
  expect([(await edges(12)).length, (await edges(13)).length]).toEqual([12, 0])
})

test('an edge names its wiring in a third file, carries a path, and goes when that file stops wiring it', async () => {
  const files = [
    { path: 'run.ts', text: 'export function run(work) {\n  work()\n}' },
    { path: 'load.ts', text: 'export function load() {}' },
  ]
  const main = (call) => ({
    path: 'main.ts',
    text: `import { run } from './run'\nimport { load } from './load'\n${call}`,
  })
  const graph = buildCodeGraph(await extractFiles([...files, main('run(load)')]))
  expect(graph.edgesTo('load.ts#load', ['dispatches'])).toMatchObject([
    { from: 'run.ts#run', line: 2, provenance: 'synthesized', sites: [{ file: 'main.ts', line: 3, column: 4 }] },
  ])
  expect(findPaths(graph, 'run', 'load').paths[0][1]).toMatchObject({ how: 'dispatches', via: 'argument' })
  const updated = updateCodeGraph(graph, await extractFiles([main('run(1, load)')]))
  expect(dispatchesIn(updated)).toEqual([])
  expect(exportGraph(updated)).toEqual(
    exportGraph(buildCodeGraph(await extractFiles([...files, main('run(1, load)')]))),
  )
})

test('a call on an entry of a table of objects leads to the method that they all override', async () => {
  const graph = await graphOf(`
//- pump.js
export class Channel { pour(water) {} }
export class Ditch extends Channel { pour(water) {} }
export class Pipe extends Channel { pour(water) {} }
//- main.js
import { Ditch, Pipe } from './pump'
class Field {
  static open() {
    this.channels = {}
    for (const each of [new Ditch(), new Pipe()]) this.channels[each.name] = each
  }
  static flood(name) { this.channels[name].pour(1) }
}`)
  expect(graph.edgesFrom('main.js#Field.flood', ['invokes']).map(({ to }) => nameOf(to))).toEqual(['Channel.pour'])
})
