/** The files and symbols that a text names outright: by path, in a stack trace, or by their own names. */
import { appendTo, derived, type GraphColumns, tokensOf } from '@codemap/core/internal'
import { fileNamesOf } from '../evidence/file-names.js'
import { nodesOf } from '../evidence/ties.js'
import { shownOf } from '../map/usage.js'
import { FRAME_WITHOUT_FILE, functionOfFrame, partsOfFrameName } from './frame-names.js'
import type { Query } from './read-query.js'

/** A node, and from 0 to 1 how surely it is meant. */
export interface Mention {
  node: number
  weight: number
  spelling: string
  /** For a stack frame. */
  line?: number
}

/** What a name below the title counts for. */
const BODY = 0.4
/** What each frame counts for beside the one inside it. */
const OUTER_FRAME = 0.4

/** What comes between a path and its line: `:`, Python's and Swift's `, line`, .NET's `:line`, PHP's `on line` and `(`. */
const BEFORE_LINE = /"?, line |:line | on line |:|(?<=\.(?:php|cs|c|cc|cpp|cxx|h|hpp))\(/
/** A path, perhaps with its line, or after a JVM method's full name. A Swift file may be named `Till+Sales.swift`. */
const PATH = new RegExp(
  String.raw`(?<![\w./@$-])(?:([\w.$]{1,300})\.[\w$<>][\w$<>-]{0,300}\()?([\w./@$-]{0,300}\w(?:(?:\+\w{1,80}){1,4}\.swift|\.[a-z]{1,5}))\b(?:(?:${BEFORE_LINE.source})(\d+))?`,
  'g',
)

export function pathsIn(columns: GraphColumns, { text }: Query): { files: Mention[]; frames: Mention[] } {
  const [files, frames]: Mention[][][] = [[], []]
  const rows = text.replaceAll('\\', '/').split(/\r?\n/)
  for (const [index, row] of rows.entries()) {
    const before = frames.length
    for (const [, owner, path, line] of row.matchAll(PATH)) {
      const written = owner && line && !path.includes('/') ? `${owner.split('.').slice(0, -1).join('/')}/${path}` : path
      const found = filesNamed(columns, written)
      const mentions = found.map((file) => ({
        ...(line
          ? placeOfFrame(columns, file, Number(line), functionOfFrame(rows, index))
          : { node: columns.fileStarts[file] }),
        weight: 1 / found.length,
        spelling: line ? `line ${line}` : path,
      }))
      if (found.length > 0) (line ? frames : files).push(mentions)
    }
    const [, method] = (frames.length === before && FRAME_WITHOUT_FILE.exec(row)) || []
    const [node] = method ? methodsNamed(columns, partsOfFrameName(method)) : []
    if (node !== undefined) frames.push([{ node, weight: 1, spelling: method }])
  }
  // Python prints the innermost frame last, and the others print it first.
  if (/most recent call last|File "[^"\n]+", line \d|^E {3}/m.test(text)) frames.reverse()
  return {
    files: files.flat(),
    frames: frames.flatMap((each, depth) =>
      each.map((frame) => ({ ...frame, weight: frame.weight * OUTER_FRAME ** depth })),
    ),
  }
}

/** The files whose paths share the longest ending with one from another machine. A bare name must be all that matches. */
function filesNamed(columns: GraphColumns, written: string): number[] {
  const parts = written.split('/').filter((part) => part !== '' && part !== '.')
  const namesakes = derived(columns, filesByName).get(parts.at(-1) ?? '') ?? []
  for (let start = 0; start < parts.length && namesakes.length > 0; start++) {
    const ending = `/${parts.slice(start).join('/')}`
    const isBare = start > 0 && start === parts.length - 1
    const found = namesakes.filter((file) =>
      isBare ? `/${columns.paths[file]}` === ending : `/${columns.paths[file]}`.endsWith(ending),
    )
    if (found.length > 0) return found
  }
  return []
}

