/** Finds the folders that were copied from other projects, which takes more than each file's own path. */
import { baseNameOf, folderOf } from './folders.js'

const LICENCE = /\/(licen[sc]e|copying)(-[\w-]+)?(\.(md|txt|rst))?$/i
/** Where people put other people's code. */
const SHELF = /^(libs?|libraries|deps|extern(als?)?|modules|plugins)$/i
const MINIFIED = /\.min\.(js|css)$/
/** A package of the repository's own has a licence too, and one of these beside it. */
const BUILD_FILE =
  /\/(package\.json|composer\.json|pom\.xml|build\.gradle(\.kts)?|Cargo\.toml|go\.mod|pyproject\.toml|setup\.(py|cfg)|Package\.swift|pubspec\.yaml|mix\.exs|[^/]*\.(gemspec|csproj|info\.yml))$/

/**
 * The folders with a licence of their own and no build file, that stand among libraries or ship minified code. Each
 * ends in a slash.
 */
export function copiedLibraries(...lists: (readonly { path: string }[])[]): string[] {
  const holding = (name: RegExp): Set<string> =>
    new Set(lists.flatMap((list) => list.filter(({ path }) => name.test(path))).map(({ path }) => folderOf(path)))
  const licensed = [...holding(LICENCE)]
  if (licensed.length === 0) return []
  const [built, minified] = [holding(BUILD_FILE), holding(MINIFIED)]
  return licensed
    .filter((folder) => !built.has(folder) && (minified.has(folder) || SHELF.test(baseNameOf(folderOf(folder)))))
    .map((folder) => `${folder}/`)
    .sort()
}

export function isCopied(path: string, libraries: readonly string[]): boolean {
  return libraries.some((folder) => path.startsWith(folder))
}
