import type { Reading } from '@codemap/core'
import { Findings, type Part, shorten, splitLines, type TextFile } from '../findings.js'
import { localTarget, noteVariables } from '../references.js'

interface Instruction {
  name: string
  start: number
  end: number
  /** What follows the name, split at spaces outside quotes. */
  words: { text: string; at: number }[]
}

const WORD = /(?:[^\s"'\\]|\\.|"[^"]*"?|'[^']*'?)+/g

/** Reads the stages of a Dockerfile, the settings that it defines and the files that it copies in. */
export function readDockerfile({ text }: TextFile): Reading {
  const findings = new Findings(text)
  let stage: Part | undefined
  for (const { name, start, end, words } of splitInstructions(findings)) {
    const operands = words.filter((word) => !word.text.startsWith('--'))
    if (name === 'FROM' && operands.length > 0) {
      const label = operands[2] ?? operands[0]
      const signature = `FROM ${operands.map((word) => word.text).join(' ')}`
      stage = findings.symbol({ name: label.text, kind: 'stage', at: label.at, start, end, signature })
    } else if (name === 'ENV' || name === 'ARG') {
      // In the old form, `ENV NAME a value`, all that follows the name is its value.
      const isOldForm = name === 'ENV' && !words[0]?.text.includes('=')
      for (const word of isOldForm ? words.slice(0, 1) : words) {
        const key = /^[A-Za-z_]\w*(?==|$)/.exec(word.text)?.[0]
        if (!key) continue
        const last = isOldForm ? end : word.at + word.text.length
        const signature = `${name} ${shorten(findings.excerpt(word.at, last), 80)}`
        findings.symbol({ name: key, kind: 'setting', at: word.at, start: word.at, end: last, signature })
        findings.define('setting', key, word.at)
      }
    } else if ((name === 'COPY' || name === 'ADD') && !words.some((word) => word.text.startsWith('--from='))) {
      for (const word of operands.filter((each) => !/^[[\],]$/.test(each.text)).slice(0, -1)) {
        const [, before = '', source = ''] = /^(\[?"?)([^"]*)/.exec(word.text) ?? []
        if (!/^\.\/?$|[$*]|^<</.test(source)) findings.use('path', localTarget(source) ?? '', word.at + before.length)
      }
    }
    if (stage) stage.end = end
  }
  return findings.reading({ format: 'dockerfile' })
}

/** An instruction goes on after a backslash, over comments and blank lines, and through its here-documents. */
function splitInstructions(findings: Findings): Instruction[] {
  const instructions: Instruction[] = []
  let continued = false
  let hereDocument: string | undefined
  for (const [line, start] of splitLines(findings.text)) {
    const content = line.trim()
    if (!content || content.startsWith('#')) continue
    const end = start + line.length
    noteVariables(findings, start, end)
    if (hereDocument && !continued) {
      instructions[instructions.length - 1].end = end
      if (content === hereDocument) hereDocument = undefined
      continue
    }
    const words = Array.from(line.trimEnd().matchAll(WORD), (match) => ({ text: match[0], at: start + match.index }))
    if (!continued) instructions.push({ name: words.shift()?.text.toUpperCase() ?? '', start, end, words: [] })
    const instruction = instructions[instructions.length - 1]
    for (const word of words) instruction.words.push(word)
    instruction.end = end
    continued = content.endsWith('\\')
    hereDocument ??= /\s<<-?["']?([A-Za-z_]\w*)/.exec(line)?.[1]
  }
  return instructions
}
