/** A sum of small decision trees, from a row of inputs to a probability. `grow-forest.ts` fits one. */

export interface Forest {
  inputs: string[]
  /** The log-odds before any tree. */
  base: number
  /** Every tree is complete, of this many levels of splits. */
  depth: number
  /** Each is its splits level by level, as an input and the most that goes left, and then its leaves: all in one text. */
  trees: string[]
}

const parsed = new WeakMap<Forest, Float32Array[]>()

export function probabilitiesBy(forest: Forest, rows: Float32Array): Float64Array {
  const trees =
    parsed.get(forest) ?? forest.trees.map((tree) => new Float32Array(JSON.parse(`[${tree.replaceAll(' ', ',')}]`)))
  parsed.set(forest, trees)
  const [width, splits] = [forest.inputs.length, 2 ** forest.depth - 1]
  const sums = new Float64Array(rows.length / width).fill(forest.base)
  for (const tree of trees) {
    for (let row = 0; row < sums.length; row++) {
      let node = 0
      while (node < splits) node = 2 * node + (rows[row * width + tree[2 * node]] <= tree[2 * node + 1] ? 1 : 2)
      sums[row] += tree[splits + node]
    }
  }
  return sums.map((sum) => 1 / (1 + Math.exp(-sum)))
}
