import type { CodeNode, Span } from './graph.js'

/** A kind of request that the code serves. */
export interface Route {
  /** An HTTP method in upper case, or `ANY`. For what is asked for by name: `RPC`, `QUERY`, `MUTATION`, `SUBSCRIPTION`, `EVENT` or `COMMAND`. */
  method: string
  /** With all its prefixes, and parameters as its framework writes them. `${name}` is not known until the program runs. Or the name that is asked for. */
  path: string
  /** What the code calls it when it builds its URL, with its namespaces. */
  name?: string
  framework: string
  /** The function that serves it, or its class if that inherits the function. Absent if neither is in the repository. */
  handler?: CodeNode
  /** The method that serves it, if `handler` is a class that inherits it from another in the repository. */
  inherited?: CodeNode
  /** Where the function is, if it has no name. `handler` is then the symbol around it, which is named after the route. */
  inline?: Span
  /** Where the route is declared. */
  file: string
  line: number
}

export const HTTP_METHODS: readonly string[] = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS']
/** The kinds of request that name a procedure, a field, an event or a command, and no path. */
export const NAMED_METHODS: readonly string[] = ['RPC', 'QUERY', 'MUTATION', 'SUBSCRIPTION', 'EVENT', 'COMMAND']

const IS_PARAMETER = /^\*|[:{<[(]/
/** The text before a segment's parameter, and an extension after it. */
const AROUND = /^([^$*:{<[(]*).*?(\.\w+)?$/s
/** As in Rails' `/top(/:length)(.:format)`. */
const OPTIONAL_PART = /\((?=[/.]|:\w+\))[^()]*\)/g
const TAKES_THE_REST = /^\*|^\{\*|\.\.\.|^<path:|:\.[*+]\}$/
const IS_OPTIONAL = /^\$\{[^}]*\}$|\?\}?$|^\[\[|^\*$/
const MOST_FORMS = 6

/**
 * The routes that a request means. It may have values or parameters, in any framework's spelling. Of several that fit,
 * only the closest are given; if none fits whole, those that end in its path are.
 */
export function matchRoutes(routes: readonly Route[], method: string | undefined, path: string): Route[] {
  const asked = segmentsOf(path.replace(/[?#].*=.*|#.*/, ''))
  const wanted = method?.toUpperCase()
  let best = { score: 0, routes: [] as Route[] }
  for (const route of routes) {
    if (NAMED_METHODS.includes(route.method)) continue
    if (wanted !== undefined && wanted !== 'ANY' && route.method !== wanted && route.method !== 'ANY') continue
    const fits = formsOf(route.path).map((own) => {
      const end = own.slice(-asked.length)
      return fitOf(own, asked, 0, 0) || (asked.length > 0 && end[0] === asked[0] ? fitOf(end, asked, 0, 0) / 1000 : 0)
    })
    const fit = Math.max(...fits)
    const score = fit * (route.method === wanted ? 1.01 : 1)
    if (score > best.score) best = { score, routes: [] }
    if (score > 0 && score === best.score) best.routes.push(route)
  }
  return best.routes
}

/** A path as it is written, and then with fewer and fewer of its optional parts. */
export function formsOf(path: string): string[][] {
  const forms = new Set([path])
  for (const form of forms) if (forms.size < MOST_FORMS) forms.add(form.replace(OPTIONAL_PART, ''))
  const opened = [...forms].slice(0, -1).map((form) => form.replace(/\(\.:format\)|[()]/g, ''))
  return [...forms, ...opened].map(segmentsOf)
}

function segmentsOf(path: string): string[] {
  return path
    .toLowerCase()
    .split('/', 24)
    .filter((segment) => segment !== '')
}

/** 0 if the segments from these two on do not fit, and more the more of them are spelled alike. */
function fitOf(own: string[], asked: string[], at: number, next: number): number {
  if (at === own.length) return next === asked.length ? 1 : 0
  const [segment, given] = [own[at], asked[next]]
  if (given === undefined) return IS_OPTIONAL.test(segment) ? fitOf(own, asked, at + 1, next) : 0
  const worth = worthOf(segment, given)
  const rest = worth > 0 ? fitOf(own, asked, at + 1, next + 1) : 0
  if (rest > 0) return rest + worth
  // Only the first may be skipped, which keeps the search linear.
  if (at === 0 && IS_OPTIONAL.test(segment)) return fitOf(own, asked, 1, next)
  return at === own.length - 1 && TAKES_THE_REST.test(segment) ? 0.5 : 0
}

function worthOf(segment: string, given: string): number {
  if (segment === given) return 4
  if (!IS_PARAMETER.test(segment)) return 0
  const [, start, end = ''] = AROUND.exec(segment) as RegExpExecArray
  if (!given.startsWith(start) || !given.endsWith(end)) return 0
  return (IS_PARAMETER.test(given) ? 2.5 : 1) + (start || end ? 1 : 0)
}
