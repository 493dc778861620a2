/** The `#[Route]` attribute of Symfony, and the `@Route` of a comment that came before it. */
import { withoutTokens } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { entriesOf } from '../syntax.js'
import { methodsIn, nameIn } from './methods.js'

export const symfony: Framework = {
  languages: ['php'],
  sign: /#\[[^\]]*\bRoute\(|\* *@Route\(/,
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
  finish(at) {
    const { symbols, source } = at.file
    const routes = symbols.map((_, index) => routesAbove(index, at))
    for (const [index, { kind, parent = -1 }] of symbols.entries()) {
      const isInside = ({ parent }: (typeof symbols)[number]): boolean => parent === index
      for (const { path, name, methods, offset } of routes[index]) {
        const isInvoked = kind === 'class' && symbols.some((each) => isInside(each) && each.name === '__invoke')
        const hasOthers = kind === 'class' && symbols.some((each, inner) => isInside(each) && routes[inner].length > 0)
        if (kind === 'class' && (!isInvoked || hasOthers)) at.mount(undefined, [path], `n${index + 1}`, { name })
        else
          at.notes.routes.push({
            framework: 'symfony',
            router: `n${parent + 1}`,
            methods: methods ?? routes[parent]?.[0]?.methods ?? [],
            path: [path],
            name,
            handlers: [{ cell: `n${index + 1}`, orMember: '__invoke' }],
            owner: index + 1,
            site: -1,
            line: source.lineAt(offset),
          })
      }
    }
  },
}

const LONGEST_COMMENT = 4000
const ANNOTATION = /@Route\(((?:"[^"]*"|[^")])*)\)/g

/** The routes in the comment before a symbol. */
function routesAbove(
  index: number,
  { file }: Reader,
): { path: string; name?: string; methods?: string[]; offset: number }[] {
  const { start, kind } = file.symbols[index]
  const from = Math.max(0, start - LONGEST_COMMENT)
  const before = kind === 'class' || kind === 'method' ? file.text.slice(from, start).trimEnd() : ''
  const open = before.endsWith('*/') ? before.lastIndexOf('/**') : -1
  const comment = open < 0 ? '' : before.slice(open)
  return Array.from(comment.matchAll(ANNOTATION), ({ 1: terms, index: offset }) => {
    const [, path = ''] = /^[\s*]*"([^"]*)"/.exec(terms) ?? /\bpath\s*=\s*"([^"]*)"/.exec(terms) ?? []
    const [, methods] = /\bmethods\s*=\s*(\{[^}]*\}|"[^"]*")/.exec(terms) ?? /@Method\(([^)]*)\)/.exec(comment) ?? []
    return {
      path: withoutTokens(path),
      name: /\bname\s*=\s*"([\w.:-]*)"/.exec(terms)?.[1],
      methods: methods?.toUpperCase().match(/[A-Z]+/g) ?? undefined,
      offset: from + open + offset,
    }
  })
}
