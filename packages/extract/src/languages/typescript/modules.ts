/** Imports and exports, ES and CommonJS alike. What `module.exports` is assigned is exported under the name `=`. */
import { ALL_EXPORTS, EXTERNAL, type Ref, Registered, Space, UNKNOWN } from '@codemap/core/lowered'
import { declareAndBind, signatureOf } from '../../lowering/declare.js'
import type { Handlers } from '../../lowering/language.js'
import { importedName, type Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lowerClassDeclaration, lowerEnum, lowerInterface } from './classes.js'
import { lowerFunctionDeclaration } from './functions.js'
import { computedSpecifier } from './loaders.js'
import { isModuleLevel, keyText, plainStatement, type Statement, stringValue, unwrap } from './syntax.js'
import { lowerTypeAlias } from './types.js'
import { declareValue, isDefinition, lowerVariables } from './variables.js'

export const moduleHandlers: Handlers = {
  import_statement: lowerImport,
  export_statement: lowerExport,
  internal_module: (node, at) => lowerNamespace(node, at, plainStatement(node)),
  module: (node, at) => lowerNamespace(node, at, plainStatement(node)),
  // What is declared here is defined elsewhere, or merges with something there.
  ambient_declaration(node, at) {
    const before = at.draft.symbols.length
    at.lowerChildren(node)
    for (const symbol of at.draft.symbols.slice(before)) symbol.annotations = ['declare']
    return UNKNOWN
  },
  import_alias(node, at) {
    if (node.first) at.bindAlias(node.first.text, at.lower(node.last))
    return UNKNOWN
  },
}

/** One name that an import brings in. `*` is the module itself. */
interface Taken {
  name: string
  alias: string
}

function lowerImport(node: SyntaxNode, at: Place): Ref {
  const required = node.child('import_require_clause')
  const source = (required ?? node).field('source')
  const taken = (node.child('import_clause')?.children ?? required?.childrenOf('identifier') ?? []).flatMap(
    (clause): Taken[] => {
      if (clause.type === 'identifier') return [{ name: required ? '*' : 'default', alias: clause.text }]
      if (clause.type === 'namespace_import') return [{ name: '*', alias: clause.first?.text ?? '' }]
      return clause.children.flatMap(specifierOf)
    },
  )
  for (const [index, value] of importNames(source, taken, at).entries()) at.bindAlias(taken[index].alias, value)
  return UNKNOWN
}

function specifierOf(node: SyntaxNode): Taken[] {
  const name = node.field('name')
  return name ? [{ name: keyText(name), alias: keyText(node.field('alias') ?? name) }] : []
}

/** Records an import of the module named by the string `source`, and returns what each taken name denotes. */
function importNames(source: SyntaxNode | undefined, taken: Taken[], at: Place): Ref[] {
  const specifier = specifierIn(source)
  if (!source || specifier === undefined) return []
  const { draft } = at
  const module = at.module(specifier)
  const whole = (): Ref => draft.first([draft.member(module, '=', Space.any), module])
  const values = taken.map(({ name }) => {
    // A bundler gives a worker's class, an address or a text in place of the module.
    if (/\?(.*&)?(raw|url|inline|(shared)?worker)\b/.test(specifier)) return EXTERNAL
    if (name === '*') return whole()
    // Nuxt's names for all that it would import by itself.
    if (specifier === '#imports' || specifier === '#components') {
      const implied = specifier === '#imports' ? name : Registered.component + name
      return draft.first([
        draft.member(module, name, Space.any),
        at.with({ scope: draft.addScope(-1) }).name(implied, Space.any),
      ])
    }
    const value = draft.member(module, name, Space.any)
    return name === 'default' ? draft.first([value, whole()]) : value
  })
  at.recordImport(
    source,
    specifier,
    taken.map(({ name, alias }) => importedName(name, alias)),
    [module, ...values],
  )
  return values
}

/** The module that `require('x')` or `import('x')` gives, if `node` is such a call. */
export function lowerImportCall(node: SyntaxNode, at: Place): Ref | undefined {
  const source = importedSource(node)
  if (!source) return undefined
  if (stringValue(source) === undefined) at.lower(source)
  const [module] = importNames(source, [{ name: '*', alias: '*' }], at)
  at.use('value', source, at.draft.lowered.imports.at(-1)?.[0] ?? UNKNOWN, ALL_EXPORTS)
  return node.field('function')?.type === 'import' ? at.draft.builtin('Promise', module) : module
}

