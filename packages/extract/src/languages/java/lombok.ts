/**
 * The members that Lombok's annotations generate. They have no text, so none is a symbol: an accessor stands for its
 * field, and a builder's `builder` and `build` for the class.
 *
 * @module
 */
import { type Declaration, EXTERNAL, NOTHING, type Parameter, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { type Declared, declare, openMembers, twinOf } from '../../lowering/declare.js'
import { singularOf } from '../../lowering/inflection.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'

/** The text of each annotation's arguments, by its simple name. */
type Annotations = Map<string, string>

interface Field {
  declaration: Declaration
  annotations: Annotations
  /** It as a parameter. */
  parameter: Parameter
  isBoolean: boolean
  isStatic: boolean
  isFinal: boolean
  hasValue: boolean
}

const LOGGER = /^(X?Slf4j|Log|Log4j2?|CommonsLog|JBossLog|Flogger|CustomLog)$/

/** Must follow the lowering of the type's body, since a member that is written out takes the place of a generated one. */
export function addLombokMembers(node: SyntaxNode, owner: Declared, at: Place): void {
  const { draft } = at
  if (!draft.imports.some(({ specifier }) => specifier.startsWith('lombok')) && !node.text.includes('@lombok.')) return
  const members = at.with({ scope: owner.declaration.members ?? 0 })
  const self = draft.add({ form: 'self', declaration: owner.index })
  const annotations = annotationsOn(node)
  const fields = fieldsIn(node, members)
  for (const field of fields) addAccessors(field, annotations, self, members)
  const state = fields.filter(({ isStatic }) => !isStatic)
  addConstructors(owner, state, annotations, members)
  const builder = annotations.get('Builder') ?? annotations.get('SuperBuilder')
  if (builder !== undefined) addBuilder(owner, state, builder, annotations.has('SuperBuilder'), members)
  if ([...annotations.keys()].some((name) => LOGGER.test(name))) members.bind('log', EXTERNAL)
}

function annotationsOn(node: SyntaxNode): Annotations {
  return new Map(
    (node.child('modifiers')?.children ?? []).map((annotation) => [
      annotation.field('name')?.text.replace(/.*\./, '') ?? '',
      annotation.field('arguments')?.text ?? '',
    ]),
  )
}

function fieldsIn(type: SyntaxNode, { draft, scope }: Place): Field[] {
  const body = type.field('body')
  const { scopes, expressions, declarations } = draft.lowered
  const values = new Map(
    scopes[scope].bindings.flatMap(({ name, space, value }) => {
      const bound = expressions[value]
      return space === Space.value && bound.form === 'declaration'
        ? [[name, declarations[bound.declaration]] as const]
        : []
    }),
  )
  const nodes = [
    ...(type.field('parameters')?.children ?? []),
    ...((body?.child('enum_body_declarations') ?? body)?.childrenOf('field_declaration') ?? []),
  ]
  return nodes.flatMap((node) =>
    (node.type === 'field_declaration' ? node.fields('declarator') : [node]).flatMap((declarator) => {
      const declaration = values.get(declarator.field('name')?.text ?? '')
      if (!declaration) return []
      return {
        declaration,
        annotations: annotationsOn(node),
        parameter: { name: declaration.name, type: declaration.type ?? UNKNOWN },
        isBoolean: node.field('type')?.text === 'boolean',
        isStatic: node.child('modifiers')?.has('static') === true,
        isFinal: node.child('modifiers')?.has('final') === true,
        hasValue: declarator.field('value') !== undefined,
      }
    }),
  )
}

function addAccessors(field: Field, ofType: Annotations, self: Ref, members: Place): void {
  const { declaration, annotations, parameter, isBoolean } = field
  const asksFor = (own: string, ...others: string[]): boolean =>
    annotations.has(own)
      ? !annotations.get(own)?.includes('NONE')
      : !field.isStatic && [own, ...others].some((name) => ofType.has(name))
  const options = annotations.get('Accessors') ?? ofType.get('Accessors') ?? ''
  const isFluent = /fluent\s*=\s*true/.test(options)
  const chains = /chain\s*=\s*true/.test(options) || (isFluent && !/chain\s*=\s*false/.test(options))
  const stem = capitalised(isBoolean ? declaration.name.replace(/^is(?=[A-Z])/, '') : declaration.name)
  const named = (verb: string): string => (isFluent ? declaration.name : verb + stem)
  if (asksFor('Getter', 'Data', 'Value'))
    addMethod(members, named(isBoolean ? 'is' : 'get'), declaration, [], parameter.type)
  if (asksFor('Setter', 'Data') && !field.isFinal)
    addMethod(members, named('set'), declaration, [parameter], chains ? self : NOTHING)
  if (asksFor('With')) addMethod(members, `with${stem}`, declaration, [parameter], self)
}

function addConstructors(owner: Declared, fields: Field[], annotations: Annotations, members: Place): void {
  const all = fields.filter(({ isFinal, hasValue }) => !(isFinal && hasValue))
  const required = all.filter((field) => !field.hasValue && (field.isFinal || field.annotations.has('NonNull')))
  const taken = {
    NoArgsConstructor: [],
    RequiredArgsConstructor: required,
    AllArgsConstructor: all,
    Data: required,
    Value: all,
  }
  // With no constructor at all, `new` leads to the class already.
  const hasWritten = members.draft.bindingIn(members.scope, '$constructor') !== undefined
  for (const [annotation, given] of Object.entries(taken)) {
    const options = annotations.get(annotation)
    if (options === undefined) continue
    const parameters = given.map(({ parameter }) => parameter)
    const factory = textOption(options, 'static(?:Name|Constructor)')
    if (factory) addMethod(members, factory, owner.declaration, parameters, members.draft.instance(owner.ref))
    else if (hasWritten && annotation.endsWith('Constructor'))
      members.bind('$constructor', standIn(members, owner.declaration, parameters, NOTHING), { space: Space.callable })
  }
}

function addBuilder(owner: Declared, fields: Field[], options: string, inherits: boolean, members: Place): void {
  const { draft } = members
  const builder = declare(members, 'type')
  const name = textOption(options, 'builderClassName') ?? `${owner.declaration.name}Builder`
  builder.declaration.name = name
  const steps = openMembers(builder, members)
  const self = steps.context.self ?? UNKNOWN
  const prefix = textOption(options, 'setterPrefix')
  for (const { declaration, parameter, annotations } of fields) {
    const singular = annotations.get('Singular')
    const names = [declaration.name]
    if (singular !== undefined) {
      names.push(/"(\w+)"/.exec(singular)?.[1] ?? singularOf(declaration.name))
      addMethod(steps, `clear${capitalised(declaration.name)}`, declaration, [], self)
    }
    for (const each of names)
      addMethod(steps, prefix ? prefix + capitalised(each) : each, declaration, [parameter], self)
  }
  addMethod(steps, textOption(options, 'buildMethodName') ?? 'build', owner.declaration, [], draft.instance(owner.ref))

  const written = draft.bindingIn(members.scope, name)
  const [base] = owner.declaration.supertypes ?? []
  const inherited = inherits && base !== undefined ? [draft.send(base, 'builder')] : []
  builder.declaration.supertypes = written ? [draft.instance(written.value), ...inherited] : inherited
  if (!written) members.bind(name, builder.ref, { space: Space.type })
  const starts = [textOption(options, 'builderMethodName') ?? 'builder']
  if (/toBuilder\s*=\s*true/.test(options)) starts.push('toBuilder')
  for (const start of starts) addMethod(members, start, owner.declaration, [], draft.instance(builder.ref))
}

/** Lombok leaves a method out where one of that name takes as many arguments. */
function addMethod(members: Place, name: string, meant: Declaration, parameters: Parameter[], type: Ref): void {
  const { scopes, expressions, declarations } = members.draft.lowered
  const isWritten =
    members.draft.bindingIn(members.scope, name) !== undefined &&
    scopes[members.scope].bindings.some((binding) => {
      const bound = binding.name === name ? expressions[binding.value] : undefined
      return bound?.form === 'declaration' && declarations[bound.declaration].parameters?.length === parameters.length
    })
  if (!isWritten) members.bind(name, standIn(members, meant, parameters, type), { space: Space.callable })
}

function standIn(at: Place, declaration: Declaration, parameters: Parameter[], type: Ref): Ref {
  return twinOf(at, { declaration }, { role: 'function', parameters, type })
}

function textOption(options: string, name: string): string | undefined {
  return new RegExp(`\\b${name}\\s*=\\s*"(\\w+)"`).exec(options)?.[1]
}

function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1)
}
