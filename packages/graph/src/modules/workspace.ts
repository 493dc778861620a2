/** The packages of a workspace, and the files that their `exports` and `imports` lead to. */
import { appendTo, isWithin } from '@codemap/core/internal'
import type { Manifest } from '@codemap/core/lowered'
import { roleOf } from '../file-role.js'
import { folderOf, foldersAbove, joinPath, nearest } from '../folders.js'
import type { Unit } from '../resolve/unit.js'
import { firstFound } from './module-system.js'
import { matchPattern } from './tsconfig.js'

export type Package = Extract<Manifest, { kind: 'package' }> & { folder: string }

const OUTPUT_FOLDER = /^(dist|lib|build|out|esm|cjs|es|types|dev|prod)\//

export class Workspace {
  readonly byFolder = new Map<string, Package>()
  private readonly byName = new Map<string, Package[]>()

  constructor(
    manifests: ReadonlyMap<string, Manifest>,
    private readonly fileAt: (path: string) => Unit | undefined,
  ) {
    for (const [path, manifest] of manifests) {
      if (manifest.kind !== 'package') continue
      const found = { ...manifest, folder: folderOf(path) }
      this.byFolder.set(found.folder, found)
      if (found.name) appendTo(this.byName, found.name, found)
    }
  }

  /** The packages that hold a file, nearest first. */
  above(path: string): Package[] {
    return foldersAbove(path).flatMap((folder) => this.byFolder.get(folder) ?? [])
  }

  /** What a specifier that is no path leads to. `undefined` is for a package that the workspace does not have. */
  resolve(from: Unit, specifier: string): Unit | 'missing' | undefined {
    if (specifier.startsWith('#')) {
      const [own] = this.above(from.path)
      const targets = own ? matchPattern(own.entries, specifier) : []
      const isPath = (target: string): boolean => /^[.#]/.test(target)
      const found = firstFound(targets, (target) =>
        isPath(target) ? this.sourceOf(own, target) : this.resolve(from, target),
      )
      return found ?? (targets.length > 0 && targets.every(isPath) ? 'missing' : undefined)
    }
    const name = packageNameIn(specifier)
    // A test fixture may be named like a real dependency.
    const inSight = (this.byName.get(name) ?? []).filter(
      ({ folder }) => roleOf(`${folder}/`) === 'source' || isWithin(from.path, folderOf(folder)),
    )
    const owner = nearest(inSight, from.path, ({ folder }) => `${folder}/`)
    return owner && (this.entryOf(owner, `.${specifier.slice(name.length)}`) ?? 'missing')
  }

  /** The paths that a specifier may mean in a package of the workspace, whatever kind of file it names. */
  pathsOf(specifier: string): string[] {
    const name = packageNameIn(specifier)
    const subpath = `.${specifier.slice(name.length)}`
    return (this.byName.get(name) ?? []).flatMap(({ folder, entries }) =>
      [...matchPattern(entries, subpath), subpath].map((target) => joinPath(folder, target)),
    )
  }

  entryOf(owner: Package, subpath: string): Unit | undefined {
    const mapped = firstFound(matchPattern(owner.entries, subpath), (target) => this.sourceOf(owner, target))
    if (mapped || (owner.closed && subpath !== '.')) return mapped
    return this.sourceOf(owner, subpath) ?? this.sourceOf(owner, `src/${subpath}`)
  }

  /** A package's entry points name what its build makes, so their sources are looked for too. */
  sourceOf({ folder, dependencies }: Package, target: string): Unit | undefined {
    const paths = [joinPath(target)]
    for (let rest = paths[0]; OUTPUT_FOLDER.test(rest); ) {
      rest = rest.replace(OUTPUT_FOLDER, '')
      paths.splice(-1, 0, `src/${rest}`)
      if (dependencies.includes('@sveltejs/package')) paths.push(`src/lib/${rest}`)
      paths.push(rest)
    }
    return firstFound(paths, (path) => this.fileAt(joinPath(folder, path)))
  }
}

export function packageNameIn(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')
}