/** Treats `const { a } = require('x')` and its kin as the imports that they are. Returns whether it was one. */
export function lowerRequiredNames(pattern: SyntaxNode, value: SyntaxNode | undefined, at: Place): boolean {
  if (!value) return false
  const property = value.type === 'member_expression' ? value.field('property') : undefined
  const loaded = unwrap((property && value.field('object')) ?? value)
  const call = loaded.type === 'await_expression' ? loaded.first : loaded
  const source = call && importedSource(call)
  if (stringValue(source) === undefined || (call === loaded && call?.field('function')?.type === 'import')) return false
  let taken: Taken[] = [{ name: property?.text ?? '*', alias: pattern.text }]
  if (pattern.type !== 'identifier') {
    const isFlat = (item: SyntaxNode): boolean => /identifier/.test((item.field('value') ?? item).type)
    if (property || pattern.type !== 'object_pattern' || !pattern.children.every(isFlat)) return false
    taken = pattern.children.map((item) => ({
      name: keyText(item.field('key') ?? item),
      alias: (item.field('value') ?? item).text,
    }))
  }
  for (const [index, imported] of importNames(source, taken, at).entries()) at.bindAlias(taken[index].alias, imported)
  return true
}

function importedSource(call: SyntaxNode): SyntaxNode | undefined {
  const callee = call.type === 'call_expression' ? call.field('function') : undefined
  if (callee?.type !== 'import' && !(callee?.type === 'identifier' && callee.text === 'require')) return undefined
  const source = call.field('arguments')?.first
  return specifierIn(source) === undefined ? undefined : source
}

function specifierIn(source: SyntaxNode | undefined): string | undefined {
  return stringValue(source) ?? computedSpecifier(source)
}

function lowerExport(node: SyntaxNode, at: Place): Ref {
  const source = node.field('source')
  const declaration = node.field('declaration')
  const clause = node.child('export_clause')
  const namespace = node.child('namespace_export')?.first
  if (declaration) {
    const onName = (name: SyntaxNode): void =>
      exportValue(name, node.has('default') ? 'default' : name.text, at.name(name.text, Space.any), at)
    lowerDeclaration(declaration, at, { node, visibility: 'public', onName })
  } else if (source && !clause && !namespace) {
    const specifier = stringValue(source) ?? ''
    const module = at.module(specifier)
    at.recordImport(source, specifier, [{ name: '*' }], [module])
    at.recordExport(node, '*', specifier)
    exported(at).open(module)
  } else if (clause || namespace) {
    const taken = namespace ? [{ name: '*', alias: keyText(namespace) }] : (clause?.children.flatMap(specifierOf) ?? [])
    const values = source ? importNames(source, taken, at) : taken.map(({ name }) => at.name(name, Space.any))
    for (const [index, value] of values.entries()) exportValue(node, taken[index].alias, value, at, stringValue(source))
  } else if (node.last && !node.has('namespace')) {
    exportWhole(node, node.has('=') ? '=' : 'default', node.last, at)
  }
  return UNKNOWN
}

function lowerDeclaration(node: SyntaxNode, at: Place, statement: Statement): Ref {
  if (node.type === 'ambient_declaration' && node.first) return lowerDeclaration(node.first, at, statement)
  if (node.type.includes('function')) return lowerFunctionDeclaration(node, at, statement)
  if (node.type.includes('class')) return lowerClassDeclaration(node, at, statement)
  if (node.type.includes('module')) return lowerNamespace(node, at, statement)
  if (node.type === 'interface_declaration') return lowerInterface(node, at, statement)
  if (node.type === 'enum_declaration') return lowerEnum(node, at, statement)
  if (node.type === 'type_alias_declaration') return lowerTypeAlias(node, at, statement)
  return node.child('variable_declarator') ? lowerVariables(node, at, statement) : at.lower(node)
}

