import { appendTo, hashText } from '@codemap/core/internal'
import { nameHashesOf } from '../records/pack-facts.js'
import { Across } from './keys.js'
import type { Program, ProgramFile } from './program.js'
import type { Dialect, Entity, Unit } from './unit.js'

/** Which files declare or call a name, in the order of their paths. It goes by hashes, so that no file need be unpacked. */
export class NameIndex {
  private declaring: Map<number, Unit[]> | undefined
  private readonly calling = new Map<Dialect, Map<number, Unit[]>>()

  constructor(
    private readonly program: Program,
    private readonly files: readonly ProgramFile[],
  ) {}

  /** Whether any symbol in the dialect's files may have the name. */
  isDeclared(name: string, dialect: Dialect): boolean {
    this.program.note(Across.declared, name)
    return this.filesDeclaring(name).some((unit) => unit.dialect === dialect)
  }

  methodsNamed(name: string, among: (unit: Unit) => boolean): Entity[] {
    this.program.note(Across.method, name)
    return this.filesDeclaring(name).flatMap((unit) => (among(unit) && unit.methodsNamed(name)) || [])
  }

  /** The dialect's files that may call the name with arguments. */
  filesCalling(name: string, dialect: Dialect): Unit[] {
    this.program.note(Across.called, name)
    let byHash = this.calling.get(dialect)
    if (!byHash) {
      byHash = new Map()
      for (const unit of this.program.units)
        if (unit.dialect === dialect) for (const hash of unit.code.calledNames) appendTo(byHash, hash, unit)
      this.calling.set(dialect, byHash)
    }
    return byHash.get(hashText(name)) ?? []
  }

  private filesDeclaring(name: string): Unit[] {
    if (!this.declaring) {
      this.declaring = new Map()
      for (const { path, facts } of this.files) {
        const unit = this.program.unitAt(path)
        if (unit) for (const hash of nameHashesOf(facts)) appendTo(this.declaring, hash, unit)
      }
    }
    return this.declaring.get(hashText(name)) ?? []
  }
}
