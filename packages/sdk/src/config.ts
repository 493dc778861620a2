import { CodemapError } from '@codemap/core'
import { normalizePath } from '@codemap/core/internal'
import type { EntryPoints } from '@codemap/graph'
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { isForeign } from './files/file-source.js'
import { excessOf, type Patterns, selectorOf } from './files/patterns.js'
import type { Obligations } from './obligations/obligations.js'

/** The settings in codemap.config.json. */
export interface Config extends Patterns {
  /** Folders to read although git ignores them, from the root. */
  includeIgnored?: string[]
  obligations?: Obligations
  entryPoints?: EntryPoints
}

export const CONFIG_FILE = 'codemap.config.json'

/** Throws an error that names the line of `node`. */
type Refuse = (node: { offset: number }, problem: string) => never
type Reader = (node: Node, name: string, refuse: Refuse) => unknown

const text: Reader = (node, name, refuse) =>
  node.type === 'string' ? node.value : refuse(node, `${name} must be a string in double quotes`)

const filled: Reader = (node, field, refuse) =>
  text(node, field, refuse) === '' ? refuse(node, `${field} must not be empty`) : node.value

const names: Reader = (node, field, refuse) => {
  if (node.type === 'array' && node.children?.length === 0) refuse(node, `${field} must not be empty`)
  return (node.type === 'array' ? listOf(filled, '') : filled)(node, field, refuse)
}

const flag: Reader = (node, field, refuse) =>
  node.type === 'boolean' ? node.value : refuse(node, `${field} must be true or false`)

const listOf =
  (item: Reader, example: string): Reader =>
  (node, name, refuse) =>
    node.type === 'array'
      ? node.children?.map((child) => item(child, `each entry of ${name}`, refuse))
      : refuse(node, `${name} must be a list; write ${example}`)

const objectOf =
  (fields: Record<string, Reader>, required: string[] = []): Reader =>
  (node, name, refuse) => {
    if (node.type !== 'object') refuse(node, `${name} must be an object in braces`)
    const result: Record<string, unknown> = {}
    for (const { children: [key, value] = [] } of node.children ?? []) {
      const field = JSON.stringify(key.value)
      if (!Object.hasOwn(fields, key.value))
        refuse(key, `${field} is not a setting; the settings here are ${Object.keys(fields).join(', ')}`)
      if (Object.hasOwn(result, key.value)) refuse(key, `${field} is given twice; join the two`)
      result[key.value] = fields[key.value](value, field, refuse)
    }
    for (const field of required) if (!Object.hasOwn(result, field)) refuse(node, `${name} needs "${field}"`)
    return result
  }

const pattern: Reader = (node, field, refuse) => {
  const given = text(node, field, refuse) as string
  try {
    selectorOf({ include: [given] })
  } catch (error) {
    if (error instanceof CodemapError) refuse(node, error.message)
    throw error
  }
  return given
}
const patterns = listOf(pattern, '["src/**"]')
const ignoredFolder: Reader = (node, field, refuse) => {
  const given = text(node, field, refuse) as string
  const path = normalizePath(given)
  if (path === '' || path.split('/')[0] === '..' || /[*?]|^[a-z]:/i.test(path))
    refuse(node, `${field} must be a folder under the root, and no pattern; write "src/generated"`)
  if (isForeign(path))
    refuse(node, `${JSON.stringify(given)} is a folder of dependencies or of a tool, which is never read`)
  return path
}
const obligations = objectOf({
  coChange: listOf(
    objectOf({ when: filled, also: names, why: text }, ['when', 'also']),
    '[{ "when": "a.ts", "also": "a.md" }]',
  ),
  completeness: listOf(
    objectOf({ type: filled, in: names, except: listOf(filled, '["id"]'), optional: flag, why: text }, ['type', 'in']),
    '[{ "type": "Config", "in": "DEFAULTS" }]',
  ),
})
const KINDS = ['main', 'test', 'route', 'handler', 'api']
const kind: Reader = (node, field, refuse) =>
  KINDS.includes(node.value) ? node.value : refuse(node, `${field} must be one of ${KINDS.join(', ')}`)
const globs: Reader = (node, field, refuse) => {
  const given = names(node, field, refuse) as string | string[]
  const [excess] = [given].flat().flatMap((pattern) => excessOf(pattern, '*') ?? [])
  return excess ? refuse(node, `a pattern in ${field} has ${excess}; write a simpler one`) : given
}
const entryRule: Reader = (node, field, refuse) => {
  const rule = objectOf({ kind, name: globs, annotation: globs, extends: globs, file: globs }, ['kind'])(
    node,
    field,
    refuse,
  )
  return Object.keys(rule as object).length > 1
    ? rule
    : refuse(node, `${field} needs "name", "annotation", "extends" or "file"`)
}
const entryPoints = objectOf({
  rules: listOf(entryRule, '[{ "kind": "handler", "annotation": "Subscribe" }]'),
  replace: flag,
})
const settings = objectOf({
  include: patterns,
  exclude: patterns,
  includeIgnored: listOf(ignoredFolder, '["src/generated"]'),
  obligations,
  entryPoints,
  $schema: text,
})

/** The settings in the text of a configuration file, or none if there is no such file. */
export function parseConfig(source: string | undefined): Config {
  if (source === undefined) return {}
  const refuse: Refuse = ({ offset }, problem) => {
    const line = source.slice(0, offset).split(/\r\n?|\n/).length
    throw new CodemapError('invalid-config', `${CONFIG_FILE}, line ${line}: ${problem}`)
  }
  const errors: ParseError[] = []
  let tree: Node | undefined
  try {
    tree = parseTree(source, errors, { disallowComments: true })
  } catch {
    // The parser is recursive, and throws only when the stack runs out.
    refuse({ offset: 0 }, 'its brackets are nested too deeply; no setting needs over five levels')
  }
  if (errors.length > 0 || !tree) return refuse(errors[0], `not valid JSON: ${describe(errors[0], source)}`)
  return settings(tree, 'the file', refuse) as Config
}

/** Obligations from a caller, held to the same form as those in the file. */
export function requireObligations(given: Obligations): Obligations {
  const refuse: Refuse = (_, problem) => {
    throw new CodemapError('invalid-argument', problem)
  }
  return obligations(parseTree(JSON.stringify(given)) as Node, 'obligations', refuse) as Obligations
}

function describe({ error, offset, length }: ParseError, source: string): string {
  const cause = printParseErrorCode(error).replace(/(?<=.)(?=[A-Z])/g, ' ')
  if (cause.includes('Comment')) return 'comments are not allowed'
  if (/^[\]}]/.test(source.slice(offset)) && source.slice(0, offset).trimEnd().endsWith(','))
    return `remove the comma before ${source[offset]}`
  const found = offset < source.length ? source.slice(offset, offset + Math.min(length, 40)) : 'the end of the file'
  return `${cause.toLowerCase()} at ${found}`
}
