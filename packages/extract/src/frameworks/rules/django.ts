/** Django, with its REST framework. */
import type { Cell, InjectionNote, PathNote } from '@codemap/core/internal'
import { isString } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { type Call, callOf, entriesOf, itemsOf, tokenOf, wordOf } from '../syntax.js'
import { viewOf } from './flask.js'
import { methodsIn, methodsNamed, nameIn } from './methods.js'

const INDEX_PAGE = { framework: 'django', methods: ['GET'], path: [], name: 'api-root', handlers: [] }

export const django: Framework = {
  languages: ['python'],
  sign: /urlpatterns|django\.(conf\.)?urls|rest_framework|decorators\.http|^@\w*regist\w*view\w*\(|^@\w*view\w*regist\w*\(|[rR]outer\.register\(|@action\(/m,
  call(call, at) {
    const { name, args, named, receiver } = call
    if (name === 'SimpleRouter') return at.router()
    // It has an index page of its own.
    if (name === 'DefaultRouter') return at.route(call, { ...INDEX_PAGE, router: at.router() })
    if (/^(append|extend|insert)$/.test(name) && /pattern|urls/i.test(receiver?.text ?? '')) {
      const list = at.cellOf(receiver)
      at.mount(list, [], list && at.cellOf(args.at(-1)))
      return list
    }
    const isRegistered =
      name === 'register' && isString(args[0] ?? named.get('prefix')) && /rout/i.test(receiver?.text ?? '')
    const target = args[1] ?? named.get('view') ?? named.get('viewset')
    if (!target || !(isRegistered || /^(path|re_path|url)$/.test(name))) return undefined
    const written = at.pathOf(args[0] ?? named.get('route') ?? named.get('prefix'))
    const path =
      name === 'path' ? written : written.map((part) => (typeof part === 'string' ? fromPattern(part) : part))
    const router = (isRegistered && at.cellOf(receiver)) || at.group(undefined, [])
    const inner = callOf(target)
    const parts = { framework: 'django', router, methods: [], path, name: nameIn(named.get('name'), at) }
    if (isRegistered) {
      const viewSet = at.cellOf(target) ?? at.group(undefined, [])
      at.mount(router, path, viewSet, { name: nameIn(named.get('basename') ?? args[2], at, '-') ?? '[model]-' })
      at.route(call, { ...parts, router: viewSet, path: [], handlers: at.handlersOf(target), view: 'actions' })
    } else if (inner?.name === 'include') {
      const namespace =
        inner.named.get('namespace') ?? (inner.args[0]?.type === 'tuple' ? itemsOf(inner.args[0])[1] : undefined)
      at.mount(router, path, includedBy(inner, at), { name: nameIn(namespace, at, ':') })
    } else if (inner?.name === 'as_view' && inner.args.length > 0)
      for (const [method, member] of entriesOf(inner.args[0])) {
        const handlers = [{ cell: at.cellOf(inner.receiver) ?? '', member: wordOf(member) }]
        at.route(call, { ...parts, methods: methodsNamed(method) ?? [], handlers })
      }
    else at.route(call, { ...parts, ...viewOf(target, at) })
    return router
  },
  value: (node, at) =>
    node.type === 'attribute' && tokenOf(node)?.text === 'urls' && /rout/i.test(node.first?.text ?? '')
      ? groupOver(at.cellOf(node.first), at)
      : undefined,
  annotated(place, annotations, at) {
    for (const call of annotations) {
      const { name, args, named } = call
      if (/regist/i.test(name) && /view/i.test(name)) register(call, place, at)
      const only = name === 'require_safe' ? ['GET', 'HEAD'] : methodsNamed(name.replace(/^require_/, ''))
      const listed = methodsIn(args[0] ?? named.get('methods') ?? named.get('http_method_names'))
      const methods = listed.length > 0 ? listed : ['GET']
      if (name === 'api_view' || name === 'require_http_methods') at.notes.accepts.push([place, methods])
      else if (name.startsWith('require_') && only) at.notes.accepts.push([place, only])
      if (!/^(action|detail_route|list_route)$/.test(name) || (name === 'action' && !named.has('detail'))) continue
      const own = named.has('url_path') ? at.pathOf(named.get('url_path')) : [at.file.symbols[place - 1].name]
      const path: PathNote = [name === 'detail_route' || named.get('detail')?.text === 'True' ? '<pk>/' : '', ...own]
      at.route(call, {
        framework: 'django',
        router: `n${at.parentOf(place)}`,
        methods,
        path,
        name: nameIn(named.get('url_name'), at) ?? at.file.symbols[place - 1].name.replaceAll('_', '-'),
        handlers: [{ cell: `n${place}` }],
        needs: 'prefix',
      })
    }
  },
  finish: noteSerializers,
}

/**
 * A decorator of the application's own that files a view under a model, as `@register_view(Bed, 'edit')` does. The view
 * is served wherever `include(views_of('bed'))` asks for that model's views with the same switches turned off.
 */
function register(call: Call, place: number, at: Reader): void {
  const { args, named } = call
  const [model, label] = [wordOf(args[0]).toLowerCase(), named.get('name') ?? args[1]]
  if (!/^\w+$/.test(model)) return
  at.route(call, {
    framework: 'django',
    router: registryOf(model, call),
    methods: [],
    path: at.pathOf(named.get('path') ?? label),
    name: [model, nameIn(label, at)].filter(Boolean).join('_'),
    handlers: [{ cell: `n${place}` }],
    needs: 'prefix',
    ...(at.file.symbols[place - 1].kind === 'class' && { view: 'methods' }),
  })
}

function registryOf(model: string, { named }: Call): Cell {
  const off = [...named].flatMap(([key, value]) => (value.text === 'False' ? key : []))
  return ['gviews', model, ...off.sort()].join('-')
}

/** In a view with a `serializer_class`, `serializer.save()` runs that class's `create` or `update`. */
function noteSerializers(at: Reader): void {
  const { symbols, references } = at.file
  for (const field of symbols) {
    const type = field.name === 'serializer_class' ? at.referencesIn(field).at(-1) : undefined
    if (type === undefined || field.parent === undefined) continue
    const calls = at.referencesIn(symbols[field.parent]).flatMap((index): InjectionNote['calls'] => {
      const { name, receiver = '', owner = -1 } = references[index]
      const member = /update|put|patch/.test(symbols[owner]?.name) ? 'update' : 'create'
      return name === 'save' && /serializer/.test(receiver) ? [[index, owner + 1, member]] : []
    })
    if (calls.length === 0) continue
    at.notes.beans.push({ cell: `r${type}`, keys: [`r${type}`], byKey: true })
    at.notes.injections.push({ type, name: 0, calls })
  }
}

function groupOver(router: Cell | undefined, at: Reader): Cell {
  const group = at.group(undefined, [])
  at.mount(group, [], router)
  return group
}

function includedBy({ args: [given] }: Call, at: Reader): Cell | undefined {
  const node = given?.type === 'tuple' ? itemsOf(given)[0] : given
  if (isString(node)) return /^[\w.]+$/.test(wordOf(node)) ? `m${wordOf(node).replaceAll('.', '/')}` : undefined
  const asked = callOf(node)
  const model = asked?.args.length && !/^(path|re_path|url)$/.test(asked.name) ? wordOf(asked.args.at(-1)) : ''
  if (asked && /^[A-Za-z_]{1,40}(\d[A-Za-z_]{0,40})?$/.test(model)) {
    const both = at.group(undefined, [])
    for (const cell of [registryOf(model.toLowerCase(), asked), at.cellOf(node)]) at.mount(both, [], cell)
    return both
  }
  return at.cellOf(node)
}

/** `^tags/(?P<name>\w+)/?$` as `tags/<name>`. */
function fromPattern(pattern: string): string {
  return pattern
    .replace(/\(\?P(<\w+>)(?:[^()]|\([^()]*\))*\)/g, '$1')
    .replace(/^\^|(\/\?)?\$$/g, '')
    .replace(/\\([.-])/g, '$1')
}
