/** A table of signs as rows of numbers for a model, and a rough order that picks the rows worth its time. */
import type { SignTable } from '../change/sign-table.js'
import { type Forest, probabilitiesBy } from './forest.js'
import forests from './forests.json'

/** A model reads each sign as it is and as a share of the strongest, and then what is true of the whole question. */
export function inputsOf({ columns, context }: SignTable): string[] {
  const signs = [...columns.keys()].filter((name) => name !== 'edited').sort()
  return [...signs.flatMap((name) => (isTrait(name) ? name : [name, `${name}%`])), ...[...context.keys()].sort()]
}

/** One row for each of `files`. An input that the table lacks is 0. */
export function rowsOf(table: SignTable, files: readonly number[], inputs: readonly string[]): Float32Array {
  const rows = new Float32Array(files.length * inputs.length)
  for (const [input, name] of inputs.entries()) {
    const values = table.columns.get(name.replace('%', ''))
    const scale = values && name.endsWith('%') ? 1 / (strongest(table, values) || 1) : 1
    const constant = table.context.get(name) ?? 0
    for (let row = 0; row < files.length; row++)
      rows[row * inputs.length + input] = values ? values[files[row]] * scale : constant
  }
  return rows
}

/** The files that are not edited, those that stand out in most signs first. */
export function roughOrder(table: SignTable): number[] {
  const edited = table.column('edited')
  const sums = new Float32Array(edited.length)
  for (const [name, values] of table.columns) {
    const most = isTrait(name) ? 0 : strongest(table, values)
    if (most === 0) continue
    let total = 0
    for (let file = 0; file < sums.length; file++) total += edited[file] ? 0 : values[file]
    // A sign that many files share says less of each.
    const scale = 1 / most / (1 + Math.log(total / most) / 2)
    for (let file = 0; file < sums.length; file++) sums[file] += values[file] * scale
  }
  return [...sums.keys()].filter((file) => !edited[file]).sort((a, b) => sums[b] - sums[a] || a - b)
}

function isTrait(name: string): boolean {
  return /^file\.|^edited$|\.(fanIn|fanOut|company|commits|kind)$/.test(name)
}

function strongest(table: SignTable, values: Float32Array): number {
  const edited = table.column('edited')
  let most = 0
  for (let file = 0; file < values.length; file++) if (values[file] > most && !edited[file]) most = values[file]
  return most
}

/** More files than this, in the rough order, are not worth a forest's time. */
const MOST_JUDGED = 400

/** The probability of each of the likeliest files, by position. */
export function judge(table: SignTable, task: keyof typeof forests): Map<number, number> {
  const files = roughOrder(table).slice(0, MOST_JUDGED)
  const forest: Forest = forests[task]
  const probabilities = probabilitiesBy(forest, rowsOf(table, files, forest.inputs))
  return new Map(files.map((file, row) => [file, probabilities[row]]))
}
