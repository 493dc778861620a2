/** The `#[Route]` attribute of Symfony. */
import type { Framework } from '../reader.js'
import { entriesOf } from '../syntax.js'
import { methodsIn, nameIn } from './methods.js'

export const symfony: Framework = {
  languages: ['php'],
  sign: /#\[[^\]]*\bRoute\(/,
  annotated(place, annotations, at) {
    const { symbols } = at.file
    const isClass = symbols[place - 1].kind === 'class'
    const isInvoked = isClass && symbols.some(({ name, parent }) => name === '__invoke' && parent === place - 1)
    const hasOthers = [...at.annotations.keys()].some(
      (each) => typeof each === 'number' && at.parentOf(each) === place && at.annotation(each, /^Route$/),
    )
    for (const call of annotations.filter(({ name }) => name === 'Route')) {
      const { args, named } = call
      const written = args[0] ?? named.get('path')
      const name = nameIn(named.get('name') ?? args[1], at)
      const methods = methodsIn(
        named.get('methods') ?? at.annotation(at.parentOf(place), /^Route$/)?.named.get('methods'),
      )
      // A route may have a path for each language.
      const translated = [...entriesOf(written).values()]
      for (const path of (translated.length > 0 ? translated : [written]).map((node) => at.pathOf(node))) {
        if (isClass && (!isInvoked || hasOthers)) at.mount(undefined, path, `n${place}`, { name })
        else {
          const handlers = [{ cell: `n${place}`, orMember: '__invoke' }]
          at.route(call, { framework: 'symfony', router: `n${at.parentOf(place)}`, methods, path, name, handlers })
        }
      }
    }
  },
}
