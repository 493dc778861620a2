/** The keys that files define: settings, messages, and those of a plugin's own spaces. */
import type { CodeNode } from '@codemap/core'
import { appendTo, barePath, Cue, checkHash, hashText, splitWords } from '@codemap/core/internal'
import type { Keys } from './join-keys.js'
import { best, type Match, nearest } from './match.js'
import type { TextLayer } from './text-layer.js'

interface Definition {
  space: string
  key: string
  file: string
  node(): CodeNode
}

/** A setting may be in a sample, a compose file and a module of settings at once. More than this is a common word. */
const MOST_DEFINITIONS = 6
const SETTINGS_MODULE = /(^|\/)(settings|config|configuration|env|environment)(\.\w+$|\/[^/]+$)/i
const SETTING_NAME = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/
const DOTTED = /^[\w-]+([.:][\w-]+)+$/
/** Where there is a plain or an American catalogue too, these follow it. */
const REGIONAL = /\ben[-_](?!US)[A-Z]{2}\b/
const CUE_OF_SPACE: Record<string, number> = { setting: Cue.setting, message: Cue.message }

export class DefinedKeys {
  private readonly byHash = new Map<number, Definition[]>()

  constructor(layer: TextLayer, keys: Map<string, Keys>) {
    const add = (definition: Definition): void => appendTo(this.byHash, hashText(barePath(definition.key)), definition)
    for (const [file, { defines }] of keys)
      for (const { space, key, node } of defines) add({ space, key, file, node: () => layer.nodeAt(file, node) })
    for (const { path: file, role } of layer.code.sources) {
      for (const node of role === 'source' && isSettingsModule(file) ? layer.code.symbolsIn(file) : [])
        if (/^[A-Z][A-Z\d_]+$/.test(node.name) && node.visibility !== 'local' && node.complexity === undefined)
          add({ space: 'setting', key: node.name, file, node: () => node })
    }
  }

  /** For a use whose space a reader knows. */
  match(space: string, key: string, from: string): Match | undefined {
    const found = this.byHash.get(hashText(barePath(key)))?.filter((each) => each.space === space && each.key === key)
    return found && choose(found, from, true)
  }

  /** For a string that could be anything. A short or common one links only if it is passed to a call that takes such keys. */
  matchValue(hash: number, check: number, cues: number, from: string): Match | undefined {
    const found = this.byHash.get(hash)?.filter(({ key }) => checkHash(barePath(key)) === check)
    if (!found) return undefined
    const cued = found.filter(({ space }) => cues & CUE_OF_SPACE[space])
    if (cued.length > 0) return choose(cued, from, true)
    return cues & (Cue.message | Cue.path) ? undefined : choose(found.filter(isDistinctive), from, false)
  }
}

/** The constants of such a file are settings. */
export function isSettingsModule(path: string): boolean {
  return SETTINGS_MODULE.test(path)
}

function isDistinctive({ space, key }: Definition): boolean {
  if (space === 'setting') return SETTING_NAME.test(key) || (DOTTED.test(key) && splitWords(key).length > 2)
  if (space === 'message') return DOTTED.test(key) || key.split(' ').length > 3
  return key.length >= 6 && splitWords(key).length > 1
}

function choose(found: Definition[], from: string, isCertain: boolean): Match | undefined {
  const [{ space, key } = { space: '', key: '' }] = found
  const isOwn = ({ file }: Definition): boolean => file === from && (space === 'setting' || space === 'message')
  const written = best(
    found.filter((each) => each.space === space && !isOwn(each)),
    (each) => 2 * Number(each.node().role === 'source') - Number(REGIONAL.test(each.file)),
  )
  const chosen =
    space === 'message' || written.length > MOST_DEFINITIONS ? nearest(written, ({ file }) => file, from) : written
  if (chosen.length === 0 || chosen.length > MOST_DEFINITIONS) return undefined
  return { space, key, nodes: [...new Set(chosen.map(({ node }) => node()))], isCertain }
}
