/** Modules that form a tree under each crate's root file, as Rust's do. `mod name;` is resolved by its index in the file. */
import type { Manifest } from '@codemap/core/lowered'
import { baseNameOf, folderOf, foldersAbove, joinPath, nearest } from '../folders.js'
import type { Unit } from '../resolve/unit.js'
import {
  cached,
  describeManifests,
  type Module,
  type ModuleSystem,
  type ModuleSystemInput,
  type Part,
} from './module-system.js'

type Crate = Extract<Manifest, { kind: 'crate' }> & { folder: string }

/** Where a file hangs in its crate. */
interface Seat {
  root: Unit
  parent?: Part
  /** The folder of its submodules' files. */
  folder: string
  children: (Unit | undefined)[]
}

const CRATES = '/crates'
const ROOT_FILE = /(^|\/)(lib|main|build)\.rs$|(^|\/)(bin|tests|examples|benches)\/[^/]+\.rs$/

export function moduleTree(input: ModuleSystemInput): ModuleSystem {
  const { units, manifests, note } = input
  const byPath = new Map(units.map((unit) => [unit.path, unit]))
  const crates = [...manifests].flatMap(([path, manifest]): Crate[] =>
    manifest.kind === 'crate' ? [{ ...manifest, folder: folderOf(path) }] : [],
  )
  const cratesByFolder = new Map(crates.map((crate) => [crate.folder, crate]))
  const libraryOf = (crate: Crate): Unit | undefined =>
    byPath.get(joinPath(crate.folder, crate.library ?? 'src/lib.rs'))
  const declaredRoots = crates.flatMap((crate) => [
    libraryOf(crate),
    ...crate.targets.map((target) => byPath.get(joinPath(crate.folder, target))),
  ])
  const crateOf = (unit: Unit): Crate | undefined =>
    foldersAbove(unit.path)
      .map((folder) => cratesByFolder.get(folder))
      .find(Boolean)
  for (const unit of units) unit.disabledFeatures = crateOf(unit)?.disabled ?? []
  const seats = new Map<Unit, Seat>()
  const byDepth = units.toSorted((a, b) => foldersAbove(a.path).length - foldersAbove(b.path).length)
  for (const root of [...declaredRoots, ...byDepth.filter((unit) => ROOT_FILE.test(unit.path)), ...byDepth]) {
    if (root && !seats.has(root)) seatCrate(root, seats, byPath, input)
  }

  const modulesIn = cached((unit: Unit) => cached((scope: number): Module => ({ parts: [{ unit, scope }] })))
  const moduleAt = ({ unit, scope }: Part): Module => modulesIn(unit)(scope)
  const macrosOf = cached((root: Unit): Module => {
    const members = units.filter((unit) => seats.get(unit)?.root === root)
    return {
      parts: members.flatMap((unit) =>
        [...unit.lowered.scopes].flatMap(({ module }, scope) => (scope === 0 || module ? [{ unit, scope }] : [])),
      ),
      distance: () => 0,
    }
  })

  const crateNamed = (from: Unit, name: string): Module | undefined => {
    const own = crateOf(from)
    const isInherited = own?.inherited.some((alias) => underscored(alias) === name)
    const workspaces = isInherited ? foldersAbove(from.path).map((folder) => cratesByFolder.get(folder)) : []
    const real = [own?.renames, ...workspaces.map((each) => each?.sharedRenames)]
      .flatMap((renames) => Object.entries(renames ?? {}))
      .find(([alias]) => underscored(alias) === name)?.[1]
    const crate = nearest(
      crates.filter((each) => underscored((real ? each.package : each.name) ?? '') === underscored(real ?? name)),
      from.path,
      ({ folder }) => `${folder}/`,
    )
    const unit = crate && libraryOf(crate)
    return unit && moduleAt({ unit, scope: 0 })
  }
  const cratesFrom = cached((from: Unit) => cached((name: string) => crateNamed(from, name)))
  const findCrate = (from: Unit, name: string): Module | undefined => {
    note(CRATES)
    return cratesFrom(from)(name)
  }

  const step = (part: Part | undefined, keyword: string): Part | undefined => {
    if (!part || keyword === 'self') return part
    const seat = seats.get(part.unit)
    if (keyword === 'crate') return seat && { unit: seat.root, scope: 0 }
    const outer = part.unit.lowered.scopes.at(part.scope).module?.outer
    const parent = outer === undefined ? seat?.parent : { unit: part.unit, scope: outer }
    return parent && enclosingModule(parent)
  }

  return {
    resolve(from, specifier, scope) {
      if (/^\d+$/.test(specifier)) {
        note(`${specifier} in ${from.path}`)
        const unit = seats.get(from)?.children[Number(specifier)]
        return unit ? moduleAt({ unit, scope: 0 }) : 'missing'
      }
      if (!/^(crate|self|super)\b/.test(specifier)) return findCrate(from, specifier) ?? 'external'
      const part = specifier.split('::').reduce(step, enclosingModule({ unit: from, scope }))
      return part ? moduleAt(part) : 'missing'
    },
    global: findCrate,
    macros: (from) => macrosOf(seats.get(from)?.root ?? from),
    *describe() {
      yield [CRATES, describeManifests(manifests, 'crate')]
      for (const crate of crates) yield [CRATES, libraryOf(crate)?.path ?? '']
      for (const [{ path }, { children }] of seats)
        for (const [index, child] of children.entries()) yield [`${index} in ${path}`, child?.path ?? '']
    },
    placeOf(unit) {
      let place = seats.get(unit)?.root.path ?? ''
      for (let part = seats.get(unit)?.parent; part; part = seats.get(part.unit)?.parent)
        place += ` ${part.unit.path} ${inlinePath(part.unit, part.scope)} ${crateOf(part.unit)?.folder}`
      return `${place} ${crateOf(unit)?.folder}`
    },
    publicModules: () => crates.flatMap((crate) => libraryOf(crate) ?? []).map((unit) => moduleAt({ unit, scope: 0 })),
  }
}

