/**
 * What frameworks add to a graph: routes, entry points and some dispatches. Like other dispatches they depend on files
 * that never name each other, so they are joined from each file's notes when first asked for.
 *
 * @module
 */
import type { EntryKind, Route } from '@codemap/core'
import { appendTo, ENTRY_KINDS, type GraphColumns, MODEL_EVENTS } from '@codemap/core/internal'
import { modelKey } from '@codemap/core/lowered'
import { computedNameRule } from '../dispatch/computed-names.js'
import type { Dispatch, Wiring } from '../dispatch/wiring.js'
import { FileCode } from '../records/code.js'
import { FactsSection } from '../records/records.js'
import type { RecordFiles } from '../store/record-files.js'
import { hookDispatches, injectionDispatches, messageDispatches } from './containers.js'
import { type EntryMatcher, type EntryPoints, entryMatcher, matchHandlers } from './entry-rules.js'
import { fileEntries, pageDispatches } from './file-routes.js'
import { type FoundRoute, joinRoutes } from './find-routes.js'
import { goClientDispatches } from './go-services.js'
import { type Earlier, type KeptDispatches, keptDispatches } from './kept-dispatches.js'
import { type JoinedRoutes, keptRoutes } from './kept-routes.js'
import { modelRule } from './model-events.js'
import { NotedFiles } from './noted-files.js'
import { Lineage } from './requests/inherited-requests.js'
import { requestRule } from './requests/request-dispatches.js'
import { RouteTable } from './requests/route-table.js'
import { valuesOf } from './requests/url-values.js'
import { listenerOf, modelSignalDispatches, workerRule } from './workers.js'

const BUILT_IN = new Set((['main', 'test', 'annotated'] as const).map((kind) => ENTRY_KINDS.indexOf(kind)))
const TEST = ENTRY_KINDS.indexOf('test')

export class Frameworks {
  private noted?: NotedFiles
  private joined?: JoinedRoutes
  private entriesByFile?: Map<number, [node: number, EntryKind][]>
  private routeTable?: RouteTable
  private readonly matchOwn?: EntryMatcher

  constructor(
    private readonly files: RecordFiles,
    private readonly entryPoints: EntryPoints = {},
  ) {
    if (entryPoints.rules?.length) this.matchOwn = entryMatcher(entryPoints.rules)
  }

  routes(columns: GraphColumns): Route[] {
    return this.join().routes.map(
      ({ method, path, name, framework, handler, inherited, inline, owner, line, ...rest }) => {
        const { file, line: own = 1 } = columns.nodeAt(owner)
        const route: Route = { method, path, framework, file: rest.file ?? file, line: line ?? own }
        if (name !== undefined) route.name = name
        if (handler !== undefined) route.handler = columns.nodeAt(handler)
        if (inherited !== undefined) route.inherited = columns.nodeAt(inherited)
        if (inline) route.inline = { file, startLine: inline[0], endLine: inline[1] }
        return route
      },
    )
  }

  /** The routes by position, for which no node need be made. */
  get found(): readonly FoundRoute[] {
    return this.join().routes
  }

  get hasRoutes(): boolean {
    return this.join().routes.length > 0
  }

  /** The files that have the handler of a route. */
  get handlingPaths(): Set<string> {
    const handlers = this.join().routes.flatMap(({ handler, inherited }) => [handler ?? [], inherited ?? []].flat())
    return new Set(handlers.map((node) => this.placeOf(node)[0]))
  }

  /** All that `routesMeantBy` depends on. A node counts by its file and place, which other files do not move. */
  get routesAsText(): string {
    const placeOf = (node?: number): unknown => (node === undefined ? '' : this.placeOf(node))
    return this.join()
      .routes.map(({ method, path, name, ...nodes }) => [
        method,
        path,
        name,
        ...[nodes.owner, nodes.handler, nodes.inherited].map(placeOf),
      ])
      .join('\0')
  }

  /** The routes that a template means by `POST /beds/{}`, by `POST beds:edit` or by a name alone. */
  routesMeantBy(key: string): FoundRoute[] {
    const [, method, target] = /^(?:([A-Z]+) )?(.*)$/s.exec(key) as RegExpExecArray
    const match = this.table.match(method, target.startsWith('/') ? target : `@${target}`)
    return match && !match.isRebased ? match.routes : []
  }

  /**
   * The routes that a template means by `bed.getUrl('/edit')`, where `makers` are all the symbols of that name. If the
   * variable is named after none of their classes, only an argument says enough.
   */
  routesBuiltBy(makers: number[], call: { method?: string; variable: string; argument: string }): FoundRoute[] {
    const { all } = this
    const { method, variable, argument } = call
    const classOf = (maker: number): string => all.symbolAt(all.parentOf(maker))?.name.toLowerCase() ?? ''
    const exact = makers.filter((maker) => modelKey(classOf(maker)) === modelKey(variable))
    // A `token` may be an `ApiToken`.
    const isKind = (maker: number): boolean => variable.length > 3 && classOf(maker).endsWith(variable.toLowerCase())
    const own = exact.length > 0 ? exact : makers.filter(isKind)
    return (own.length > 0 ? own : argument === '' ? [] : makers).flatMap((maker) => {
      const setting = { args: [[argument]], type: all.parentOf(maker) }
      const urls = all.urlsIn(maker, '').flatMap(([file, url]) => valuesOf(url, file, all, setting))
      return urls.flatMap((url) => (url.includes(argument) ? this.routesSurelyAt(method, url) : []))
    })
  }

