/**
 * Where tables that are derived from a graph outlast it, for the next process or the next update. A table is kept under
 * a text that names all it was made from, so it is never stale, and one that is lost is only made again. One that is to
 * be mended is kept under less, and says itself what it was made from.
 *
 * @module
 */

export interface Shelf {
  /** Stands for the content of every file. */
  readonly whole: string
  /** Stands for the content of one. */
  stampOf(path: string): string | undefined
  /** A short text that stands for a long one. */
  digest(text: string): string
  /** Tables are plain data, maps and typed arrays, and are never changed once they are put. */
  get<Table>(name: string, inputs: string): Table | undefined
  put(name: string, inputs: string, table: unknown): void
}

/** The table that `make` gives, from the shelf if it is there. By default it depends on every file. */
export function kept<Table>(
  shelf: Shelf | undefined,
  name: string,
  make: () => Table,
  inputsOf: (shelf: Shelf) => string = ({ whole }) => whole,
): Table {
  if (!shelf) return make()
  const inputs = inputsOf(shelf)
  let table = shelf.get<Table>(name, inputs)
  if (table === undefined) {
    table = make()
    shelf.put(name, inputs, table)
  }
  return table
}
