/** The lists that answer the task `change`. */
import type { CodeNode, Commit, Impact } from '@codemap/core'
import { linesFrom } from '../source/cut-source.js'
import { matchingLines } from '../source/matching-lines.js'
import type { Section } from '../source/render-exploration.js'
import { shortName } from './explore-sections.js'
import { count } from './listing.js'

export interface FileToTouch {
  file: string
  text: string
  reasons: string[]
  /** Those that are known to matter. With none, the lines that have most of the task's words are shown. */
  lines: number[]
  /** Where those words are looked for first. */
  functions: CodeNode[]
}

export interface ChangePlan {
  /** By term: its share of the task. */
  words: Map<number, number>
  /** Likeliest first. */
  files: FileToTouch[]
  /** Files that spell a name too, beyond those. */
  others: string[]
  /** How many more spell one and are in no list, as translations and past migrations are. */
  leftOut: number
  /** The direct uses of what the task names, by its id. */
  users: Map<string, Impact>
  tests: string[]
  commit?: Commit
}

const MOST = { reasons: 2, lines: 3, matching: 2, detailed: 4, others: 12, characters: 130 }

export function changeSections({ words, files, others, leftOut, users, tests, commit }: ChangePlan): Section[] {
  const listed = new Set(files.map(({ file }) => file))
  const unlisted = commit?.files.filter(({ path }) => !listed.has(path)) ?? []
  return [
    { title: 'Files to touch, likeliest first', lines: files.flatMap((file, rank) => fileLines(file, words, rank)) },
    {
      title: 'Also spelled in',
      lines:
        others.length > MOST.others
          ? [...others.slice(0, MOST.others), `… ${others.length - MOST.others} more`]
          : others,
    },
    {
      title: 'Left out',
      lines: leftOut > 0 ? [`${count(leftOut, 'more file')} with the name; search for it to list them`] : [],
    },
    ...Array.from(users, ([id, impact]) => ({ title: `Uses of ${shortName(id)}`, lines: useLines(impact) })),
    { title: 'Tests', lines: tests.length > 0 || files.length === 0 ? tests : ['None was found by its words.'] },
    {
      title: 'Most similar commit',
      lines: commit
        ? [
            `${commit.id.slice(0, 10)} ${commit.subject.slice(0, MOST.characters)}`,
            `It changed ${commit.files.length - unlisted.length} of the files above${unlisted.length > 0 ? ', and:' : '.'}`,
            ...unlisted.map(({ path, status }) => (status === 'modified' ? path : `${path} (${status})`)),
          ]
        : [],
    },
  ]
}

function fileLines(
  { file, text, reasons, lines, functions }: FileToTouch,
  words: ChangePlan['words'],
  rank: number,
): string[] {
  const rows = text.split('\n')
  const wanted =
    lines.length > 0
      ? [...new Set(lines)]
      : guessedLines(rows, functions, words).slice(0, rank < MOST.detailed ? MOST.matching : 1)
  const around =
    lines.length > 0 ? [] : functions.map(({ id, startLine, endLine }) => `${shortName(id)} ${startLine}-${endLine}`)
  const shown = wanted.slice(0, MOST.lines).sort((a, b) => a - b)
  const clipped = (row = ''): string =>
    row.length > MOST.characters ? `${[...row].slice(0, MOST.characters).join('')}…` : row
  return [
    `${file}: ${reasons.slice(0, MOST.reasons).join('; ')}${around.length > 0 ? `; see ${around.join(', ')}` : ''}`,
    ...shown.map((line) => `  ${line} ${clipped(rows[line - 1]?.trim())}`),
    ...(wanted.length > shown.length
      ? [`  also at ${wanted.slice(MOST.lines, 20).join(', ')}${wanted.length > 20 ? ', …' : ''}`]
      : []),
  ]
}

function useLines({ affected, unresolved }: Impact): string[] {
  const rows = affected.map(({ node, reason: { site } }) => {
    const line = site?.file === node.file ? site.line : (node.line ?? 1)
    return node.kind === 'file' ? `${node.file}:${line}` : `${node.file}:${line} ${shortName(node.id)}`
  })
  const open = unresolved.map(({ file, line }) => `${file}:${line} may call it`)
  return rows.length + open.length > 0 ? [...rows, ...open] : ['None is known.']
}

/** The lines with the task's words: the best of each function, then the rest of theirs, then the file's. */
function guessedLines(rows: string[], functions: CodeNode[], words: ChangePlan['words']): number[] {
  const isImport = (line: number): boolean =>
    /^\s*(import|from|use|using|package|namespace)\b|\brequire\(/.test(rows[line - 1])
  const matching = (first: number, last: number): number[] =>
    matchingLines(
      rows,
      linesFrom(first, last).filter((line) => !isImport(line)),
      words,
    )
  const inside = functions.map(({ startLine, endLine }) => matching(startLine, endLine))
  return [...new Set([...inside.flatMap((own) => own.slice(0, 1)), ...inside.flat(), ...matching(1, rows.length)])]
}
