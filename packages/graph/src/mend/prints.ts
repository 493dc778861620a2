/** Hashes that let a table which was made from one state of the code find out what differs in another. */
import { EDGE_KINDS, hashText, mixHashes } from '@codemap/core/internal'
import { Outline } from '../records/records.js'
import { Code, Row } from '../records/rows.js'
import type { RecordFiles } from '../store/record-files.js'

export interface Prints {
  paths: string[]
  /** The position of each file's own node, and last the count of nodes. */
  starts: Int32Array
  /** By position: which node it is, wherever it stands. */
  nodes: Int32Array
  /** By rank: a file's code, and where its uses lead. */
  files: Int32Array
  /** What inherits from or overrides what. */
  inheritance: number
}

const [INHERITS, OVERRIDES] = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('overrides')]

export function printsOf(all: RecordFiles): Prints {
  const { sources, starts, ranks } = all
  const nodes = new Int32Array(starts[sources.length])
  for (const [rank, { path, role, facts }] of sources.entries()) {
    const [file, outline] = [hashText(`${path} ${role} ${facts.header.language}`), all.at(rank).readOutline()]
    for (let node = starts[rank], row = 0; row < outline.length; node++, row += Outline.width)
      nodes[node] = mixHashes(file, outline[row + Outline.identity])
  }
  const files = new Int32Array(sources.length)
  let inheritance = 0
  for (const [rank, { id, facts }] of sources.entries()) {
    const rows = all.at(rank).readRows()
    let print = mixHashes(nodes[starts[rank]], facts.header.code ?? 0)
    for (let row = 0; row < rows.length; row += Row.width) {
      const code = rows[row + Row.code]
      const target = nodes[starts[ranks[rows[row + Row.toFile]]] + rows[row + Row.toNode]]
      const ends = mixHashes(nodes[starts[rank] + rows[row + Row.fromNode]], target)
      print = mixHashes(mixHashes(print, ends), rows[row + Row.fromFile] === id ? code : ~code)
      const kind = code & Code.kind
      if (kind === INHERITS || kind === OVERRIDES) inheritance = mixHashes(inheritance + kind, ends)
    }
    files[rank] = print
  }
  return { paths: sources.map(({ path }) => path), starts, nodes, files, inheritance }
}
