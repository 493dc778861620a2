import { execFileSync, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { resolve } from 'node:path'
import { exportGraph, type OpenOptions, openRepo, type Update } from '@codemap/sdk'
import { withScratch } from '../scratch.js'
import { median } from '../statistics.js'

export interface Replay {
  commits: number
  /** The commits at which the export of an updated index was not that of a clean build. */
  different: string[]
  /** The median count of files that an update resolved. */
  resolved: number
  /** The median time of an update, over that of a clean build: in the working tree, and through `ref`. */
  updateShare: number
  refShare: number
}

/** Each step opens the stored index afresh, as a command does, so what is written and read back is checked too. */
export function measureReplay(root: string, count: number): Promise<Replay> {
  return withScratch(async (clone) => {
    const git = (...args: string[]): string => execFileSync('git', args, { encoding: 'utf8', stdio: 'pipe' })
    const commits = git('-C', root, 'rev-list', '--first-parent', '--reverse', `--max-count=${count + 1}`, 'HEAD')
    git('clone', '--quiet', '--shared', '--no-checkout', resolve(root), clone)
    const steps: { commit: string; updated: Built; byRef: Built; clean: Built }[] = []
    for (const commit of commits.trim().split('\n')) {
      git('-C', clone, 'read-tree', commit)
      git('-C', clone, 'clean', '-ffdq', '--exclude=.codemap')
      // It fails where a clone lacks a blob, and checks out the rest.
      spawnSync('git', ['-C', clone, 'checkout-index', '--all', '--force'])
      const updated = await build(clone, {})
      const byRef = await build(clone, { ref: commit })
      steps.push({ commit, updated, byRef, clean: await build(clone, { cache: false }) })
    }
    const updates = steps.slice(1)
    return {
      commits: updates.length,
      different: steps
        .filter(({ updated, byRef, clean }) => updated.hash !== clean.hash || byRef.hash !== clean.hash)
        .map(({ commit }) => commit),
      resolved: median(updates.map(({ updated }) => updated.update.resolved)),
      updateShare: median(updates.map(({ updated, clean }) => updated.ms / clean.ms)),
      refShare: median(updates.map(({ byRef, clean }) => byRef.ms / clean.ms)),
    }
  })
}

interface Built {
  hash: string
  ms: number
  update: Update
}

async function build(root: string, options: OpenOptions): Promise<Built> {
  const start = performance.now()
  const repo = await openRepo(root, options)
  const ms = performance.now() - start
  const { nodes, edges } = exportGraph(repo.graph)
  const hash = createHash('sha256')
  for (const item of [...nodes, ...edges, ...repo.graph.openCalls()]) hash.update(JSON.stringify(item))
  const update = repo.lastUpdate
  await repo.close()
  return { hash: hash.digest('hex'), ms, update }
}
