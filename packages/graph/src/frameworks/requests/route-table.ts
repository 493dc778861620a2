/** Finds the routes that a request means, where parts of its URL may be unknown. The method and the closest pattern decide. */
import { appendTo, formsOf, NAMED_METHODS } from '@codemap/core/internal'
import type { FoundRoute } from '../find-routes.js'
import { HOLE } from './url-values.js'

export interface Match {
  routes: FoundRoute[]
  /** The URL has a base that the route lacks, or lacks one that the route has. */
  isRebased: boolean
  /** An unknown part of the URL was taken for fixed text of the route. */
  isLoose: boolean
  /** How many of its segments are spelled alike. */
  alike: number
}

interface Pattern {
  route: FoundRoute
  segments: string[]
  /** How many of them may be left out of a URL. */
  base: number
}

interface Fit {
  score: number
  alike: number
  isLoose: boolean
}

/** What a client or a proxy puts before every path. */
const BASE = /^(_?api\w*|v\d+(\.\d+)?|rest|backend|\$\{.*\})$/
const PARAMETER = /\$?\{[^}]*\}|<[^>]*>|\[+[^\]]*\]+|:\w+(\(.*\))?\??|^\*\w*$/g
const TAKES_THE_REST = /^\*|^\{\*|\.\.\.|\.\.>|^<path:|:(\.[*+]|path)\}$/
const IS_OPTIONAL = /\?\}?$|^\[\[|^\*$/
const ONLY_DIGITS = /^<int:|:(int|long)\}|\\d|\[0-9\]/
const WORTH = {
  alike: 4,
  base: 0.5,
  unknownForParameter: 2,
  partly: 1.5,
  textForParameter: 1,
  loose: 0.25,
  rebased: -0.4,
}
/** A URL with unknown parts that fits more handlers than this says too little. */
const MOST_LOOSE = 3
const LONGEST_BASE = 3

export class RouteTable {
  private byWord?: Map<string, Pattern[]>
  private readonly byName = new Map<string, FoundRoute[]>()
  private readonly known = new Map<string, Match | undefined>()

  constructor(
    private readonly routes: FoundRoute[],
    /** The path of the file that declares a route. */
    private readonly fileOf: (route: FoundRoute) => string,
  ) {
    for (const route of routes)
      if (route.name !== undefined && !NAMED_METHODS.includes(route.method)) appendTo(this.byName, route.name, route)
  }

  /** With no method, the routes for `GET` are preferred. */
  match(method: string | undefined, url: string): Match | undefined {
    const key = `${method} ${url}`
    if (!this.known.has(key)) this.known.set(key, this.find(method, url.replace(/\?.*/, '')))
    return this.known.get(key)
  }

  /** By each fixed word in their path. */
  private get patterns(): Map<string, Pattern[]> {
    if (this.byWord) return this.byWord
    this.byWord = new Map()
    for (const route of this.routes) {
      if (NAMED_METHODS.includes(route.method)) continue
      // A gateway's `{name=beds/*}` is `beds/{name}`.
      const path = route.path.replace(/\{[\w.]+=([^}]*)\}/g, (_, inner) => inner.replace(/(?<!\*)\*(?!\*)/g, HOLE))
      for (const form of formsOf(path)) {
        const segments = /^\$\{[^}]*\}$/.test(form[0] ?? '') ? form.slice(1) : form
        const pattern = { route, segments, base: lengthOfBase(segments) }
        for (const word of new Set(keysOf(segments.join('/').replace(PARAMETER, ' '))))
          appendTo(this.byWord, word, pattern)
      }
    }
    return this.byWord
  }

  private find(method: string | undefined, url: string): Match | undefined {
    const serves = (route: FoundRoute): boolean =>
      !method ||
      route.method === 'ANY' ||
      route.method === (method === 'HEAD' && route.method === 'GET' ? 'GET' : method)
    const name = /@(.*)/.exec(url.replace(/^(\{\})+/, ''))
    if (name?.index === 0) {
      const routes = forMethod(method, this.named(name[1]).filter(serves))
      return routes.length > 0 ? { routes, isRebased: false, isLoose: false, alike: 2 } : undefined
    }
    if (url.includes('!') || !/\w|^\/$/.test(url)) return undefined
    const asked = url
      .toLowerCase()
      .replace(/^(\{\})+(?=\/|[a-z]+\/)/, '')
      .split('/')
      .filter(Boolean)
    const words = keysOf(asked.join('/').replace(/\b0\b/g, ''))
    let best: Fit & { found: FoundRoute[]; isRebased: boolean } = {
      score: 0,
      alike: 0,
      isLoose: false,
      isRebased: false,
      found: [],
    }
    const askedBase = lengthOfBase(asked)
    for (const { route, segments, base } of new Set(words.flatMap((word) => this.patterns.get(word) ?? []))) {
      if (!serves(route)) continue
      const bases = [base, askedBase]
      // A router that is mounted at run time, as a plugin's is, tends to be in a folder named as its prefix.
      if (bases[1] === 0 && asked.length > 1 && this.fileOf(route).includes(`/${asked[0]}/`)) bases[1] = 1
      for (let skipped = -bases[1]; skipped <= bases[0]; skipped++) {
        const fit = fitOf(segments.slice(Math.max(0, skipped)), asked.slice(Math.max(0, -skipped)))
        const score = fit ? fit.score + (skipped === 0 ? 0 : WORTH.rebased) : 0
        if (fit && score > best.score) best = { ...fit, score, isRebased: skipped !== 0, found: [] }
        if (fit && score === best.score) best.found.push(route)
      }
    }
    const routes = forMethod(method, [...new Set(best.found)])
    const isVague = best.isLoose && new Set(routes.map(({ handler }) => handler)).size > MOST_LOOSE
    return routes.length === 0 ? undefined : { ...best, routes: isVague ? [] : routes }
  }

  /** In Flask, `.edit` is the route of that name in the blueprint at hand. */
  private named(name: string): FoundRoute[] {
    if (name[0] !== '.') return this.byName.get(name) ?? []
    const found = [...this.byName].filter(([full]) => full.endsWith(name))
    return found.length === 1 ? found[0][1] : []
  }
}

