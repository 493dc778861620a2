/** A smaller file costs little, and may be a library whose exports the code imports. */
const LEAST_CHARACTERS = 100_000
/** People do not open this many brackets to a line. Length alone would catch embedded data. */
const BRACKETS_PER_LINE = 50

/** Whether a script is a large minified bundle. Its names mean nothing, and it costs as much as hundreds of files. */
export function isMinifiedBundle(path: string, text: string): boolean {
  if (text.length <= LEAST_CHARACTERS || !/\.[cm]?js$/.test(path)) return false
  const count = (character: string): number => text.length - text.replaceAll(character, '').length
  return /\.min\.\w+$/.test(path) || count('(') > Math.max(1000, count('\n') * BRACKETS_PER_LINE)
}
