/**
 * What bundlers and frameworks add to module lookup: aliases, and folders whose contents need no import. It comes from
 * their settings and their documented defaults, and never from the folders that they generate, which a clone lacks.
 *
 * @module
 */
import { isWithin } from '@codemap/core/internal'
import type { ComponentFolder, ToolSettings } from '@codemap/core/lowered'
import { baseNameOf, climb, folderOf, foldersAbove, joinPath } from '../folders.js'
import type { Unit } from '../resolve/unit.js'
import { matchPattern } from './tsconfig.js'
import type { Package } from './workspace.js'

/** What one file of settings, or one dependency, says. Paths are relative to the root. */
export interface Application {
  /** It holds for the files in these folders. */
  homes: string[]
  /** Where it is said, for telling the nearest of several. */
  origin: string
  /** As in a tsconfig.json. A target may also be the name of a package. */
  aliases: Record<string, string[]>
  /** The folders that a target may be relative to. */
  bases: string[]
  components: ComponentFolder[]
  /** Patterns of the files whose exports need no import: in the application, and in its server. */
  imports: string[]
  server?: { folder: string; imports: string[] }
  /** For Nuxt: the folder of its pages, layouts and so on. */
  source?: string
}

const SETTINGS_FILE = /\.(config|conf)\.([\w-]+\.)?[cm]?[jt]s$|^(webpack|\.babelrc|config-overrides)\b/
const NUXT_FILE = /^nuxt\.config\.[cm]?[jt]s$/
const NO_SETTINGS: ToolSettings = { aliases: {}, components: [], imports: [], layers: [] }
const PLAIN = { aliases: {}, components: [], imports: [] }

export function findApplications(units: Unit[], packages: ReadonlyMap<string, Package>): Application[] {
  const files = units.filter(({ path }) => SETTINGS_FILE.test(baseNameOf(path)))
  const settingsIn = (folder: string, tool: string): ToolSettings =>
    files.find(({ path }) => path.startsWith(joinPath(folder, `${tool}.config.`)))?.layout.settings ?? NO_SETTINGS
  const applications: Application[] = []
  const nuxtFolders = new Set<string>()
  for (const { path, layout } of files) {
    const folder = folderOf(path)
    if (NUXT_FILE.test(baseNameOf(path))) nuxtFolders.add(folder)
    else if (layout.settings) {
      const home = foldersAbove(path).find((above) => packages.has(above)) ?? ''
      const { aliases, components, imports, library } = layout.settings
      applications.push({
        homes: [home],
        origin: path,
        aliases: { ...(library !== undefined && aliasesOf({ $lib: library })), ...aliases },
        bases: [folder, home],
        components: components.map((each) => ({ ...each, path: joinPath(home, each.path) })),
        imports: imports.map((each) => filesIn(joinPath(home, each))),
      })
    }
  }
  for (const { folder, dependencies } of packages.values()) {
    const own = { ...PLAIN, homes: [folder], origin: joinPath(folder, 'package.json'), bases: [folder] }
    if (dependencies.includes('@sveltejs/kit') && settingsIn(folder, 'svelte').library === undefined)
      applications.push({ ...own, aliases: aliasesOf({ $lib: 'src/lib' }) })
    if (dependencies.includes('@vue/cli-service')) applications.push({ ...own, aliases: aliasesOf({ '@': 'src' }) })
    const isListed = applications.some(({ homes, components }) => homes[0] === folder && components.length > 0)
    if (dependencies.includes('unplugin-vue-components') && !isListed)
      applications.push({ ...own, components: [{ path: joinPath(folder, 'src/components'), isFlat: true }] })
    const hasApplication = [...nuxtFolders].some((each) => isWithin(each, folder))
    if (dependencies.includes('nuxt') && !hasApplication) nuxtFolders.add(folder)
  }
  return [...applications, ...nuxtApplications([...nuxtFolders], units, (folder) => settingsIn(folder, 'nuxt'))]
}

