/**
 * What the fields, managers and queries of Django and SQLAlchemy hold. A prelude cannot say it, since a model may be
 * named in a string, and a session is often of no known type.
 *
 * @module
 */
import { type Declaration, type Ref, Space, UNKNOWN } from '@codemap/core/lowered'
import { boundSymbol, declare, declareTypeParameter, openMembers, twinOf } from '../../lowering/declare.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { lastName } from './annotations.js'

const RELATION = /(ForeignKey|OneToOneField|ManyToManyField)$/
const CLASS_NAME = /^_?[A-Z]\w*[a-z]\w*$/

/** What the field `name` of a model holds, where `call` is its initial value and has been lowered to `result`. */
export function modelField(name: string, call: SyntaxNode | undefined, result: Ref, at: Place): Ref {
  const { draft, context } = at
  const lowered = draft.lowered.expressions[result]
  if (call?.type !== 'call' || lowered.form !== 'call' || context.self === undefined) return result
  const maker = lastName(call.first)
  const callee = draft.lowered.expressions[lowered.of]
  if (maker === 'as_manager' && callee.form === 'member') return draft.instance(callee.of, [context.self])
  if (maker.endsWith('Manager') && /objects$/.test(name)) return draft.instance(lowered.of, [context.self])
  if (maker !== 'relationship' && !RELATION.test(maker)) return result

  const written = call.field('arguments')?.children ?? []
  const keyword = (label: string): number => written.findIndex((each) => each.field('name')?.text === label)
  const index = written[0]?.type === 'keyword_argument' ? Math.max(keyword('to'), keyword('argument')) : 0
  const target = modelNamed(written[index]?.field('value') ?? written[index], lowered.args[index], at)
  if (target === UNKNOWN) return result
  // Whether it is one or many depends on where the foreign key is.
  if (maker === 'relationship') return draft.either([target, draft.builtin('list', target)])
  const back = contentOf(written[keyword('related_name')]?.field('value'))?.text
  addReverse(name, back, maker.endsWith('OneToOneField'), target, at)
  return maker.endsWith('ManyToManyField') ? draft.builtin('QuerySet', target) : target
}

/** An instance of the model that a class names, or a string such as `'self'`, `'Till'` or `'shop.Till'`. */
function modelNamed(node: SyntaxNode | undefined, value: Ref | undefined, at: Place): Ref {
  const { draft } = at
  if (node?.type !== 'string') return CLASS_NAME.test(lastName(node)) ? draft.instance(value ?? UNKNOWN) : UNKNOWN
  const content = contentOf(node)
  if (content?.text === 'self') return at.context.self ?? UNKNOWN
  const [, application, name] = /^(?:(\w+)\.)?([A-Z]\w*)$/.exec(content?.text ?? '') ?? []
  if (!name) return UNKNOWN
  const isInSight = !application && draft.bindingIn(0, name) !== undefined
  const inPackage = draft.member(at.module(application ? `${application}.models` : '.'), name, Space.any)
  const model = isInSight
    ? at.name(name, Space.any)
    : application
      ? inPackage
      : draft.first([inPackage, at.name(name, Space.any)])
  return draft.instance(at.use('type', content, model))
}

/** Django gives the other model a member that leads back, which stands for the field `name`. */
function addReverse(name: string, written: string | undefined, isOne: boolean, target: Ref, at: Place): void {
  const { draft, context } = at
  const owner = draft.lowered.declarations[context.type ?? 0]
  const back = written ?? owner.name.toLowerCase() + (isOne ? '' : '_set')
  const field = boundSymbol(at.with({ scope: owner.members ?? 0 }), name)
  if (!field || !/^\w+$/.test(back)) return
  const attachment = declare(at, 'attachment')
  attachment.declaration.type = target
  const model = draft.instance(draft.add({ form: 'declaration', declaration: context.type ?? 0 }))
  const type = isOne ? model : draft.builtin('QuerySet', model)
  openMembers(attachment, at).bind(back, twinOf(at, field, { role: 'value', type }), { space: Space.any })
}

/** Makes a query set or a manager generic in its model, which it is without saying so. Gives the base to inherit from. */
export function modelBase(node: SyntaxNode, base: Ref, heir: Declaration, at: Place): Ref {
  const { draft } = at
  const name = lastName(node)
  const instance = draft.lowered.expressions[base]
  // `Manager.from_queryset(Coins)` has the methods of `Coins`.
  const [wrapped] =
    instance.form === 'instance' && lastName(node.first) === 'from_queryset' ? draft.argumentsOf(instance.of) : []
  const isDjango =
    wrapped !== undefined || name.endsWith('QuerySet') || (name.endsWith('Manager') && imports(at, /^django\b/))
  if (!isDjango || instance.form !== 'instance') return base
  if (!heir.typeParameters) declareTypeParameter(at, heir, '$Model')
  return draft.instance(wrapped ?? instance.of, [draft.instance(heir.typeParameters?.[0] ?? UNKNOWN)])
}

/** What a call gives if it starts or runs one of SQLAlchemy's queries, and otherwise its `result`. */
export function queried(name: string, written: SyntaxNode[], result: Ref, at: Place): Ref {
  const { draft } = at
  const [first] = draft.argumentsOf(result)
  if (first === undefined) return result
  const namesModel = CLASS_NAME.test(lastName(written[0]))
  if (namesModel && (name === 'query' || name === 'select'))
    return draft.first([result, draft.builtin('_Rows', draft.instance(first))])
  if (namesModel && written.length === 2 && /^get(_one|_or_404)?$/.test(name))
    return draft.first([result, draft.instance(first)])
  const runs = /^scalars?$/.test(name) || (/^exec(ute)?$/.test(name) && imports(at, /^sql(alchemy|model)\b/))
  return runs ? draft.first([draft.member(first, name === 'scalar' ? '__row' : '__rows'), result]) : result
}

function contentOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.child('string_content')
}

function imports({ draft }: Place, pattern: RegExp): boolean {
  return draft.imports.some(({ specifier }) => pattern.test(specifier))
}
