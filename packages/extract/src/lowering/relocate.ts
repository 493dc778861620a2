import type { FileFacts } from '@codemap/core'
import { type SourceStrings, StringRow } from '@codemap/core/internal'
import type { Unwrapped } from './language.js'

/** Turns positions in the code that was taken out of a file into positions in that file. */
export function relocate(
  facts: FileFacts,
  positionOf: NonNullable<Unwrapped['positionOf']>,
  lineCount: number,
): FileFacts {
  const lineOf = (line: number): number => positionOf(line, 0).line
  const point = <Fact extends { line: number; column: number }>(fact: Fact): Fact => ({
    ...fact,
    ...positionOf(fact.line, fact.column),
  })
  const span = <Fact extends { startLine: number; endLine: number }>(fact: Fact): Fact => ({
    ...fact,
    startLine: lineOf(fact.startLine),
    endLine: lineOf(fact.endLine),
  })
  const keys = (facts.strings as SourceStrings).keys.slice()
  for (let row = 0; row < keys.length; row += StringRow.width) {
    const { line, column } = positionOf(keys[row + StringRow.line], keys[row + StringRow.column])
    keys[row + StringRow.line] = line
    keys[row + StringRow.column] = column
  }
  return {
    ...facts,
    strings: { keys, prose: [] },
    lineCount,
    symbols: facts.symbols.map((symbol) => ({
      ...span(point(symbol)),
      ...(symbol.declarations && { declarations: symbol.declarations.map(span) }),
    })),
    imports: facts.imports.map(point),
    references: facts.references.map(point),
    exports: facts.exports.map((fact) => ({ ...fact, line: lineOf(fact.line) })),
    diagnostics: facts.diagnostics.map((problem) =>
      problem.line ? { ...problem, line: lineOf(problem.line) } : problem,
    ),
    statements: (facts.statements as number[]).map(lineOf),
  }
}
