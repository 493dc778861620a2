import { CodemapError } from '@codemap/core'
import { checkCall, requirePositiveInteger } from '@codemap/core/internal'
import type { ExtractOptions, SourceFile } from './extract-files.js'
import { readSyntax } from './read-syntax.js'
import { SourceText } from './syntax/source-text.js'
import type { SyntaxNode } from './syntax/syntax-node.js'

/** Options of `chunkFile`. */
export interface ChunkOptions extends ExtractOptions {
  /** Such as the result of `await loadTokenizer()`. */
  countTokens: (text: string) => number
  /** The most tokens in a chunk. Default 512. */
  budget?: number
}

/** Some whole lines of a file. */
export interface Chunk {
  file: string
  startLine: number
  endLine: number
  text: string
  tokens: number
}

/**
 * Cuts a file into chunks of at most `budget` tokens, for embedding. A node of the syntax tree that is too large is split
 * between its children, and small neighbours are merged. Comments stay with the code below them. The texts, joined,
 * are the file with `\n` line endings. Only a single line that is too long is cut within; a file of another kind is
 * cut between lines.
 */
export async function chunkFile(file: SourceFile, options: ChunkOptions): Promise<Chunk[]> {
  options = checkCall('chunkFile', {}, options, ['budget', 'countTokens', 'languages', 'locateGrammar'])
  const most = requirePositiveInteger('budget', options?.budget ?? 512, 512)
  if (typeof options?.countTokens !== 'function')
    throw new CodemapError(
      'invalid-argument',
      'countTokens must be a function; pass the result of `await loadTokenizer()`',
    )
  const { countTokens } = options
  const { text, tree } = await readSyntax(file, options)
  const source = new SourceText(text)
  const lines = text.split(/(?<=\n)/)
  const chunks: Chunk[] = []
  /** Merges a piece into the last chunk, unless that is before `floor` or has no room. */
  const put = (piece: string, startLine: number, endLine: number, floor: number): void => {
    const last = chunks.length > floor ? chunks[chunks.length - 1] : undefined
    const tokens = last ? countTokens(last.text + piece) : Infinity
    if (last && tokens <= most) Object.assign(last, { endLine, text: last.text + piece, tokens })
    else chunks.push({ file: file.path, startLine, endLine, text: piece, tokens: countTokens(piece) })
  }
  const pending: { nodes: SyntaxNode[]; first: number; last: number; floor: number }[] = [
    { nodes: tree ? [tree.root] : [], first: 1, last: lines.length, floor: 0 },
  ]
  for (let next = pending.pop(); next && file.text !== ''; next = pending.pop()) {
    const { nodes, first, last, floor } = next
    const piece = lines.slice(first - 1, last).join('')
    if (piece.length <= most * LONGEST_TOKEN && countTokens(piece) <= most) put(piece, first, last, floor)
    else if (first === last)
      for (const part of cutLine(piece, (each) => countTokens(each) <= most)) put(part, first, last, chunks.length)
    // The parts of a large node do not join what came before it.
    else
      pending.push(
        ...split(nodes, first, last, source)
          .map((part) => ({ ...part, floor: chunks.length }))
          .reverse(),
      )
  }
  return chunks
}

/** No token has more characters than this, so longer texts need no counting. */
const LONGEST_TOKEN = 200

/** Parts some lines after each child that ends a line, at the outermost level that has one, or else in half. */
function split(
  nodes: SyntaxNode[],
  first: number,
  last: number,
  source: SourceText,
): { nodes: SyntaxNode[]; first: number; last: number }[] {
  for (let level = nodes; level.length > 0; ) {
    const parts = [{ nodes: [] as SyntaxNode[], first, last }]
    let end = 0
    for (const node of level) {
      const part = parts[parts.length - 1]
      if (end >= part.first && end < last && source.lineAt(node.start) > end) {
        parts.push({ nodes: [node], first: end + 1, last })
        part.last = end
      } else part.nodes.push(node)
      end = source.lineAt(node.end - 1)
    }
    if (parts.length > 1) return parts
    // A node on one line stays as it is, so that a function's head is not parted from its first statement.
    const next = level.flatMap((node) => (source.lineAt(node.start) < source.lineAt(node.end - 1) ? node.children : []))
    level = next
  }
  const middle = (first + last) >> 1
  return [
    { nodes: [], first, last: middle },
    { nodes: [], first: middle + 1, last },
  ]
}

function cutLine(line: string, fits: (text: string) => boolean): string[] {
  const characters = [...line]
  if (characters.length < 2 || (characters.length < 1e5 && fits(line))) return [line]
  const middle = characters.length >> 1
  return [characters.slice(0, middle), characters.slice(middle)].flatMap((half) => cutLine(half.join(''), fits))
}
