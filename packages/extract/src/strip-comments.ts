import type { ExtractOptions, SourceFile } from './extract-files.js'
import { readSyntax } from './read-syntax.js'

/** A file's text with spaces in place of its comments and docstrings. Everything else keeps its line and column. */
export async function stripComments(file: SourceFile, options: ExtractOptions = {}): Promise<string> {
  const { text, tree } = await readSyntax(file, options)
  if (!tree) return text
  const docstrings = tree.strings.filter(
    ({ start }) =>
      /^r?("""|''')/.test(text.slice(start, start + 4)) &&
      /(^|:\s*\n)\s*$/.test(text.slice(Math.max(0, start - 200), start)),
  )
  let result = ''
  for (const { start, end } of [...tree.comments, ...docstrings].sort((a, b) => a.start - b.start))
    if (start >= result.length)
      result += text.slice(result.length, start) + text.slice(start, end).replace(/[^\n]/g, ' ')
  return result + text.slice(result.length)
}
