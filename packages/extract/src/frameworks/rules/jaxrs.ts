/** JAX-RS, as Jersey, RESTEasy, Quarkus and Dropwizard serve it, and Micronaut's controllers. */
import type { PathNote } from '@codemap/core/internal'
import type { Framework, Reader } from '../reader.js'
import type { Call } from '../syntax.js'
import { methodsNamed } from './methods.js'

const APPLICATION = 'gjaxrs'

export const jaxrs: Framework = {
  languages: ['java', 'kotlin'],
  sign: /\.ws\.rs\b|io\.micronaut\.http/,
  annotated(place, annotations, at) {
    const symbol = at.file.symbols[place - 1]
    const [parent, own] = [at.parentOf(place), at.annotation(place, /^(Path|Controller)$/)]
    // A client declares the requests that it sends in the same way.
    if ([place, parent].some((each) => at.annotation(each, /^(RegisterRestClient|Client)$/))) return
    const application = at.annotation(place, /^ApplicationPath$/)
    if (application) at.mount(undefined, pathIn(application, at), APPLICATION)
    if (symbol.kind === 'class' || symbol.kind === 'interface') {
      if (own) at.mount(APPLICATION, pathIn(own, at), `n${place}`)
      return
    }
    const verbs = annotations.filter(({ name }) => methodsNamed(name)?.length)
    for (const verb of verbs)
      at.route(verb, {
        framework: /^[A-Z]+$/.test(verb.name) ? 'jax-rs' : 'micronaut',
        router: `n${parent}`,
        methods: [verb.name.toUpperCase()],
        path: pathIn(own ?? verb, at),
        handlers: [{ cell: `n${place}` }],
      })
    // With a path and no verb, it gives the resource that serves all under that path.
    if (own && verbs.length === 0)
      for (const reference of at.referencesIn(symbol)) {
        const { kind, name } = at.file.references[reference]
        const result = symbol.signature.replace(/\(.*\)/s, '')
        if (kind === 'type' && result.split(/\W/).includes(name))
          at.mount(`n${parent}`, pathIn(own, at), `r${reference}`)
      }
  },
}

function pathIn({ args, named }: Call, at: Reader): PathNote {
  return at.pathOf(args[0] ?? named.get('value') ?? named.get('uri'))
}
