/** Reads a file through plugins, and keeps its words whether or not any knows it. */
import type { Plugin, Reading } from '@codemap/core'
import { countTerms, type Owned, type TextFacts } from '@codemap/core/internal'
import { messageOf } from '../bare-facts.js'
import type { SourceFile } from '../extract-files.js'
import { cleanText } from '../read-syntax.js'
import { maskSecrets } from './mask-secrets.js'
import { selects } from './plugins.js'
import { requireReading } from './require-reading.js'
import { addStringRows } from './string-rows.js'
import { arrangeSymbols, ownersByLine } from './text-symbols.js'

const LOCK_FILE =
  /\.lockb?$|[.-]lock\.(json|ya?ml|hcl)$|(^|\/)(go\.sum|go\.work\.sum|npm-shrinkwrap\.json|Package\.resolved|gradle\.lockfile)$/
const MINIFIED = /\.min\.\w+$|\.(map|svg)$/
/** In characters. People do not write more by hand, nor lines that are this long on average. */
const MOST = { text: 1 << 20, meanLine: 1000, minified: 20_000 }
/** How many characters' words are kept. `search` reads the whole file all the same. */
const WORDS = { written: 1 << 18, bulk: 1 << 12 }

/**
 * What the plugins find in one file. For a source file, whose own facts have its words, that may be nothing. A plugin
 * that throws costs its own reading of this file, and no more.
 */
export async function readText(file: SourceFile, plugins: readonly Plugin[], isSource: boolean): Promise<TextFacts> {
  const { path } = file
  const text = maskSecrets(path, cleanText(file))
  const lines = text.replace(/\n$/, '').split('\n')
  const bulk = bulkOf(path, text, lines.length)
  const readings: Reading[] = []
  let problem: TextFacts['problem']
  for (const plugin of bulk ? [] : plugins) {
    try {
      const reading = selects(plugin.files, path) ? await plugin.read?.({ path, text }) : undefined
      if (reading)
        readings.push({ ...requireReading(reading, lines.length + 1), format: reading.format ?? plugin.name })
    } catch (error) {
      const { line } = (error ?? {}) as { line?: unknown }
      const message = `${plugin.name}: ${messageOf(error)}; ${isSource ? 'only its code was read' : 'it was read as plain text'}`
      problem ??= { code: 'syntax-error', message, ...(Number.isInteger(line) && { line: line as number }) }
    }
  }
  const main = readings.find(({ symbols }) => symbols?.length) ?? readings[0]
  const role = bulk ? 'generated' : readings.find((reading) => reading.role)?.role
  const template = readings.some((reading) => reading.template)
  const symbols = arrangeSymbols(main?.symbols ?? [], lines.length)
  const owners = ownersByLine(symbols, lines.length)
  const owned = <Key extends { line: number; column?: number }>(
    key: Key,
    node = owners[key.line] ?? 0,
  ): Owned<Key> => ({
    ...key,
    column: key.column ?? 0,
    node,
  })
  // One line may define several.
  const named = new Map(symbols.map(({ line, name }, index) => [`${line} ${name}`, index + 1]))
  const facts: TextFacts = {
    format: main?.format ?? 'text',
    role,
    template: template || undefined,
    bulk,
    problem,
    lineCount: lines.length,
    symbols,
    defines: readings.flatMap(({ defines = [] }) =>
      defines.map((key) => owned(key, named.get(`${key.line} ${key.key}`))),
    ),
    uses: [],
    strings: [],
    terms: isSource
      ? []
      : termsIn(lines, owners, role === 'generated' || role === 'translation' ? WORDS.bulk : WORDS.written),
  }
  for (const { space, ...use } of readings.flatMap(({ uses = [] }) => uses)) {
    // A template is rendered as a whole, so all that it uses is used by its file.
    const key = owned(use, template ? 0 : undefined)
    if (space === undefined) addStringRows(facts.strings, key.key, key, key.node)
    else facts.uses.push({ ...key, space })
  }
  return facts
}

function bulkOf(path: string, text: string, lineCount: number): TextFacts['bulk'] {
  if (LOCK_FILE.test(path)) return 'lock file'
  if (MINIFIED.test(path) || (text.length > MOST.minified && text.length > lineCount * MOST.meanLine)) return 'minified'
  return text.length > MOST.text ? 'large' : undefined
}

function termsIn(lines: string[], owners: Int32Array, mostCharacters: number): number[] {
  const terms: number[] = []
  for (let index = 0, room = mostCharacters; index < lines.length && room > 0; room -= lines[index++].length + 1)
    countTerms(lines[index], 0, Math.min(room, lines[index].length), owners[index + 1], terms)
  return terms
}
