/** In C and C++, a function is declared in a header and defined in another file. */
import { parseId } from '@codemap/core'
import { type GraphColumns, NODE_KINDS } from '@codemap/core/internal'

const FUNCTION = NODE_KINDS.indexOf('function')

/** Which half of a pair a C or C++ file is. */
export function cPartOf(path: string): 'header' | 'implementation' | undefined {
  if (/\.(h|hh|hpp|hxx|h\+\+)$/.test(path)) return 'header'
  return /\.(c|cc|cpp|cxx|c\+\+)$/.test(path) ? 'implementation' : undefined
}

/** Whether `overrider`, which overrides `prototype`, is its definition and not a method of a subclass. */
export function definesPrototype(columns: GraphColumns, overrider: number, prototype: number): boolean {
  const { parent, kind } = columns.nodes
  const owner = (node: number): string | undefined =>
    parseId(columns.nodeAt(node).id).qualifiedName?.replace(/\(.*/, '').split('.').at(-2)
  return parent[parent[overrider]] < 0 && (kind[prototype] === FUNCTION || owner(overrider) === owner(prototype))
}