/** The words by which patterns are looked up. Those of a base count only where there are no others. */
function keysOf(path: string): string[] {
  const words = path.match(/[a-z\d]+/g) ?? ['/']
  const telling = words.filter((word) => !BASE.test(word))
  return telling.length > 0 ? telling : words
}

function lengthOfBase(segments: string[]): number {
  const length = segments.findIndex((segment) => !BASE.test(segment))
  return Math.min(LONGEST_BASE, Math.max(0, length))
}

function forMethod(method: string | undefined, routes: FoundRoute[]): FoundRoute[] {
  const exact = routes.filter((route) => route.method === (method ?? 'GET'))
  return exact.length > 0 ? exact : routes
}

function fitOf(own: string[], asked: string[]): Fit | undefined {
  const fit = { score: WORTH.base, alike: 0, isLoose: false }
  const takesTheRest = TAKES_THE_REST.test(own.at(-1) ?? '')
  if (asked.length > own.length && !takesTheRest) return undefined
  for (const [index, segment] of own.entries()) {
    const given = asked[index]
    if (given === undefined ? IS_OPTIONAL.test(segment) : takesTheRest && index === own.length - 1) continue
    const worth = given === undefined ? 0 : worthOf(segment, given)
    if (worth === 0) return undefined
    fit.score += worth === WORTH.alike && BASE.test(segment) ? WORTH.base : worth
    fit.alike += Number(worth > WORTH.unknownForParameter || worth === WORTH.partly)
    fit.isLoose ||= worth === WORTH.loose || worth === WORTH.partly
  }
  return fit.alike > 0 || own.length === 0 ? fit : undefined
}

function worthOf(segment: string, given: string): number {
  const pattern = segment.replace(PARAMETER, HOLE)
  if (pattern === HOLE) {
    if (given.includes(HOLE)) return WORTH.unknownForParameter
    return ONLY_DIGITS.test(segment) && !/^\d+$/.test(given) ? 0 : WORTH.textForParameter
  }
  // An unknown part at the end of a word is most often a query.
  if (pattern === given || `${pattern}${HOLE}` === given) return WORTH.alike
  if (given === HOLE) return WORTH.loose
  if (pattern.includes(HOLE)) return fills(given, pattern) ? WORTH.alike - 1 : 0
  return given.includes(HOLE) && fills(pattern, given) ? WORTH.partly : 0
}

/** Whether a text has what a pattern has before its first unknown part and after its last. */
function fills(text: string, pattern: string): boolean {
  const pieces = pattern.split(HOLE)
  return (
    text.startsWith(pieces[0]) &&
    text.endsWith(pieces[pieces.length - 1]) &&
    pieces.every((piece) => text.includes(piece))
  )
}
