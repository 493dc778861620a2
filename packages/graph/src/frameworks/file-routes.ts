/** The routes of Next.js, SvelteKit and Nuxt, which are the paths of files in a package that depends on one of them. */
import { HTTP_METHODS } from '@codemap/core/internal'
import type { Dispatch } from '../dispatch/wiring.js'
import type { FoundRoute } from './find-routes.js'
import type { NotedFile } from './noted-file.js'
import type { NotedFiles } from './noted-files.js'

const ROUTED = /^(?:src\/)?(?:app((?:\/.*)?)\/(route|page)|pages(\/.*?))\.[jt]sx?$/
/** The other files whose exports Next.js calls or reads. */
const SPECIAL =
  /^(?:src\/)?(?:middleware|proxy|instrumentation|app\/(?:.*\/)?(?:layout|template|default|loading|(?:global-)?error|not-found|sitemap|robots|manifest|(?:apple-)?icon|(?:opengraph|twitter)-image))\.[jt]sx?$/

const SVELTE_KIT = /^src\/routes((?:\/.*)?)\/\+(server|page\.server)\.[jt]s$/
const SVELTE_KIT_SPECIAL = /^src\/(hooks(\.\w+)?|params\/\w+|routes\/(.*\/)?\+(page|layout)(\.server)?)\.[jt]s$/
const NUXT = /^(?:src\/)?server(?:(\/api\/.*?)|\/routes(\/.*?))(?:\.(get|post|put|patch|delete|head|options))?\.[jt]s$/
const NUXT_SPECIAL = /^(?:src\/)?server\/(middleware|plugins)\/.*\.[jt]s$/
/** Groups such as `(shop)` and slots such as `@modal` are no part of a path. */
const UNSEEN_FOLDER = /\/(\([^/]*\)|@[^/]*)(?=\/|$)/g

export function fileRoutes(all: NotedFiles): FoundRoute[] {
  return [...nextRoutes(all), ...svelteKitRoutes(all), ...nuxtRoutes(all)]
}

/** What these frameworks find by its file and its name: layouts, middleware, `generateMetadata` and the like. */
export function fileEntries(all: NotedFiles): number[] {
  const special = { next: [ROUTED, SPECIAL], '@sveltejs/kit': [SVELTE_KIT, SVELTE_KIT_SPECIAL], nuxt: [NUXT_SPECIAL] }
  return Object.entries(special).flatMap(([name, patterns]) =>
    patterns.flatMap((pattern) => filesLike(all, name, pattern).flatMap(({ exported }) => [...exported.values()])),
  )
}

/** A SvelteKit page asks for its data from the file beside it, and its forms post to the actions there. */
export function pageDispatches(all: NotedFiles): Dispatch[] {
  return filesLike(all, '@sveltejs/kit', SVELTE_KIT).flatMap(({ exported }) =>
    [exported.get('load') ?? [], exported.get('actions') ?? []].flat().flatMap((handler) => {
      const { rank, first, code } = all.around(handler)
      const page = all.files.sources[rank].path.replace(/\.server\.[jt]s$/, '.svelte')
      const from = all.files.starts[all.files.sources.findIndex(({ path }) => path === page)]
      const actions = [...code.symbols].flatMap(({ parent = -1, kind, visibility }, index) =>
        first + parent + 1 === handler && kind === 'method' && visibility !== 'local' ? first + index + 1 : [],
      )
      const targets = !page.endsWith('.svelte') || from === undefined ? [] : actions.length > 0 ? actions : [handler]
      return targets.map((to) => ({ from, to, via: 'request', site: { node: to } }))
    }),
  )
}

function nextRoutes(all: NotedFiles): FoundRoute[] {
  return filesLike(all, 'next', ROUTED).flatMap(({ match: [, folder, kind, page], exported }) => {
    const written = folder ?? page.replace(/\/index$/, '')
    if (/\/_|\.(test|spec|d)$/.test(written)) return []
    return (kind === 'route' ? HTTP_METHODS : ['default']).flatMap((name): FoundRoute[] => {
      const method = kind === 'route' ? name : /^\/api(\/|$)/.test(page ?? '') ? 'ANY' : 'GET'
      return routeTo(exported.get(name), method, written, 'nextjs')
    })
  })
}

function svelteKitRoutes(all: NotedFiles): FoundRoute[] {
  const ofServer = [...HTTP_METHODS.map((method) => [method, method]), ['fallback', 'ANY']]
  const ofPage = Object.entries({ load: 'GET', actions: 'POST' })
  return filesLike(all, '@sveltejs/kit', SVELTE_KIT).flatMap(({ match: [, folder, kind], exported }) =>
    (kind === 'server' ? ofServer : ofPage).flatMap(([name, method]) =>
      routeTo(exported.get(name), method, folder, 'sveltekit'),
    ),
  )
}

function nuxtRoutes(all: NotedFiles): FoundRoute[] {
  return filesLike(all, 'nuxt', NUXT).flatMap(({ match: [, api, other, method = 'any'], exported }) =>
    routeTo(exported.get('default'), method.toUpperCase(), (api ?? other).replace(/\/index$/, ''), 'nuxt'),
  )
}

function routeTo(handler: number | undefined, method: string, folder: string, framework: string): FoundRoute[] {
  const path = folder.replace(UNSEEN_FOLDER, '') || '/'
  return handler === undefined ? [] : [{ method, path, framework, handler, owner: handler, site: -1 }]
}

/** The files whose path, from the root of a package that has a dependency, matches. */
function filesLike(
  all: NotedFiles,
  dependency: string,
  pattern: RegExp,
): { match: RegExpExecArray; exported: Map<string, number> }[] {
  const roots = all.files.manifests.flatMap(({ path, facts: { header } }) =>
    header.manifest?.kind === 'package' && header.manifest.dependencies.includes(dependency)
      ? path.replace(/[^/]*$/, '')
      : [],
  )
  return roots.flatMap((root) =>
    all.files.sources.flatMap(({ path, facts: { header } }, rank) => {
      const match = path.startsWith(root) && pattern.exec(path.slice(root.length))
      return match && header.layout ? { match, exported: exportsOf(all.at(rank), header.layout.exported) } : []
    }),
  )
}

/** The position of what each exported name stands for: a symbol of the file, or else the file. */
function exportsOf({ code, first }: NotedFile, scope: number): Map<string, number> {
  const { scopes, expressions, declarations } = code.readLowered()
  const symbols = [...code.symbols]
  return new Map(
    scopes.at(scope).bindings.map(({ name, value }) => {
      const meaning = expressions.at(value)
      const own = meaning.form === 'name' ? meaning.name : name
      const declared = meaning.form === 'declaration' ? declarations.at(meaning.declaration).symbol : undefined
      return [
        name,
        first + 1 + (declared ?? symbols.findIndex((symbol) => symbol.name === own && symbol.parent === undefined)),
      ]
    }),
  )
}