/** Those that hold for a file, nearest first. */
export function applicationsOf(file: string, applications: Application[]): Application[] {
  const nearness = ({ homes, origin }: Application): number =>
    1000 * climb(file, `${homes.filter((home) => isWithin(file, home)).sort((a, b) => b.length - a.length)[0]}/`) +
    climb(file, origin) +
    climb(origin, file)
  return applications
    .filter(({ homes }) => homes.some((home) => isWithin(file, home)))
    .sort((a, b) => nearness(a) - nearness(b))
}

/** What the aliases make of a specifier: each target as it is written, and the paths that it may be. */
export function aliasTargets(applications: Application[], specifier: string): { target: string; paths: string[] }[] {
  return applications.flatMap(({ aliases, bases }) =>
    matchPattern(aliases, specifier).map((target) => ({ target, paths: bases.map((base) => joinPath(base, target)) })),
  )
}

/** An application and its layers see each other's components and functions. */
function nuxtApplications(
  folders: string[],
  units: Unit[],
  settingsIn: (folder: string) => ToolSettings,
): Application[] {
  const layersOf = (folder: string): string[] => [
    ...settingsIn(folder).layers.map((layer) => joinPath(folder, layer)),
    ...folders.filter((other) => other !== folder && folderOf(other) === joinPath(folder, 'layers')),
  ]
  const families = folders.map((folder) => {
    const family = new Set([folder])
    for (const member of family) for (const layer of layersOf(member)) family.add(layer)
    return [...family]
  })
  return [...new Set(families.flat())].map((folder) => {
    const homes = [...new Set([folder, ...families.filter((family) => family.includes(folder)).flat()])]
    return nuxtApplication(folder, homes, settingsIn(folder), units)
  })
}

function nuxtApplication(folder: string, homes: string[], settings: ToolSettings, units: Unit[]): Application {
  const app = `${joinPath(folder, 'app')}/`
  const isInApp = ({ path }: Unit): boolean =>
    path.startsWith(app) && /^(app\.vue|(pages|components|composables|layouts|utils)\/)/.test(path.slice(app.length))
  const relative = settings.source ?? (units.some(isInApp) ? 'app' : '.')
  const source = joinPath(folder, relative)
  /** Its settings may use its own aliases. */
  const expand = (path: string): string =>
    path.replace(/^(~~|@@)(?=\/|$)/, '.').replace(/^[~@](?=\/|$)/, `./${relative}`)
  const inSource = (path: string): string => joinPath(expand(path) === path ? source : folder, expand(path))
  const listed = settings.components.length > 0 ? settings.components : [{ path: 'components', isFlat: false }]
  const shared = ['shared/utils/*', 'shared/types/*'].map((each) => joinPath(folder, each))
  const own = Object.entries(settings.aliases).map(([pattern, targets]) => [pattern, targets.map(expand)])
  const roots = { '~': `./${relative}`, '@': `./${relative}`, '~~': '.', '@@': '.' }
  const server = [joinPath(source, 'server'), joinPath(folder, 'server')].find(
    (path, index) => index > 0 || units.some((unit) => isWithin(unit.path, path)),
  ) as string
  return {
    homes,
    origin: joinPath(folder, 'nuxt.config'),
    aliases: { ...aliasesOf({ ...roots, '#shared': './shared', '#server': './server' }), ...Object.fromEntries(own) },
    bases: [folder],
    components: [
      ...['components/global', 'components/islands'].map((path) => ({ path, isFlat: false })),
      ...listed,
    ].map((each) => ({ ...each, path: inSource(each.path) })),
    imports: [...['composables', 'utils', 'stores', ...settings.imports].map(inSource).map(filesIn), ...shared],
    server: { folder: server, imports: [joinPath(server, 'utils/**'), ...shared] },
    source,
  }
}

/** A folder stands for the files at its top. */
function filesIn(path: string): string {
  return /\*[^/]*$|\.\w+$/.test(path) ? path : `${path}/*`
}

function aliasesOf(folders: Record<string, string>): Application['aliases'] {
  return Object.fromEntries(
    Object.entries(folders).flatMap(([alias, folder]) => [
      [alias, [folder]],
      [`${alias}/*`, [`${folder}/*`]],
    ]),
  )
}
