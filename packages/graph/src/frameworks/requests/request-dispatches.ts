/** The dispatches from the code that sends a request to the handler of the route that it means. */
import { appendTo, NAMED_METHODS, type RequestNote } from '@codemap/core/internal'
import { type Dispatch, MOST_TARGETS, type Place, placeOf, type Unmatched } from '../../dispatch/wiring.js'
import type { RecordFiles } from '../../store/record-files.js'
import type { FoundRoute } from '../find-routes.js'
import type { FileRule } from '../kept-dispatches.js'
import type { NotedFile } from '../noted-file.js'
import type { NotedFiles } from '../noted-files.js'
import type { Lineage } from './inherited-requests.js'
import { NamedRoutes } from './named-requests.js'
import type { Match, RouteTable } from './route-table.js'
import { HOLE, isOwn, type Setting, valuesOf } from './url-values.js'

/** One URL that a call sends. */
interface Sent {
  method?: string
  url: string
}

/** What one call sends from an object of a class. */
type Sender = (type: number | undefined, own?: string) => Sent[]

/** Stands in a URL for each spelling of a class's name. */
const OWN = '{own}'
const VIAS: Record<string, string> = { EVENT: 'socket', COMMAND: 'command' }
const SCRIPT = /^(javascript|typescript|tsx|vue|svelte)$/
const DEEPEST_WRAPPER = 3

export function requestRule(all: NotedFiles, routes: FoundRoute[], table: RouteTable, lineage: Lineage): FileRule {
  const requests = new Requests(all, routes, table, lineage)
  const declared = declaredSites(all.files, routes)
  return (file, unmatched) =>
    ((routes.length > 0 && file.isAsking && file.notes.requests) || []).flatMap((note) => {
      if (declared.get(file.rank)?.includes(note.site)) return []
      const found = requests.dispatchesOf(note, file)
      if (found.length === 0) unmatched.push(...requests.looseEndsOf(note, file))
      return found
    })
}

/** By rank: the references of the calls that declare routes, which may look like requests. */
export function declaredSites(files: RecordFiles, routes: FoundRoute[]): Map<number, number[]> {
  const declared = new Map<number, number[]>()
  for (const { owner, site } of routes) if (site >= 0) appendTo(declared, files.rankOf(owner), site)
  return declared
}

class Requests {
  private readonly named: NamedRoutes

  constructor(
    private readonly all: NotedFiles,
    private readonly routes: FoundRoute[],
    private readonly table: RouteTable,
    private readonly lineage: Lineage,
  ) {
    this.named = new NamedRoutes(routes, all)
  }

  dispatchesOf(note: RequestNote, file: NotedFile): Dispatch[] {
    const { all, lineage } = this
    const from = file.first + note.owner
    const site = placeOf(file.rank, note.site, from)
    if (NAMED_METHODS.includes(note.method ?? '')) {
      const routes = file.role === 'generated' ? [] : this.named.askedBy(note, file)
      return dispatchesTo(routes, from, VIAS[note.method ?? ''] ?? 'rpc', site, all)
    }
    const via = note.kind === 'link' ? 'link' : 'request'
    const type = isOwn(note.url) ? lineage.classAround(from) : undefined
    const sentFrom = this.senderOf(note, file)
    const matches = this.matchesOf(sentFrom, file, type)
    const firm = routesIn(matches.filter(({ isLoose }) => !isLoose))
    const name = all.symbolAt(from)?.name ?? ''
    const subclasses = type === undefined ? [] : lineage.subclassesOf(type)
    const heirs = new Map(
      subclasses.flatMap((heir): [number, FoundRoute[]][] => {
        const routes = routesIn(
          this.matchesOf(sentFrom, file, heir).filter((match) => !matches.includes(match)),
        ).filter((route) => !firm.includes(route))
        return routes.length > 0 ? [[heir, routes]] : []
      }),
    )
    // What the base leaves open is for its subclasses to fill in.
    const own = heirs.size > 0 ? firm : routesIn(matches)
    // The method itself is said to send them only where that is true of most objects.
    const shared = heirs.size * 2 > subclasses.length ? [...heirs.values()].flat() : []
    const calls =
      heirs.size > 0 && name !== '' ? [...lineage.callsOf(from), ...lineage.writesThrough(from, [...heirs.keys()])] : []
    return [
      ...dispatchesTo(shared.length > MOST_TARGETS ? own : [...own, ...shared], from, via, site, all),
      // The call is in the base's file, and so at no line of the subclass.
      ...[...heirs].flatMap(([heir, routes]) =>
        dispatchesTo(routes, heir, via, site, all).map(({ call, ...rest }) => rest),
      ),
      ...calls.flatMap(({ from: caller, types, ...call }) => {
        const routes = types.map((each) => heirs.get(each)).find(Boolean) ?? []
        return dispatchesTo(routes, caller, via, call, all)
      }),
    ]
  }

