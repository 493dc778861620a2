import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { CodemapError } from '@codemap/core'
import { decodeSource } from '@codemap/extract'
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import type { Patterns } from './files/patterns.js'

/** The settings in codemap.config.json. */
export interface Config extends Patterns {}

const FILE_NAME = 'codemap.config.json'

/** Throws an error that names the line of `node`. */
type Refuse = (node: { offset: number }, problem: string) => never
type Reader = (node: Node, name: string, refuse: Refuse) => unknown

const text: Reader = (node, name, refuse) =>
  node.type === 'string' ? node.value : refuse(node, `${name} must be a string in double quotes`)

const listOf =
  (item: Reader, example: string): Reader =>
  (node, name, refuse) =>
    node.type === 'array'
      ? node.children?.map((child) => item(child, `each entry of ${name}`, refuse))
      : refuse(node, `${name} must be a list; write ${example}`)

const objectOf =
  (fields: Record<string, Reader>): Reader =>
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
    return result
  }

const patterns = listOf(text, '["src/**"]')
const settings = objectOf({ include: patterns, exclude: patterns, $schema: text })

/** The settings of the repository at `root`, or none if it has no such file. */
export function readConfig(root: string): Config {
  const source = readText(root)
  if (source === undefined) return {}
  const refuse: Refuse = ({ offset }, problem) => {
    const line = source.slice(0, offset).split(/\r\n?|\n/).length
    throw new CodemapError('invalid-config', `${FILE_NAME}, line ${line}: ${problem}`)
  }
  const errors: ParseError[] = []
  const tree = parseTree(source, errors, { disallowComments: true })
  if (errors.length > 0 || !tree) return refuse(errors[0], `not valid JSON: ${describe(errors[0], source)}`)
  return settings(tree, 'the file', refuse) as Config
}

function readText(root: string): string | undefined {
  const path = join(root, FILE_NAME)
  let problem = 'is not a text file'
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) return undefined
    if (!realpathSync(path).startsWith(join(root, sep))) problem = 'is a link that leads out of the repository'
    else if (statSync(path).isFile()) {
      const source = decodeSource(readFileSync(path))
      if (source !== undefined) return source.replace(/^\ufeff/, '')
    }
  } catch (error) {
    problem = `cannot be read (${(error as NodeJS.ErrnoException).code})`
  }
  throw new CodemapError('invalid-config', `${FILE_NAME} ${problem}; replace it or remove it`)
}

function describe({ error, offset, length }: ParseError, source: string): string {
  const cause = printParseErrorCode(error).replace(/(?<=.)(?=[A-Z])/g, ' ')
  if (cause.includes('Comment')) return 'comments are not allowed'
  if (/^[\]}]/.test(source.slice(offset)) && source.slice(0, offset).trimEnd().endsWith(','))
    return `remove the comma before ${source[offset]}`
  const found = offset < source.length ? source.slice(offset, offset + Math.min(length, 40)) : 'the end of the file'
  return `${cause.toLowerCase()} at ${found}`
}
