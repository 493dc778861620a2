/**
 * Notes the routes, beans and messages of one file. One walk follows routers through variables, parameters and results,
 * and each framework's rules say what its calls and annotations mean. A file with no sign of any is not walked.
 *
 * @module
 */
import { appendTo, type Cell, type FrameworkNotes } from '@codemap/core/internal'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { loopOf } from './loops.js'
import type { Nameless } from './nameless-handlers.js'
import { isPlainPath, isString, leadOf } from './paths.js'
import type { ReadFile } from './places.js'
import { type Frame, Reader } from './reader.js'
import { findRequests, MAY_ASK } from './requests/find-requests.js'
import { MAY_POST } from './requests/posts.js'
import { FRAMEWORKS } from './rules/index.js'
import {
  ASSIGNMENTS,
  annotationOf,
  bare,
  CALLS,
  type Call,
  callOf,
  entriesOf,
  FUNCTIONS,
  isList,
  NAMES,
  parametersOf,
  sidesOf,
  tokenOf,
} from './syntax.js'

const HOLDS_A_PATH = /[=+] ?["'`]\/[a-z{:]/
/** The name, or the type, of something that is likely to be a router. */
const LIKE_A_ROUTER =
  /rout|group|mux|engine|express|fast(api|ify)|flask|blueprint|endpoint|urlpatterns|(\b|_)(app|api|server)\b/i
const DEEPEST = 400

export interface Found {
  /** Absent if there is nothing to note. */
  notes?: Partial<FrameworkNotes>
  /** The handlers that still need a symbol, by their function. */
  nameless: Map<SyntaxNode, Nameless>
}

export function findFrameworks(file: ReadFile): Found {
  const frameworks = FRAMEWORKS.filter(
    ({ languages, sign }) => languages.includes(file.language) && sign.test(file.text),
  )
  const mayAsk = MAY_ASK.test(file.text) || MAY_POST.test(file.text)
  if (frameworks.length === 0 && !mayAsk && !HOLDS_A_PATH.test(file.text)) return { nameless: new Map() }
  const at = new Reader(file, frameworks)
  const walker = new Walker(
    at,
    frameworks.some(({ call }) => call),
  )
  walker.collect(file.root, 0)
  if (frameworks.length > 0) walker.visit(file.root, undefined, 0)
  const top = at.frame
  for (const [place, frame] of walker.annotated) {
    at.frame = frame
    for (const { annotated } of frameworks) annotated?.(place, at.annotations.get(place) as Call[], at)
  }
  at.frame = top
  for (const { finish } of frameworks) finish?.(at)
  // A file with nameless handlers is read again once they have symbols.
  if (mayAsk && at.nameless.size === 0) findRequests(at)
  return { notes: withoutWaste(at.notes), nameless: at.nameless }
}

class Walker {
  /** The places of the annotated symbols, each with the frame that it is declared in. */
  readonly annotated = new Map<number, Frame>()
  private readonly defined = new Set<number>()

  constructor(
    private readonly at: Reader,
    private readonly followsRouters: boolean,
  ) {}

  /** Finds the constants outside functions first, since they may be used above their declaration. */
  collect(node: SyntaxNode, depth: number): void {
    if (depth > DEEPEST || FUNCTIONS.has(node.type)) return
    const [target, value] = ASSIGNMENTS.has(node.type) ? sidesOf(node) : []
    const place = target && this.at.named.get(target.start)
    if (target && value && place !== undefined && (isString(value) || /binary|additive/.test(bare(value).type))) {
      const path = this.at.pathOf(value)
      this.at.constants.set(target.text, value)
      if (isPlainPath(target.text, path)) this.at.notes.constants.push([place, path])
    } else for (const child of node.children) if (child.children.length > 0) this.collect(child, depth + 1)
  }

  visit(node: SyntaxNode, parent: SyntaxNode | undefined, depth: number): void {
    if (depth > DEEPEST) return
    const { at } = this
    const { type, children } = node
    const outer = at.frame
    // A loop in a loop is read as it stands, which keeps the work linear.
    const loop = this.followsRouters && !at.isInLoop ? loopOf(node, at) : undefined
    for (const turn of loop?.turns ?? []) at.inTurn(turn, () => this.visit(loop?.body as SyntaxNode, node, depth + 1))
    if (loop) return
    if (FUNCTIONS.has(type) || at.blocks.has(node)) this.enter(node)
    else if (isAnnotation(node, parent)) this.annotate(node)
    else if (this.followsRouters && CALLS.has(type)) this.call(node)
    for (const child of children) if (child.children.length > 0) this.visit(child, node, depth + 1)
    if (ASSIGNMENTS.has(type)) this.assign(node)
    else if (type === 'return_statement' || type === 'return_expression') this.give(node.first, at.frame.place)
    else if (type === 'function_item' || type === 'arrow_function') this.give(resultOf(node), at.frame.place)
    else if (type === 'export_statement' && node.field('value')) {
      this.give(node.field('value'), at.ownerAt(node.end - 2))
      this.unite('n0', at.cellOf(node.field('value')), true)
    }
    at.frame = outer
  }

  private enter(node: SyntaxNode): void {
    const { at } = this
    const owner = at.ownerAt(node.field('name')?.start ?? node.child('simple_identifier')?.start ?? node.start)
    const place = owner > 0 && !this.defined.has(owner) && !at.blocks.has(node) ? owner : 0
    const router = at.blocks.get(node)
    this.defined.add(place)
    at.frame = { outer: at.frame, variables: new Map(), place, router: router ?? at.frame.router }
    for (const [index, { name, declaration }] of parametersOf(node).entries()) {
      const cell = index === 0 && router !== undefined ? router : place > 0 ? `n${place}.${index}` : undefined
      at.frame.variables.set(name.text, { cell, declaration })
      for (const child of declaration.child('modifiers')?.children ?? declaration.children) {
        const annotation = isAnnotation(child, declaration) && annotationOf(child)
        if (annotation) appendTo(at.annotations, name.text, annotation)
      }
    }
    if (place > 0)
      at.parameters.set(
        place,
        parametersOf(node).map(({ declaration }) => declaration),
      )
  }

  /** An annotation belongs to the symbol that it is in, unless it comes after the name, as a parameter's does. */
  private annotate(node: SyntaxNode): void {
    const [place, annotation] = [this.at.ownerAt(node.start), annotationOf(node)]
    if (place === 0 || !annotation || this.at.file.symbols[place - 1].nameStart < node.start) return
    appendTo(this.at.annotations, place, annotation)
    this.annotated.set(place, this.at.frame)
  }

  /** A router that is passed to a function has that function's routes. */
  private call(node: SyntaxNode): void {
    const { at } = this
    at.cellOf(node)
    const call = callOf(node)
    const reference = at.referenceAt(call?.token)
    if (!call || reference < 0 || at.isClaimed(node)) return
    for (const [index, argument] of call.args.entries()) {
      const cell = NAMES.has(argument.type) || tokenOf(argument) || callOf(argument) ? at.cellOf(argument) : undefined
      const spelling = at.variable(argument)?.declaration ?? tokenOf(argument)
      if (at.isKnown(cell) || (cell !== undefined && LIKE_A_ROUTER.test(spelling?.text ?? '')))
        at.mount(cell, [], `r${reference}.${index}`)
    }
  }

  private assign(node: SyntaxNode): void {
    const { at } = this
    const [target, value] = sidesOf(node)
    const token = tokenOf(target)
    if (!target || !token || !value) return
    const cell = this.followsRouters ? at.cellOf(value) : undefined
    const [place, reference] = [this.at.named.get(token.start), at.referenceAt(token)]
    const isNamedSo = LIKE_A_ROUTER.test(token.text)
    const isLikely = (cell?.[0] === 'r' && this.instantiate(cell, callOf(value), isNamedSo)) || isNamedSo
    if (token.text === 'app_name' && isString(value)) at.notes.routers.push(['n0', [], `${leadOf(at.pathOf(value))}:`])
    if (target.text === 'module.exports' || token.text === 'urlpatterns') this.unite('n0', cell, true)
    if (place !== undefined || reference >= 0)
      this.unite(place === undefined ? `r${reference}` : `n${place}`, cell, isLikely)
    const isLocal =
      target === token &&
      node.type !== 'keyed_element' &&
      (at.isKnown(cell) || isList(value) || (place === undefined && reference < 0))
    // In `app = withLogging(app)`, the routes are still those of the router.
    const isWrapped =
      !at.isKnown(cell) && /^(augmented_)?assignment/.test(node.type) && at.isKnown(at.variable(token)?.cell)
    if (isLocal && !isWrapped) at.frame.variables.set(token.text, { value, cell })
  }

  /** Each call of a router's subclass, or of a function that makes one, gives a router of its own. */
  private instantiate(cell: Cell, call: Call | undefined, isLikely: boolean): boolean {
    const { at } = this
    if (!call || cell !== `r${at.referenceAt(call.token)}`) return false
    const options = call.named.size > 0 ? call.named : entriesOf(call.args[0])
    const given = options.get('prefix') ?? options.get('url_prefix')
    const first = isString(call.args[0]) && leadOf(at.pathOf(call.args[0])).startsWith('/') ? call.args[0] : undefined
    const mayBeRouter =
      isLikely || given !== undefined || (first !== undefined && !call.receiver) || /router|blueprint/i.test(call.name)
    if (mayBeRouter) at.notes.instances.push([cell, at.pathOf(given ?? first)])
    return mayBeRouter
  }

  private give(value: SyntaxNode | undefined, place: number): void {
    if (place === 0 || !this.followsRouters) return
    const { at } = this
    let inner = value
    while (inner && !at.isKnown(at.cellOf(inner))) inner = callOf(inner)?.args.at(-1)
    // Middleware around a router stands for that router.
    this.unite(`n${place}`, at.cellOf(inner ?? value), LIKE_A_ROUTER.test(at.file.symbols[place - 1].signature))
  }

  private unite(first: Cell, second: Cell | undefined, isLikely: boolean): void {
    if (second !== undefined && (isLikely || this.at.isKnown(second))) this.at.notes.same.push([first, second])
  }
}

/** In Python, an `attribute` is a member. */
function isAnnotation({ type }: SyntaxNode, parent: SyntaxNode | undefined): boolean {
  if (type === 'attribute') return parent?.type.startsWith('attribute_') === true
  return type === 'decorator' || type === 'annotation' || type === 'marker_annotation'
}

function resultOf(node: SyntaxNode): SyntaxNode | undefined {
  const body = node.field('body')
  return body?.type === 'block' ? body.last : body
}

/** Drops empty lists, and the fallbacks that nothing needs. */
function withoutWaste({ fallbacks, ...notes }: FrameworkNotes): Partial<FrameworkNotes> | undefined {
  const needed = new Set<Cell | undefined>([
    ...notes.routes.flatMap(({ router, unless = [] }) => [router, ...unless]),
    ...notes.mounts.flatMap(({ parent, child }) => [parent, child]),
    ...notes.same.flat(),
  ])
  // A chain's fallbacks were noted from its start, so the later ones tell which earlier ones are needed.
  const kept = fallbacks.reverse().filter(([cell, other]) => needed.has(cell) && needed.add(other))
  const lists = Object.entries({ ...notes, fallbacks: kept }).filter(([, list]) => list.length > 0)
  // A copy, since a slice of the file's text would keep the whole text alive.
  return lists.length > 0 ? JSON.parse(JSON.stringify(Object.fromEntries(lists))) : undefined
}
