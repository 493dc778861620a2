/** The function that a stack frame names. A trace is often from another release, whose lines have since moved. */

/** `at Shop.Till.Open(Int32 id)`, with no file, as .NET prints without debug symbols. */
export const FRAME_WITHOUT_FILE = /^\s*at ([\w.+`<>$[\],]{1,400})\([^()\n]*\)(?:\+\w+\(\))?\s*$/

/** The name of the function that `lines[index]`, which has a path and a line, is in. */
export function functionOfFrame(lines: string[], index: number): string | undefined {
  const line = lines[index].slice(0, 1000)
  const written =
    // Python, and Ruby.
    /, line \d+, in (\w+)|:\d+:in [`'](?:[^'`]* in )?([^'`]+)'/.exec(line)?.slice(1).find(Boolean) ??
    // JavaScript, the JVM and .NET.
    /^\s*at (?:async |new )?([^\s(]+) ?(?:\[as \w+\] )?\(/.exec(line)?.[1] ??
    // PHP gives each place with what it calls, so the function is on the next line.
    (/^#\d+ |\.php:\d+\s*$/.test(line) ? calledInPhp(lines.slice(index + 1, index + 3)) : undefined) ??
    // Go and Rust give the function a line of its own.
    (/^\s+(at )?\S+\.(go|rs):\d+/.test(line)
      ? /^\s*(?:\d+: )?(.*?)(\([^()]*\))?$/.exec(lines[index - 1] ?? '')?.[1]
      : '')
  return written ? partsOfFrameName(written).at(-1) : undefined
}

/** A function's owners and its name, without what compilers add for lambdas, generics and async methods. */
export function partsOfFrameName(written: string): string[] {
  const plain = written
    .replace(/<>\w*[.+]|`\d+|\[[\w,]*\]|\.func\d+[.\d]*$|::\{\{closure\}\}|::h[\da-f]{16}$/g, '')
    .replace(/<(\w+)>[a-z]__.*|lambda\$(\w+)\$\d+$/, '$1$2')
  return plain.match(/\w+[?!]?/g) ?? []
}

function calledInPhp(after: string[]): string | undefined {
  const next = after.find((line) => /^#\d+ /.test(line))
  return /\(\d+\): ([^(]+)\(/.exec(next ?? '')?.[1]
}
