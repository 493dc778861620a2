/** Joins the routers of all files, and works out the prefixes under which each is served. */
import { appendTo, type Cell } from '@codemap/core/internal'
import { modelOf } from './class-views.js'
import type { NotedFile } from './noted-file.js'
import type { NotedFiles } from './noted-files.js'
import { instancesIn } from './router-instances.js'

interface Mount {
  file: NotedFile
  parent?: string
  prefix: string
  replaces?: true
  name?: string
}

/** What the routers above a route put before its path and before its name. */
export interface Prefix {
  path: string
  name: string
}

/** A router that is mounted in more ways than this, or more deeply, keeps the first. */
const MOST = { prefixes: 8, depth: 24, steps: 2000 }

export class Routers {
  private readonly leaders = new Map<string, string>()
  /** By the key of a child. */
  private readonly mounts = new Map<string, Mount[]>()
  /** The routers that are known to be made somewhere, each with its own prefix. */
  private readonly made = new Map<string, string>()
  private readonly names = new Map<string, string>()
  private readonly serving = new Set<string>()
  /** The calls that make a router of their own, each as a file's rank and a cell. */
  private readonly instances = new Set<string>()
  /** By the position of a class: the mounted classes that inherit from it. */
  private readonly heirs = new Map<number, number[]>()
  /** By a file's rank and a router's key. */
  private readonly prefixes = new Map<string, Prefix[]>()

  constructor(private readonly all: NotedFiles) {
    const instances = instancesIn(all)
    for (const { file, cell } of instances) this.instances.add(`${file.rank} ${cell}`)
    for (const file of all.noted) {
      for (const pair of file.notes.same ?? []) {
        const [first, second] = pair.map((cell) => this.keyOf(file, cell))
        if (first !== second) this.leaders.set(first, second)
      }
    }
    for (const file of all.noted) {
      for (const [cell, prefix, name] of file.notes.routers ?? []) {
        const key = this.keyOf(file, cell)
        if (name) this.names.set(key, name)
        this.made.set(key, all.textOf(file, prefix) || (this.made.get(key) ?? ''))
      }
      for (const { parent, prefix, child, replaces, when, name } of file.notes.mounts ?? []) {
        const text = when && !all.flags.has(when) ? '' : all.textOf(file, prefix)
        const mount = { file, parent: parent && this.keyOf(file, parent), prefix: text, replaces }
        const type = /^[nr]\d+$/.test(child) ? file.nodeOf(child) : undefined
        const label = name?.includes('[model]') ? name.replace('[model]', modelOf(type, all)) : name
        appendTo(this.mounts, this.keyOf(file, child), { ...mount, name: label })
        if (type !== undefined && all.symbolAt(type)?.kind === 'class')
          for (const base of all.lineOf(type).slice(1)) appendTo(this.heirs, base, type)
      }
    }
    for (const { file, cell, maker, prefix } of instances) {
      const key = this.keyOf(file, cell)
      const [source] = (maker === undefined ? [] : all.lineOf(maker))
        .map((node) => this.leaderOf(`${node}`))
        .filter((each) => this.made.has(each))
      const fixed = this.made.get(source) ?? ''
      this.made.set(key, fixed.includes('${') ? fixed.replace(/\$\{[^}]*\}/, prefix) : prefix || fixed)
      if (source !== undefined) appendTo(this.mounts, source, { file, parent: key, prefix: '', replaces: true })
    }
    for (const file of all.noted)
      for (const { router } of file.notes.routes ?? []) this.serving.add(this.keyOf(file, router))
    for (const key of this.serving)
      for (const { parent } of this.mounts.get(key) ?? []) if (parent !== undefined) this.serving.add(parent)
  }

  /** Whether there are routes on a cell, or under it. */
  serves(file: NotedFile, cell: Cell): boolean {
    return this.serving.has(this.keyOf(file, cell))
  }

  /** Whether a cell is a router that the code makes, or hangs from one. */
  isMade(file: NotedFile, cell: Cell): boolean {
    const keys = new Set([this.keyOf(file, cell)])
    for (const key of keys)
      for (const { parent } of this.mounts.get(key) ?? []) if (parent !== undefined) keys.add(parent)
    return [...keys].some((key) => this.made.has(key))
  }

  /** The mounted classes that inherit the routes of a class. */
  heirsOf(type: number): number[] {
    return [...new Set(this.heirs.get(type))]
  }

  /** The prefixes of a cell, for a route in `file`. A class with none has that of its base. */
  prefixesOf(file: NotedFile, cell: Cell): Prefix[] {
    const node = /^n\d+$/.test(cell) ? file.nodeOf(cell) : undefined
    const line = node === undefined ? [] : this.all.lineOf(node).map((each) => this.leaderOf(`${each}`))
    const key = line.find((each) => this.mounts.has(each)) ?? this.keyOf(file, cell)
    const asked = `${file.rank} ${key}`
    const prefixes = this.prefixes.get(asked) ?? this.above(key, file, [], { steps: 0 })
    this.prefixes.set(asked, prefixes)
    return prefixes
  }

  private above(key: string, from: NotedFile, below: string[], work: { steps: number }): Prefix[] {
    const own = { path: this.made.get(key) ?? '', name: this.names.get(key) ?? '' }
    let mounts = (this.mounts.get(key) ?? []).filter(
      ({ file, parent }) =>
        (file.role === 'source' || file.role === from.role) && parent !== key && !below.includes(parent ?? ''),
    )
    if (key[0] === 'g') {
      // A repository may hold several applications.
      const nearest = Math.max(...mounts.map(({ file }) => this.all.files.paths.nearness(file.rank, from.rank)))
      mounts = mounts.filter(({ file }) => this.all.files.paths.nearness(file.rank, from.rank) === nearest)
    }
    if (mounts.length === 0 || below.length > MOST.depth || work.steps++ > MOST.steps) return [own]
    const found = mounts.flatMap(({ parent, prefix, replaces, name = own.name }) =>
      (parent === undefined ? [{ path: '', name: '' }] : this.above(parent, from, [...below, key], work)).map(
        (outer) => ({
          path: joinPaths(outer.path, prefix, replaces ? '' : own.path),
          name: outer.name + name,
        }),
      ),
    )
    const prefixes = new Map(found.map((prefix) => [prefix.path, prefix]))
    // A prefix that is set at run time is often one branch, and no prefix the other.
    const isVariant = ({ path }: Prefix): boolean =>
      path.includes('${') && prefixes.has(joinPaths(path.replace(/\$\{[^}]*\}/g, '')))
    return [...prefixes.values()].filter((prefix) => !isVariant(prefix)).slice(0, MOST.prefixes)
  }

  private keyOf(file: NotedFile, cell: Cell): string {
    const own = `${file.rank} ${cell}`
    return this.leaderOf(this.instances.has(own) ? own : file.keyOf(cell))
  }

  private leaderOf(key: string): string {
    let leader = key
    while (this.leaders.has(leader)) leader = this.leaders.get(leader) as string
    if (leader !== key) this.leaders.set(key, leader)
    return leader
  }
}

/** With one slash between parts, and none at the end. The root is `''`. */
export function joinPaths(...parts: string[]): string {
  return `/${parts.join('/')}`.replace(/\/+/g, '/').replace(/\/$/, '')
}
