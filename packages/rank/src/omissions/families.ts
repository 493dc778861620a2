/** Finds the names that an edit added beside others of their kind. It goes by layout, so it works in any kind of file. */
import { appendTo } from '@codemap/core/internal'
import type { LineEdit } from './clues.js'
import { isCompound, isImport, keyFor, type Name, namesIn } from './names.js'

/** New names, and the older ones beside them. */
export interface Family {
  /** The entries of a block or a list, which may be functions; or the names that follow the same words, as in `t("…")`. */
  kind: 'sibling' | 'function' | 'slot'
  /** Its names are those of the files in a folder. */
  ofFiles?: true
  added: Name[]
  /** The nearest few, in their order. */
  siblings: Name[]
  file: string
  line: number
  /** The indexes of the lines that it is on. */
  lines: number[]
}

const MOST_SIBLINGS = 10
/** How many lines of a block are read on each side of an edit. */
const REACH = 150
const FILE_NAME = /^(.*\/)([A-Za-z][\w-]+)(\.[\w.]+)$/
const TYPE_COMES_FIRST = /\.(java|cs|proto|thrift|dart|php|c|cc|cpp|h|hpp)$/
/** What follows the name of a function or a type, where it is declared or called. */
const FUNCTION = /^(\s*[(<{]|\s*=\s*(async\s*)?(\(|function)|\s+(struct|interface|extends|implements)\b)/
/** What leads up to a name: a receiver, or a callee and an opening quote. */
const SLOT = /[\w$]+(?:\??\.|->|::|\(\s*["'`][\w.-]*?|\[["']|=["'])$/

export function findFamilies(edit: LineEdit): Family[] {
  const { path: file, before = '', after = '', hunks } = edit
  // What is all new has no older siblings.
  if (before === '' || hunks.length === 0) return []
  const lines = after.split('\n')
  const isAdded = new Set(hunks.flatMap(({ line, added }) => added.map((_, offset) => line - 1 + offset)))
  const removed = new Set(hunks.flatMap((hunk) => hunk.removed.flatMap(namesIn)).map(({ key }) => key))
  const families: Family[] = []
  const add = (kind: Family['kind'], at: number, added: Name[], older: Name[], own = [at]): void => {
    const fresh = new Set(added.map(({ key }) => key))
    const distance = (name: Name & { at?: number }): number => Math.abs((name.at ?? at) - at)
    const all = distinct(older.filter(({ key }) => !fresh.has(key)))
    const nearest = all.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_SIBLINGS)
    const siblings = all.filter((name) => nearest.includes(name))
    if (added.length > 0 && siblings.length >= 2)
      families.push({ kind, added: distinct(added), siblings, file, line: at + 1, lines: own })
  }
  const done = new Set<number>()
  for (const at of isAdded) {
    if (lines[at].trim() === '' || isImport(lines[at])) continue
    const items = itemsIn(lines[at])
    add(
      'sibling',
      at,
      items.filter(({ key }) => !removed.has(key)),
      items.filter(({ key }) => removed.has(key)),
    )
    if (done.has(at)) continue
    const entries = entriesAround(lines, at, file)
    for (const entry of entries) done.add(entry.at)
    const isNew = (entry: Entry): boolean => isAdded.has(entry.at) && !removed.has(entry.key)
    const older = entries.filter((entry) => !isNew(entry))
    const known = new Set(older.map(({ key }) => key))
    const added = entries.filter((entry) => isNew(entry) && !known.has(entry.key))
    const kind = added.some((entry) => FUNCTION.test(lines[entry.at].slice(entry.start + entry.text.length)))
      ? 'function'
      : 'sibling'
    add(
      kind,
      added[0]?.at,
      added,
      older,
      entries.map((entry) => entry.at),
    )
  }
  const old = new Set(
    before
      .split('\n')
      .flatMap(namesIn)
      .map(({ key }) => key),
  )
  for (const entries of slotsIn(lines).values()) {
    const added = entries.filter(({ at, key, text }) => isAdded.has(at) && !old.has(key) && isCompound(text))
    if (added.length > 0)
      add(
        'slot',
        added[0].at,
        added,
        entries.filter((entry) => !added.includes(entry) && old.has(entry.key)),
      )
  }
  return families
}

/** A new file, and the older ones of its kind in its folder. An index or a registry may name them all. */
export function findFolderFamily({ path: file, before }: LineEdit, olderPaths: readonly string[]): Family[] {
  const [, folder, stem, ending] = (before === undefined && FILE_NAME.exec(file)) || []
  if (!stem) return []
  const nameFor = (text: string): Name => ({ text, key: keyFor(text), start: 0 })
  const siblings = olderPaths.flatMap((path) => {
    const [, own, name, end] = (path.startsWith(folder) && FILE_NAME.exec(path)) || []
    return own === folder && end === ending && !['index', 'mod'].includes(name) ? nameFor(name) : []
  })
  if (siblings.length < 3) return []
  return [
    {
      kind: 'sibling',
      ofFiles: true,
      added: [nameFor(stem)],
      siblings: siblings.slice(0, MOST_SIBLINGS),
      file,
      line: 1,
      lines: [],
    },
  ]
}

export interface Entry extends Name {
  /** The index of its line. */
  at: number
}

/** The entries of the block that has a line: the lines at its indentation, each by the first name that is its alone. */
export function entriesAround(lines: readonly string[], at: number, path: string): Entry[] {
  const depth = lines[at].search(/\S/)
  const own = [at]
  for (const step of [-1, 1]) {
    for (let next = at + step; lines[next] !== undefined && Math.abs(next - at) <= REACH; next += step) {
      const indent = lines[next].search(/\S/)
      if (indent >= 0 && indent < depth && step < 0 && isImport(lines[next])) return []
      if (indent >= 0 && indent < depth) break
      if (indent === depth && !isImport(lines[next]) && !/^\s*[@)\]}]/.test(lines[next])) own.push(next)
    }
  }
  const heads = own.sort((a, b) => a - b).map((index) => headOf(lines[index], path))
  const counts = new Map<string, number>()
  for (const { key } of heads.flatMap(distinct)) counts.set(key, (counts.get(key) ?? 0) + 1)
  return own.flatMap((index, position) => {
    const name = heads[position].find(({ key }) => counts.get(key) === 1)
    return name ? [{ ...name, at: index }] : []
  })
}

