import { type Attribute, type Element, findAttribute } from '../markup.js'
import { hasFileEnding, localTarget } from '../references.js'
import { COMPUTED, type Page } from './page.js'

/** Attributes that name a file or make a request, and with which method. A form's `action` has the form's method. */
const TARGETS = new Map([
  ...['href', 'src', 'poster'].map((name) => [name, 'GET'] as const),
  ...['get', 'post', 'put', 'patch', 'delete'].map((method) => [`hx-${method}`, method.toUpperCase()] as const),
  ['formaction', 'POST'],
])

/** An address that is a variable of the page, as in `{{ form_url }}?next=…`, and one that is the page's own. */
const VARIABLE =
  /^(?:\{\{-?|\{!!|<%=)\s*[$@]?(?:\w*(?:\.|->))*(\w+)\s*(?:\|[\w\s|]*)?(?:-?\}\}|!!\}|-?%>)(?:$|[?#]|\{%)/
const OWN_PAGE =
  /^(?:\.?$|[#?]|\{%\s*querystring\b|(?:\{\{|<%=)\s*(?:request\.(?:get_)?(?:full_?)?path|url\(\)->(?:current|full))\b)/

/** Notes the ids, forms, assets and links of the markup that remains of a page once its tags are hidden. */
export function readHtml(page: Page, elements: Element[]): void {
  for (const element of elements) {
    const override = element.attributes.get('name')?.value === '_method' && findAttribute(element, 'value')
    if (override) page.methods.push({ method: override.value, at: override.at })
  }
  page.methods.sort((a, b) => a.at - b.at)
  const urls = new Map(page.urls.map((url) => [url.at, url]))
  let nextMethod = 0

  /** Gives the request that an attribute makes, if it is to one of the application's own paths. */
  const noteTarget = ({ value, at }: Attribute, method: string): string | undefined => {
    // A route's name is noted without a method, which stands for `GET`.
    const named = method === 'GET' ? undefined : page.qualify('route', `${method} `, at, at + value.length)
    if (named) return named
    if (!value.startsWith(COMPUTED)) return noteUrl(page, value, at, method, false)
    let request: string | undefined
    for (let offset = at; offset < at + value.length && urls.size > 0; offset++) {
      const url = urls.get(offset)
      if (!url) continue
      urls.delete(offset)
      const pattern = url.pattern + value.replaceAll(COMPUTED, ' ').trimStart().replaceAll(' ', COMPUTED)
      request = url.maker ? noteBuiltUrl(page, url, method) : noteUrl(page, pattern, offset, method, true)
    }
    // `{{ STATIC_URL }}js/till.js`
    const rest = value.slice(value.lastIndexOf(COMPUTED) + 1)
    if (
      /^\/?\w/.test(rest) &&
      hasFileEnding(localTarget(rest) ?? '') &&
      !value.slice(0, -rest.length).replaceAll(COMPUTED, '')
    )
      noteUrl(page, rest, at + value.length - rest.length, method, false)
    return request
  }

  /** The same for one that always makes a request. Only the graph knows what the page's view has put in it. */
  const noteRequest = (attribute: Attribute | undefined, method: string, start: number): string | undefined => {
    const request = attribute && noteTarget(attribute, method)
    if (request) return request
    const written = attribute ? page.text.slice(attribute.at, attribute.at + attribute.value.length) : ''
    const [, variable] = VARIABLE.exec(written) ?? []
    if (OWN_PAGE.test(written)) page.use('route', `${method} .`, start)
    else if (variable) page.use('route', `${method} {${variable}}`, start)
    return undefined
  }

  for (const element of elements) {
    const { start, end } = element
    const tag = element.name.toLowerCase()
    for (const [name, attribute] of element.attributes) {
      const method = TARGETS.get(name)
      if (method && /^hx-|action$/.test(name)) noteRequest(attribute, method, attribute.at)
      else if (method && tag !== 'base') noteTarget(attribute, method)
    }
    const id = literal(findAttribute(element, 'id'))
    if (tag === 'form') {
      while (page.methods[nextMethod]?.at < start) nextMethod++
      const override = page.methods[nextMethod]?.at < end ? page.methods[nextMethod].method : undefined
      const written = override ?? findAttribute(element, 'method')?.value ?? 'GET'
      const method = /^[a-z]{3,7}$/i.test(written) ? written.toUpperCase() : 'POST'
      const action = findAttribute(element, 'action')
      // With no address, a form goes to that of its page. One with no method either is sent by a script.
      const isSent = element.attributes.has('method') || !/^[.#?]?$/.test(action?.value ?? '')
      const request = (isSent && noteRequest(action, method, start + 1)) || method
      const label = id ?? literal(findAttribute(element, 'name'))
      const signature = `<form${label ? `#${label.value}` : ''}> ${request}`
      page.symbol({ name: label?.value ?? 'form', kind: 'form', at: label?.at ?? start + 1, start, end, signature })
    } else if (id)
      page.symbol({ name: id.value, kind: 'element', at: id.at, start, end, signature: `<${tag}#${id.value}>` })
  }
  for (const url of urls.values()) if (!url.maker) noteUrl(page, url.pattern, url.at, undefined, true)
}

/** `PUT bed.getUrl(/edit)`: only the graph knows what that method makes of its argument. */
function noteBuiltUrl(page: Page, { maker, pattern, at }: Page['urls'][number], method: string): string {
  const key = `${method} ${maker}(${pattern.replaceAll(COMPUTED, '{}').replace(/[?#].*/s, '')})`
  page.use('route', key, at)
  return key
}

function literal(attribute: Attribute | undefined): Attribute | undefined {
  return attribute && !/\s/.test(attribute.value) && !attribute.value.includes(COMPUTED) ? attribute : undefined
}

/** With no method, a route could be any of several, so the path is noted as a plain string. */
export function noteUrl(
  page: Page,
  url: string,
  at: number,
  method: string | undefined,
  fromRoot: boolean,
): string | undefined {
  const target = localTarget(url.replaceAll(COMPUTED, '\0').replace(/\0+/g, '\0'))
  if (!target || /[\s{}<>]/.test(target)) return undefined
  if (method !== 'POST' && hasFileEnding(target) && !target.includes('\0')) {
    page.use('path', target, at)
    return undefined
  }
  if (!fromRoot && !/^~?\//.test(target)) return undefined
  const segments = target.replace(/^~?\/?/, '/').split('/')
  const pattern = segments.map((segment) => (segment.includes('\0') ? '{}' : segment)).join('/')
  page.use(method && 'route', method ? `${method} ${pattern}` : pattern, at)
  return `${method} ${pattern}`
}
