import type { Dependencies, Importers } from '@codemap/core'
import { type CodeGraph, CodemapError, type Site } from '@codemap/core'
import { appendTo, checkCall, compareText, isWithin, normalizePath, requireChoice } from '@codemap/core/internal'
import { findNode } from '../find-node.js'
import { folderOf } from '../folders.js'
import { cut, type ListOptions, nodeAt, possibleCallsOf, sourceFirst, withDescendants } from './listing.js'
import { prototypesOf } from './prototypes.js'

/** Options of `findDependencies`. */
export interface DependencyOptions extends ListOptions {
  /** Only what the code in this file or folder depends on. Default: the whole repository, without its tests. */
  path?: string
  /** What counts as a module. Default `file` for a file, else `folder`. */
  level?: 'file' | 'folder'
}

/** The files that import a file, through barrels too. For a symbol: those that import its file and use it. */
export function findImporters(graph: CodeGraph, target: string, options: ListOptions = {}): Importers {
  options = checkCall('findImporters', { graph }, options, ['limit'])
  const named = findNode(graph, target)
  // The users of a C function include its header.
  const [node = named] = prototypesOf(graph, named)
  const file = findNode(graph, node.file)
  const uses = new Map<string, Site[]>()
  /** The files that name it or something at its top, rather than a member of a value that they were handed. */
  const naming = new Set<string>()
  for (const { id, parent = file.id } of withDescendants(graph, node)) {
    for (const site of graph.edgesTo(id, ['invokes', 'inherits', 'references']).flatMap(({ sites }) => sites)) {
      appendTo(uses, site.file, site)
      if (parent === file.id && site.provenance === 'resolved') naming.add(site.file)
    }
  }
  uses.delete(file.file)
  const imports = graph
    .edgesTo(file.id, ['imports'])
    .map(({ from, sites }) => ({ node: nodeAt(graph, from), sites, implicit: false }))
  const explicit = imports.filter((entry) => node === file || uses.has(entry.node.file))
  const implicit = [...uses]
    .filter(([user]) => naming.has(user) || folderOf(user) === folderOf(file.file))
    .filter(([user]) => !imports.some((entry) => entry.node.file === user))
    .map(([user, sites]) => ({
      node: findNode(graph, user),
      sites: sites.toSorted((a, b) => a.line - b.line).slice(0, 1),
      implicit: true,
    }))
  const { items, omitted } = cut(sourceFirst([...explicit, ...implicit]), options)
  return { file, importers: items, omitted, unresolved: possibleCallsOf(graph, withDescendants(graph, node)) }
}

/** Which modules use which, by import or by any resolved reference, and the cycles among them. */
export function findDependencies(graph: CodeGraph, options: DependencyOptions = {}): Dependencies {
  options = checkCall('findDependencies', { graph }, options, ['level', 'limit', 'path'])
  const path = normalizePath(options.path ?? '')
  const inside = graph.files().filter(({ file }) => isWithin(file, path))
  if (inside.length === 0 && path !== '')
    throw new CodemapError('unknown-path', `no source file is at or under "${path}"; pass a path from the root`)
  const level = requireChoice('level', options.level ?? (inside[0]?.file === path ? 'file' : 'folder'), [
    'file',
    'folder',
  ])
  const moduleOf = (file: string): string => (level === 'file' ? file : folderOf(file) || '.')
  const wantsTests = inside.every(({ role }) => role !== 'source')
  const weights = new Map<string, Map<string, number>>()
  for (const edge of graph.edges(['imports', 'invokes', 'inherits', 'references'])) {
    const [user, used] = [nodeAt(graph, edge.from), nodeAt(graph, edge.to)]
    const [from, to] = [moduleOf(user.file), moduleOf(used.file)]
    // A guess, or an interface that a type merely happens to fit, is no reason to report a cycle.
    if (
      from === to ||
      edge.provenance === 'guessed' ||
      edge.confidence === 0 ||
      edge.via === 'structure' ||
      (!wantsTests && user.role !== 'source')
    )
      continue
    const targets = weights.get(from) ?? new Map<string, number>()
    weights.set(from, targets.set(to, (targets.get(to) ?? 0) + edge.weight))
  }
  const asked = new Set(inside.map(({ file }) => moduleOf(file)))
  const all = [...weights]
    .filter(([from]) => asked.has(from))
    .flatMap(([from, targets]) => [...targets].map(([to, weight]) => ({ from, to, uses: Math.round(weight) })))
  const { items, omitted } = cut(
    all.sort((a, b) => b.uses - a.uses),
    options,
  )
  const next = (module: string): string[] => [...(weights.get(module)?.keys() ?? [])]
  const cycles = stronglyConnected([...weights.keys()], next)
    .filter((modules) => modules.length > 1 && modules.some((module) => asked.has(module)))
    .map((modules) => ({
      modules: modules.sort(compareText),
      loop: shortestLoop(modules.find((module) => asked.has(module)) as string, next),
    }))
  return {
    dependencies: items,
    cycles: cycles.sort((a, b) => b.modules.length - a.modules.length || compareText(a.modules[0], b.modules[0])),
    omitted,
  }
}

/** Kosaraju's algorithm, without recursion: a chain of imports may be longer than the stack is deep. */
function stronglyConnected(modules: string[], next: (module: string) => string[]): string[][] {
  const finished: string[] = []
  const previous = new Map<string, string[]>()
  const seen = new Set<string>()
  const stack = modules.map((module) => ({ module, done: false }))
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.done) finished.push(top.module)
    if (seen.has(top.module)) continue
    seen.add(top.module)
    stack.push({ module: top.module, done: true })
    for (const target of next(top.module)) {
      appendTo(previous, target, top.module)
      stack.push({ module: target, done: false })
    }
  }
  return finished.reverse().flatMap((start) => {
    const component = seen.delete(start) ? [start] : []
    for (const module of component)
      for (const source of previous.get(module) ?? []) if (seen.delete(source)) component.push(source)
    return component.length > 0 ? [component] : []
  })
}

function shortestLoop(start: string, next: (module: string) => string[]): string[] {
  const cameFrom = new Map(next(start).map((module) => [module, start]))
  for (const module of cameFrom.keys())
    for (const target of next(module)) if (!cameFrom.has(target)) cameFrom.set(target, module)
  const loop = [start]
  do loop.push(cameFrom.get(loop[loop.length - 1]) as string)
  while (loop[loop.length - 1] !== start)
  return loop.reverse()
}
