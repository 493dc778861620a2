/** The methods that ActiveRecord's associations and scopes define. */
import { type Ref, UNKNOWN } from '@codemap/core/lowered'
import { singularOf } from '../../lowering/inflection.js'
import type { Place } from '../../lowering/place.js'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { type Body, constantWritten } from './constants.js'
import { declareMethod, wordOf } from './methods.js'

/** Lowers a call such as `has_many :coins` or `scope :open, -> { … }` in a class's body, and says if it is one. */
export function lowerAssociation(node: SyntaxNode, word: string, args: SyntaxNode[], body: Body, at: Place): boolean {
  const { draft } = at
  const [name, ...rest] = args
  const isScope = word === 'scope' && rest[0]?.type === 'lambda'
  const nameText = name?.type === 'simple_symbol' ? wordOf(name) : undefined
  if (!nameText || !(isScope || /^(belongs_to|has_one|has_many|has_and_belongs_to_many)$/.test(word))) return false
  const { declaration, inside } = declareMethod(at, isScope, {
    node,
    name,
    nameText,
    kind: isScope ? 'method' : 'property',
    visibility: 'public',
    signature: `${word} :${nameText}`,
  })
  const option = (key: string): SyntaxNode | undefined =>
    rest.find((each) => each.field('key')?.text.replace(':', '') === key)?.field('value')
  const isMany = word.endsWith('many')
  const stated = option('class_name')
  const noun = wordOf(option('source')) ?? nameText
  const className = stated ? wordOf(stated) : camelCased(isMany ? singularOf(noun) : noun)
  const model =
    isScope || !className || option('polymorphic')
      ? UNKNOWN
      : draft.instance(inside.use('type', stated ?? name, constantWritten(className, at), (stated ?? name).text))
  declaration.type = isScope ? relationOf(body.instance, at) : isMany ? relationOf(model, at) : model
  // The conditions of an association are run on the other model.
  const conditions = isScope ? inside : inside.with({ self: draft.classOf(model) })
  conditions.lowerEach([...rest, ...node.fields('block')])
  return true
}

/** A relation has the methods of its model's class, and the items of an array. */
function relationOf(model: Ref, { draft }: Place): Ref {
  return model === UNKNOWN ? UNKNOWN : draft.either([draft.classOf(model), draft.tuple([model])])
}

function camelCased(name: string): string {
  return name.replace(/(?:^|_)([a-z\d])/g, (_, letter: string) => letter.toUpperCase())
}
