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
    'store actions',
    `//- a.js
function cart(state, action) { switch (action.type) { case 'add': return 1 } }
function user(state, action) { switch (action.type) { case 'login': return 1 } }
export const store = createStore({ mutations: { empty(state) {} } })
function click(dispatch) { dispatch({ type: 'add' }) }
function clear(context) { context.commit('cart/empty') }`,
    ['click store-action cart', expect.stringMatching(/^clear store-action .*empty$/)],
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