  /** For a note that has no edge: what it sends, if that is surely a request and may be for this program. */
  looseEndsOf(note: RequestNote, file: NotedFile): Unmatched[] {
    const { method = '', url, kind, owner } = note
    if (kind === 'link' || (file.role !== 'source' && file.role !== 'test')) return []
    const from = file.first + owner
    const site = placeOf(file.rank, note.site, from)
    if (NAMED_METHODS.includes(method)) {
      const [name] = valuesOf(url, file, this.all, {})
      const isSent = method !== 'RPC' && this.named.methods.has(method) && !/^(dis)?connect(ion)?$/.test(name)
      return isSent ? [{ from, via: VIAS[method] ?? 'rpc', site, name: `${method} ${name}` }] : []
    }
    // A wrapper's callers say what it sends.
    if (
      url.some((part) => typeof part === 'object' && 'parameter' in part) &&
      !/\w/.test(url.filter((part) => typeof part === 'string').join(''))
    )
      return []
    const sent = this.sentBy(note, file, { type: this.lineage.classAround(from) }, 0)
    const own = sent.find(
      (each) => !each.url.includes('!') && (/[/@]\w/.test(each.url) || /^P/.test(each.method ?? '')),
    )
    const isForOthers = file.role === 'source' && this.isOnServer(file, this.routes[0]) && own?.url[0] !== '@'
    if (!own || isForOthers) return []
    return [
      { from, via: 'request', site, name: [own.method, own.url.replace(/^@|\?$/g, '')].filter(Boolean).join(' ') },
    ]
  }

  /** Where an unknown member of the object decides the route, it is tried as the name of the object's class. */
  private matchesOf(sentFrom: Sender, file: NotedFile, type: number | undefined): Match[] {
    const matches = (sent: Sent[], own = ''): Match[] =>
      sent.flatMap(({ method, url: pattern }) => {
        const url = pattern.replaceAll(OWN, own)
        const match = this.table.match(method, url)
        return match && this.mayMean(match, url, file) ? match : []
      })
    const plain = matches(sentFrom(type))
    if (type === undefined || !plain.some(({ isLoose }) => isLoose)) return plain
    const open = sentFrom(type, OWN)
    const spelled = this.lineage
      .spellingsOf(type)
      .flatMap((own) => matches(open, own))
      .filter(({ isLoose }) => !isLoose)
    return spelled.length > 0 ? spelled : plain
  }

  /** Classes that get the same members from the same bases send the same, so that is worked out once. */
  private senderOf(note: RequestNote, file: NotedFile): Sender {
    const known: { own?: string; lookups: [string, number | undefined][]; sent: Sent[] }[] = []
    return (type, own) => {
      if (type === undefined) return this.sentBy(note, file, {}, 0)
      const isAlike = ([name, declarer]: [string, number | undefined]): boolean =>
        this.all.declarerOf(type, name) === declarer
      const alike = known.find((each) => each.own === own && each.lookups.every(isAlike))
      if (alike) return alike.sent
      const lookups = new Map<string, number | undefined>()
      const sent = this.sentBy(note, file, { type, own, lookups }, 0)
      known.push({ own, lookups: [...lookups], sent })
      return sent
    }
  }

  /** What a call sends, through the application's own wrappers if it calls one. */
  private sentBy(note: RequestNote, file: NotedFile, setting: Setting, depth: number): Sent[] {
    const { all } = this
    const callee = note.position === undefined || depth === DEEPEST_WRAPPER ? undefined : file.nodeOf(`r${note.site}`)
    const home = callee === undefined ? undefined : all.notesOn(callee)
    const inner = (home?.requests ?? []).filter(({ url }) =>
      url.some((part) => typeof part === 'object' && 'parameter' in part && part.parameter === note.position),
    )
    if (inner.length === 0 && note.kind === 'wrapped') return []
    const urls = valuesOf(note.url, file, all, setting)
    const args = Array.from({ length: 6 }, (_, index) => (index === note.position ? urls : [HOLE]))
    const passed = inner.flatMap((each) => this.sentBy(each, home?.file as NotedFile, { args }, depth + 1))
    if (passed.length > 0 || note.kind === 'wrapped')
      return passed.map((sent) => ({ ...sent, method: note.method ?? sent.method }))
    return urls.map((url) => ({ method: note.method, url }))
  }

  /** A server's requests are mostly to other servers, whose paths may end like its own. So it must spell one out. */
  private mayMean({ routes: [route], isRebased, isLoose, alike }: Match, url: string, file: NotedFile): boolean {
    if (!route || file.role === 'test' || !this.isOnServer(file, route)) return true
    return !isRebased && !isLoose && alike > 1 && /^(\{\})*[/@]/.test(url)
  }

  private isOnServer(file: NotedFile, route: FoundRoute): boolean {
    const { sources } = this.all.files
    const { path, facts } = sources[file.rank]
    if (/client|sdk/i.test(path)) return false
    return SCRIPT.test(facts.header.language)
      ? /(^|\/)(server|backend)\//.test(path)
      : facts.header.language === sources[this.all.files.rankOf(route.owner)].facts.header.language
  }
}

function routesIn(matches: Match[]): FoundRoute[] {
  return [...new Set(matches.flatMap(({ routes }) => routes))]
}

/** A class that inherits its method is a handler too, but control goes to the method. */
function dispatchesTo(routes: FoundRoute[], from: number, via: string, site: Place, all: NotedFiles): Dispatch[] {
  const served = routes.filter(({ owner }) => ['source', 'generated', all.roleOf(from)].includes(all.roleOf(owner)))
  if (new Set(served.map(({ handler }) => handler)).size > MOST_TARGETS) return []
  const targets = served.flatMap(({ handler, inherited }) => [handler, via === 'link' ? undefined : inherited])
  return [...new Set(targets)].flatMap((to) => (to === undefined ? [] : { from, to, via, site, call: site }))
}
