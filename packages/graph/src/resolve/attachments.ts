/**
 * Attachments add members and supertypes to types declared elsewhere. What each attaches to is found first, file by
 * file and with no attachment in sight, and is kept as plain data so that an update need not open the other files.
 *
 * @module
 */
import { appendTo } from '@codemap/core/internal'
import { evaluate } from './evaluate.js'
import { asAncestor, attachedTo, methodsOf } from './hierarchy.js'
import { About, Across, keyOf } from './keys.js'
import type { Program } from './program.js'
import type { Entity, Unit } from './unit.js'
import type { Instance } from './values.js'

/** What one attachment attaches to. With no `target`, it is for every type that meets a bound. */
export interface Attached {
  declaration: number
  /** A file's path and a declaration in it, or the name of an external type. */
  target?: [path: string, declaration: number] | string
  /** The key by which it is found. */
  key: number
  /** Where types implement interfaces without saying so: the names of its methods. */
  methods?: string[]
}

/** Must run on a program whose `attachments` are still empty. */
export function findAttachments(program: Program, unit: Unit): Attached[] {
  unit.note(About.attachments)
  return unit.entities.flatMap((entity): Attached[] => {
    if (entity.declaration.role !== 'attachment') return []
    const declaration = entity.index
    const target = attachedTo(program, entity)
    if (target.kind === 'external' && target.name) {
      const name = externalName(unit, target.name)
      return [{ declaration, target: name, key: keyOf(Across.attached, name) }]
    }
    if (target.kind !== 'instance') return []
    const { type } = target
    if (type.declaration.role === 'typeParameter')
      return isForwarding(program, entity, target) ? [] : [{ declaration, key: keyOf(Across.attached, '') }]
    const attached: Attached = { declaration, target: [type.unit.path, type.index], key: attachedKeyOf(type) }
    if (unit.dialect.traits.implicitInterfaces)
      attached.methods = methodsOf(entity).map((method) => method.declaration.name)
    return [attached]
  })
}

/** `impl<T: Read> Read for &mut T` gives a trait to what has it already. */
function isForwarding(program: Program, { unit, declaration }: Entity, target: Instance): boolean {
  const trait = evaluate(program, unit, declaration.supertypes?.[0])
  return trait.kind === 'instance' && asAncestor(program, target, trait.type) !== undefined
}

type Place = [unit: Unit, declaration: number]

const NONE: Entity[] = []

/** The attachments of a whole program. A file is opened when one of its attachments is asked for. */
export class Attachments {
  private readonly byType = new Map<Unit, Map<number, Place[]>>()
  /** By the name of an external type. Those for every type are under `''`. */
  private readonly byName = new Map<string, Place[]>()
  private readonly typesByMethod = new Map<string, Place[]>()
  private readonly opened = new Map<Place[], Entity[]>()
  private readonly embedders = new Map<Entity[], Entity[]>()

  /** `found` must be in the order of the program's units. */
  constructor(
    private readonly program: Program,
    found: Iterable<[Unit, Attached[]]> = [],
  ) {
    for (const [unit, list] of found) {
      for (const { declaration, target = '', methods = [] } of list) {
        if (typeof target === 'string') {
          appendTo(this.byName, target, [unit, declaration])
          continue
        }
        const home = program.unitAt(target[0]) as Unit
        const types = this.byType.get(home) ?? new Map<number, Place[]>()
        this.byType.set(home, types)
        appendTo(types, target[1], [unit, declaration])
        for (const name of methods) appendTo(this.typesByMethod, name, [home, target[1]])
      }
    }
  }

  to(type: Entity): Entity[] {
    type.attachedKey ||= attachedKeyOf(type)
    this.program.memo.note(type.attachedKey)
    return this.open(this.byType.get(type.unit)?.get(type.index))
  }

  toExternal(name: string, from: Unit): Entity[] {
    return this.named(externalName(from, name))
  }

  /** Those for every type that meets a bound. */
  blankets(): Entity[] {
    return this.named('')
  }

  /**
   * The types that have one of these methods attached and may have the rest. A type that embeds nothing must have
   * even the rarest of them itself, so that a method as common as `Close` does not bring up every type.
   */
  typesThatMayHave(methods: string[]): Set<Entity> {
    const lists = methods.map((name) => this.typesWith(name))
    const [rarest = NONE] = lists.toSorted((a, b) => a.length - b.length)
    return new Set([...rarest, ...lists.flatMap((types) => this.embeddersAmong(types))])
  }

  private typesWith(method: string): Entity[] {
    this.program.note(Across.method, method)
    return this.open(this.typesByMethod.get(method))
  }

  private embeddersAmong(types: Entity[]): Entity[] {
    const embedders = this.embedders.get(types) ?? types.filter(({ declaration }) => declaration.supertypes?.length)
    this.embedders.set(types, embedders)
    return embedders
  }

  private named(name: string): Entity[] {
    this.program.note(Across.attached, name)
    return this.open(this.byName.get(name))
  }

  private open(places: Place[] | undefined): Entity[] {
    if (!places) return NONE
    let entities = this.opened.get(places)
    if (!entities) {
      entities = places.map(([unit, declaration]) => unit.entity(declaration))
      this.opened.set(places, entities)
    }
    return entities
  }
}

function attachedKeyOf({ unit, declaration }: Entity): number {
  return keyOf(unit.hash, About.attachedTo + declaration.name)
}

/** Two languages may each have an external type of one name. */
function externalName(from: Unit, name: string): string {
  return `${from.dialect.world} ${name}`
}
