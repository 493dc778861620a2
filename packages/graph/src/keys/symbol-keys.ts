/** Functions and classes as keys: a dotted name in settings, or a call in a template. There are no scopes here, only names. */

import { type CodeNode, parseId, type UsedKey } from '@codemap/core'
import {
  BY_STRUCTURE,
  checkHash,
  columnsOf,
  dottedName,
  EDGE_KINDS,
  hashText,
  remembered,
  splitWords,
} from '@codemap/core/internal'
import { baseNameOf } from '../folders.js'
import { best, type Match, nearest } from './match.js'
import type { TextLayer } from './text-layer.js'

const TYPES = ['class', 'interface', 'struct', 'trait', 'enum']
/** Where frameworks keep the functions that templates call by a bare name. */
const HELPERS = /(^|[/_])(templatetags|helpers?|filters|jinja2?|twig|template_?\w*)[/.]/i
const DEEPEST_ANCESTOR = 12
const [INHERITS, OVERRIDES] = [EDGE_KINDS.indexOf('inherits'), EDGE_KINDS.indexOf('overrides')]

export class SymbolKeys {
  /** By path: the hashes of the names that were looked up for a file. */
  readonly asked = new Map<string, Set<number>>()
  private readonly named = new Map<string, CodeNode[]>()
  private readonly nodeFor = remembered((id: string) => this.layer.code.node(id) ?? this.layer.node(id))
  private readonly positionOf = remembered((id: string) => columnsOf(this.layer.code).positionOf(id))
  private readonly matches = new Map<string, Found | undefined>()
  private readonly spelled = new Map<string, { node: CodeNode; key: string }[]>()

  constructor(private readonly layer: TextLayer) {}

  /** For a string that is a whole qualified name. `hash` is that of its last part. */
  matchValue(hash: number, check: number, from: string): Match | undefined {
    this.note(from, hash)
    const matches =
      this.spelled.get(`${hash} ${check}`) ??
      this.layer.code.symbolsHashed(hash).flatMap((node) => {
        const endings = fullNames(node).flatMap((parts) =>
          parts.slice(2).map((_, start) => parts.slice(start).join('.')),
        )
        const key = endings.find((ending) => checkHash(ending) === check)
        return key === undefined || node.visibility === 'local' ? [] : { node, key }
      })
    this.spelled.set(`${hash} ${check}`, matches)
    const chosen = nearest(matches, ({ node }) => node.file, from)
    return chosen.length === 1
      ? { space: 'symbol', key: chosen[0].key, nodes: [chosen[0].node], isCertain: false }
      : undefined
  }

  /** For what a reader knows to be a symbol. */
  match({ key, call, member, languages }: UsedKey, from: string): Match | undefined {
    const parts = dottedName(key).split('.')
    const name = parts[parts.length - 1]
    const { role } = this.layer.nodeAt(from, 0)
    const isOwn = parts.length === 2 && parts[0] === 'this' && !member
    const className = member ? classNameFor(variableOf(parts, from) ?? '') : parts.at(-2)
    for (const each of className ? [name, className] : [name]) this.note(from, hashText(each))
    // Templates ask for the same members again and again.
    const asked = member ? `${name} ${className} ${call} ${role} ${languages}` : undefined
    const find = (): Found | undefined => {
      const candidates = this.symbolsNamed(name).filter(
        (node) =>
          (node.role === 'source' || node.role === role) &&
          (!languages ||
            node.format !== undefined ||
            languages.includes(this.layer.code.views.withPath(node.file)?.fileNode.language ?? '')),
      )
      if (candidates.length === 0) return undefined
      if (isOwn) return ofComponent(candidates, from)
      if (member) return this.ofVariable(className as string, candidates, call)
      return parts.length > 1
        ? this.ofQualified(parts, candidates)
        : this.ofBare(candidates, from, languages?.length === 1)
    }
    if (asked && !this.matches.has(asked)) this.matches.set(asked, find())
    const found = asked ? this.matches.get(asked) : find()
    return found && { space: 'symbol', key: name, ...found }
  }

  private note(from: string, hash: number): void {
    this.asked.set(from, (this.asked.get(from) ?? new Set<number>()).add(hash))
  }

  /** `page.getUrl`: a member of the class that the variable is named after, or the only one with so distinctive a name. */
  private ofVariable(className: string, candidates: CodeNode[], call = false): Found | undefined {
    const members = candidates.filter(
      (node) =>
        TYPES.includes(this.parentOf(node)?.kind ?? '') &&
        (!call || node.complexity !== undefined || node.kind === 'method'),
    )
    const inherited = this.inherited(className, members)
    if (inherited.length === 1) return { nodes: inherited, isCertain: false }
    const roots = members.filter(({ id }) => this.basesOf(id, OVERRIDES).length === 0)
    const runs = members.some(({ kind }) => kind === 'method' || kind === 'property')
    if (roots.length === 1 && splitWords(roots[0].name).length > 1) return { nodes: roots, isCertain: false }
    return runs ? { nodes: [], isCertain: false } : undefined
  }