/** The names that stand alone between the commas of a line. */
export function itemsIn(line: string): Name[] {
  if (!line.includes(',')) return []
  return namesIn(line).filter(
    ({ text, start }) =>
      /(^|[,([{])\s*["'`:]?$/.test(line.slice(Math.max(0, start - 12), start)) &&
      /^["'`]?\s*[,)\]}]/.test(line.slice(start + text.length)),
  )
}

/** The first few names of a line, but receivers, and types that come before what they describe. */
function headOf(line: string, path: string): Name[] {
  const passed = TYPE_COMES_FIRST.test(path) ? /^(\??\.|->|::|<|[>\]?*]*\s+\$?[A-Za-z_])/ : /^(\??\.|->|::)[A-Za-z_]/
  return namesIn(line)
    .filter(({ text, start }) => !passed.test(line.slice(start + text.length)))
    .slice(0, 3)
}

function slotsIn(lines: readonly string[]): Map<string, Entry[]> {
  const slots = new Map<string, Entry[]>()
  for (const [at, line] of lines.entries()) {
    for (const name of isImport(line) ? [] : namesIn(line)) {
      const lead = line.slice(Math.max(0, name.start - 60), name.start)
      const slot =
        /^\.\w/.test(line.slice(name.start + name.text.length)) && /["'`][\w.-]*$/.test(lead)
          ? undefined
          : slotAfter(lead)
      if (slot) appendTo(slots, slot, { ...name, at })
    }
  }
  return slots
}

/** All the keys that one function is given share a slot, whatever their prefixes. */
function slotAfter(lead: string): string | undefined {
  if (!/[.>:"'`]$/.test(lead)) return undefined
  return /([\w$]+\()\s*["'`]([\w-]+\.)*$/.exec(lead)?.[1] ?? SLOT.exec(lead)?.[0].replace('?', '')
}

function distinct<Named extends Name>(names: Named[]): Named[] {
  const seen = new Set<string>()
  return names.filter(({ key }) => !seen.has(key) && seen.add(key))
}
