/** Where figures go: to the terminal, and with `--out` to a file that `compare` can judge. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import type { Command } from 'commander'
import type { Estimate } from './statistics.js'

export class Report {
  constructor(private readonly program: Command) {}

  /** What a root is called. */
  nameOf(root: string): string {
    return this.program.opts<{ name?: string }>().name ?? basename(resolve(root))
  }

  add(subject: string, figures: Record<string, number | Estimate>): void {
    const entries = Object.entries(figures)
    const describe = (figure: number | Estimate): string =>
      typeof figure === 'number'
        ? round(figure, 4)
        : `${round(figure.value, 3)} [${round(figure.low, 3)}, ${round(figure.high, 3)}]`
    console.log(subject, entries.map(([name, figure]) => `${name} ${describe(figure)}`).join(', '))
    const { out } = this.program.opts<{ out?: string }>()
    if (!out) return
    const flat = entries.flatMap(([name, figure]) =>
      typeof figure === 'number'
        ? [[name, figure]]
        : [
            [name, figure.value],
            [`${name}Low`, figure.low],
            [`${name}High`, figure.high],
          ],
    )
    const results = { ...(existsSync(out) ? readJson<object>(out) : {}), [subject]: Object.fromEntries(flat) }
    writeFileSync(out, `${JSON.stringify(results, null, 2)}\n`)
  }
}

export function countOf(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text)
  throw new Error(`a count must be a positive integer, got ${JSON.stringify(text)}; pass 10`)
}

export function readJson<Shape>(path: string): Shape {
  return readWith(path, JSON.parse)
}

export function readJsonLines<Shape>(path: string): Shape[] {
  return readWith(path, (text) => text.split('\n').flatMap((line) => (line.trim() === '' ? [] : [JSON.parse(line)])))
}

function readWith<Shape>(path: string, parse: (text: string) => Shape): Shape {
  try {
    return parse(readFileSync(path, 'utf8').replace(/^\ufeff/, ''))
  } catch (error) {
    throw new Error(`cannot read ${path}: ${(error as Error).message}`)
  }
}

function round(value: number, digits: number): string {
  return String(value < 100 ? Number(value.toPrecision(digits)) : Math.round(value))
}
