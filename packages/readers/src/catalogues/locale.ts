/** What the path of a catalogue says. */
export interface Locale {
  /** Such as `en` or `pt-BR`. The default catalogue has none. */
  code?: string
  /** In `locales/en/admin/users.json`: `admin/users`. */
  namespace?: string
}

const FOLDER = /^(?:_?locales?|i18n|l10n|intl|nls|langs?|translations?)$/i
/** These hold catalogues only where a locale is named too. */
const LOOSE_FOLDER = /^(?:messages|languages?|strings|locali[sz]ations?)$/i
const CODE = /^[a-z]{2}(?:[-_@][A-Za-z\d]{2,8}){0,2}$/
const LONG_CODE = /^[a-z]{3}(?:[-_@](?:[A-Z]{2}|[A-Z][a-z]{3}|\d{3})){0,2}$/
const NOT_A_CODE =
  /^(?:ui|db|js|ts|app|api|web|nav|faq|src|lib|all|map|log|seo|cli|raw|(?:no|to|my|is|in|on)[-_][a-z]{3,})$/
/** Outside a folder of catalogues, a name must leave less doubt. */
const SURE_CODE = /^(?:en|de|fr|ja|zh|ru|ko|nl|pt|[a-z]{2}[-_](?:[A-Z]{2}|Han[st]))$/
const TOOL_FILE = /^(?:package|composer|project|[tj]sconfig|config|crowdin|index|manifest|\.)/

/** Gives `undefined` unless the path is that of a catalogue, for formats that hold other things too, such as JSON. */
export function findLocale(path: string): Locale | undefined {
  const folders = path.split('/')
  const stem = (folders.pop() ?? '').replace(/\.[^.]*$/, '')
  const ending = stem.slice(stem.lastIndexOf('.') + 1)
  const home = folders.findIndex((folder) => FOLDER.test(folder) || LOOSE_FOLDER.test(folder))
  if (home < 0) {
    if (SURE_CODE.test(ending)) return { code: ending }
    return /^(?:messages|strings|translations?)\./.test(stem) && isCode(ending) ? { code: ending } : undefined
  }
  const inFolder = (pattern: RegExp): Locale | undefined => {
    const index = folders.findIndex((folder, at) => at > home && pattern.test(folder) && !NOT_A_CODE.test(folder))
    return index < 0 ? undefined : { code: folders[index], namespace: [...folders.slice(index + 1), stem].join('/') }
  }
  const byName = isCode(ending) ? { code: ending } : undefined
  const found = inFolder(CODE) ?? (CODE.test(ending) ? byName : undefined) ?? inFolder(LONG_CODE) ?? byName
  if (found) return found
  return FOLDER.test(folders.at(-1) ?? '') && !TOOL_FILE.test(stem) ? {} : undefined
}

/** The locale in a name such as `messages_pt_BR.properties`, `Resources.de.resx` or `app_fr.arb`. */
export function findLocaleSuffix(path: string): string | undefined {
  const code = /[._-]([a-z]{2}(?:[-_](?:[A-Z]{2}|[A-Z][a-z]{3}|\d{3})){0,2})\.\w+$/.exec(path)?.[1]
  return code && isCode(code) ? code : findLocale(path)?.code
}

export function isCode(name: string): boolean {
  return (CODE.test(name) || LONG_CODE.test(name)) && !NOT_A_CODE.test(name)
}

export function isTranslation(code: string | undefined): boolean {
  return !!code && !/^(?:en|base|english)(?![a-z])/i.test(code)
}
