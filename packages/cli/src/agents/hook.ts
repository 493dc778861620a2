/** What a host runs after its agent has edited a file. */
import { realpathSync } from 'node:fs'
import { isAbsolute, relative, resolve, sep } from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import { renderEditAdvice } from '@codemap/disclose/internal'
import { CodemapError, openRepo, type RepoCascade } from '@codemap/sdk'
import type { Flags } from '../flags.js'
import { printJson, warn } from '../output.js'
import { tuneEngine } from '../tune-engine.js'

/** The fields that are read of a host's event. All hosts send JSON of about this shape. */
interface HookEvent {
  hook_event_name?: unknown
  tool_name?: unknown
  tool_input?: unknown
  cwd?: unknown
}

/** Some hosts ignore a hook's matcher, and run it after every tool. */
const EDITING = /edit|write|replace|patch|create/i
const PATH_FIELD = /^(file_?path|path|files)$/i
const PATCH_FIELD = /^(command|input|patch)$/
const PATCHED_FILE = /^\*\*\* (?:Add File|Update File|Move to): (.+)$/gm

/** With `files`, prints plain text. Without, reads an event from stdin and answers in the JSON of its host. */
export async function hook(files: string[], flags: Flags): Promise<void> {
  if (files.length > 0) {
    const cascade = await cascadeOf(files, [flags.root, '.'], flags)
    if (flags.json) printJson(cascade ?? { files: [], seeds: [] })
    else process.stdout.write(describe(cascade, flags))
    return
  }
  try {
    const event = parseEvent(process.stdin.isTTY ? '' : await readAll(process.stdin))
    const edited = EDITING.test(String(event.tool_name ?? 'edit')) ? pathsIn(event.tool_input) : []
    const base = typeof event.cwd === 'string' && event.cwd !== '' ? event.cwd : flags.root
    const text = describe(await cascadeOf(edited, [base], flags), flags)
    if (text !== '') console.log(JSON.stringify(answerTo(event, text)))
  } catch (error) {
    // To a host, the usual code of 2 means that the edit is refused.
    warn((error as Error).message)
    process.exitCode = 1
  }
}

function parseEvent(text: string): HookEvent {
  try {
    const event = JSON.parse(text)
    if (typeof event === 'object' && event !== null) return event
  } catch {
    // It is refused below.
  }
  throw new CodemapError(
    'invalid-argument',
    "stdin does not hold a host's event as JSON; name the edited files instead",
  )
}

/** The files that a tool was given, in its fields or in the headers of a patch. */
function pathsIn(value: unknown, field = 'patch'): string[] {
  if (Array.isArray(value)) return value.flatMap((each) => pathsIn(each, field))
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([name, each]) => pathsIn(each, name))
  if (typeof value !== 'string') return []
  if (PATH_FIELD.test(field)) return [value]
  return PATCH_FIELD.test(field) ? [...value.matchAll(PATCHED_FILE)].map(([, path]) => path.trim()) : []
}

/** An agent also edits files that are ignored or outside the repository. Those have no cascade, which is no error. */
async function cascadeOf(paths: string[], bases: string[], flags: Flags): Promise<RepoCascade | undefined> {
  if (paths.length === 0) return undefined
  tuneEngine(1)
  const repo = await openRepo(flags.root, { cache: flags.cache, cacheDir: flags.cacheDir, update: 'once' })
  try {
    const seeds: string[] = []
    for (const path of new Set(paths)) {
      const inside = bases.flatMap((base) => pathUnder(repo.root, resolve(base, path.replaceAll('\\', '/'))) ?? [])
      const files = await repo
        .read(inside.slice(0, 1))
        .catch((error) => (error?.code === 'unknown-path' ? [] : Promise.reject(error)))
      seeds.push(...files.map((file) => file.path))
    }
    return seeds.length > 0 ? await repo.cascade(seeds, { limit: flags.limit ?? 5 }) : undefined
  } finally {
    await repo.close()
  }
}

function pathUnder(root: string, path: string): string | undefined {
  try {
    const way = relative(root, realpathSync(path))
    return way.split(sep)[0] === '..' || isAbsolute(way) ? undefined : way
  } catch {
    return undefined
  }
}

function describe(cascade: RepoCascade | undefined, flags: Flags): string {
  return cascade ? renderEditAdvice(cascade, flags) : ''
}

/** The shape follows the event and not the settings, since some hosts also run the hooks of others. */
function answerTo({ hook_event_name: name = 'PostToolUse' }: HookEvent, text: string): object {
  return name === 'postToolUse'
    ? { additional_context: text }
    : { hookSpecificOutput: { hookEventName: name, additionalContext: text } }
}
