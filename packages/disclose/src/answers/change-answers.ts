/** The text of the answers about a change: where it starts, what follows from it, and what it owes. */
import { type Location, type Prediction, parseId } from '@codemap/core'
import { count, type Listing } from './listing.js'

/** An answer that may have drawn on history. */
export interface FromHistory {
  history?: { note?: string }
}

/** A cascade, with the ids of each file's likeliest symbols. */
export interface CascadeAnswer extends FromHistory {
  files: (Prediction & { symbols?: string[] })[]
}

export interface Rule {
  when: string
  also: string
  support: number
  confidence: number
}

export interface CheckAnswer {
  failures: { file?: string; line?: number; message: string }[]
  advice: Rule[]
  rules: number
  changed: string[]
}

export function locate({ files, symbols, history }: Location & FromHistory): Listing {
  const lines = files.flatMap((entry) =>
    withSymbols(
      entry,
      symbols.filter(({ id }) => parseId(id).file === entry.file).map(({ id }) => id),
    ),
  )
  return { lines: lines.length > 0 ? lines : ['Nothing matches.'], notes: historyNotes({ history }) }
}

export function cascade({ files, history }: CascadeAnswer): Listing {
  const lines = files.flatMap((entry) => withSymbols(entry, entry.symbols ?? []))
  return { lines: lines.length > 0 ? lines : ['No other file is tied to these.'], notes: historyNotes({ history }) }
}

export function check({ failures, advice, rules: enforced, changed }: CheckAnswer): Listing {
  const lines = [
    ...failures.map(({ file, line, message }) => `Failed: ${line === undefined ? '' : `${file}:${line}: `}${message}`),
    ...advice.map((rule) => `Advice: ${rule.also} usually changes with ${rule.when} (${tally(rule)})`),
  ]
  const summary = `${count(failures.length, 'failure')} from ${count(enforced, 'rule')}, with ${count(changed.length, 'file')} changed.`
  return {
    lines,
    notes: [enforced > 0 ? summary : 'codemap.config.json has no obligations; `codemap rules` suggests some.'],
  }
}

export function rules({ rules: mined }: { rules: Rule[] }): Listing {
  const lines = mined.map(
    (rule) => `{ "when": ${JSON.stringify(rule.when)}, "also": ${JSON.stringify(rule.also)} }  ${tally(rule)}`,
  )
  return { lines: lines.length > 0 ? lines : ['History suggests no rule.'] }
}

export function predictionLine({ file, score, reasons }: Prediction): string {
  return `${score.toFixed(2)} ${file}: ${reasons.join('; ')}`
}

export function historyNotes({ history }: FromHistory): string[] {
  return history?.note ? [`Note: ${history.note}.`] : []
}

function withSymbols(prediction: Prediction, symbols: string[]): string[] {
  const names = symbols.map((id) => parseId(id).qualifiedName)
  return [predictionLine(prediction), ...(names.length > 0 ? [`     ${names.join(', ')}`] : [])]
}

function tally({ support, confidence }: Rule): string {
  return `${support} of ${Math.round(support / confidence)} commits, ${Math.round(confidence * 100)}%`
}
