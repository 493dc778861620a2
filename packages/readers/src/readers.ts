import type { Plugin, Reading } from '@codemap/core'
import { findLocale } from './catalogues/locale.js'
import type { TextFile } from './findings.js'

declare const READERS_FINGERPRINT: string | undefined
const VERSION = typeof READERS_FINGERPRINT === 'string' ? READERS_FINGERPRINT : 'unbuilt'

const TEMPLATE =
  /\.(?:x?html?|jinja2?|j2|djhtml|njk|nunjucks|liquid|twig|tmpl|tpl|gohtml|gotmpl|hbs|handlebars|mustache|erb|ejs|blade\.php|cshtml|razor|txt|xml)$/i
const JSON_FILE = /\.(?:jsonc?|webmanifest|arb|babelrc|swcrc|code-workspace)$/i
const XML =
  /\.(?:xml|xsd|xslt?|wsdl|plist|resx|resw|xlf|xliff|(?:cs|fs|vb)proj|props|targets|nuspec|config|xml\.dist)$/i
const ENV =
  /(?:^|\/)(?:\.env(?:[.-][\w.-]{1,40})?|env[.-](?:example|sample|template|dist))$|\.env(?:\.(?:example|sample|template|dist))?$/i
const DOCKERFILE = /(?:^|\/)(?:docker|container)file(?:[.-][\w.-]{1,40})?$|\.(?:docker|container)file$/i
/** Endings that show `.env.ts` or `dockerfile.md` to be of another kind. */
const OTHER_KIND = /\.(?:[cm]?[jt]sx?|py|rb|php|go|rs|java|kt|cs|json|ya?ml|toml|md|snap|dockerignore)$/i

/** The built-in readers, of every kind of file that is not plain source code. Each loads its parser when first used. */
export const readers: readonly Plugin[] = [
  reader('template', TEMPLATE, async () => (await import('./templates/template.js')).readTemplate),
  reader('xaml', /\.a?xaml$/i, async () => (await import('./templates/xaml.js')).readXaml),
  reader('component', /\.(?:vue|svelte)$/i, async () => (await import('./templates/component.js')).readComponent),
  reader('json', JSON_FILE, async () => (await import('./data/json.js')).readJson),
  reader('yaml', /\.ya?ml(?:\.(?:example|sample|dist))?$/i, async () => (await import('./data/yaml.js')).readYaml),
  reader(
    'toml',
    /\.toml(?:\.(?:example|sample|dist))?$|(?:^|\/)Pipfile$/i,
    async () => (await import('./data/toml.js')).readToml,
  ),
  reader('xml', XML, async () => (await import('./data/xml.js')).readXml),
  reader('properties', /\.properties$/i, async () => (await import('./data/properties.js')).readProperties),
  reader(
    'ini',
    /\.(?:ini|cfg|editorconfig|pylintrc|flake8|coveragerc)(?:\.(?:example|sample|dist))?$/i,
    async () => (await import('./data/ini.js')).readIni,
  ),
  reader('env', named(ENV), async () => (await import('./data/env.js')).readEnv),
  reader('gettext', /\.pot?$/i, async () => (await import('./catalogues/gettext.js')).readGettext),
  reader('laravel', isLaravelCatalogue, async () => (await import('./catalogues/laravel.js')).readLaravel),
  reader('strings', /\.strings$/i, async () => (await import('./catalogues/apple.js')).readStrings),
  reader('markdown', /\.(?:md|mdx|markdown)$/i, async () => (await import('./documents/markdown.js')).readMarkdown),
  reader(
    'stylesheet',
    /\.(?:p?css|scss|less)$/i,
    async () => (await import('./documents/stylesheet.js')).readStylesheet,
  ),
  reader('dockerfile', named(DOCKERFILE), async () => (await import('./documents/dockerfile.js')).readDockerfile),
  reader('sql', /\.(?:sql|ddl|psql|pgsql)$/i, async () => (await import('./schemas/sql.js')).readSql),
  reader('prisma', /\.prisma$/i, async () => (await import('./schemas/prisma.js')).readPrisma),
  reader('protobuf', /\.proto$/i, async () => (await import('./schemas/protobuf.js')).readProtobuf),
  reader('graphql', /\.(?:graphqls?|gql)$/i, async () => (await import('./schemas/graphql.js')).readGraphql),
]

function reader(
  name: string,
  files: RegExp | ((path: string) => boolean),
  load: () => Promise<(file: TextFile) => Reading | undefined>,
): Plugin {
  let loading: ReturnType<typeof load> | undefined
  return {
    name,
    version: VERSION,
    files: files instanceof RegExp ? (path) => files.test(path) : files,
    async read(file) {
      loading ??= load()
      return (await loading)(file)
    },
  }
}

function named(pattern: RegExp): (path: string) => boolean {
  return (path) => pattern.test(path) && !OTHER_KIND.test(path)
}

function isLaravelCatalogue(path: string): boolean {
  return (
    path.endsWith('.php') && /(?:^|\/)lang\//i.test(path) && !path.endsWith('.blade.php') && !!findLocale(path)?.code
  )
}
