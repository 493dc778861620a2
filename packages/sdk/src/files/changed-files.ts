/** The files that `git diff COMMIT` would list, and the untracked ones, in each repository under a root. */
import { join } from 'node:path'
import { compareText } from '@codemap/core/internal'
import { commitId, requireCommit } from './commit-tree.js'
import { type FileSource, isForeign } from './file-source.js'
import { gitFields, gitText } from './git-output.js'
import { filtersOff, type PlainIds, prefixOf, unchangedAmong } from './stored-form.js'

export interface ChangedFile {
  /** From the root. */
  path: string
  /** `mode` is for a file that became executable or a link, edited or not, and for a submodule that moved. */
  change: 'added' | 'deleted' | 'content' | 'mode'
  /** The id of its earlier content. */
  blob?: string
}

/** One repository's changes since `base`, which is a commit or the empty tree. */
export interface RepositoryChanges {
  prefix: string
  base: string
  files: ChangedFile[]
}

/** A line of git's raw diff. An id is missing where there is no such file, or where git has not read it. */
interface Difference {
  name: string
  modes: [before: string, after: string]
  before?: string
  after?: string
}

const [ABSENT, SUBMODULE] = ['000000', '160000']
/** With `dirty`, git starts no git in a submodule, whose filters would be its own. */
const RAW_DIFF = ['-z', '--raw', '--no-abbrev', '--no-renames', '--relative', '--ignore-submodules=dirty']

/**
 * `ref` is looked up in the outermost repositories. A submodule is compared with the commit that was recorded for it
 * there, and any other inner repository with its own `HEAD`. `plain` is by paths from the root.
 */
export async function changedFiles(
  root: string,
  source: FileSource,
  ref: string,
  plain: PlainIds,
): Promise<RepositoryChanges[]> {
  const repositories = source.repositories ?? [{ prefix: '', commit: source.commit }]
  const all: RepositoryChanges[] = []
  /** For the submodules that moved, by prefix: their earlier commits, or nothing for a new one. */
  const recorded = new Map<string, string | undefined>()
  for (const { prefix, commit } of repositories) {
    const folder = join(root, prefix)
    const files: ChangedFile[] = []
    const isInner = all.some((outer) => prefix.startsWith(outer.prefix))
    const wanted = recorded.has(prefix) ? recorded.get(prefix) : (commit ?? 'HEAD')
    let base: string | undefined
    if (isInner) base = wanted && (await commitId(folder, wanted))
    else base = await (prefix !== '' && ref === 'HEAD' ? commitId : requireCommit)(folder, ref)
    if (!base && recorded.get(prefix)) {
      // A shallow submodule lacks its earlier commit, so all that can be said is that it moved.
      files.push({ path: prefix.slice(0, -1), change: 'mode' })
      base = commit ?? (await commitId(folder, 'HEAD'))
    }
    base ??= (await gitText(folder, ['hash-object', '-t', 'tree', '--stdin'])).trim()
    const differences = await differencesIn(folder, base, commit, {
      get: (name) => plain.get(prefix + name),
      set: (name, id) => plain.set(prefix + name, id),
    })
    for (const { name, modes, before } of differences) {
      const path = prefix + name
      if (modes[1] === SUBMODULE && repositories.some((inner) => inner.prefix === `${path}/`))
        recorded.set(`${path}/`, modes[0] === SUBMODULE ? before : undefined)
      else if (isForeign(path)) continue
      else if (modes.includes(ABSENT)) files.push({ path, change: before ? 'deleted' : 'added' })
      else if (modes.includes(SUBMODULE)) files.push({ path, change: 'mode' })
      else files.push({ path, change: modes[0] === modes[1] ? 'content' : 'mode', blob: before })
    }
    all.push({ prefix, base, files: files.sort((a, b) => compareText(a.path, b.path)) })
  }
  return all
}

/** From `base` to `commit`, or else to the working tree. */
async function differencesIn(
  folder: string,
  base: string,
  commit: string | undefined,
  plain: PlainIds,
): Promise<Difference[]> {
  if (commit) return parseRawDiff(await gitFields(folder, ['diff-tree', '-r', ...RAW_DIFF, base, commit, '--']))
  const listing = filtersOff(folder).then(async (off) => ({
    off,
    tracked: parseRawDiff(await gitFields(folder, [...off, 'diff-index', ...RAW_DIFF, base, '--'])),
  }))
  const [{ off, tracked }, untracked, prefix] = await Promise.all([
    listing,
    gitFields(folder, ['ls-files', '-z', '--others', '--exclude-standard']),
    prefixOf(folder),
  ])
  const differences = new Map(tracked.map((difference) => [difference.name, difference]))
  for (const name of untracked.filter((name) => !name.endsWith('/'))) {
    // A file that was only taken out of git's index is still there to compare.
    const { modes: [mode] = [ABSENT], before } = differences.get(name) ?? {}
    differences.set(name, { name, modes: [mode, before ? mode : '100644'], before })
  }
  // git lists a file whose times changed without reading it.
  const unread = [...differences.values()].filter(
    ({ name, modes, before, after }) =>
      before && !after && modes[0] === modes[1] && modes[0] !== SUBMODULE && !isForeign(name),
  )
  const blobs = new Map(unread.map(({ name, before = '' }) => [name, before]))
  for (const name of await unchangedAmong(folder, blobs, { off, prefix, plain })) differences.delete(name)
  return [...differences.values()]
}

function parseRawDiff(fields: string[]): Difference[] {
  const differences: Difference[] = []
  for (let index = 0; index < fields.length; index += 2) {
    const [oldMode, newMode, ...ids] = fields[index].slice(1).split(' ')
    const [before, after] = ids.map((id) => (/^0+$/.test(id) ? undefined : id))
    differences.push({ name: fields[index + 1], modes: [oldMode, newMode], before, after })
  }
  return differences
}
