import type { Reading } from '@codemap/core'
import { Findings, shorten, splitLines, type TextFile } from '../findings.js'
import { noteValue, noteVariables } from '../references.js'

const ASSIGNMENT = /^([ \t]*(#+[ \t]*)?(?:export[ \t]+)?)([A-Za-z_][\w.]*)[ \t]*=[ \t]*/
const SAMPLE = /(?:example|sample|template|dist|defaults?)[^/]{0,40}$/i

/** Reads `NAME=value` lines. Only a sample shows its values, and the optional settings in its comments count too. */
export function readEnv({ path, text }: TextFile): Reading {
  const findings = new Findings(text)
  const isSample = SAMPLE.test(path)
  let comment = ''
  let resume = 0
  for (const [line, start] of splitLines(text)) {
    if (start < resume) continue
    const [head, before, commented, name] = ASSIGNMENT.exec(line) ?? []
    if (!head || (commented && !(isSample && /^[A-Z][A-Z\d_]+$/.test(name)))) {
      comment = line.startsWith('#') && !head ? `${comment} ${line.replace(/^[#\s–=-]+/, '')}`.slice(0, 400) : ''
      continue
    }
    const valueAt = start + head.length
    const quote = /^["']/.exec(line.slice(head.length))?.[0]
    // A quoted value may run over lines.
    const closing = quote && !commented ? text.indexOf(quote, valueAt + 1) : -1
    resume = Math.max(start + line.length, closing + 1)
    const value = line.slice(head.length).split(' #', 1)[0].trim()
    const at = start + before.length
    const signature = isSample ? `${commented ? '# ' : ''}${name}=${shorten(value, 60)}` : undefined
    findings.symbol({ name, kind: 'setting', at, start, end: resume, signature, doc: comment.trim() })
    findings.define('setting', name, at)
    if (quote !== "'") noteVariables(findings, valueAt, resume)
    if (isSample) noteValue(findings, quote ? value.slice(1, -1) : value, quote ? valueAt + 1 : valueAt)
    comment = ''
  }
  return findings.reading({ format: 'env' })
}
