/**
 * What the settings of a bundler or a framework say about finding modules, read as data. Facts do not depend on a
 * file's name, so any file of that shape is read, and the module system chooses among them by name.
 *
 * @module
 */
import type { ComponentFolder, ToolSettings } from '@codemap/core/lowered'
import type { Draft } from '../../lowering/draft.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { keyText, stringValue, unwrap } from './syntax.js'
import { constantNamed, writtenPath } from './written-paths.js'

const SIGN = /\b(alias|srcDir|kit|buildModules)\s*[:,}]|\.alias\b|defineNuxtConfig|["']unplugin-/
const PATH = /^[\w@~$#.*{},/[\]() -]{0,200}$/
/** A key that is a regular expression for a prefix, as `/^@\/(.*)$/` is. */
const PREFIX_PATTERN = /^\^?((?:\\\W|[\w@~#/-])+)(\(\.[*+]\))?(\$)?$/

export function readToolSettings(root: SyntaxNode, draft: Draft): ToolSettings | undefined {
  const { code, markup } = draft.unwrapped
  if (markup !== undefined || !draft.exports.some(({ name }) => name === 'default') || !SIGN.test(code))
    return undefined
  const settings: ToolSettings = { aliases: {}, components: [], imports: [], layers: [] }
  const reader = new Reader(root)
  const nodes = [root]
  for (const node of nodes) {
    for (const child of node.children) nodes.push(child)
    const [callee, left] = [node.field('function')?.text ?? '', node.field('left')]
    const [first, second] = node.field('arguments')?.children ?? []
    if (node.type === 'object') readObject(node, settings, reader)
    else if (/\.alias(\s*\.set\([^\n]*\))*\s*\.set$/.test(callee))
      addAlias(stringValue(first), second, settings, reader)
    else if (left?.field('object')?.text.endsWith('.alias') && left.last)
      addAlias(keyText(left.last), node.field('right'), settings, reader)
    else if (left?.text.endsWith('.alias')) readAliases(node.field('right'), settings, reader)
    else if (first) {
      const plugin = draft.imports.find(({ names }) => names.some(({ alias }) => alias === callee))?.specifier ?? ''
      const folders = reader.paths(reader.property(first, 'dirs'))
      if (plugin.startsWith('unplugin-auto-import')) settings.imports.push(...folders)
      if (!plugin.startsWith('unplugin-vue-components')) continue
      const isFlat = reader.property(first, 'directoryAsNamespace')?.text !== 'true'
      for (const path of folders.length > 0 ? folders : ['src/components']) settings.components.push({ path, isFlat })
    }
  }
  const said = Object.values(settings).some((value) => Object.keys(value).length > 0)
  return said ? settings : undefined
}

function readObject(object: SyntaxNode, settings: ToolSettings, reader: Reader): void {
  const at = (...keys: string[]): SyntaxNode | undefined =>
    keys.reduce<SyntaxNode | undefined>((holder, key) => reader.property(holder, key), object)
  readAliases(at('alias'), settings, reader)
  const [source] = reader.paths(at('srcDir'))
  if (source !== undefined) settings.source = source
  if (at('kit')) settings.library = reader.paths(at('kit', 'files', 'lib'))[0] ?? 'src/lib'
  settings.imports.push(...reader.paths(at('imports', 'dirs')), ...reader.paths(at('pinia', 'storesDirs')))
  settings.layers.push(...reader.paths(at('extends')).filter((path) => path.startsWith('.')))
  for (const entry of reader.items(at('components', 'dirs') ?? at('components'))) {
    const [path] = reader.paths(reader.property(entry, 'path') ?? entry)
    if (path === undefined) continue
    const folder: ComponentFolder = { path, isFlat: reader.property(entry, 'pathPrefix')?.text === 'false' }
    const prefix = stringValue(reader.property(entry, 'prefix'))
    settings.components.push(prefix ? { ...folder, prefix } : folder)
  }
}

/** An object of names and paths, or a list of `{ find, replacement }`. */
function readAliases(node: SyntaxNode | undefined, settings: ToolSettings, reader: Reader): void {
  for (const item of reader.items(node)) {
    const find = reader.property(item, 'find')
    if (find) {
      const key = find.type === 'regex' ? `^${find.first?.text.replace(/^\^/, '')}` : stringValue(find)
      addAlias(key, reader.property(item, 'replacement'), settings, reader)
    } else {
      for (const pair of item.childrenOf('pair'))
        addAlias(keyText(pair.first ?? pair), pair.field('value'), settings, reader)
    }
  }
}

/** Turns an alias into patterns of the kind that a tsconfig.json has. A key that starts with `^` is a regular expression. */
function addAlias(key: string | undefined, value: SyntaxNode | undefined, { aliases }: ToolSettings, reader: Reader) {
  const [target] = reader.paths(value)
  // Other objects are called `alias` too, and their values are not ours to keep.
  if (!key || target === undefined || !/[/.]|^\W/.test(key.slice(0, 1) + target)) return
  if (key.startsWith('^')) {
    const [, prefix, rest, end] = PREFIX_PATTERN.exec(key) ?? []
    const star = end && !rest ? '' : '*'
    if (prefix) aliases[prefix.replaceAll('\\', '') + star] = [rest ? target.replace(/[$\\]+1/, '*') : target + star]
  } else if (key.includes('*')) aliases[key] = [target]
  else if (key.endsWith('/')) aliases[`${key}*`] = [`${target}/*`]
  else if (key.length > 1 && key.endsWith('$')) aliases[key.slice(0, -1)] = [target]
  else Object.assign(aliases, { [key]: [target], [`${key}/*`]: [`${target}/*`] })
}

/** Reads literals, and the file's constants that stand for them. */
class Reader {
  constructor(private readonly root: SyntaxNode) {}

  property(node: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
    const object = this.literal(node)
    const found = (object?.type === 'object' ? object.children : []).find(
      (child) => keyText(child.field('key') ?? child) === name,
    )
    return found?.field('value') ?? found
  }

  /** The items of an array, or anything else alone. */
  items(node: SyntaxNode | undefined): SyntaxNode[] {
    const value = this.literal(node)
    return value?.type === 'array' ? value.children : value ? [value] : []
  }

  paths(node: SyntaxNode | undefined): string[] {
    return this.items(node)
      .map((item) => writtenPath(item, this.root))
      .filter((path) => !path.startsWith('*') && PATH.test(path.replace(/\\+1/, '')))
  }

  private literal(node: SyntaxNode | undefined): SyntaxNode | undefined {
    const value = node?.type.endsWith('identifier') ? constantNamed(node.text, this.root) : node
    return value && unwrap(value)
  }
}
