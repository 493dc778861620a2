import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openRepo, type Repo } from '@codemap/sdk'
import { git } from '../history/cases.js'
import { withScratch } from '../scratch.js'

/** A scratch checkout of some repository's commits. It has no refs, so nothing later than its `HEAD` can be reached. */
export interface Checkout {
  repo: Repo
  /** Makes the files those of the commit `tree`, and `HEAD` the commit `head`. */
  set(tree: string, head?: string): Promise<void>
  /** Makes one file that of a commit. */
  take(commit: string, path: string): Promise<unknown>
}

/** Pictures, fonts and archives are the largest blobs, which a partial clone may lack. */
const BULKY = ['gif', 'png', 'jpg', 'mp4', 'ttf', 'woff2', 'zip', 'gz', 'jar']

export function withCheckout<Result>(root: string, work: (checkout: Checkout) => Promise<Result>): Promise<Result> {
  return withScratch(async (folder) => {
    await git(folder, 'init', '--quiet')
    const objects = await git(root, 'rev-parse', '--path-format=absolute', '--git-path', 'objects')
    writeFileSync(join(folder, '.git/objects/info/alternates'), objects)
    const idOf = async (ref: string): Promise<string> => (await git(root, 'rev-parse', '--verify', ref)).trim()
    await git(folder, 'config', 'core.sparseCheckout', 'true')
    writeFileSync(
      join(folder, '.git/info/sparse-checkout'),
      ['/*', ...BULKY.map((ending) => `!*.${ending}`)].join('\n'),
    )
    const repo = await openRepo(folder)
    try {
      return await work({
        repo,
        async set(tree, head = tree) {
          await git(folder, 'read-tree', '--reset', '-u', await idOf(tree))
          writeFileSync(join(folder, '.git/HEAD'), `${await idOf(head)}\n`)
        },
        take: (commit, path) => git(folder, 'checkout', '--quiet', commit, '--', `:(literal)${path}`),
      })
    } finally {
      await repo.close()
    }
  })
}
