/** What a newcomer to an application asks first: its parts, where it starts, and what its data is. */
import type { CodeGraph, CodeNode } from '@codemap/core'
import {
  appendTo,
  columnsOf,
  compareText,
  derived,
  ENTRY_KINDS,
  NODE_KINDS,
  type Orientation,
  ROLES,
} from '@codemap/core/internal'
import { importanceOf } from './importance.js'

const SOURCE = ROLES.indexOf('source')
const MAIN = ENTRY_KINDS.indexOf('main')
const IS_RECORD = NODE_KINDS.map((kind) => kind === 'class' || kind === 'struct')
const HOLDS_MODELS = /(^|\/)(models?|entity|entities|domain|store)(\/|\.\w+$)/i
const IS_MACHINERY =
  /(Base|Mixin|Model|Manager|Query(Set)?|Error|Exception|Helper|Store|Driver|DB|Config)$|^(Base|Abstract|Find|Update)/
const IS_TOOLING = /(^|\/)(scripts?|tools?|dev|extra|contrib|migrations?|\.[^/]+)\//
const MOST = { parts: 7, inside: 4, starts: 3, routeFolders: 3, models: 8 }
/** A repository with fewer source files is taken in at a glance. */
const LEAST_FILES = 20
/** A folder with over this share of the source is told by its own folders, and one with under that is not told. */
const SHARE = { split: 0.6, told: 0.02 }

/** Nothing for a library, whose symbols say what it is. Only source counts: no tests, and nothing vendored. */
export function orientationOf(graph: CodeGraph): Orientation | undefined {
  const columns = columnsOf(graph)
  const { role, entry, kind, parent, file } = columns.nodes
  const paths = columns.paths.filter((_, each) => role[columns.fileStarts[each]] === SOURCE)
  if (paths.length < LEAST_FILES) return undefined
  const sources = new Set(paths)
  const routes = columns.routes().filter((route) => sources.has(route.file))
  const importance = derived(columns, importanceOf)
  const best = (isWanted: (node: number, path: string) => boolean): CodeNode[] =>
    [...role.keys()]
      .filter((node) => role[node] === SOURCE && isWanted(node, columns.paths[file[node]]))
      .sort((a, b) => importance[b] - importance[a] || a - b)
      .slice(0, 60)
      .map((node) => columns.nodeAt(node))
  const starts = best((node, path) => entry[node] === MAIN && !IS_TOOLING.test(path))
  if (routes.length === 0 && starts.length === 0) return undefined
  const models = best((node, path) => IS_RECORD[kind[node]] && parent[parent[node]] < 0 && HOLDS_MODELS.test(path))
  const handlers = routes.map((route) => (route.handler ?? route).file.replace(/[^/]*$/, ''))
  return {
    parts: partsOf(paths, '', paths.length)
      .filter(({ files }) => files >= SHARE.told * paths.length)
      .sort((a, b) => b.files - a.files)
      .slice(0, MOST.parts),
    starts: [...new Set(starts.map((node) => node.file))].slice(0, MOST.starts),
    routes: routes.length,
    routeFolders: commonest(handlers).slice(0, MOST.routeFolders),
    models: models
      .filter(({ name }, index) => !IS_MACHINERY.test(name) && models.findIndex((each) => each.name === name) === index)
      .slice(0, MOST.models),
  }
}

function partsOf(paths: string[], folder: string, total: number): Orientation['parts'] {
  return [...byFolder(paths, folder)].flatMap(([name, own]) => {
    let path = `${folder}${name}`
    if (own.length > SHARE.split * total && byFolder(own, path).size > 0) {
      const inner = partsOf(own, path, total)
      if (inner.reduce((sum, { files }) => sum + files, 0) > own.length / 2) return inner
    }
    // A folder that holds little but one other, as `web/src/` does, is told by that one.
    for (;;) {
      const [only] = [...byFolder(own, path)].filter(([, inside]) => inside.length >= 0.9 * own.length)
      if (!only) break
      path += only[0]
    }
    const inside = [...byFolder(own, path)].sort((a, b) => b[1].length - a[1].length).map(([each]) => each.slice(0, -1))
    const [extension] = commonest(own.map((each) => each.slice(each.lastIndexOf('.'))))
    return { folder: path, files: own.length, extension, inside: inside.slice(0, MOST.inside) }
  })
}

/** The paths in each folder that is directly inside `folder`, by its name with a slash. */
function byFolder(paths: string[], folder: string): Map<string, string[]> {
  const folders = new Map<string, string[]>()
  for (const path of paths) {
    const end = path.startsWith(folder) ? path.indexOf('/', folder.length) : -1
    if (end >= 0) appendTo(folders, path.slice(folder.length, end + 1), path)
  }
  return folders
}

function commonest(items: string[]): string[] {
  const counts = new Map<string, number>()
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])).map(([item]) => item)
}
