/**
 * In a library nearly every test reaches nearly everything, through a few hubs. So reach alone selects nothing, and
 * each way is graded instead: it weakens with every step, and most where it passes a node that many others use.
 *
 * @module
 */
import type { AffectedTest, AffectedTests, CodeEdge, CodeGraph, CodeNode } from '@codemap/core'
import { appendTo, checkCall, compareText, isWithin } from '@codemap/core/internal'
import { findNode } from '../find-node.js'
import { baseNameOf, folderOf } from '../folders.js'
import { dependentsOf, possibleCallersOf } from './impact.js'
import { cut, type ListOptions, nodeAt, overridesOf, possibleCallsOf, withDescendants } from './listing.js'
import { looseEndsTo } from './loose-ends.js'

const STEP = 0.7
const KINSHIP = 0.5
/** Tests below this share of the best one's score are `distant`. */
const FAINT = 0.1

/** The tests to run first after a change to the given symbols or files. */
export function findAffectedTests(
  graph: CodeGraph,
  seeds: string | readonly string[],
  options: ListOptions = {},
): AffectedTests {
  options = checkCall('findAffectedTests', { graph, seeds }, options, ['limit'])
  const changed = [seeds].flat().flatMap((name) => withDescendants(graph, findNode(graph, name)))
  const reach = spread(graph, changed)
  const reachedIn = new Map<string, CodeNode[]>()
  for (const node of reach.keys()) if (node.role === 'test') appendTo(reachedIn, node.file, node)
  const likeness = pathLikeness(graph, new Set(changed.map(({ file }) => file)))
  const twins = twinsOf(graph, changed, likeness)
  const strengthOf = (node: CodeNode): number => reach.get(node)?.strength ?? 0

  const all = [...new Set([...reachedIn.keys(), ...twins])]
    .filter((file) => holdsTests(graph, file))
    .map((file): AffectedTest => {
      const nodes = (reachedIn.get(file) ?? []).sort((a, b) => strengthOf(b) - strengthOf(a))
      const chain: string[] = []
      for (let node: CodeNode | undefined = nodes[0]; node; node = reach.get(node)?.previous) chain.push(node.id)
      const best = nodes.length > 0 ? strengthOf(nodes[0]) : 0
      const close = nodes.filter((node) => strengthOf(node) >= best / 2)
      const tie = best * (1 - 0.4 / Math.sqrt(close.length || 1))
      // A test that can reach the change, however faintly, is likelier to cover it if its path says the same things.
      const kinship = best > 0 ? KINSHIP * likeness(file) : 0
      const score = twins.has(file) ? 0.5 + tie / 2 + (best > 0 ? 0.2 : 0) : tie + (1 - tie) * kinship
      return {
        file,
        score: Math.round(Math.min(1, score / 1.2) * 1000) / 1000,
        chain,
        symbols: close
          .filter(({ kind }) => kind !== 'file')
          .slice(0, 5)
          .map(({ id }) => id),
      }
    })
  all.sort((a, b) => b.score - a.score || compareText(a.file, b.file))
  const isClose = ({ score }: AffectedTest): boolean => score > 0 && score >= all[0].score * FAINT
  const { items, omitted } = cut(all.filter(isClose), options)
  return {
    tests: items,
    omitted,
    distant: all.filter((test) => !isClose(test)).map(({ file }) => file),
    unresolved: possibleCallsOf(graph, changed),
    ...looseEndsTo(graph, items.length > 0 ? changed : reach.keys()),
  }
}

/** The test files named after a changed file. Where each package has one of that name, those whose path is most alike. */
function twinsOf(graph: CodeGraph, changed: CodeNode[], likeness: (file: string) => number): Set<string> {
  const stems = new Set(changed.map(({ file }) => stemOf(file)))
  const byStem = new Map<string, string[]>()
  for (const { role, file } of graph.files()) {
    const stem = role === 'test' && isTestFile(file) ? stemOf(file.replace(/Specs?(?=\.\w+$)/, '')) : undefined
    if (stem !== undefined && stems.has(stem)) appendTo(byStem, stem, file)
  }
  return new Set(
    [...byStem.values()].flatMap((files) => {
      const best = Math.max(...files.map(likeness))
      return files.filter((file) => files.length < 3 || likeness(file) >= best * 0.9)
    }),
  )
}

