import { CodemapError } from '@codemap/core'
import { compareText } from '@codemap/core/internal'
import { copiedLibraries, isCopied } from '../copied-libraries.js'
import { roleOf } from '../file-role.js'
import { NO_LINKS, readNumbers } from '../records/pack-links.js'
import {
  FactsSection,
  type FileRecord,
  type GraphRecords,
  type PackedFacts,
  type TextRecord,
} from '../records/records.js'
import { NO_FILE, ranksOf } from '../records/rows.js'
import { haveSameBytes, type Sections } from '../records/sections.js'
import { Program } from '../resolve/program.js'
import { type Invalidation, invalidate, readsAny } from './invalidate.js'
import { Linker } from './linker.js'
import { attach, reattach } from './reattach.js'
import { type Moves, movesBetween, renumber } from './renumber.js'

/** Files that were added or edited, and the paths of those that were removed. */
export interface RecordChanges {
  /** That of the facts. */
  version: string
  languages: GraphRecords['languages']
  files: readonly { path: string; facts: PackedFacts }[]
  removed: readonly string[]
  /** All of them, since none depends on another. Default: the previous ones, but those that were removed. */
  texts?: TextRecord[]
}

/** An update with the resolving left to do, so that a caller can report progress, give up, or share it among threads. */
export interface UpdatePlan {
  /** Each of the files at `stale` must be given the links that a `Linker` finds for its position. */
  files: FileRecord[]
  stale: number[]
  linker: Linker
  /** Gives the records that a build would. They share with the previous ones all that stays the same. */
  finish(): GraphRecords
}

/** Works out which files a change can affect. With no `previous`, that is all of them. */
export function planUpdate(previous: GraphRecords | undefined, changes: RecordChanges): UpdatePlan {
  const { version } = changes
  if (previous && previous.version !== version) {
    throw new CodemapError(
      'invalid-argument',
      `facts of version ${version} cannot update a graph of version ${previous.version}; build it again`,
    )
  }
  const languages = { ...changes.languages, ...previous?.languages }
  const { files, removed, changed, moves } = applyChanges(previous?.files ?? [], changes)
  const gone = new Set(changes.removed)
  const texts = changes.texts ?? previous?.texts.filter(({ path }) => !gone.has(path)) ?? []
  const hasNewLanguage = Object.keys(languages).length > Object.keys(previous?.languages ?? {}).length
  const copies = copiedLibraries(files, texts)
  const hasSameCopies = previous && copies.join('\0') === copiedLibraries(previous.files, previous.texts).join('\0')
  if (hasSameCopies && changed.size === 0 && !hasNewLanguage)
    return { files, stale: [], linker: new Linker(files, languages), finish: () => ({ ...previous, files, texts }) }

  const program = new Program(files, languages)
  const invalidation: Invalidation = previous
    ? invalidate(
        { program: new Program(previous.files, previous.languages), files: previous.files },
        { program, files },
        changed,
      )
    : { keys: new Set(), displaced: changed, layoutChanged: true }
  reattach(program, files, removed, changed, invalidation)
  attach(program, files)

  const ranks = ranksOf(files)
  const reuse = (links: Sections, own: number): Sections | undefined =>
    invalidation.keys.size > 0 && readsAny(readNumbers(links, 'reads'), invalidation.keys)
      ? undefined
      : renumber(links, own, moves, ranks)
  const stale: number[] = []
  for (const [index, file] of files.entries()) {
    const { id, path, facts } = file
    const unit = program.unitAt(path)
    const isNew = changed.has(path) || invalidation.displaced.has(path)
    let { role } = file
    if (isNew || !hasSameCopies)
      role = unit?.testOnly ? 'test' : isCopied(path, copies) ? 'vendored' : roleOf(path, facts.header.generated)
    if (isNew) {
      files[index] = { ...file, role, links: unit ? file.links : NO_LINKS }
      if (unit) stale.push(index)
      continue
    }
    const links = reuse(file.links, id)
    if (!links) stale.push(index)
    if (role !== file.role || (links && links !== file.links))
      files[index] = { ...file, role, links: links ?? file.links }
  }

  const linker = new Linker(files, languages, program)
  const shared = previous && !invalidation.layoutChanged ? reuse(previous.shared, NO_FILE) : undefined
  return { files, stale, linker, finish: finisher({ version, languages, files, texts }, shared, linker) }
}

/** Apart from `planUpdate`, whose closures would keep its first program in memory. */
function finisher(
  records: Omit<GraphRecords, 'shared'>,
  shared: Sections | undefined,
  linker: Linker,
): () => GraphRecords {
  return () => ({ ...records, shared: shared ?? linker.linkWhole() })
}

interface Applied {
  /** With their new facts, and still with their old links. */
  files: FileRecord[]
  removed: FileRecord[]
  /** The paths of the files that were added or removed, or that the resolver sees differently. */
  changed: Set<string>
  moves: Moves
}

function applyChanges(previous: FileRecord[], changes: RecordChanges): Applied {
  const byPath = new Map(previous.map((file) => [file.path, file]))
  const given = new Map(changes.files.map(({ path, facts }) => [path, facts]))
  const applied: Applied = { files: [], removed: [], changed: new Set(), moves: new Map() }
  const noteChange = (old: FileRecord, facts: PackedFacts | undefined): void => {
    applied.changed.add(old.path)
    const moves = movesBetween(old.facts, facts)
    if (moves) applied.moves.set(old.id, moves)
  }
  for (const path of changes.removed) {
    const old = byPath.get(path)
    if (!old || given.has(path)) continue
    byPath.delete(path)
    applied.removed.push(old)
    noteChange(old, undefined)
  }
  // The id of a file that is removed now is not free yet, since rows still name it.
  const taken = new Set(previous.map(({ id }) => id))
  let id = 0
  for (const [path, facts] of given) {
    const old = byPath.get(path)
    if (old) {
      if (!haveSameCode(old.facts, facts)) noteChange(old, facts)
      byPath.set(path, { ...old, facts })
      continue
    }
    while (taken.has(id)) id++
    byPath.set(path, { id: id++, path, role: 'source', facts, links: NO_LINKS })
    applied.changed.add(path)
  }
  applied.files = [...byPath.values()].sort((a, b) => compareText(a.path, b.path))
  return applied
}

function haveSameCode(a: PackedFacts, b: PackedFacts): boolean {
  const [first, second] = [a, b].map(({ header: { language, generated, layout, manifest } }) =>
    JSON.stringify([language, generated, layout, manifest]),
  )
  if (first !== second) return false
  return !a.header.layout || haveSameBytes(a.sections.read(FactsSection.code), b.sections.read(FactsSection.code))
}
