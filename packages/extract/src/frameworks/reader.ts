/** What the rules of frameworks work with: one file's names, its local variables, and the notes taken so far. */
import type { Cell, FrameworkNotes, HandlerNote, MountNote, PathNote, RouteNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../syntax/syntax-node.js'
import { type Nameless, nameFor } from './nameless-handlers.js'
import { isString, readPath } from './paths.js'
import { Places, type ReadFile } from './places.js'
import { bare, type Call, callOf, entriesOf, FUNCTIONS, isList, itemsOf, NAMES, tokenOf } from './syntax.js'

/** How one framework, or a family of them, declares things. */
export interface Framework {
  languages: string[]
  /** A file is read only if its text matches. */
  sign: RegExp
  /** Notes what a call declares. If it gives a router, or is a route on one, returns that router. */
  call?(call: Call, at: Reader): Cell | undefined
  /** The router that an expression other than a call gives, such as a macro. */
  value?(node: SyntaxNode, at: Reader): Cell | undefined
  /** Notes what the annotations of the symbol at a place declare. */
  annotated?(place: number, annotations: Call[], at: Reader): void
  /** Runs last, when all annotations are known. */
  finish?(at: Reader): void
}

export interface Variable {
  value?: SyntaxNode
  cell?: Cell
  /** A parameter's whole declaration. */
  declaration?: SyntaxNode
}

/** The variables of one function. */
export interface Frame {
  outer?: Frame
  variables: Map<string, Variable>
  /** The place of the symbol that the function defines, or 0. */
  place: number
  /** The router of the calls in it that name none. */
  router: Cell
}

type MountTerms = Pick<MountNote, 'replaces' | 'when' | 'name'>
type RouteParts = Pick<RouteNote, 'framework' | 'router' | 'methods' | 'path' | 'handlers'> & Partial<RouteNote>

/** Chains of calls go no deeper. */
const DEEPEST = 300
const MOST_HANDLERS = 6

export class Reader extends Places {
  readonly notes: FrameworkNotes = {
    routes: [],
    mounts: [],
    same: [],
    routers: [],
    instances: [],
    fallbacks: [],
    accepts: [],
    flags: [],
    handlers: [],
    hooks: [],
    beans: [],
    injections: [],
    sends: [],
    receives: [],
    constants: [],
    requests: [],
    urls: [],
    posts: [],
    listeners: [],
    queues: [],
  }
  frame: Frame = { variables: new Map(), place: 0, router: 'n0' }
  /** By the place of a symbol, and by the name of a parameter. */
  readonly annotations = new Map<number | string, Call[]>()
  /** The functions that a rule has given a router, as their first parameter and for calls that name none. */
  readonly blocks = new Map<SyntaxNode, Cell>()
  /** The values of the file's constants and fields, by name. */
  readonly constants = new Map<string, SyntaxNode>()
  /** The declarations of each function's parameters, by its place. */
  readonly parameters = new Map<number, SyntaxNode[]>()
  /** The handlers that are written in place and are no symbols yet. */
  readonly nameless = new Map<SyntaxNode, Nameless>()
  private readonly written = new Map<HandlerNote, SyntaxNode>()
  private readonly claimed = new Set<SyntaxNode>()
  private values = new Map<SyntaxNode, Cell | undefined>()
  /** Inside a loop over a table: the values of its variables. */
  private turn?: Map<string, SyntaxNode>
  private readonly made = new Map<SyntaxNode, RouteNote[]>()
  private readonly known = new Set<Cell>()
  private unnamed = 0
  private depth = 0

  constructor(
    file: ReadFile,
    private readonly frameworks: Framework[],
  ) {
    super(file)
  }

  /** The cell of an expression, which may be no router at all. Rules see each call once, through this. */
  cellOf(expression: SyntaxNode | undefined): Cell | undefined {
    const node = expression && this.meaningOf(expression)
    if (!node || this.depth > DEEPEST) return undefined
    if (!this.values.has(node)) {
      this.values.set(node, undefined)
      this.depth++
      this.values.set(node, this.evaluate(node))
      this.depth--
    }
    return this.values.get(node)
  }

  get isInLoop(): boolean {
    return this.turn !== undefined
  }

  /** Runs `read` for one turn of a loop, in which the rules see each call anew. */
  inTurn(turn: Map<string, SyntaxNode>, read: () => void): void {
    const { values, frame } = this
    const rows = [...turn.values()].flatMap((row) => [row, ...entriesOf(row).values(), ...itemsOf(row)])
    this.values = new Map(rows.flatMap((node) => (values.has(node) ? [[node, values.get(node)]] : [])))
    this.frame = { ...frame, outer: frame, variables: new Map() }
    this.turn = turn
    read()
    ;[this.values, this.frame, this.turn] = [values, frame, undefined]
  }

  /** The expression itself, or in a loop over a table, what `row` or `row.path` is in this turn. */
  meaningOf(expression: SyntaxNode): SyntaxNode {
    const node = bare(expression)
    if (!this.turn || !tokenOf(node)) return node
    if (NAMES.has(node.type)) return this.turn.get(node.text) ?? node
    return entriesOf(this.turn.get(node.first?.text ?? '')).get(node.last?.text ?? '') ?? node
  }

  /** Whether a rule gave this cell, so that it is surely a router. */
  isKnown(cell: Cell | undefined): cell is Cell {
    return cell !== undefined && this.known.has(cell)
  }

  /** Whether a rule has said what this call means. */
  isClaimed(call: SyntaxNode): boolean {
    return this.claimed.has(call)
  }

  /** A new router, with a prefix of its own. */
  router(prefix: PathNote = [], name?: string): Cell {
    const cell = this.group(undefined, [])
    this.notes.routers.push(name ? [cell, prefix, name] : [cell, prefix])
    return cell
  }

  /** A new router under another. */
  group(parent: Cell | undefined, prefix: PathNote, terms: MountTerms = {}): Cell {
    const child = `l${this.unnamed++}`
    this.known.add(child)
    if (parent !== undefined || prefix.length > 0) this.mount(parent, prefix, child, terms)
    return child
  }

  mount(parent: Cell | undefined, prefix: PathNote, child: Cell | undefined, terms: MountTerms = {}): void {
    if (child !== undefined) this.notes.mounts.push({ parent, prefix, child, ...terms })
  }

  /** Hands a router to a function, written in place or named. */
  enter(router: Cell, body: SyntaxNode | undefined): void {
    if (body && (FUNCTIONS.has(body.type) || body.type === 'block')) this.blocks.set(body, router)
    else if (this.cellOf(body)?.[0] === 'r') this.mount(router, [], `${this.cellOf(body)}.0`)
  }

  /** If a call's handler is written in place, asks for a symbol of that name for it. Gives the place of the call's owner. */
  adopt({ node, token }: Call, [first]: HandlerNote[], name: string): number {
    const around = this.ownerAt(token.start)
    const body = this.written.get(first)
    if (!body || !('lines' in first) || body.start < token.start) return around
    if (this.file.symbols[around - 1]?.start !== token.start) {
      if (!this.nameless.has(body)) this.nameless.set(body, { start: token.start, end: node.end, name })
      return around
    }
    first.place = around
    return this.parentOf(around)
  }

  route(call: Call, parts: RouteParts): Cell {
    const { source } = this.file
    const { node, token } = call
    const note = {
      owner: this.adopt(call, parts.handlers, nameFor(parts)),
      site: this.referenceAt(token),
      line: source.lineAt(token.start),
      ...parts,
    }
    this.notes.routes.push(note)
    this.made.set(node, [...(this.made.get(node) ?? []), note])
    return parts.router
  }

  /** The routes that a call itself has declared. */
  routesAt(call: SyntaxNode): RouteNote[] {
    return this.made.get(call) ?? []
  }

  /** The routes that a chain of calls has declared, for a later call in it to narrow. */
  routesOf(chain: SyntaxNode | undefined): RouteNote[] {
    this.cellOf(chain)
    for (let call = callOf(chain); call; call = callOf(call.receiver))
      if (this.made.has(call.node)) return this.made.get(call.node) as RouteNote[]
    return []
  }

  pathOf(node: SyntaxNode | undefined): PathNote {
    if (!node) return []
    return readPath(node, (name, token) => {
      if (this.meaningOf(name) !== name) return this.meaningOf(name)
      const isOwn = name === token || /^(this|self|static)\b/.test(name.text)
      const value = (name === token && this.variable(token)?.value) || (isOwn && this.constants.get(token.text))
      return value || this.referenceAt(token)
    })
  }

  /** What may be the function that an expression stands for, best first. Of `wrap(show)`, that is `show`. */
  handlersOf(expression: SyntaxNode | undefined, depth = 0): HandlerNote[] {
    const node = expression && this.meaningOf(expression)
    if (!node || depth > 4) return []
    const { source } = this.file
    if (FUNCTIONS.has(node.type) || node.type === 'block') {
      const note: HandlerNote = { lines: [source.lineAt(node.start), source.lineAt(node.end - 1)] }
      this.written.set(note, node)
      return [note]
    }
    const call = callOf(node)
    const token = call?.token ?? tokenOf(node.type === 'composite_literal' ? node.first : node)
    const inner =
      call?.name === 'bind'
        ? [call.receiver]
        : (call?.args ?? node.field('arguments')?.children ?? (isList(node) ? itemsOf(node) : []))
    const reference = this.referenceAt(token)
    return [
      ...inner
        .slice(-MOST_HANDLERS)
        .reverse()
        .flatMap((each) => this.handlersOf(each, depth + 1)),
      ...(reference >= 0
        ? [{ cell: `r${reference}` }]
        : this.handlersOf(token && this.variable(token)?.value, depth + 1)),
    ].slice(0, MOST_HANDLERS)
  }

  variable(name: SyntaxNode): Variable | undefined {
    let frame: Frame | undefined = this.frame
    while (frame && !frame.variables.has(name.text)) frame = frame.outer
    return frame?.variables.get(name.text)
  }

  /** The first annotation of a symbol or a parameter whose name matches. */
  annotation(of: number | string, name: RegExp): Call | undefined {
    return this.annotations.get(of)?.find((call) => name.test(call.name))
  }

  private evaluate(node: SyntaxNode): Cell | undefined {
    const call = callOf(node)
    if (call) return this.evaluateCall(call)
    for (const { value } of this.frameworks) {
      const cell = value?.(node, this)
      if (cell !== undefined) return cell
    }
    if (isList(node) || node.type === 'binary_operator') {
      const written = isList(node) ? itemsOf(node) : node.children
      // With a path beside it, a router is in the row of a table.
      const items = written.some(isString) ? [] : written.map((item) => this.cellOf(item))
      const all = items.some((item) => this.isKnown(item)) ? this.group(undefined, []) : undefined
      for (const item of all ? items : []) this.mount(all, [], item)
      return all
    }
    const token = tokenOf(node)
    const variable = token && NAMES.has(node.type) ? this.variable(token) : undefined
    const reference = this.referenceAt(token)
    if (variable?.cell !== undefined || reference < 0) return variable?.cell
    const imported = this.file.imports.findIndex(({ names }) =>
      names.some(({ name, alias = name }) => alias === token?.text),
    )
    if (imported >= 0) this.notes.fallbacks.push([`r${reference}`, `i${imported}`])
    return `r${reference}`
  }

  private evaluateCall(call: Call): Cell | undefined {
    const receiver = callOf(call.receiver) && this.cellOf(call.receiver)
    for (const framework of this.frameworks) {
      const cell = framework.call?.(call, this)
      if (cell === undefined) continue
      this.claimed.add(call.node)
      return cell
    }
    if (call.name === 'require' || call.name === 'import') {
      const specifier = call.args[0]?.text.slice(1, -1)
      const imported = this.file.imports.findIndex((each) => each.specifier === specifier)
      return imported < 0 ? undefined : `i${imported}`
    }
    // A router's other methods, such as those that add middleware, give it back.
    const own = receiver ?? (call.receiver && NAMES.has(call.receiver.type) ? this.cellOf(call.receiver) : undefined)
    const reference = this.referenceAt(call.token)
    if (this.isKnown(own) || reference < 0) return own
    if (own !== undefined) this.notes.fallbacks.push([`r${reference}`, own])
    return `r${reference}`
  }
}
