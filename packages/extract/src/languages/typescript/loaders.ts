/**
 * The ways to load a module other than by naming what is taken from it: lazily, by a pattern, as a worker, or by
 * handing the whole of it on. They depend on the code around them, so they are settled once the file is lowered.
 *
 * @module
 */
import { ALL_EXPORTS, type Ref, Registered, Space, UNKNOWN } from '@codemap/core/lowered'
import type { ReferenceDraft } from '../../lowering/draft.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { pascalCase } from './globals.js'
import { keyText, stringValue } from './syntax.js'
import { writtenPath } from './written-paths.js'

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/
const RELATIVE = /^\.\.?\//
/** Functions that start the script whose path they are given. */
const STARTS_SCRIPT = /^(URL|Worker|SharedWorker|importScripts|fork)$/
/** Functions that make a component of a module's default export. */
const MAKES_LAZY = /lazy|^dynamic$|loadable|AsyncComponent/i
/** What may stand between an `import()` and the function that returns it. */
const PASSES_ON = /^(await_expression|parenthesized_expression|as_expression|return_statement|statement_block)$/

/** `import(`./pages/${name}.js`)`, or `require(join(__dirname, 'till'))`. Gives the specifier, which may be a pattern. */
export function computedSpecifier(argument: SyntaxNode | undefined): string | undefined {
  const path = writtenPath(argument, undefined).replace(/\*+/g, '*')
  if (!/^(\.\.?|[@~][\w-]*|\$lib)\//.test(path)) return undefined
  // With no folder or ending to go by, a pattern would name everything.
  return /^[./]*\*$/.test(path) ? undefined : path
}

export function settleLoads(root: SyntaxNode, file: Place): void {
  const { references, imports } = file.draft
  const listsRoutes = imports.some(({ specifier }) => specifier === '@react-router/dev/routes')
  for (const reference of references.splice(0)) {
    const { name, kind, start, owner } = reference
    if (name === ALL_EXPORTS && file.draft.lowered.expressions[reference.value].form === 'module') {
      if (settleWholeUse(reference, ancestorsAt(root, start), file)) references.push(reference)
      continue
    }
    references.push(reference)
    if (kind === 'call' || kind === 'construct') {
      const isRoute = listsRoutes && /^(route|index|layout)$/.test(name)
      if (
        !isRoute &&
        !STARTS_SCRIPT.test(name) &&
        !/^(glob|globEager|context|webpackContext|resolveComponent)$/.test(name)
      )
        continue
      const call = ancestorsAt(root, start).find((node) => node.field('arguments'))
      if (call) lowerLoader(name, call, root, file.with({ owner }))
    }
  }
  useEscapedNamespaces(file)
  // `const require = createRequire(…)` is used by every `require()`, each of which was read as an import.
  const call = file.draft.bindingIn(0, 'require') && /(?<![\w$.]|function )require\(/.exec(file.draft.source.text)
  if (call) references.push({ kind: 'value', name: 'require', start: call.index, value: file.name('require') })
}

/** Decides what becomes of a module that `import()` or `require()` gives. Returns whether it is handed on. */
function settleWholeUse(reference: ReferenceDraft, ancestors: SyntaxNode[], { draft }: Place): boolean {
  const call = ancestors.findIndex(({ type }) => type === 'call_expression')
  const [user, ...above] = ancestors.slice(call + 1).filter(({ type }) => !PASSES_ON.test(type))
  const module = draft.lowered.expressions[reference.value]
  if (call < 0 || !user || (module.form === 'module' && module.specifier.includes('*'))) return true
  if (/^(arrow_function|function_expression)$/.test(user.type)) {
    const key = above[0]?.field('key')
    const wrapper = above.slice(0, 4).find((node) => node.field('arguments'))
    const isLazy =
      (key === undefined || keyText(key) === 'loader') && MAKES_LAZY.test(wrapper?.field('function')?.text ?? '')
    // A project's own wrapper may be told which export to take.
    const [, option] = wrapper?.field('arguments')?.children ?? []
    if (isLazy && option && /^["']|\bexport/i.test(option.text)) return true
    if (!isLazy && !(key && /^component$/i.test(keyText(key)))) return true
    const value = draft.member(reference.value, 'default', Space.any)
    Object.assign(reference, { name: 'default', value })
    if (isLazy)
      Object.assign(reference, { kind: 'call', value: draft.add({ form: 'call', of: value, args: [], spread: true }) })
    return true
  }
  if (user.type === 'variable_declarator') return user.first?.type === 'identifier'
  return /^(arguments|array|pair|spread_element|ternary_expression|assignment_expression|.*function.*|method_definition)$/.test(
    user.type,
  )
}

function lowerLoader(name: string, call: SyntaxNode, root: SyntaxNode, at: Place): void {
  const args = call.field('arguments')?.children ?? []
  const callee = call.field('function')?.text ?? ''
  const [first, second, third] = args
  if (callee.startsWith('import.meta.glob')) {
    const patterns = first?.type === 'array' ? first.children : args.slice(0, 1)
    const excluded = patterns.flatMap((node) => stringValue(node)?.match(/^!.*/) ?? [])
    const isText = /\b(query|as)\s*:\s*["']\??(raw|url)/.test(second?.text ?? '')
    for (const node of patterns) {
      const pattern = stringValue(node)
      if (pattern && !pattern.startsWith('!')) load(node, pattern, at, { isUsed: !isText, excluded })
    }
  } else if (callee === 'require.context' || callee === 'import.meta.webpackContext') {
    const endings = /\\\.\(?([\w|]+)\)?\$\/\w*$/.exec(third?.text ?? '')?.[1].replaceAll('|', ',')
    const pattern = `${second?.text === 'false' ? '' : '**/'}*${endings ? `.{${endings}}` : ''}`
    const folder = stringValue(first)
    if (folder) load(first, `${folder.replace(/\/$/, '')}/${pattern}`, at, { isUsed: true })
  } else if (name === 'resolveComponent') {
    const tag = stringValue(first)
    if (tag) at.use('value', first, at.name(Registered.component + pascalCase(tag)), tag)
  } else if (STARTS_SCRIPT.test(name)) {
    // A `new URL` inside is met by itself.
    for (const node of name === 'importScripts' ? args : first?.text.includes('new URL') ? [] : args.slice(0, 1)) {
      const path = writtenPath(name === 'URL' ? call : node, root).replace(/^\.\/(?=\.\.?\/)/, '')
      if (SCRIPT.test(path) && !/^\*|:/.test(path)) load(node, /^[./]/.test(path) ? path : `./${path}`, at, {})
    }
  } else if (/^(route|index|layout)$/.test(name)) {
    const node = args.find((argument) => SCRIPT.test(stringValue(argument) ?? ''))
    const path = stringValue(node)
    if (node && path) load(node, RELATIVE.test(path) ? path : `./${path}`, at, { isUsed: true })
  }
}

function load(node: SyntaxNode, specifier: string, at: Place, how: { isUsed?: boolean; excluded?: string[] }): void {
  const module = at.module([specifier, ...(how.excluded ?? [])].join('\n'))
  at.recordImport(node, specifier, [], [module])
  if (how.isUsed) at.use('value', node, module, ALL_EXPORTS)
}

/** `icons[name]` and `Object.values(icons)`, after `import * as icons`, may use any of its exports. */
function useEscapedNamespaces({ draft }: Place): void {
  const modules = new Map<string, Ref>()
  for (const [index, { names }] of draft.imports.entries())
    if (names[0]?.name === '*' && names[0].alias) modules.set(names[0].alias, draft.lowered.imports[index][0])
  const uses =
    modules.size === 0 ? [] : draft.references.filter(({ kind, name }) => kind === 'value' && modules.has(name))
  if (uses.length === 0) return
  const { expressions } = draft.lowered
  const receivers = new Set(
    expressions.map((each) => (each.form === 'member' && each.name !== '$index' ? each.of : UNKNOWN)),
  )
  for (const use of uses) {
    // A test's `spyOn(shop, 'open')` names the one export that it means.
    const isPicked = /^[\w$]+,\s*["']/.test(draft.source.text.slice(use.start, use.start + use.name.length + 8))
    if (expressions[use.value].form === 'name' && !receivers.has(use.value) && !isPicked)
      draft.references.push({ ...use, name: ALL_EXPORTS, value: modules.get(use.name) as Ref })
  }
}

/** The nodes that hold an offset, innermost first. */
function ancestorsAt(root: SyntaxNode, offset: number): SyntaxNode[] {
  const ancestors: SyntaxNode[] = []
  for (let { children } = root; children.length > 0; ) {
    let [low, high] = [0, children.length - 1]
    while (low < high) {
      const middle = (low + high) >>> 1
      if (children[middle].end <= offset) low = middle + 1
      else high = middle
    }
    if (offset < children[low].start || offset >= children[low].end) break
    ancestors.push(children[low])
    children = children[low].children
  }
  return ancestors.reverse()
}
