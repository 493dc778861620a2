/** The marked block in AGENTS.md. */
import { commandLine, type Launcher } from './launcher.js'
import { type Range, withoutParagraph, withParagraph } from './paragraphs.js'
import { type ProjectFile, refuse } from './project-files.js'

/**
 * The folders, files, objects and lists that init found empty, each with the white space that was in it. `--remove`
 * takes away whatever it leaves empty, except these. The block records them, so the record is committed with it.
 */
export type Blanks = Map<string, string>

export const INSTRUCTIONS_FILE = 'AGENTS.md'

/** Later releases must go on reading this version of the block. */
const VERSION = 'v1'
const MARKER = /^<!-- codemap:(?:start (\S+)|end)\b.*-->[ \t]*$/gm
const BLANKS = /^<!-- codemap:found-empty (.*) -->/m

export function setInstructions(file: ProjectFile, launcher: Launcher, blanks: Blanks): void {
  if (file.text === '') blanks.set(file.name, '')
  const record = JSON.stringify(Object.fromEntries(blanks)).replaceAll('>', '\\u003e')
  const lines = [
    `<!-- codemap:start ${VERSION} (codemap init rewrites this block) -->`,
    '## Exploring the code',
    '',
    "Ask codemap's `explore` tool in place of searching and reading files. One answer is usually enough: the source in it is",
    'exact, and it ends by saying what it may have missed. Without the tool, run:',
    '',
    `- \`${commandLine(launcher, 'explore')} "when X happens, how does Y?"\` for the flow and its source. Two names are surer.`,
    `- \`${commandLine(launcher, 'explore')} --task change "the task"\` for the files to touch, their lines and the tests`,
    `- \`${commandLine(launcher, 'search')} NAME\` for every line with a name or message, in any spelling or kind of file`,
    `- \`${commandLine(launcher, 'show')} SYMBOL path:10-40 ...\` for more source, of several places in one call`,
    `- \`${commandLine(launcher, 'review')}\` after editing, for what the change broke or forgot, and the tests to run`,
    ...(blanks.size > 0 ? ['', `<!-- codemap:found-empty ${record} -->`] : []),
    '',
    '<!-- codemap:end -->',
  ]
  file.text = withParagraph(file.text ?? '', lines, blockIn(file))
}

export function removeInstructions(file: ProjectFile, blanks: Blanks): void {
  const block = blockIn(file)
  if (!block) return
  const rest = withoutParagraph(file.text ?? '', block)
  file.text = rest === '' && !blanks.has(file.name) ? undefined : rest
}

export function blanksIn(file: ProjectFile): Blanks {
  const block = blockIn(file)
  const [, record = '{}'] = (block && BLANKS.exec(file.text?.slice(block.start, block.end) ?? '')) ?? []
  try {
    const entries = Object.entries<string>(JSON.parse(record))
    // Their text is written back into settings, so it must be white space and nothing else.
    if (entries.every(([, blank]) => /^[ \t\r\n]*$/.test(blank) && typeof blank === 'string')) return new Map(entries)
  } catch {
    // It is refused below.
  }
  return refuse(file, 'its codemap:found-empty line is damaged; delete that line')
}

function blockIn(file: ProjectFile): Range | undefined {
  const markers = [...(file.text ?? '').matchAll(MARKER)]
  if (markers.length === 0) return undefined
  const [start, end] = markers
  if (markers.length !== 2 || start[1] === undefined || end[1] !== undefined) {
    const remedy = 'keep one codemap:start line and one codemap:end line after it, or delete the block'
    refuse(file, `the markers of codemap's block do not pair up; ${remedy}`, start.index)
  }
  if (start[1] !== VERSION)
    refuse(file, `its block is of version ${start[1]}; use the newer codemap that wrote it`, start.index)
  return { start: start.index, end: end.index + end[0].length }
}