/** `module.exports = x`, `exports.name = x` and `module.exports.name = x`. */
export function lowerCommonJsExport(node: SyntaxNode, left: SyntaxNode, value: SyntaxNode, at: Place): Ref | undefined {
  const name = left.field('property')
  const holder = left.field('object')?.text
  if (!name || !holder) return undefined
  if (holder === 'module' && name.text === 'exports') return exportWhole(node, '=', value, at)
  if (holder !== 'exports' && holder !== 'module.exports') return undefined
  const spec = { node, name, kind: 'variable', visibility: 'public', signature: left.text } as const
  const isAlias = value.type === 'identifier' || importedSource(value) || !isModuleLevel(at)
  const ref =
    isAlias && !isDefinition(value)
      ? at.lower(value)
      : declareValue(at, { spec, value, signatureStart: node.start }).ref
  exportValue(name, name.text, ref, at)
  return ref
}

/** What `exports` and `module.exports` read as, unless the file binds those names itself. */
export function ownExports(at: Place): Ref {
  return at.module('')
}

function exportWhole(node: SyntaxNode, exportName: '=' | 'default', value: SyntaxNode, at: Place): Ref {
  const inner = unwrap(value)
  // In `export default connect(Till)` the thing worth naming is `Till`.
  const wrapped = inner.type === 'call_expression' ? inner.field('arguments')?.first : undefined
  // In `var app = (module.exports = {})` the variable is the symbol.
  const isAlias =
    at.context.owner !== undefined ||
    inner.type === 'identifier' ||
    inner.type === 'assignment_expression' ||
    importedSource(inner) !== undefined
  let ref: Ref
  if (isAlias) {
    ref = inner.type === 'identifier' ? at.name(inner.text, Space.any) : at.lower(value)
  } else if (
    exportName === '=' &&
    inner.type === 'object' &&
    inner.children.some((child) => /shorthand|method/.test(child.type) || isDefinition(child.field('value')))
  ) {
    ref = at.lower(value)
  } else {
    const name = (isDefinition(inner) && inner.field('name')) || undefined
    const head = signatureOf(at, node, value)
    const signature = wrapped?.type === 'identifier' ? `${head} ${wrapped.text}` : head
    const spec = {
      node,
      name: name ?? node,
      nameText: name?.text ?? 'default',
      kind: 'constant',
      visibility: 'public',
      signature,
    } as const
    ref = declareValue(at, { spec, value, signatureStart: node.start }).ref
  }
  exportValue(node, exportName, ref, at)
  if (exportName === '=') exported(at).open(ref)
  return ref
}

function exportValue(node: SyntaxNode, name: string, value: Ref, at: Place, from?: string): void {
  // A namespace's members are its own scope, so nothing more is needed to reach them.
  if (at.context.owner !== undefined && isModuleLevel(at)) return
  exported(at).bindAlias(name, value, name === 'default' || name === '=' ? { private: true } : {})
  at.recordExport(node, name === '=' ? 'default' : name, from)
}

function exported(at: Place): Place {
  return at.with({ scope: at.draft.lowered.exported })
}

/** Makes public the symbols that are exported apart from their declarations, as in `export { till }`. */
export function markExported(root: SyntaxNode, { draft }: Place): void {
  const { scopes, expressions, declarations, exported } = draft.lowered
  const names = new Set<string>()
  const visit = (scope: number | undefined): void => {
    for (const { value } of scope === undefined ? [] : scopes[scope].bindings) {
      const expression = expressions[value]
      if (expression.form === 'name') names.add(expression.name)
      if (expression.form === 'self' && scope === exported) visit(declarations[expression.declaration].members)
    }
  }
  visit(exported)
  // In a file with no import or export, an interface is global.
  const isScript = !root.child('import_statement') && !root.child('export_statement')
  for (const symbol of draft.symbols) {
    const isShared = names.has(symbol.name) || (isScript && symbol.kind === 'interface')
    if (symbol.parent === undefined && symbol.visibility === 'private' && isShared) symbol.visibility = 'public'
  }
}

function lowerNamespace(node: SyntaxNode, at: Place, statement: Statement): Ref {
  const name = node.field('name')
  if (!name) return at.lowerChildren(node)
  const signature = signatureOf(at, node, node.field('body'), statement.node.start)
  const spec = { ...statement, name, nameText: keyText(name), kind: 'module', signature } as const
  // `declare module 'x'` describes a module elsewhere and binds no name here.
  const { declaration, inside } = declareAndBind(
    at,
    'namespace',
    spec,
    name.type === 'string' ? 0 : Space.value | Space.type,
  )
  statement.onName?.(name)
  const body = inside.block()
  declaration.members = body.scope
  at.draft.lowered.scopes[body.scope].hoists = true
  return body.lowerChildren(node.field('body'))
}
