import type { Framework } from '../reader.js'
import { aspnet } from './aspnet.js'
import { unity, webForms } from './called-by-name.js'
import { django } from './django.js'
import { express } from './express.js'
import { flask } from './flask.js'
import { go } from './go.js'
import { grpc } from './grpc.js'
import { jaxrs } from './jaxrs.js'
import { laravel } from './laravel.js'
import { hooks, queues, signals } from './listeners.js'
import { messages, schedulers, typedListeners } from './messages.js'
import { annotatedCallbacks, eloquentCallbacks, mapperEvents, railsCallbacks, scriptCallbacks } from './model-events.js'
import { nestjs } from './nestjs.js'
import { graphql, sockets, tauri, trpc } from './procedures.js'
import { rails } from './rails.js'
import { rust } from './rust.js'
import { spring } from './spring.js'
import { symfony } from './symfony.js'

/** Next.js, SvelteKit, Nuxt and Razor Pages have no rule here: their routes are the paths of files, which only the graph knows. */
export const FRAMEWORKS: Framework[] = [
  express,
  nestjs,
  flask,
  django,
  spring,
  go,
  jaxrs,
  rust,
  aspnet,
  rails,
  laravel,
  symfony,
  trpc,
  graphql,
  sockets,
  tauri,
  grpc,
  queues,
  signals,
  hooks,
  railsCallbacks,
  annotatedCallbacks,
  scriptCallbacks,
  eloquentCallbacks,
  mapperEvents,
  messages,
  typedListeners,
  schedulers,
  unity,
  webForms,
]
