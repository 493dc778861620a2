import { decodeSource, type LanguageDefinition } from '@codemap/extract'
import { extractBeyond } from '@codemap/extract/internal'
import { FactsPacker, type PackedFacts, packLanguages } from '@codemap/graph/records'

export interface RawFile {
  path: string
  bytes: Uint8Array
}

/** Packed facts as plain data, whose buffers can be handed to another thread. */
export interface ExtractedBatch {
  /** In the order asked. A file that is not text has none. */
  files: ({ header: PackedFacts['header']; bytes: Uint8Array } | undefined)[]
  /** Those that no earlier batch of the same extractor gave. */
  languages: Record<string, Uint8Array>
}

/** Makes a function that decodes, parses and packs files. Each thread has one. It gives no language that is `known`. */
export function batchExtractor(
  languages?: readonly LanguageDefinition[],
  known: Iterable<string> = [],
): (files: RawFile[]) => Promise<ExtractedBatch> {
  const packer = new FactsPacker()
  const given = new Set(known)
  return async (files) => {
    const batch: ExtractedBatch = { files: [], languages: {} }
    for (const { path, bytes } of files) {
      const text = decodeSource(bytes)
      const facts = await extractBeyond(given, text === undefined ? [] : [{ path, text }], { languages })
      const packed = facts.files[0] && packer.pack(facts.files[0])
      batch.files.push(packed && { header: packed.header, bytes: packed.sections.bytes })
      for (const [name, language] of Object.entries(facts.languages)) {
        batch.languages[name] = packLanguages({ [name]: language })[name].bytes
        given.add(name)
      }
    }
    return batch
  }
}