  /** `Money.show` or `shop.cli.main`. All of the key must fit, but for a namespace that its folders do not spell. */
  private ofQualified(parts: string[], candidates: CodeNode[]): Found | undefined {
    const fit = (node: CodeNode): number =>
      Math.max(
        ...fullNames(node).map((own) => {
          const differing = parts.findIndex(
            (_, back) => parts.at(-1 - back)?.toLowerCase() !== own.at(-1 - back)?.toLowerCase(),
          )
          return differing < 0 ? parts.length : differing
        }),
      )
    const isOfType = (node: CodeNode): boolean => TYPES.includes(this.parentOf(node)?.kind ?? '')
    const fitting = best(
      candidates.filter((node) => fit(node) >= (isOfType(node) ? 2 : Math.max(2, parts.length - 1))),
      fit,
    )
    const nodes = fitting.length > 0 ? fitting : this.inherited(parts[parts.length - 2], candidates)
    return nodes.length === 0 ? undefined : oneOf(nodes, true)
  }

  /** `price`: a method of the component beside the template, a macro, or a function. */
  private ofBare(candidates: CodeNode[], from: string, hasOneLanguage: boolean): Found | undefined {
    const own = ofComponent(candidates, from)
    if (own) return own
    const free = candidates.filter(
      (node) =>
        ['file', 'module'].includes(this.parentOf(node)?.kind ?? '') &&
        ['function', 'method', 'macro', 'class'].includes(node.kind),
    )
    const helpers = free.filter(({ file, format }) => format !== undefined || HELPERS.test(file))
    if (helpers.length > 0) return oneOf(helpers, hasOneLanguage)
    if (free.length === 0) return undefined
    return splitWords(free[0].name).length > 1 || hasOneLanguage
      ? oneOf(free, false)
      : { nodes: [], isCertain: false, candidates: free }
  }

  /** The nearest of `members` that each class of this name has or inherits. */
  private inherited(className: string, members: CodeNode[]): CodeNode[] {
    const columns = columnsOf(this.layer.code)
    const found = this.symbolsNamed(className).flatMap((type) => {
      let level = TYPES.includes(type.kind) && type.role === 'source' ? [type.id] : []
      for (let depth = 0; level.length > 0 && depth < DEEPEST_ANCESTOR; depth++) {
        const own = members.find(({ parent = '' }) => level.includes(parent))
        if (own) return own
        level = [...new Set(level.flatMap((id) => this.basesOf(id, INHERITS).map((base) => columns.nodeAt(base).id)))]
      }
      return []
    })
    return [...new Set(found)]
  }

  private symbolsNamed(name: string): CodeNode[] {
    let nodes = this.named.get(name)
    if (!nodes) {
      const macros = this.layer.symbolsNamed(name).filter(({ kind }) => kind === 'macro')
      nodes = [...this.layer.code.symbolsNamed(name).filter(({ visibility }) => visibility !== 'local'), ...macros]
      this.named.set(name, nodes)
    }
    return nodes
  }

  /** The positions that a node's edges of one kind lead to. No edge is made for this, since its sites are dear to read. */
  private basesOf(id: string, kind: number): number[] {
    const columns = columnsOf(this.layer.code)
    const [{ edges }, node] = [columns, this.positionOf(id) ?? -1]
    const bases: number[] = []
    for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++)
      if (edges.kind[edge] % BY_STRUCTURE === kind) bases.push(edges.to[edge])
    return bases
  }

  private parentOf({ parent = '' }: CodeNode): CodeNode | undefined {
    return this.nodeFor(parent)
  }
}

type Found = Omit<Match, 'space' | 'key'>

/** A generic view calls what it shows `object`, and its template is named after the class. */
function variableOf(parts: string[], from: string): string | undefined {
  return parts.length === 2 && parts[0] === 'object'
    ? baseNameOf(from).replace(/(_(detail|edit|form))?\..*/, '')
    : parts.at(-2)
}

function classNameFor(variable: string): string {
  return splitWords(variable)
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join('')
}

/** What the template itself defines, or the file of the same name beside it. */
function ofComponent(candidates: CodeNode[], from: string): Found | undefined {
  const stem = (path: string): string => path.replace(/(\.(razor|xaml|cshtml|html))?\.\w+$/, '')
  const own = candidates.filter(({ file, format }) => (format ? file === from : stem(file) === stem(from)))
  return own.length > 0 ? oneOf(own, true) : undefined
}

/** Overloads are one. Anything else is for the reader to tell apart. */
function oneOf(nodes: CodeNode[], isCertain: boolean): Found {
  const areOverloads = nodes.every(({ parent }) => parent === nodes[0].parent)
  return areOverloads
    ? { nodes, isCertain: isCertain && nodes.length === 1 }
    : { nodes: [], isCertain: false, candidates: nodes }
}

/** A symbol's name after that of its module, and after that of its package, which may offer it too. */
function fullNames({ id, file }: CodeNode): string[][] {
  const own = (parseId(id).qualifiedName ?? '').replace(/\([^()]*\)|~\d+/g, '').split('.')
  const module = file.replace(/\.[^/]*$/, '').split('/')
  return [
    [...module, ...own],
    [...module.slice(0, -1), ...own],
  ]
}