  /** The routes whose URLs a function puts under a name, for the templates that it renders. */
  routesHandedBy(view: number, name: string, method?: string): FoundRoute[] {
    const { all } = this
    return all
      .urlsIn(view, `{${name}}`)
      .flatMap(([file, url]) => valuesOf(url, file, all, {}))
      .flatMap((url) => this.routesSurelyAt(method, url))
  }

  /** From what declares a route to its handler. */
  get declared(): Dispatch[] {
    return this.join().routes.flatMap(({ owner, site, handler = owner }): Dispatch[] => {
      const call = site < 0 ? undefined : { file: this.files.rankOf(owner), reference: site }
      return handler === owner
        ? []
        : [{ from: owner, to: handler, via: 'route', site: call ?? { node: handler }, call }]
    })
  }

  /** The other dispatches. Those of `earlier` are kept where they still stand. */
  dispatches(columns: GraphColumns, wiring: Wiring, earlier?: Earlier): KeptDispatches {
    const { routes } = this.join()
    return keptDispatches(this.files, routes, earlier, (all) => {
      const lineage = new Lineage(all, columns, wiring)
      return [
        { ofAll: () => [...pageDispatches(all), ...goClientDispatches(routes, all)] },
        { ofEach: requestRule(all, routes, this.table, lineage) },
        { ofEach: modelRule(all, wiring, lineage, columns) },
        { ofEach: computedNameRule(columns, wiring, all, lineage) },
        { ofAll: () => modelSignalDispatches(all) },
        { ofEach: workerRule(all) },
        { ofAll: () => [...hookDispatches(all, routes), ...injectionDispatches(all), ...messageDispatches(all)] },
      ]
    })
  }

  /** Changes the entry kinds of a file's nodes, which are positions in `ENTRY_KINDS`, as frameworks and the table say. */
  mark(rank: number, entries: Uint8Array): void {
    const { path, facts } = this.files.sources[rank]
    const { replace } = this.entryPoints
    const put = (kind: EntryKind, place: number): void => {
      if (kind === 'implicit' ? entries[place] === 0 : entries[place] !== TEST)
        entries[place] = ENTRY_KINDS.indexOf(kind)
    }
    if (replace)
      for (let place = 1; place < entries.length; place++) if (BUILT_IN.has(entries[place])) entries[place] = 0
    for (const match of [facts.header.handlers && !replace ? matchHandlers : undefined, this.matchOwn]) {
      if (!match || entries.length === 1) continue
      const code = new FileCode(facts.sections.read(FactsSection.code))
      for (const [index, kind] of match(path, [...code.symbols], () => code.readReferences())) put(kind, index + 1)
    }
    if (!this.entriesByFile) {
      this.entriesByFile = new Map()
      for (const entry of this.join().entries) appendTo(this.entriesByFile, this.files.rankOf(entry[0]), entry)
    }
    for (const [node, kind] of this.entriesByFile.get(rank) ?? []) put(kind, node - this.files.starts[rank])
  }

  private routesSurelyAt(method: string | undefined, url: string): FoundRoute[] {
    const match = this.table.match(method, url)
    return match && !match.isRebased && !match.isLoose ? match.routes : []
  }

  private placeOf(node: number): [path: string, place: number] {
    const { sources, starts } = this.files
    const rank = this.files.rankOf(node)
    return [sources[rank].path, node - starts[rank]]
  }

  private get table(): RouteTable {
    this.routeTable ??= new RouteTable(this.join().routes, ({ owner }) => this.placeOf(owner)[0])
    return this.routeTable
  }

  private get all(): NotedFiles {
    this.noted ??= new NotedFiles(this.files)
    return this.noted
  }

  private join(): JoinedRoutes {
    this.joined ??= keptRoutes(this.files, (all) => this.joinAfresh(all))
    return this.joined
  }

  private joinAfresh(all: NotedFiles): JoinedRoutes {
    const routes = joinRoutes(all)
    const entries = new Map<number, EntryKind>()
    const add = (node: number, kind: EntryKind): void => {
      if (all.symbolAt(node)) entries.set(node, kind)
    }
    for (const file of this.entryPoints.replace ? [] : all.noted) {
      for (const node of (file.notes.handlers ?? []).flatMap((cell) => file.nodeOf(cell) ?? []))
        if (['function', 'method'].includes(all.symbolAt(node)?.kind ?? '')) add(node, 'handler')
      for (const { controller, method } of file.notes.hooks ?? []) {
        const hook = all.memberOf(file.first + controller, method)
        if (hook !== undefined) add(hook, 'implicit')
      }
      for (const note of file.notes.listeners ?? []) {
        const node = listenerOf(note, file, all)
        if (node !== undefined) add(node, note.channel === MODEL_EVENTS ? 'implicit' : 'handler')
      }
      for (const [place] of file.notes.receives ?? []) add(file.first + place, 'handler')
    }
    for (const node of this.entryPoints.replace ? [] : fileEntries(all)) add(node, 'implicit')
    for (const { handler, inherited, inline, owner } of routes) {
      if (handler !== undefined && !(inline && handler === owner)) add(handler, 'route')
      if (inherited !== undefined) add(inherited, 'route')
    }
    return { routes, entries }
  }
}
