import { asBytes } from '@codemap/core/internal'
import { readNumbers, withSections } from '../records/pack-links.js'
import { type FileRecord, LinksSection } from '../records/records.js'
import { decodeJson, encodeJson, type Sections } from '../records/sections.js'
import { type Attached, Attachments, findAttachments } from '../resolve/attachments.js'
import { Across, keyOf } from '../resolve/keys.js'
import type { Program } from '../resolve/program.js'
import type { Unit } from '../resolve/unit.js'
import { type Invalidation, readsAny } from './invalidate.js'

const NO_BYTES = new Uint8Array(0)

/**
 * Brings the attachments in `files` up to date, by replacing the links of those that need it. It adds to the
 * invalidation the keys by which a task finds any attachment that may now mean something else.
 */
export function reattach(
  program: Program,
  files: FileRecord[],
  removed: FileRecord[],
  changed: ReadonlySet<string>,
  { keys, displaced }: Invalidation,
): void {
  const stale = removed.flatMap(({ links }) => attachmentsIn(links))
  for (const [index, file] of files.entries()) {
    const { path, links } = file
    const unit = program.unitAt(path)
    if (!unit?.layout.hasAttachments && links.isEmpty(LinksSection.attachments)) continue
    const old = attachmentsIn(links)
    const isStale =
      displaced.has(path) ||
      links.isEmpty(LinksSection.attachments) ||
      readsAny(readNumbers(links, 'attachmentReads'), keys)
    // Declarations are named by their index, which any change to a file's code may shift.
    const isShifted = changed.has(path) || old.some(({ target }) => Array.isArray(target) && changed.has(target[0]))
    if (!isStale && !isShifted) continue
    const found = unit?.layout.hasAttachments && program.memo.run(undefined, () => findAttachments(program, unit))
    if (isStale) for (const attached of [...old, ...(found?.result ?? [])]) stale.push(attached)
    const attachments = found ? encodeJson(found.result) : NO_BYTES
    const attachmentReads = found ? asBytes(found.reads) : NO_BYTES
    files[index] = { ...file, links: withSections(links, { attachments, attachmentReads }) }
  }
  for (const { key, methods = [] } of stale) {
    keys.add(key)
    for (const name of methods) keys.add(keyOf(Across.method, name))
  }
}

/** Puts the attachments of `files`, and those of the preludes, in sight of the program's later tasks. */
export function attach(program: Program, files: readonly FileRecord[]): void {
  const found = program.preludes.map((unit): [Unit, Attached[]] => [
    unit,
    program.memo.run(undefined, () => findAttachments(program, unit)).result,
  ])
  for (const { path, links } of files) {
    if (!links.isEmpty(LinksSection.attachments)) found.push([program.unitAt(path) as Unit, attachmentsIn(links)])
  }
  program.attachments = new Attachments(program, found)
  program.memo.forget()
}

function attachmentsIn(links: Sections): Attached[] {
  return links.isEmpty(LinksSection.attachments) ? [] : decodeJson(links.read(LinksSection.attachments))
}