/** Follows `mod` declarations from a crate's root, and marks the files that only tests or other builds include. */
function seatCrate(
  root: Unit,
  seats: Map<Unit, Seat>,
  byPath: Map<string, Unit>,
  { isExcluded }: ModuleSystemInput,
): void {
  const queue: [Unit, Seat][] = [[root, { root, folder: folderOf(root.path), children: [] }]]
  seats.set(...queue[0])
  for (const [unit, seat] of queue) {
    for (const { scope, name, path, test, condition } of unit.layout.hasSubmodules ? unit.lowered.submodules : []) {
      const inline = inlinePath(unit, scope)
      const folder = joinPath(path !== undefined && inline.length === 0 ? folderOf(unit.path) : seat.folder, ...inline)
      const stem = name.replace(/^r#/, '')
      const child = (path === undefined ? [`${stem}.rs`, `${stem}/mod.rs`] : [path])
        .map((file) => byPath.get(joinPath(folder, file)))
        .find(Boolean)
      seat.children.push(child)
      if (!child || seats.has(child)) continue
      const ownsFolder = path !== undefined || baseNameOf(child.path) === 'mod.rs'
      const childSeat = {
        root,
        parent: { unit, scope },
        folder: ownsFolder ? folderOf(child.path) : child.path.replace(/\.rs$/i, ''),
        children: [],
      }
      child.excluded = unit.excluded || isExcluded(unit, condition)
      child.testOnly = unit.testOnly || test === true
      seats.set(child, childSeat)
      queue.push([child, childSeat])
    }
  }
}

function inlinePath(unit: Unit, scope: number): string[] {
  const { module } = unit.lowered.scopes.at(enclosingModule({ unit, scope }).scope)
  return module ? [...inlinePath(unit, module.outer), module.name] : []
}

function enclosingModule({ unit, scope }: Part): Part {
  const { parent } = unit.lowered.scopes.at(scope)
  return parent < 0 ? { unit, scope } : enclosingModule({ unit, scope: parent })
}

function underscored(name: string): string {
  return name.replaceAll('-', '_')
}
