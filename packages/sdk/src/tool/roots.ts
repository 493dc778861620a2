/** The folders that a tool may read. A name comes from a model, so it is checked on every call, links resolved. */
import { readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { CodemapError } from '@codemap/core'
import { hasOwnRepository, holds, inOtherWorktrees } from '../files/checkouts.js'

const MOST_LISTED = 12

export class Roots {
  /** With links resolved. */
  readonly all: string[]
  /** As they were given, which is how a model may spell them too. */
  private readonly given: string[]

  constructor(roots: readonly string[]) {
    if (!Array.isArray(roots) || roots.length === 0 || roots.some((root) => typeof root !== 'string'))
      throw new CodemapError('invalid-root', 'roots must be a list of folders; pass ["."]')
    this.given = roots.map((root) => resolve(root))
    const real = this.given.map((root) => {
      const folder = realFolder(root)
      if (folder !== undefined) return folder
      throw new CodemapError('invalid-root', `${root} is not a folder; pass a repository's folder as the root`)
    })
    this.all = [...new Set(real)]
  }

  get first(): string {
    return this.all[0]
  }

  /**
   * The folder of the repository that a name stands for. A folder inside a git repository stands for the whole, and
   * another worktree of a root is as good as the root.
   */
  resolve(name = '.'): string {
    const path = name === '.' ? this.first : name.replaceAll('\\', '/')
    const namesakes = this.all.filter((root) => basename(root) === path)
    if (namesakes.length > 1)
      throw new CodemapError('invalid-argument', `several roots are named ${JSON.stringify(name)}; ${this.remedy()}`)
    const allowed = name === '.' ? this.all : [...this.all, ...this.all.flatMap(inOtherWorktrees)]
    for (const candidate of [...namesakes, ...this.all.map((root) => resolve(root, path))]) {
      // What is plainly outside is not even looked at, so an answer cannot tell whether it exists.
      const folder = [...allowed, ...this.given].some((root) => holds(root, candidate)) && realFolder(candidate)
      if (folder && allowed.some((root) => holds(root, folder))) return repositoryAround(folder, allowed)
    }
    throw new CodemapError(
      'invalid-argument',
      `repo ${JSON.stringify(name.slice(0, 200))} is not a folder under the roots that this tool was started with; ${this.remedy()}`,
    )
  }

  /** Some of the repositories, each with a name that `resolve` takes: the roots, or the git repositories right in them. */
  list(): { name: string; folder: string }[] {
    const folders = [...new Set(this.all.flatMap(repositoriesIn))]
    const names = [...new Set([...this.all, ...folders])].map((folder) => basename(folder))
    return folders.slice(0, MOST_LISTED).map((folder) => {
      const name = basename(folder)
      return { name: names.indexOf(name) === names.lastIndexOf(name) ? name : folder, folder }
    })
  }

  /** What to tell a model that named no repository, or one of no use. */
  remedy(useless?: string): string {
    const names = this.list().flatMap(({ name, folder }) => (folder === useless ? [] : JSON.stringify(name)))
    return names.length > 0 ? `pass as repo one of ${names.join(', ')}` : 'use your other tools here'
  }
}

/** Whether a folder is no repository itself, and has some right in it. */
export function isFolderOfRepositories(folder: string): boolean {
  return repositoriesIn(folder)[0] !== folder
}

function repositoryAround(folder: string, roots: string[]): string {
  for (let above = folder; ; above = dirname(above)) {
    if (hasOwnRepository(above)) return above
    if (roots.includes(above)) return folder
  }
}

function repositoriesIn(root: string): string[] {
  try {
    const entries = hasOwnRepository(root) ? [] : readdirSync(root, { withFileTypes: true })
    const inside = entries
      .flatMap((entry) => (entry.isDirectory() ? join(root, entry.name) : []))
      .filter(hasOwnRepository)
    return inside.length > 0 ? inside.sort() : [root]
  } catch {
    return [root]
  }
}

function realFolder(path: string): string | undefined {
  try {
    return statSync(path).isDirectory() ? realpathSync(path) : undefined
  } catch {
    return undefined
  }
}
