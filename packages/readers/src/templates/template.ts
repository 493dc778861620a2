import type { Reading } from '@codemap/core'
import type { TextFile } from '../findings.js'
import { type Element, parseMarkup } from '../markup.js'
import { ANGULAR_SIGN, readAngular } from './angular.js'
import { readBlade, readBladeElements } from './blade.js'
import { readEjs, readErb } from './erb.js'
import { readGo } from './go.js'
import { readHandlebars } from './handlebars.js'
import { readHtml } from './html.js'
import { jinjaReader } from './jinja.js'
import { Page } from './page.js'
import { readRazor, readRazorElements } from './razor.js'
import { readScriptRequests } from './script-requests.js'
import { readScripts } from './scripts.js'

interface Engine {
  format: string
  ending?: RegExp
  /** Tells it from the others in a file whose ending does not. */
  sign?: RegExp
  readTags(page: Page): void
  readElements?(page: Page, elements: Element[]): void
}

/** The first that fits is used, by its ending or else by its sign. */
const ENGINES: Engine[] = [
  { format: 'blade', ending: /\.blade\.php$/, readTags: readBlade, readElements: readBladeElements },
  { format: 'razor', ending: /\.(?:cshtml|razor)$/, readTags: readRazor, readElements: readRazorElements },
  { format: 'twig', ending: /\.twig$/, readTags: jinjaReader('twig', ['php']) },
  {
    format: 'nunjucks',
    ending: /\.(?:njk|nunjucks)$/,
    readTags: jinjaReader('jinja', ['javascript', 'typescript']),
  },
  {
    format: 'liquid',
    ending: /\.liquid$/,
    sign: /\{%-? ?(?:assign|capture|unless|elsif) /,
    readTags: jinjaReader('liquid', ['ruby', 'javascript', 'typescript']),
  },
  {
    format: 'jinja',
    ending: /\.(?:jinja2?|j2|djhtml)$/,
    sign: /\{%[-+]? {0,9}[a-z]{2}|\{# /,
    readTags: jinjaReader('jinja', ['python']),
  },
  {
    format: 'go-template',
    ending: /\.(?:gohtml|gotmpl)$/,
    sign: /\{\{-? ?(?:(?:define|template|block|include) "|end ?-?\}\}|(?:(?:if|range|with) )?\$?\.[A-Z]|\/\*)/,
    readTags: readGo,
  },
  {
    format: 'handlebars',
    ending: /\.(?:hbs|handlebars|mustache)$/,
    sign: /\{\{~?[#>] ?[a-z]/,
    readTags: readHandlebars,
  },
  { format: 'erb', ending: /\.erb$/, readTags: readErb },
  { format: 'ejs', ending: /\.ejs$/, readTags: readEjs },
  { format: 'angular', ending: /\.component\.html$/, sign: ANGULAR_SIGN, readTags: readAngular },
  // `{{ name }}` alone could be of any engine, so what it calls could be in any language.
  { format: 'template', sign: /\{\{ ?[a-z_][\w.]{0,80} ?(?:\}\}|[|(])/, readTags: jinjaReader('jinja') },
]

/** The endings of what is rendered to something else than markup, as in `nginx.conf.j2`. */
const NOT_MARKUP = /\.(?:txt|text|md|conf|cfg|ini|env|sh|py|rb|go|js|ts|css|sql|json|ya?ml|toml|service)(?:\.\w+)?$/

/** Reads HTML, and the templates of every engine. Text and XML are templates only if they have an engine's tags. */
export function readTemplate({ path, text }: TextFile): Reading | undefined {
  const name = path.toLowerCase()
  const engine = ENGINES.find(({ ending }) => ending?.test(name)) ?? ENGINES.find(({ sign }) => sign?.test(text))
  const isHtml = /\.x?html?$/.test(name)
  if (!engine && /\.(?:txt|xml)$/.test(name)) return undefined

  const page = new Page(path, text)
  engine?.readTags(page)
  const isMarkup = !NOT_MARKUP.test(name) || engine?.readElements
  const elements = isMarkup ? parseMarkup(page.markup(), false) : []
  engine?.readElements?.(page, elements)
  readHtml(page, elements)
  readScripts(page, elements)
  readScriptRequests(page, elements)
  const format = engine?.format ?? 'template'
  return page.reading({ format: isHtml && format === 'template' ? 'html' : format, template: true })
}
