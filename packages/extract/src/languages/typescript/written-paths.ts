/** Reads the paths that code spells out, without running it. */
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { stringValue, unwrap } from './syntax.js'

const HERE = /^(__dirname|import\.meta\.dirname|process\.cwd\(\))$/
const THIS_FILE = /^(__filename|import\.meta\.(url|filename))$/

/**
 * The path that an expression gives, such as `join(__dirname, 'src')`. One that a call makes starts with `./`, for the
 * file's own folder. A part that is only known at run time is `*`.
 */
export function writtenPath(written: SyntaxNode | undefined, root: SyntaxNode | undefined, reach = 8): string {
  if (!written || reach === 0) return '*'
  const node = unwrap(written)
  const read = (part: SyntaxNode | undefined): string => writtenPath(part, root, reach - 1)
  const literal = stringValue(node)
  if (literal !== undefined) return literal
  if (HERE.test(node.text)) return '.'
  if (THIS_FILE.test(node.text)) return './file'
  const [first, ...others] = node.field('arguments')?.children ?? []
  switch (node.type) {
    case 'template_string':
      return node.children
        .map((part) => (part.type === 'template_substitution' ? read(part.first) : part.text))
        .join('')
    case 'binary_expression':
      return node.has('+') ? read(node.first) + read(node.last) : '*'
    case 'identifier':
      return read(constantNamed(node.text, root))
    case 'member_expression':
      return /^(pathname|href)$/.test(node.last?.text ?? '') ? read(node.first) : '*'
    case 'new_expression':
      return node.field('constructor')?.text === 'URL' && THIS_FILE.test(others[0]?.text ?? '')
        ? `./${read(first)}`
        : '*'
    case 'call_expression': {
      const name = node.field('function')?.text.replace(/^.*\./s, '') ?? ''
      if (name === 'dirname') return read(first) === './file' ? '.' : `${read(first)}/..`
      // A project's own `resolve('src')` is taken to do what those of Node do.
      if (!first || !/resolve|join|path|dir|root|normalize|^r$/i.test(name)) return '*'
      const joined = [first, ...others].map(read).join('/')
      return /^(\*|\.\.?(\/|$))/.test(joined) ? joined : `./${joined}`
    }
    default:
      return '*'
  }
}

/** The value of a constant at the top of the file. */
export function constantNamed(name: string, root: SyntaxNode | undefined): SyntaxNode | undefined {
  for (const statement of root?.children ?? []) {
    const declaration = statement.field('declaration') ?? statement
    const variables = declaration.has('const') ? declaration.children : []
    const variable = variables.find((each) => each.field('name')?.text === name)
    if (variable) return variable.field('value')
  }
  return undefined
}
