/** The paths and symbols that a caller names, as the graph spells them. */
import { CodemapError, formatId } from '@codemap/core'
import { isWithin, normalizePath } from '@codemap/core/internal'
import { findNode } from '@codemap/graph/records'
import type { Host } from './hosts/host.js'
import type { Snapshot } from './snapshot.js'

export class NamedPaths {
  constructor(
    private readonly host: Host,
    private readonly snapshot: Snapshot,
  ) {}

  relative(path: string): string {
    if (typeof path !== 'string')
      throw new CodemapError('invalid-argument', `a path must be a string, got ${JSON.stringify(path)}; pass "src"`)
    const way = this.host.wayTo(path)
    return way === undefined && this.snapshot.graph.node(path) ? path : normalizePath(way ?? path)
  }

  /** Whether there is such a file, source or not. */
  isFile(path: string): boolean {
    return this.snapshot.source.paths.includes(path) && this.snapshot.wants(path)
  }

  file(given: string): string {
    const path = this.relative(given)
    if (this.isFile(path)) return path
    throw new CodemapError('unknown-path', `${given}: no such file; pass a file under ${this.host.root}`)
  }

  fileOrFolder(given: string): string {
    const path = this.relative(given)
    if (path === '' || this.snapshot.source.paths.some((file) => isWithin(file, path))) return path
    throw new CodemapError('unknown-path', `${given}: no such file or folder; pass one under ${this.host.root}`)
  }

  /** A path with source in it, or else the id of a symbol. */
  sourceOrSymbol(item: string): string {
    const { graph } = this.snapshot
    const path = this.relative(item)
    const isPath =
      graph.files().some(({ file }) => isWithin(file, path)) || this.isFile(path) || /^[^#:]*\/[^#:]*$/.test(path)
    return isPath ? this.source(path) : findNode(graph, path).id
  }

  /** The id of a file of any kind or of a symbol, or those of a folder's source files. */
  seeds(item: string): string[] {
    const { graph } = this.snapshot
    const path = this.relative(item)
    if (this.isFile(path)) return [formatId(path)]
    const inside = path === '' ? [] : graph.files().filter(({ file }) => isWithin(file, path))
    return (inside.length > 0 ? inside : [findNode(graph, path)]).map(({ id }) => id)
  }

  /** A path with source in it, or else one with other files. */
  outlined(given: string): string {
    const path = this.relative(given)
    return this.snapshot.graph.files({ all: true }).some(({ file }) => isWithin(file, path)) ? path : this.source(given)
  }

  source(given: string): string {
    const { graph, diagnostics } = this.snapshot
    const path = this.relative(given)
    const files = graph.files()
    if (path === '' || files.some(({ file }) => isWithin(file, path))) return path
    const skipped = diagnostics.find(({ file }) => file === path)?.message
    const why =
      skipped ?? (this.isFile(path) ? 'not in a supported language' : 'no source file is at or under this path')
    const name = path.slice(path.lastIndexOf('/') + 1)
    const candidates = files
      .map(({ file }) => file)
      .filter((file) => `/${file}`.endsWith(`/${name}`))
      .slice(0, 5)
    throw new CodemapError('unknown-path', `${given}: ${why}; pass a source file or folder under ${this.host.root}`, {
      candidates,
    })
  }
}