function filesByName({ paths }: GraphColumns): Map<string, number[]> {
  const files = new Map<string, number[]>()
  for (const [file, path] of paths.entries()) appendTo(files, path.slice(path.lastIndexOf('/') + 1), file)
  return files
}

/** The symbol at a frame's line. If the frame names another in that file, the line has drifted and is dropped. */
function placeOfFrame(columns: GraphColumns, file: number, line: number, name = ''): Pick<Mention, 'node' | 'line'> {
  const { shownAs } = shownOf(columns)
  const distanceTo = (position: number): number => {
    const { startLine, endLine } = columns.nodeAt(position)
    return Math.max(0, startLine - line, line - endLine)
  }
  const [named] = columns
    .positionsNamed(name)
    .filter((node) => columns.nodes.file[node] === file && columns.nodes.complexity[node] > 0)
    .sort((a, b) => distanceTo(a) - distanceTo(b))
  if (named !== undefined && distanceTo(named) > 0) return { node: shownAs[named] }
  const around = nodesOf(columns, file).findLast((position) => distanceTo(position) === 0)
  return { node: shownAs[around ?? columns.fileStarts[file]], line }
}

function methodsNamed(columns: GraphColumns, parts: string[]): number[] {
  const owners = columns.positionsNamed(parts.at(-2) ?? '')
  return columns.positionsNamed(parts.at(-1) ?? '').filter((node) => owners.includes(columns.nodes.parent[node]))
}

/** Symbols by name. One that is written as code or after its owner counts most, and namesakes share the weight. */
export function namesIn(columns: GraphColumns, { text, title }: Query): Mention[] {
  const { shownAs } = shownOf(columns)
  const { stems } = derived(columns, fileNamesOf)
  const { file, parent } = columns.nodes
  const asCode = new Set(Array.from(text.matchAll(/[`.](\w+)|\b(\w+)[(`]/g), ([, after, before]) => after ?? before))
  const owners = new Map<string, string[]>()
  for (const [, owner, name] of text.matchAll(/\b(\w+)(?=(?:\.|::|#)(\w+))/g)) appendTo(owners, name, owner)
  const inTitle = new Set(tokensOf(title))
  const names = [...new Set(tokensOf(text))].slice(0, 1000)
  const named = new Map(
    names.map((name) => [
      name,
      columns.positionsNamed(name).filter((node) => shownAs[node] === node && parent[node] >= 0),
    ]),
  )
  return names.flatMap((spelling) => {
    const all = named.get(spelling) ?? []
    const owned = all.filter((node) =>
      owners.get(spelling)?.some((owner) => stems[file[node]] === owner || named.get(owner)?.includes(parent[node])),
    )
    const meant = owned.length > 0 ? owned : all
    const isCode = asCode.has(spelling) || /.[A-Z_]/.test(spelling) || names.length === 1
    if (spelling.length < 3 && names.length > 1) return []
    const weight =
      ((inTitle.has(spelling) ? 1 : BODY) * (isCode ? 1 : 0.3)) / new Set(meant.map((node) => file[node])).size
    return meant.map((node) => ({ node, weight, spelling }))
  })
}

/** For each file, how much of its name the title's words make up, as in `setuponly.py` for "setup". */
export function stemsIn(columns: GraphColumns, { title }: Query): Float64Array {
  const stems = derived(columns, fileNamesOf).stems.map((stem) => stem.toLowerCase().replace(/[_-]/g, ''))
  const shares = new Float64Array(stems.length)
  const words = (title.match(/[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}/g) ?? []).map((word) =>
    word.toLowerCase().replace(/(?<=....)(ing|ed|es|s|e)$/, ''),
  )
  for (const word of [...new Set(words)].slice(0, 50)) {
    const isPart = (stem: string): boolean =>
      (word.length > 3 ? stem.includes(word) : stem.startsWith(word) || stem.endsWith(word)) ||
      (stem.length > 2 && word.startsWith(stem))
    const files = stems.flatMap((stem, file) => (isPart(stem) ? file : []))
    for (const file of files) shares[file] += Math.min(1, word.length / stems[file].length) / Math.sqrt(files.length)
  }
  return shares
}
