/** What a host tells its hook: which files were edited, in which repository, and in what shape to answer. */
import { realpathSync } from 'node:fs'
import { basename, dirname, relative, resolve, sep } from 'node:path'
import { text as readAll } from 'node:stream/consumers'
import { CodemapError } from '@codemap/core'
import { findProjectRoot, holds, inOtherWorktrees, isAboveProjects } from '@codemap/sdk/internal'

/** Edited files, and the repository that they are in. */
export interface Edit {
  root: string
  /** From the root. Files outside it are left out, but deleted and ignored ones are not. */
  paths: string[]
}

/** An edit that a host reported. */
export interface HostEvent extends Edit {
  /** Tells one conversation from another, if the host says. */
  conversation?: string
  /** The JSON that puts a text before the host's agent. */
  answer(text: string): object
}

/** The fields that are read of a host's event. All hosts send JSON of about this shape. */
interface EventFields {
  hook_event_name?: unknown
  tool_name?: unknown
  tool_input?: unknown
  cwd?: unknown
  workspace_roots?: unknown
  session_id?: unknown
  conversation_id?: unknown
}

/** Some hosts ignore a hook's matcher, and run it after every tool. */
const EDITING = /edit|write|replace|patch|create/i
const PATH_FIELD = /^(file_?path|path|files)$/i
const PATCH_FIELD = /^(command|input|patch)$/
const PATCHED_FILE = /^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)$/gm

/** The event on stdin. `root` is the folder that the hook was given, or `.` for it to find one. */
export async function readHostEvent(root: string): Promise<HostEvent> {
  const event = parseEvent(process.stdin.isTTY ? '' : await readAll(process.stdin))
  const edited = EDITING.test(String(event.tool_name ?? 'edit')) ? pathsIn(event.tool_input) : []
  const folders = [event.cwd, event.workspace_roots].flat().flatMap((each) => (typeof each === 'string' && each) || [])
  const edit = await locateEdit(edited, root, folders.length > 0 ? folders : [root])
  const conversation = [event.session_id, event.conversation_id].find((id) => typeof id === 'string')
  return { ...edit, conversation, answer: (text) => answerTo(event, text) }
}

/**
 * Finds the files at `paths`, each from the first of `bases` that has it, and their repository. A host names the project
 * that it started in even after its agent has moved to a worktree, so the files decide between those.
 */
export async function locateEdit(paths: string[], root: string, bases = [root, '.']): Promise<Edit> {
  const files = paths.flatMap((path) => {
    const places = bases.map((base) => resolve(base, path.replaceAll('\\', '/')))
    const deleted = places.flatMap((place) => realPath(dirname(place))?.concat(sep, basename(place)) ?? [])
    return [...places.flatMap((place) => realPath(place) ?? []), ...deleted].slice(0, 1)
  })
  if (paths.length === 0) return { root, paths: [] }
  for (const project of await projectsFor(root, bases)) {
    const [found] = [project, ...inOtherWorktrees(project)]
      .filter((folder) => files.some((file) => holds(folder, file)))
      .sort((a, b) => b.length - a.length)
    if (found === undefined) continue
    const inside = files.filter((file) => holds(found, file)).map((file) => relative(found, file))
    return { root: found, paths: [...new Set(inside)] }
  }
  return { root, paths: [] }
}

async function projectsFor(root: string, bases: string[]): Promise<string[]> {
  if (root !== '.') {
    const given = realPath(root)
    if (given !== undefined) return [given]
    throw new CodemapError('invalid-root', `${resolve(root)} does not exist; pass the repository's folder with --root`)
  }
  const starts = [...new Set(['.', ...bases].flatMap((folder) => realPath(folder) ?? []))]
  const found = await Promise.all(starts.map(findProjectRoot))
  return [...found.flatMap((folder) => folder ?? []), ...starts.filter((folder) => !isAboveProjects(folder))]
}

function parseEvent(text: string): EventFields {
  try {
    // A host on Windows may write a byte order mark, and its shell another.
    const event = JSON.parse(text.replace(/^\ufeff+/, ''))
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

function realPath(path: string): string | undefined {
  try {
    return realpathSync(path)
  } catch {
    return undefined
  }
}

/** The shape follows the event and not the settings, since some hosts also run the hooks of others. */
function answerTo({ hook_event_name: name = 'PostToolUse' }: EventFields, text: string): object {
  return name === 'postToolUse'
    ? { additional_context: text }
    : { hookSpecificOutput: { hookEventName: name, additionalContext: text } }
}
