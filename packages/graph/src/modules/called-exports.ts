/** The exports that a framework finds by their file and their name, and calls or reads with no import. */
import { isWithin } from '@codemap/core/internal'
import type { Unit } from '../resolve/unit.js'
import type { Application } from './applications.js'
import type { CalledExports } from './module-system.js'
import type { Package } from './workspace.js'

/** A package that depends on one of `dependencies`; the paths in that package; the names. */
type Convention = [dependencies: RegExp, files: RegExp, names: RegExp]

const ANY = /./
const DEFAULT = /^default$/
const REMIX = /^(@remix-run\/(dev|react)|@react-router\/dev)$/
const ROUTE_MODULE =
  /^((client)?(loader|action|middleware)|meta|links|headers|handle|shouldRevalidate|ErrorBoundary|CatchBoundary|HydrateFallback|Layout)$/i

const CONVENTIONS: Convention[] = [
  [/^@sveltejs\/kit$/, /(^|\/)\+(page|layout|server|error)\b[^/]*$/, /^[^_]/],
  [/^@sveltejs\/kit$/, /^src\/(hooks(\.server|\.client)?(\/index)?|params\/[^/]+|service-worker(\/index)?)\.\w+$/, ANY],
  [
    /^astro$/,
    /^src\/pages\/(?!(.*\/)?_)/,
    /^(default|getStaticPaths|prerender|partial|[A-Z]{3,7}|get|post|put|del|all)$/,
  ],
  [
    /^astro$/,
    /^src\/(middleware|actions|content[./]config|live\.config)(\/index)?\.\w+$/,
    /^(onRequest|server|collections)$/,
  ],
  [REMIX, /^app\//, ROUTE_MODULE],
  [REMIX, /^app\/routes\//, DEFAULT],
  [REMIX, /^app\/(root|routes|entry\.(client|server))\.\w+$/, ANY],
  // The pages, routes and layouts of Next.js are marked with its routes.
  [
    /^next$/,
    /^(src\/)?(mdx-components|instrumentation-client|app\/(.*\/)?(global-not-found|forbidden|unauthorized))\.\w+$/,
    ANY,
  ],
  [/^gatsby$/, /^gatsby-(node|browser|ssr|config)\.\w+$/, ANY],
  [/^gatsby$/, /^src\/(pages\/|templates\/|api\/|html\.)/, /^(default|Head|config|getServerData|\w*[qQ]uery)$/],
  [/^expo-router$/, /^(src\/)?app\//, /^(default|ErrorBoundary|generateStaticParams|unstable_settings|[A-Z]{3,7})$/],
  [
    /^(@solidjs\/start|solid-start)$/,
    /^src\/(routes\/|(app|entry-client|entry-server|middleware)\.)/,
    /^(default|route|routeData|[A-Z]{3,7})$/,
  ],
  [
    /^(@builder\.io\/qwik-city|@qwik\.dev\/router)$/,
    /^src\/(routes\/(.*\/)?(index|layout|plugin)[^/]*|root\.\w+|entry\.[^/]*)$/,
    ANY,
  ],
  [/^(vite-plugin-pages|unplugin-vue-router|vite-plugin-vue-layouts)$/, /^src\/(pages|layouts)\//, DEFAULT],
  [/^vitepress$/, /(^|\/)\.vitepress\/(config|theme\/index)\.|\.(data|paths)\.\w+$/, DEFAULT],
  [/^nitro(pack)?$/, /^(server\/)?(api|routes|middleware|plugins|tasks)\//, DEFAULT],
  [/^(vercel|@vercel\/node)$/, /^(api\/|middleware\.)/, /^(default|config|[A-Z]{3,7})$/],
  [ANY, /^netlify\/(edge-)?functions\//, /^(default|handler|config)$/],
  [/^wrangler$/, /^functions\//, /^onRequest/],
  [/^wrangler$/, /^src\/(index|worker)\.\w+$/, ANY],
  [/^(serverless|aws-cdk-lib|@types\/aws-lambda)$/, ANY, /^handler$/],
  [
    /^(knex|sequelize|umzug|db-migrate|node-pg-migrate|migrate-mongo|kysely|redbean-node)$/,
    /(migrations|seed(er)?s)\/[^/]+$/,
    /^(default|=|up|down|seed|config)$/,
  ],
  [/^(storybook|@storybook\/.*)$/, /^\.storybook\//, ANY],
]

/** By the path from the folder of Nuxt's pages, or from that of its server. Nuxt 2 has `store`. */
const NUXT_SOURCE =
  /^((pages|layouts|middleware|plugins|modules|components\/(global|content|islands))\/|(app|error|(app\/)?router\.options)\.\w+$)|\.(global|island)\.vue$/
const NUXT_SERVER = /^(api|routes|middleware|plugins|tasks)\//
const NUXT_STORE = /^(default|state|getters|mutations|actions|strict|plugins)$/

export function calledExports(
  units: Unit[],
  packages: Iterable<Package>,
  applications: Application[],
): CalledExports[] {
  const under = (folder: string, files: RegExp, names: RegExp): CalledExports[] =>
    units
      .filter(({ path }) => isWithin(path, folder) && files.test(path.slice(folder === '' ? 0 : folder.length + 1)))
      .map((unit) => ({ unit, names }))
  return [
    ...[...packages].flatMap(({ folder, dependencies }) =>
      CONVENTIONS.filter(([wanted]) => dependencies.some((name) => wanted.test(name))).flatMap(([, files, names]) =>
        under(folder, files, names),
      ),
    ),
    ...applications.flatMap(({ source, server, bases: [root] }) =>
      source === undefined || !server
        ? []
        : [
            ...under(source, NUXT_SOURCE, DEFAULT),
            ...under(source, /^store\//, NUXT_STORE),
            ...under(root, /^modules\//, DEFAULT),
            ...under(server.folder, NUXT_SERVER, DEFAULT),
          ],
    ),
  ]
}
