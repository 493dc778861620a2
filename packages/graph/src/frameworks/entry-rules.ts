/** The table of entry points that are known by a symbol's name, annotations, base or file. */
import type { EntryKind } from '@codemap/core'
import type { CodeReference, CodeSymbol } from '../records/code.js'

/** Marks the symbols that meet all of its conditions. Each is a name or a list of names, in which `*` stands for anything. */
export interface EntryRule {
  kind: Extract<EntryKind, 'main' | 'test' | 'route' | 'handler' | 'api'>
  name?: string | string[]
  /** One of its decorators, annotations or attributes, without the qualifier. */
  annotation?: string | string[]
  /** A direct base of the symbol, or of its class. */
  extends?: string | string[]
  /** Its path from the root, where `*` stays within a folder and `**` does not. */
  file?: string | string[]
}

/** What marks entry points besides routes. */
export interface EntryPoints {
  rules?: EntryRule[]
  /** Leave out the built-in rules: those for `main` functions, tests and handlers, and that any annotation marks a symbol. */
  replace?: boolean
}

const words = (text: string): string[] => text.split(/\s+/)

const HANDLER_RULES: EntryRule[] = [
  // Spring, and Jakarta and MicroProfile.
  {
    kind: 'handler',
    annotation: words(
      'Scheduled Schedule KafkaListener KafkaHandler RabbitListener RabbitHandler JmsListener SqsListener StreamListener EventListener TransactionalEventListener MessageMapping Incoming',
    ),
  },
  // NestJS.
  {
    kind: 'handler',
    annotation: words('Cron Interval MessagePattern EventPattern OnEvent Process SubscribeMessage GrpcMethod'),
  },
  // Celery, Dramatiq, APScheduler, and Django's signals and commands.
  { kind: 'handler', annotation: words('task shared_task periodic_task actor scheduled_job receiver on_event') },
  { kind: 'handler', name: 'handle', extends: words('BaseCommand Command ShouldQueue') },
  // .NET's hosted services and Azure Functions, MassTransit and Quartz.
  {
    kind: 'handler',
    name: words('ExecuteAsync StartAsync Consume Execute'),
    extends: words('BackgroundService IHostedService IConsumer IJob'),
  },
  { kind: 'handler', annotation: 'FunctionName' },
  // Arduino.
  { kind: 'main', name: words('setup loop serialEvent*'), file: '**/*.ino' },
  // Active Job and Sidekiq.
  { kind: 'handler', name: 'perform', extends: words('ApplicationJob Base Worker Job') },
]

/** The kind that the first fitting rule gives each symbol of a file, by its index. */
export type EntryMatcher = (
  path: string,
  symbols: CodeSymbol[],
  references: () => Pick<CodeReference, 'kind' | 'name' | 'owner'>[],
) => Map<number, EntryKind>

export function entryMatcher(rules: EntryRule[]): EntryMatcher {
  const tests = rules.map((rule) => ({
    kind: rule.kind,
    ...Object.fromEntries(
      (['name', 'annotation', 'extends', 'file'] as const).map((key) => [key, patternOf(rule[key])]),
    ),
  })) as (Pick<EntryRule, 'kind'> & Partial<Record<Exclude<keyof EntryRule, 'kind'>, RegExp>>)[]
  return (path, symbols, references) => {
    const found = new Map<number, EntryKind>()
    const own = tests.filter(({ file }) => !file || file.test(path))
    let bases: ReturnType<typeof references> | undefined
    for (let index = 0; index < symbols.length; index++) {
      const { name, annotations, parent, visibility } = symbols[index]
      for (const test of own) {
        if (test.annotation && !annotations?.some((each) => test.annotation?.test(each.replace(/^.*[.:\\]/, ''))))
          continue
        if (
          test.name ? !test.name.test(name) : !test.annotation && (visibility === 'local' || visibility === 'private')
        )
          continue
        if (test.extends) bases ??= references().filter(({ kind }) => kind === 'inherit')
        if (
          test.extends &&
          !bases?.some((base) => (base.owner === index || base.owner === parent) && test.extends?.test(base.name))
        )
          continue
        found.set(index, test.kind)
        break
      }
    }
    return found
  }
}

function patternOf(given: string | string[] | undefined): RegExp | undefined {
  const wildcards: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*' }
  const sourceOf = (text: string): string =>
    text.replace(
      /\*\*\/|\*+|[^\w/]/g,
      (sign) => wildcards[sign] ?? (sign[0] === '*' ? '.*' : `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`),
    )
  return given === undefined ? undefined : new RegExp(`^(?:${[given].flat().map(sourceOf).join('|')})$`)
}

export const matchHandlers: EntryMatcher = entryMatcher(HANDLER_RULES)
