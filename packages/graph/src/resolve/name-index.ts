import { appendTo, asNumbers, hashText } from '@codemap/core/internal'
import { FactsSection, Outline } from '../records/records.js'
import { HashIndex } from '../store/hash-index.js'
import { Across } from './keys.js'
import type { Program, ProgramFile } from './program.js'
import type { Dialect, Entity, Unit } from './unit.js'

/** Which files declare or call a name, in the order of their paths. It goes by hashes, so that no file need be unpacked. */
export class NameIndex {
  private readonly declaring = new Map<string, Unit[]>()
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
    let units = this.declaring.get(name)
    if (!units) {
      const found = symbolsOf(this.files).find(hashText(name))
      const paths = new Set(found.map(([file]) => this.files[file].path))
      units = [...paths].flatMap((path) => this.program.unitAt(path) ?? [])
      this.declaring.set(name, units)
    }
    return units
  }
}

/** A large repository is resolved by one program after another, all of the same files. */
const SYMBOLS = new WeakMap<readonly ProgramFile[], HashIndex>()

function symbolsOf(files: readonly ProgramFile[]): HashIndex {
  const index =
    SYMBOLS.get(files) ??
    new HashIndex(files.length, (file, add) => {
      const { header, sections } = files[file].facts
      const outline = header.symbolCount === 0 ? [] : asNumbers(sections.read(FactsSection.outline))
      for (let row = Outline.width; row < outline.length; row += Outline.width) add(outline[row + Outline.nameHash], 0)
    })
  SYMBOLS.set(files, index)
  return index
}
