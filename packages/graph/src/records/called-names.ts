/** The names by which calls are found, when inference asks who calls a function or assigns to a field. */
import { hashText } from '@codemap/core/internal'
import { type Expression, type Ref, Store } from '@codemap/core/lowered'

type Expressions = Iterable<Expression> & { at(index: Ref): Expression | undefined }

/** The last name in a callee. For an assignment, it is the name of what is assigned to and then `=`. */
export function calledName(expressions: Expressions, callee: Ref): string | undefined {
  const expression = expressions.at(callee)
  switch (expression?.form) {
    case 'name':
      return expression.name
    case 'member':
      if (expression.name === Store.assign) return `${calledName(expressions, expression.of)}=`
      // A constant may be looked up by its full name.
      return expression.name.startsWith('=') ? expression.name.replace(/^=(.*::|(?=[A-Z]))/, '') : expression.name
    case 'class':
    case 'instance':
    case 'generic':
      return calledName(expressions, expression.of)
    case 'first':
      return (
        calledName(expressions, expression.items[expression.items.length - 1]) ??
        calledName(expressions, expression.items[0])
      )
    default:
      return undefined
  }
}

/** The hashes of the names that a file calls with arguments. */
export function hashCalledNames(expressions: Expressions): Int32Array {
  const names = new Set<string | undefined>()
  for (const expression of expressions)
    if (expression.form === 'call' && expression.args.length > 0) names.add(calledName(expressions, expression.of))
  names.delete(undefined)
  return Int32Array.from(names as Set<string>, (name) => hashText(name))
}
