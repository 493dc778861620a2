import type { Reading } from '@codemap/core'
import { Findings, type Part, shorten, splitLines, type TextFile } from '../findings.js'
import { noteValue, noteVariables } from '../references.js'
import { isSettingsFile, namesCode } from './settings.js'

/** Reads sections and their keys. A value goes on over the lines that are indented more than its key, as in Python. */
export function readIni({ path, text }: TextFile): Reading | undefined {
  const findings = new Findings(text)
  const definesSettings = isSettingsFile(path)
  let section: Part | undefined
  let key: Part | undefined
  let found = false
  for (const [line, start] of splitLines(text)) {
    const content = line.trim()
    if (!content || /^[#;]/.test(content)) continue
    const at = start + line.length - line.trimStart().length
    const end = at + content.length
    const header = /^\[(.{1,200})\](?:\s*[#;].*)?$/s.exec(content)
    const joint = content.search(/[=:]/)
    const isEntryPoint = /entry_points$/.test(section?.name ?? '')
    const noteRest = (from: number, known: boolean) => {
      const value = content.slice(from).trimStart()
      noteVariables(findings, at + from, end)
      noteValue(findings, value, end - value.length, known)
      return value
    }

    if (key && at - start > key.at - key.start) {
      key.end = end
      noteRest(isEntryPoint ? content.indexOf('=') + 1 : 0, isEntryPoint)
    } else if (header) {
      section = findings.symbol({
        name: header[1],
        kind: 'section',
        at: at + 1,
        start,
        end,
        signature: `[${header[1]}]`,
      })
      key = undefined
    } else if (joint > 0) {
      const name = content.slice(0, joint).trim()
      const value = noteRest(joint + 1, isEntryPoint || namesCode(name))
      key = findings.symbol({ name, kind: 'key', at, start, end, signature: `${name} = ${shorten(value, 60)}` })
      if (definesSettings) findings.define('setting', section ? `${section.name}.${name}` : name, at)
    }
    if (section) section.end = end
    found ||= !!(section ?? key)
  }
  return found ? findings.reading({ format: 'ini' }) : undefined
}
