import type { CodeNode } from '@codemap/core'
import { kept, type Shelf } from '@codemap/core/internal'

/** Why a file has a sign, in words that a person can check. `undefined` if that would tell nothing. */
export type Reason = (file: number) => string | undefined

/** The files that a ranking chooses among. Files are positions in `files`. */
export class FileList {
  readonly paths: string[]
  readonly positions: Map<string, number>
  private readonly results = new Map<unknown, unknown>()

  constructor(
    readonly files: readonly CodeNode[],
    private readonly shelf?: Shelf,
  ) {
    this.paths = files.map(({ file }) => file)
    this.positions = new Map(this.paths.map((path, position) => [path, position]))
  }

  /** What `compute` gives for the list, which is worked out once. */
  derived<Result>(compute: (list: FileList) => Result): Result {
    if (!this.results.has(compute)) this.results.set(compute, compute(this))
    return this.results.get(compute) as Result
  }

  /** The same, for plain data that follows from the paths alone. It is kept for the next process. */
  stored<Result>(name: string, compute: (paths: string[]) => Result): Result {
    const { paths, results, shelf } = this
    if (!results.has(name))
      results.set(
        name,
        kept(
          shelf,
          `change_${name}`,
          () => compute(paths),
          ({ digest }) => digest(paths.join('\0')),
        ),
      )
    return results.get(name) as Result
  }
}

/** What is known of each file that a change may have to touch. No value is negative. */
export class SignTable {
  /** By the name of a sign. */
  readonly columns = new Map<string, Float32Array>()
  readonly reasons = new Map<string, Reason>()
  /** What is true of the change as a whole. */
  readonly context = new Map<string, number>()
  readonly files: readonly CodeNode[]
  readonly paths: string[]
  readonly positions: Map<string, number>

  constructor(readonly list: FileList) {
    this.files = list.files
    this.paths = list.paths
    this.positions = list.positions
  }

  /** The values of a sign, to read or to fill in. They start at 0. */
  column(name: string): Float32Array {
    const values = this.columns.get(name) ?? new Float32Array(this.files.length)
    this.columns.set(name, values)
    return values
  }

  fill(name: string, valueAt: (file: number) => number | boolean): void {
    const values = this.column(name)
    for (let file = 0; file < values.length; file++) values[file] = Number(valueAt(file))
  }

  /** Adds to one file's value, if it is among the files. */
  add(name: string, path: string, value: number): void {
    const file = this.positions.get(path)
    if (file !== undefined) this.column(name)[file] += value
  }

  /** Turns sums into their logarithms, so that a large change does not drown the other signs. */
  temper(...names: string[]): void {
    for (const name of names) {
      const values = this.column(name)
      for (let file = 0; file < values.length; file++) if (values[file] > 0) values[file] = Math.log1p(values[file])
    }
  }
}