/** The strongest way from each dependent back to a seed. */
function spread(graph: CodeGraph, seeds: CodeNode[]): Map<CodeNode, { strength: number; previous?: CodeNode }> {
  const reach = new Map<CodeNode, { strength: number; previous?: CodeNode }>(
    seeds.map((node) => [node, { strength: 1 }]),
  )
  const isSeed = new Set(seeds)
  // A set visits again what is deleted and added back, which here is each node whose strength has grown.
  const pending = new Set(seeds)
  const countRivals = rivalCounter(graph)
  /** The most that each overridden method has passed on to its callers. */
  const offered = new Map<string, number>()
  for (const node of pending) {
    pending.delete(node)
    const direct = dependentsOf(graph, node).filter(
      (step) => (isSeed.has(node) || step.relation !== 'overrides') && mayRun(step),
    )
    const users = new Set(direct.filter(({ relation }) => relation !== 'may call').map((step) => step.node.file)).size
    const passed = (reach.get(node)?.strength ?? 0) * (isSeed.has(node) ? 1 : STEP / Math.sqrt(users || 1))
    const rivals = countRivals(node)
    const offersMore = (id: string): boolean =>
      passed / rivals > (offered.get(id) ?? 0) && offered.set(id, passed / rivals).has(id)
    const next = [...direct, ...possibleCallersOf(graph, node, offersMore).filter(mayRun)].map((step) => ({
      node: step.node,
      strength: (passed * step.edge.confidence) / (step.relation === 'may call' ? rivals : 1),
    }))
    // Whoever runs a function also runs the callbacks and classes declared inside it.
    if (node.visibility === 'local' && node.parent)
      next.push({ node: nodeAt(graph, node.parent), strength: reach.get(node)?.strength ?? 0 })
    for (const user of fixtureUsers(graph, node)) next.push({ node: user, strength: passed })
    for (const { node: dependent, strength } of next) {
      if (strength <= (reach.get(dependent)?.strength ?? 0) * 1.01) continue
      reach.set(dependent, { strength, previous: node })
      pending.add(dependent)
    }
  }
  return reach
}

/** Building a route's URL does not run its handler, though a test that does so is about to. */
function mayRun({ edge, node }: { edge: CodeEdge; node: CodeNode }): boolean {
  return edge.via !== 'link' || node.role === 'test'
}

/** Makes a count of the methods among which a call of a method's base may choose, for the base that has the most. */
function rivalCounter(graph: CodeGraph): (method: CodeNode) => number {
  const overriders = new Map<string, number>()
  const counts = new Map<string, number>()
  return (method) => {
    let most = 1
    // A base that was counted before stands for all that is above it.
    overridesOf(graph, method, 'out', (id) => {
      if (!overriders.has(id)) overriders.set(id, graph.edgesTo(id, ['overrides']).length)
      most = Math.max(most, overriders.get(id) ?? 1, counts.get(id) ?? 1)
      return !counts.has(id)
    })
    counts.set(method.id, most)
    return most
  }
}

/** A test framework passes a decorated helper's result to each function, in its folder or below, with a parameter of its name. */
function fixtureUsers(graph: CodeGraph, node: CodeNode): CodeNode[] {
  if (node.role !== 'test' || node.entry !== 'annotated' || node.kind !== 'function' || node.visibility === 'local')
    return []
  const asks = ({ signature = '' }: CodeNode): boolean =>
    signature
      .split(/[(,] ?/)
      .slice(1)
      .some((parameter) => parameter.split(/\W/)[0] === node.name)
  const files = graph
    .files()
    .filter(
      ({ role, file }) =>
        role === 'test' && (isTestFile(node.file) ? file === node.file : isWithin(file, folderOf(node.file))),
    )
  return files.flatMap(({ file }) => graph.symbolsIn(file).filter(asks))
}

/** Makes a measure, from 0 to 1, of how many of a changed file's rarer path words another path has. */
function pathLikeness(graph: CodeGraph, changed: Set<string>): (file: string) => number {
  const wordsOf = (file: string): Set<string> =>
    new Set(
      file
        .replace(/\.\w+$/, '')
        .match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)
        ?.map((word) => word.toLowerCase()),
    )
  const files = graph.files()
  const counts = new Map<string, number>()
  for (const { file } of files) for (const word of wordsOf(file)) counts.set(word, (counts.get(word) ?? 0) + 1)
  const weigh = (words: string[]): number =>
    words.reduce((sum, word) => sum + Math.log(files.length / (counts.get(word) ?? 1)) ** 2, 0)
  const wanted = [...changed].map((file) => [...wordsOf(file)])
  return (file) => {
    const own = wordsOf(file)
    return wanted.reduce(
      (most, words) => Math.max(most, weigh(words.filter((word) => own.has(word))) / (weigh(words) || 1)),
      0,
    )
  }
}

/** Helpers and fixtures live among tests too, but running them tests nothing. */
function holdsTests(graph: CodeGraph, file: string): boolean {
  return isTestFile(file) || graph.symbolsIn(file).some(({ entry }) => entry === 'test')
}

function isTestFile(file: string): boolean {
  return (
    /^tests?[_.]|^test-.*\.(c|cc|cpp)$|[._-](unit_?)?(test|spec)s?\.|(Tests?|Specs?|IT)\.\w+$/.test(baseNameOf(file)) ||
    /(^|\/)__tests__\/[^/]+$/.test(file)
  )
}

/** `till` for `till.ts`, `till.test.ts`, `test_till.py`, `TillTest.java`, `till_spec.rb` and `till/mod.rs`. */
function stemOf(file: string): string {
  const name = baseNameOf(file.replace(/\/(index|mod|__init__)\.\w+$/, ''))
  return name
    .replace(/\..*$/, '')
    .replace(/^test[_-]|[_-](unit_?)?(tests?|spec)$|Tests?$/g, '')
    .toLowerCase()
}
