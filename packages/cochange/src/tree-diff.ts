import type { Commit } from '@codemap/core'
import type { ObjectStore } from './object-store.js'

type Change = Commit['files'][number] & { oid: string }

/** git's own threshold for calling a deletion and an addition a rename. */
const SIMILAR = 0.5
/** Beyond this many pairs to compare, only files of the same name are compared. */
const MOST_PAIRS = 400

/** The files that differ between two trees, under the store's folder, with renames found. */
export async function changedFiles(
  store: ObjectStore,
  before: string | undefined,
  after: string,
): Promise<Commit['files']> {
  let trees: (string | undefined)[] = [before, after]
  for (const name of store.prefix) {
    trees = await Promise.all(
      trees.map(async (oid) => (await store.tree(oid)).find(({ path, type }) => path === name && type === 'tree')?.oid),
    )
  }
  const changes: Change[] = []
  await compare(store, trees[0], trees[1], '', changes)
  return (await withRenames(store, changes)).map(({ oid: _, ...file }) => file)
}

/** Equal subtrees are skipped unread, which is what makes this several times faster than walking both trees. */
async function compare(
  store: ObjectStore,
  before: string | undefined,
  after: string | undefined,
  folder: string,
  changes: Change[],
): Promise<void> {
  if (before === after) return
  const [old, current] = await Promise.all(
    [before, after].map(async (oid) => new Map((await store.tree(oid)).map((entry) => [entry.path, entry]))),
  )
  for (const name of new Set([...old.keys(), ...current.keys()])) {
    const entries = [old.get(name), current.get(name)]
    const [oldTree, newTree] = entries.map((entry) => (entry?.type === 'tree' ? entry.oid : undefined))
    const [oldFile, newFile] = entries.map((entry) => (entry?.type === 'tree' ? undefined : entry))
    const path = folder + name
    await compare(store, oldTree, newTree, `${path}/`, changes)
    if (newFile && (oldFile?.oid !== newFile.oid || oldFile.mode !== newFile.mode))
      changes.push({ path, status: oldFile ? 'modified' : 'added', oid: newFile.oid })
    else if (oldFile && !newFile) changes.push({ path, status: 'deleted', oid: oldFile.oid })
  }
}

async function withRenames(store: ObjectStore, changes: Change[]): Promise<Change[]> {
  const [added, deleted] = ['added', 'deleted'].map((status) => changes.filter((change) => change.status === status))
  const nameOf = ({ path }: Change): string => path.slice(path.lastIndexOf('/') + 1)
  const comparesAll = added.length * deleted.length <= MOST_PAIRS
  const contents = new Map<string, Promise<string[] | undefined>>()
  const linesOf = ({ oid }: Change): Promise<string[] | undefined> => {
    if (!contents.has(oid))
      contents.set(
        oid,
        store.blob(oid).then((bytes) => bytes && new TextDecoder().decode(bytes).split('\n')),
      )
    return contents.get(oid) as Promise<string[] | undefined>
  }
  const pairs: { to: Change; from: Change; score: number }[] = []
  for (const to of added) {
    for (const from of deleted) {
      const sameName = nameOf(to) === nameOf(from)
      const score =
        to.oid === from.oid ? 1 : comparesAll || sameName ? similarity(await linesOf(from), await linesOf(to)) : 0
      if (score >= SIMILAR) pairs.push({ to, from, score: score + (sameName ? 0.001 : 0) })
    }
  }
  const gone = new Set<Change>()
  for (const { to, from } of pairs.sort((a, b) => b.score - a.score)) {
    if (to.status === 'renamed' || gone.has(from)) continue
    Object.assign(to, { status: 'renamed', previousPath: from.path })
    gone.add(from)
  }
  return changes.filter((change) => !gone.has(change))
}

/** The share of the larger file's characters that are in lines which both have. */
function similarity(a: string[] | undefined, b: string[] | undefined): number {
  if (!a || !b) return 0
  const left = new Map<string, number>()
  for (const line of a) left.set(line, (left.get(line) ?? 0) + 1)
  let shared = 0
  for (const line of b) {
    const count = left.get(line) ?? 0
    if (count > 0 && line !== '') shared += line.length + 1
    left.set(line, count - 1)
  }
  return shared / Math.max(a.join('\n').length, b.join('\n').length, 1)
}
