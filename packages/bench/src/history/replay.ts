import { openRepo, type Repo } from '@codemap/sdk'
import { withScratch } from '../scratch.js'
import { git, isCandidate } from './cases.js'

/** A repository as it was at one commit, with that commit's ancestors as its history. */
export interface Scene {
  repo: Repo
  /** Its source files, by path. */
  candidates: string[]
  /** What `compute` gives for each of some files. Each value is kept from scene to scene, until its file changes. */
  perFile<Value>(files: string[], compute: Compute<Value>): Promise<Value[]>
}

type Compute<Value> = (repo: Repo, files: string[]) => Promise<Value[]>

/** Visits each item with the repository at its `ref`. Neighbouring commits come in turn, since they share most files. */
export function replay<Item extends { ref: string }>(
  root: string,
  items: Item[],
  visit: (item: Item, scene: Scene) => Promise<void>,
): Promise<void> {
  return withScratch(async (cacheDir) => {
    const kept = new Map<unknown, Map<string, unknown>>()
    const perFile = (repo: Repo): Scene['perFile'] =>
      async function perFile<Value>(files: string[], compute: Compute<Value>) {
        const values = kept.get(compute) ?? new Map<string, unknown>()
        kept.set(compute, values)
        const missing = files.filter((file) => !values.has(file))
        if (missing.length > 0)
          for (const [index, value] of (await compute(repo, missing)).entries()) values.set(missing[index], value)
        return files.map((file) => values.get(file) as Value)
      }
    for (const ref of await newestFirst(root, [...new Set(items.map((item) => item.ref))])) {
      const repo = await openRepo(root, { ref, cacheDir })
      try {
        for (const values of kept.values()) for (const file of repo.lastUpdate.changed) values.delete(file)
        const candidates = repo.graph
          .files()
          .map(({ file }) => file)
          .filter(isCandidate)
        for (const item of items) if (item.ref === ref) await visit(item, { repo, candidates, perFile: perFile(repo) })
      } finally {
        await repo.close()
      }
    }
  })
}

async function newestFirst(root: string, refs: string[]): Promise<string[]> {
  const times = new Map<string, number>()
  for (const ref of refs) times.set(ref, Number(await git(root, 'log', '--max-count=1', '--format=%ct', ref, '--')))
  return refs.sort((a, b) => (times.get(b) ?? 0) - (times.get(a) ?? 0))
}
