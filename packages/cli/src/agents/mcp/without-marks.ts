import { type Readable, Transform } from 'node:stream'

/** A stream of JSON lines without the byte order marks that a Windows shell may put before a line, once or more. */
export function withoutMarks(lines: Readable): Readable {
  const decoder = new TextDecoder()
  let isAtStart = true
  const clean = new Transform({
    transform(chunk: Buffer, _, done) {
      const text = decoder.decode(chunk, { stream: true })
      const kept = (isAtStart ? text.replace(/^\ufeff+/, '') : text).replace(/\n\ufeff+/g, '\n')
      if (kept !== '') isAtStart = kept.endsWith('\n')
      done(null, kept)
    },
  })
  return lines.on('error', (error) => clean.destroy(error)).pipe(clean)
}
