/** `codemap init`. Every change is worked out before any is written, so a refusal leaves all files as they were. */

import { CodemapError } from '@codemap/core'
import { printable } from '@codemap/core/internal'
import { structuredPatch } from 'diff'
import type { Flags } from '../../flags.js'
import { count, printJson, warn } from '../../output.js'
import { hasForeignMember, removeFromJson, setInJson } from './edit-json.js'
import { hasForeignTable, removeFromToml, setInToml } from './edit-toml.js'
import { type Entry, entriesOf, HOST_NAMES } from './hosts.js'
import { blanksIn, INSTRUCTIONS_FILE, removeInstructions, setInstructions } from './instructions.js'
import { findLauncher, type Launcher } from './launcher.js'
import { type Change, ProjectFiles } from './project-files.js'

export interface InitFlags extends Flags {
  host?: string[]
  hook?: boolean
  dryRun?: boolean
  remove?: boolean
}

const JSON_EDITS = { set: setInJson, remove: removeFromJson, isForeign: hasForeignMember }
const TOML_EDITS = { set: setInToml, remove: removeFromToml, isForeign: hasForeignTable }

export function init(flags: InitFlags): void {
  const hosts = hostsIn(flags)
  const files = new ProjectFiles(flags.root)
  const notes = flags.remove ? remove(files, hosts, flags) : add(files, hosts, flags)
  const changes = files.changes()
  if (!flags.json) process.stdout.write(changes.map(describe).join(''))
  if (!flags.dryRun) files.write()
  if (flags.json) {
    const listed = changes.map((change) => ({ file: change.file, action: actionOf(change), diff: diffOf(change) }))
    printJson({ changes: listed, written: !flags.dryRun && changes.length > 0, notes })
    return
  }
  const outcome = flags.dryRun ? 'would change; nothing was written' : 'changed'
  console.log(changes.length > 0 ? `${count(changes.length, 'file')} ${outcome}.` : 'Nothing to change.')
  for (const note of notes) warn(note)
}

/** These two edit `files` in memory, and give what the user should know. */
function add(files: ProjectFiles, hosts: string[], { hook }: InitFlags): string[] {
  const launcher = findLauncher(files.root)
  const instructions = files.open(INSTRUCTIONS_FILE)
  const blanks = blanksIn(instructions)
  const notes: string[] = []
  const placed = new Set<string>()
  for (const entry of entriesOf(hosts, launcher).filter(({ kind }) => kind === 'server' || hook)) {
    const file = files.open(entry.file)
    // One host's file may be a link to another's.
    const place = [file.name, ...entry.path].join(' ')
    if (placed.has(place)) continue
    placed.add(place)
    for (const folder of files.emptyFoldersAbove(file)) blanks.set(folder, '')
    if (editsOf(entry).isForeign(file, entry)) notes.push(keptNote(entry))
    else editsOf(entry).set(file, entry, blanks)
  }
  setInstructions(instructions, launcher, blanks)
  if (hosts.length === 0) notes.push(`no host is set up; pass --host with any of ${HOST_NAMES.join(', ')}`)
  if (launcher.where === 'machine')
    notes.push(
      'codemap is named by a path on this machine; to share these files, install it in the project and run init again',
    )
  return notes
}

function remove(files: ProjectFiles, hosts: string[], { hook }: InitFlags): string[] {
  const instructions = files.open(INSTRUCTIONS_FILE)
  const blanks = blanksIn(instructions)
  files.keepFolders(blanks.keys())
  const notes: string[] = []
  const anywhere: Launcher = { where: 'path' }
  for (const entry of entriesOf(hosts.length > 0 ? hosts : HOST_NAMES, anywhere)) {
    // The state of a host's file is no reason to refuse, if that host was not named and init never wrote to it.
    if (
      (hook && entry.kind !== 'hook') ||
      (hosts.length === 0 && !files.mentions(entry.file, /codemap|\/dist\/bin\.js/))
    )
      continue
    const file = files.open(entry.file)
    if (editsOf(entry).isForeign(file, entry)) notes.push(keptNote(entry))
    else editsOf(entry).remove(file, entry, blanks)
  }
  if (hosts.length === 0 && !hook) removeInstructions(instructions, blanks)
  return notes
}

function hostsIn({ host = [], hook, remove }: InitFlags): string[] {
  const names = host.map((name) => name.trim().toLowerCase()).flatMap((name) => (name === 'all' ? HOST_NAMES : name))
  const unknown = names.find((name) => !HOST_NAMES.includes(name))
  const remedy = `pass --host with any of ${HOST_NAMES.join(', ')}, or all`
  if (unknown !== undefined)
    throw new CodemapError('invalid-argument', `no host is named ${JSON.stringify(unknown)}; ${remedy}`)
  if (hook && !remove && names.length === 0)
    throw new CodemapError('invalid-argument', `--hook needs a host; ${remedy}`)
  return HOST_NAMES.filter((name) => names.includes(name))
}

function editsOf({ file }: Entry): typeof JSON_EDITS {
  return file.endsWith('.toml') ? TOML_EDITS : JSON_EDITS
}

function keptNote({ file, kind }: Entry): string {
  return `${file} has a codemap ${kind} that is not as init writes it, so it was left as it is`
}

function describe(change: Change): string {
  const lines = [`${actionOf(change)} ${change.file}`, ...diffOf(change).map((line) => `  ${line}`)]
  return lines.map((line) => `${printable(line)}\n`).join('')
}

function actionOf({ before, after }: Change): string {
  return before === undefined ? 'create' : after === undefined ? 'delete' : 'change'
}

/** With no lines of context, since a neighbouring server's settings may hold its keys. */
function diffOf({ before = '', after = '' }: Change): string[] {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 0 })
  return hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line)).map((line) => line.replace(/\r$/, '')))
}
